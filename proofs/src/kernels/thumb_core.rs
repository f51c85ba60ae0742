//! Runs Thumb instructions on ranges. Any other instruction, or a use of one that is not listed,
//! refutes the proof.

use std::collections::HashMap;
use std::rc::Rc;

use super::assembly::{Instruction, evaluate};
use super::long_lane::{Lane, Wide, montgomery_reduce};
use crate::copies::long::field::Q_INVERSE;
use crate::stated::long::{CANONICAL, Q, REDUCED};

/// A register, or a word of memory. Equal pointers stand for equal values.
#[derive(Clone)]
pub enum Word {
    /// A constant or an address.
    Number(i32),
    /// Weights and values. It may wrap until it is used, and (a − b) + 2b is as small as a + b.
    Sum(Vec<(i64, Rc<Lane>)>),
    LowHalf(Rc<Wide>),
    HighHalf(Rc<Wide>),
    /// The low half times −1/q.
    Multiplier(Rc<Wide>),
    /// q where the value is negative, and otherwise 0.
    Lift(Rc<Lane>),
    Unknown,
}

impl From<Lane> for Word {
    fn from(value: Lane) -> Self {
        Self::Sum(vec![(1, Rc::new(value))])
    }
}

impl Word {
    pub fn value(&self) -> Lane {
        match self {
            Self::Number(number) => (*number).into(),
            Self::Sum(parts) => {
                let part = |(weight, x): &(i64, Rc<Lane>)| Wide::constant(*weight) * (**x).into();
                let sum = parts.iter().map(part).fold(Wide::ZERO, |a, b| a + b);
                Lane::new(sum.range, sum.residue)
            }
            _ => panic!("not a value"),
        }
    }

    fn number(&self) -> i32 {
        match self {
            Self::Number(number) => *number,
            _ => panic!("an address or a branch depends on a value"),
        }
    }

    fn single(&self) -> &Rc<Lane> {
        match self {
            Self::Sum(parts) if matches!(parts[..], [(1, _)]) => &parts[0].1,
            _ => panic!("not a single value"),
        }
    }

    fn plus(self, weight: i64, other: Self) -> Self {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => Self::Number(a + weight as i32 * b),
            (Self::Sum(mut parts), Self::Sum(others)) => {
                for (factor, x) in others {
                    match parts.iter_mut().find(|part| Rc::ptr_eq(&part.1, &x)) {
                        Some(part) => part.0 += weight * factor,
                        None => parts.push((weight * factor, x)),
                    }
                }
                Self::Sum(parts)
            }
            (sum, Self::Lift(x)) if weight == 1 && Rc::ptr_eq(sum.single(), &x) => {
                x.range.must_fit(REDUCED, "into the last addition of q");
                Lane::new(CANONICAL, x.residue).into()
            }
            _ => panic!("an unknown sum"),
        }
    }
}

#[derive(Default)]
pub struct Core {
    registers: HashMap<String, Word>,
    /// Only what is here can be loaded or stored.
    pub memory: HashMap<i32, Word>,
}

impl Core {
    pub fn get(&self, operand: &str) -> Word {
        match operand.starts_with('#') {
            true => Word::Number(evaluate(operand) as i32),
            false => (self.registers.get(operand).cloned()).unwrap_or(Word::Unknown),
        }
    }

    pub fn set(&mut self, register: &str, word: Word) {
        self.registers.insert(register.into(), word);
    }

    /// To the end of the program, whose last instruction may return.
    pub fn run(&mut self, program: &[Instruction]) {
        let (mut next, mut equal) = (0, None);
        while let Some(Instruction { name, operands }) = program.get(next) {
            let operands: Vec<_> = operands.iter().map(String::as_str).collect();
            next += 1;
            match (name.as_str(), &operands[..]) {
                ("cmp", [a, b]) => equal = Some(self.get(a).number() == self.get(b).number()),
                ("bne", [target]) if equal == Some(false) => {
                    let label = target.replace('b', ":");
                    next = program[..next]
                        .iter()
                        .rposition(|i| i.name == label)
                        .unwrap();
                }
                ("bne", _) if equal == Some(true) => {}
                (label, _) if label.ends_with(':') => {}
                ("pop", [.., "pc"]) if next < program.len() => panic!("an early return"),
                (name, operands) => self.step(name, operands),
            }
        }
    }

