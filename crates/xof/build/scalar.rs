//! One state in the integer registers.
//!
//! A logical instruction rotates its second operand for free. So rho moves nothing: each register
//! *owes* a rotation to the left, which the next instruction that reads it takes into account.

use std::array::from_fn;

use crate::keccak::{ROTATIONS, pi_source};
use crate::{Code, frame};

/// The registers that hold no word between rounds. x18 and x29 belong to the platform.
pub const SPARE: [&str; 4] = ["x26", "x27", "x28", "x30"];

/// Theta needs two more registers, so these words wait in the frame. Pi moves the second, which is
/// in column 4, to the place of the first.
const SPILLED: [usize; 2] = [6, pi_source(1, 1)];
const _: () = assert!(SPILLED[1] % 5 == 4);

/// The register of a word between rounds.
fn home(word: usize) -> String {
    format!("x{}", word + usize::from(word >= 18))
}

#[derive(Clone)]
struct Value {
    register: String,
    owed: u32,
}

impl Value {
    fn rotated(&self, bits: u32) -> Self {
        Self {
            register: self.register.clone(),
            owed: (self.owed + bits) % 64,
        }
    }
}

/// Emits `eor` or `bic`. The result owes what `a` does.
fn combine(code: &mut Code, operation: &str, out: &str, a: &Value, b: &Value) -> Value {
    let (first, second) = (&a.register, &b.register);
    match (64 + a.owed - b.owed) % 64 {
        0 => emit!(code, "{operation} {out}, {first}, {second}"),
        bits => emit!(code, "{operation} {out}, {first}, {second}, ror #{bits}"),
    }
    Value {
        register: out.into(),
        owed: a.owed,
    }
}

fn rotate_right(register: &str, bits: u32) -> Option<String> {
    (!bits.is_multiple_of(64)).then(|| format!("ror {register}, {register}, #{bits}"))
}

/// What each word owes between rounds.
pub struct Scalar([u32; 25]);

impl Scalar {
    /// Finds the debts that a round leaves as they are. Each round settles one more column.
    pub fn new() -> Self {
        let after_round = |state: &Self| Self(state.emit_round(&mut Code::new()));
        let steady = (0..5).fold(Self([0; 25]), |state, _| after_round(&state));
        assert!(after_round(&steady).0 == steady.0 && steady.0[0] == 0);
        steady
    }

    pub fn load(&self, pointer: &str) -> Code {
        let mut code = transfer("ld", pointer);
        code.extend((0..25).filter_map(|word| rotate_right(&home(word), self.0[word])));
        code
    }

    pub fn store(&self, pointer: &str) -> Code {
        let pay = |word| rotate_right(&home(word), 64 - self.0[word]);
        let rotations = (0..25).filter_map(pay);
        rotations.chain(transfer("st", pointer)).collect()
    }

    /// All of a round but iota. Word 0 is in x0, and owes nothing.
    pub fn round(&self) -> Code {
        let mut code = Code::new();
        self.emit_round(&mut code);
        code
    }

    /// Returns what the words then owe.
    fn emit_round(&self, code: &mut Code) -> [u32; 25] {
        let mut words = from_fn(|word| Value {
            register: home(word),
            owed: self.0[word],
        });
        let [first, second] = SPILLED.map(home);
        emit!(code, "stp {first}, {second}, [sp, #{}]", frame::SPILLED);
        let d = column_effects(code, &words);
        move_words(code, &mut words, &d);
        for row in words.as_chunks().0 {
            chi(code, row);
        }
        words.map(|word| word.owed)
    }
}

fn transfer(direction: &str, pointer: &str) -> Code {
    let pair = |word| {
        let (first, second) = (home(word), home(word + 1));
        format!("{direction}p {first}, {second}, [{pointer}, #{}]", 8 * word)
    };
    let last = format!("{direction}r {}, [{pointer}, #192]", home(24));
    (0..24).step_by(2).map(pair).chain([last]).collect()
}

/// What theta adds to each column. The second spilled word's register ends up free.
fn column_effects(code: &mut Code, words: &[Value; 25]) -> [Value; 5] {
    let [first, second] = SPILLED.map(home);
    let registers = [SPARE[0], SPARE[1], SPARE[2], SPARE[3], &second];
    let mut parities: [Value; 5] = from_fn(|x| words[x].clone());
    // The spilled word's row comes first, since a parity takes its register.
    const { assert!(SPILLED[1] / 5 == 1) };
    for row in &words.as_chunks::<5>().0[1..] {
        for x in 0..5 {
            parities[x] = combine(code, "eor", registers[x], &parities[x], &row[x]);
        }
    }
    // In this order, each result but the first replaces a parity that is no longer needed.
    let mut d = parities.clone();
    for x in [0, 2, 4, 1, 3] {
        let (left, right) = (&parities[(x + 4) % 5], &parities[(x + 1) % 5]);
        let out = if x == 0 { &first } else { &left.register };
        d[x] = combine(code, "eor", out, left, &right.rotated(1));
    }
    // The one rotation of a round. Without it the debts would grow from round to round.
    code.extend(rotate_right(&first, 64 - d[0].owed));
    d[0].owed = 0;
    d
}

/// The rest of theta, rho and pi: follows pi's cycle backwards from the free register.
fn move_words(code: &mut Code, words: &mut [Value; 25], d: &[Value; 5]) {
    let old = words.clone();
    let source = |word: usize| pi_source(word % 5, word / 5);
    let cycle = std::iter::successors(Some(SPILLED[1]), |&word| Some(source(word)));
    // The last register holds what column 0 needs until then.
    for word in cycle.take(23).chain([0, SPILLED[0]]) {
        let (from, out) = (source(word), home(word));
        let mut value = old[from].clone();
        if let Some(slot) = SPILLED.iter().position(|&spilled| spilled == from) {
            emit!(code, "ldr {out}, [sp, #{}]", frame::SPILLED + 8 * slot);
            value.register.clone_from(&out);
        }
        words[word] = combine(code, "eor", &out, &d[from % 5], &value).rotated(ROTATIONS[from]);
    }
}

/// In place. Word 2 is written as soon as it may be, which frees the register for the fifth product.
fn chi(code: &mut Code, row: &[Value; 5]) {
    let product = |code: &mut Code, x: usize, out| {
        combine(code, "bic", out, &row[(x + 2) % 5], &row[(x + 1) % 5])
    };
    let add = |code: &mut Code, x: usize, product: &Value| {
        combine(code, "eor", &row[x].register, &row[x], product);
    };
    let products: [Value; 4] = from_fn(|x| product(code, x, SPARE[x]));
    add(code, 2, &products[2]);
    let last = product(code, 4, SPARE[2]);
    for x in [3, 0, 1] {
        add(code, x, &products[x]);
    }
    add(code, 4, &last);
}