    fn step(&mut self, name: &str, operands: &[&str]) {
        let sign = if name == "sub" { -1 } else { 1 };
        let result = match (name, operands) {
            ("movw", [_, low]) => self.get(low),
            ("movt", [to, high]) => {
                Word::Number(self.get(to).number() & 0xffff | self.get(high).number() << 16)
            }
            ("add" | "sub", [a, b] | [_, a, b]) => self.get(a).plus(sign, self.get(b)),
            ("add" | "sub", [_, a, b, "lsl #1"]) => self.get(a).plus(2 * sign, self.get(b)),
            ("and", [_, q, x, "asr #31"]) if i64::from(self.get(q).number()) == Q => {
                Word::Lift(self.get(x).single().clone())
            }
            ("mul", [_, a, b]) => match (self.get(a), self.get(b).number()) {
                (Word::LowHalf(x), factor) if factor == -Q_INVERSE => Word::Multiplier(x),
                _ => panic!("an unknown product"),
            },
            ("smull" | "smlal", &[low, high, a, b]) => {
                return self.multiply_long(name == "smlal", [low, high], self.get(a), self.get(b));
            }
            ("ldr", [_, address @ ..]) => self.at(address).clone(),
            ("str", [from, address @ ..]) => return *self.at(address) = self.get(from),
            ("push", list) => return self.transfer("stmdb", "sp!", list),
            ("pop", list) => return self.transfer("ldm", "sp!", list),
            ("ldm" | "ldmdb" | "stm", [base, list @ ..]) => return self.transfer(name, base, list),
            _ => panic!("an unknown instruction: {name} {operands:?}"),
        };
        self.set(operands[0], result);
    }

    fn multiply_long(&mut self, accumulates: bool, [low, high]: [&str; 2], a: Word, b: Word) {
        let sum = match (accumulates, self.get(low), self.get(high)) {
            (false, ..) => Rc::new(Wide::ZERO),
            (true, Word::LowHalf(x), Word::HighHalf(y)) if Rc::ptr_eq(&x, &y) => x,
            _ => panic!("an unknown accumulator"),
        };
        let (low_word, high_word) = match a {
            // These are the steps of the portable reduction, which z3 proves.
            Word::Multiplier(x) if Rc::ptr_eq(&x, &sum) && i64::from(b.number()) == Q => {
                (Word::Number(0), montgomery_reduce(*sum).into())
            }
            _ => {
                let sum = Rc::new(*sum + Wide::from(a.value()) * b.value().into());
                (Word::LowHalf(sum.clone()), Word::HighHalf(sum))
            }
        };
        self.set(low, low_word);
        self.set(high, high_word);
    }

    fn at(&mut self, parts: &[&str]) -> &mut Word {
        let address: i32 = parts.iter().map(|part| self.get(part).number()).sum();
        self.memory.get_mut(&address).expect("out of bounds")
    }

    fn transfer(&mut self, name: &str, base: &str, list: &[&str]) {
        let mut registers = Vec::new();
        for item in list {
            let number = |register: &str| register[1..].parse::<u8>().unwrap();
            match item.split_once('-') {
                Some((a, b)) => registers.extend((number(a)..=number(b)).map(|i| format!("r{i}"))),
                None => registers.push(item.to_string()),
            }
        }
        let (moves, base) = (base.ends_with('!'), base.trim_end_matches('!'));
        let step = registers.len() as i32 * if name.ends_with("db") { -4 } else { 4 };
        let start = self.get(base).number();
        for (register, address) in registers.iter().zip((start + step.min(0)..).step_by(4)) {
            let word = self.get(register);
            let place = self.memory.get_mut(&address).expect("out of bounds");
            match name.starts_with("stm") {
                true => *place = word,
                false => drop(self.registers.insert(register.clone(), place.clone())),
            }
        }
        if moves {
            self.set(base, Word::Number(start + step));
        }
    }
}
