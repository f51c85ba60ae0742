//! The machine code of programs for x86-64, as `objdump` reads it.

mod division;
mod operands;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::process::Command;

pub use operands::Place;

/// The general registers in the order of the kernel's signal context.
const REGISTERS: [&str; 16] = [
    "%r8", "%r9", "%r10", "%r11", "%r12", "%r13", "%r14", "%r15", "%rdi", "%rsi", "%rbp", "%rbx",
    "%rdx", "%rax", "%rcx", "%rsp",
];

/// An instruction in AT&T syntax.
pub struct Instruction {
    /// Where it is loaded.
    pub address: usize,
    /// The mnemonic and the operands.
    pub text: &'static str,
    /// Bit i is set if register i of the signal context is part of an address that is accessed.
    /// `None` if a vector is, as in a gather.
    pub address_registers: Option<u16>,
    /// Where its file is loaded.
    bias: usize,
}

impl Instruction {
    fn parse(line: &'static str, bias: usize) -> Option<Self> {
        let (address, text) = line.split_once(":\t")?;
        Some(Self {
            address: hex(address.trim())? + bias,
            text,
            address_registers: address_registers(text),
            bias,
        })
    }

    /// The target of a direct jump or call, or the place that a `%rip`-relative operand names.
    fn reference(&self) -> Option<usize> {
        let (before_label, _) = self.text.split_once(" <")?;
        Some(hex(before_label.rsplit(' ').next()?)? + self.bias)
    }
}

fn hex(digits: &str) -> Option<usize> {
    usize::from_str_radix(digits, 16).ok()
}

fn address_registers(text: &str) -> Option<u16> {
    let code = text.split(['#', '<']).next()?;
    let mut registers = 0;
    if code.starts_with("lea") || code.contains("nop") {
        return Some(registers);
    }
    for operand in code.split('(').skip(1) {
        let parts = operand.split(')').next()?.split(',');
        for name in parts.filter(|&part| part.starts_with('%') && part != "%rip") {
            registers |= 1 << REGISTERS.iter().position(|&known| known == name)?;
        }
    }
    Some(registers)
}

fn objdump(options: &[&str], path: &Path) -> &'static str {
    let output = Command::new("objdump").args(options).arg(path).output();
    let output = output.expect("objdump, of binutils, is needed");
    assert!(output.status.success(), "objdump cannot read {path:?}");
    String::from_utf8(output.stdout).unwrap().leak()
}

/// The code of some files.
#[derive(Default)]
pub struct Listing {
    /// Sorted by address.
    instructions: Vec<Instruction>,
    /// Names by first address.
    functions: BTreeMap<usize, &'static str>,
    /// Where the loader puts a pointer into the same file, and its target.
    pointers: BTreeMap<usize, usize>,
}

impl Listing {
    /// Adds a position-independent file that is loaded at `bias`, above those added before.
    pub fn add_file(&mut self, path: &Path, bias: usize) {
        for line in objdump(&["-dC", "--no-show-raw-insn"], path).lines() {
            if let Some((address, name)) = line.strip_suffix(">:").and_then(|l| l.split_once(" <"))
            {
                self.functions.insert(hex(address).unwrap() + bias, name);
            } else {
                self.instructions.extend(Instruction::parse(line, bias));
            }
        }
        assert!(self.instructions.is_sorted_by_key(|i| i.address));
        let pointers = objdump(&["-R"], path).lines().filter_map(|line| {
            let (place, target) = line.split_once(" R_X86_64_RELATIVE")?;
            Some((hex(place)? + bias, hex(target.split_once("+0x")?.1)? + bias))
        });
        self.pointers.extend(pointers);
    }

    /// The addresses of the functions whose names are chosen.
    pub fn named(&self, is_chosen: impl Fn(&str) -> bool) -> Vec<usize> {
        let chosen = self.functions.iter().filter(|(_, name)| is_chosen(name));
        chosen.map(|(&address, _)| address).collect()
    }

    fn index(&self, address: usize) -> usize {
        self.instructions.partition_point(|i| i.address < address)
    }

    /// The instructions that start in `range`.
    pub fn within(&self, range: Range<usize>) -> &[Instruction] {
        &self.instructions[self.index(range.start)..self.index(range.end)]
    }

    /// The instruction that starts at `address`.
    pub fn at(&self, address: usize) -> Option<&Instruction> {
        let next = self.instructions.get(self.index(address));
        next.filter(|instruction| instruction.address == address)
    }

    /// The name and code of the function that starts at `address`.
    fn function(&self, address: usize) -> Option<(&str, &[Instruction])> {
        let name = self.functions.get(&address)?;
        let next = self.functions.range(address + 1..).next();
        Some((
            name,
            self.within(address..next.map_or(usize::MAX, |(&end, _)| end)),
        ))
    }

    /// An instruction, its function, and its address in its file, which `addr2line` takes.
    pub fn describe(&self, address: usize) -> String {
        match (
            self.at(address),
            self.functions.range(..=address).next_back(),
        ) {
            (Some(instruction), Some((_, function))) => {
                let (text, offset) = (instruction.text, address - instruction.bias);
                format!("`{text}` at {offset:#x} in {function}")
            }
            _ => format!("unknown code at {address:#x}"),
        }
    }
}

#[test]
fn only_registers_that_form_an_accessed_address_count() {
    assert_eq!(address_registers("mov    0x8(%r8,%r9,4),%rax"), Some(0b11));
    assert_eq!(
        address_registers("rep movsb %ds:(%rsi),%es:(%rdi)"),
        Some(0b11 << 8)
    );
    assert_eq!(address_registers("lea    (%r8,%r9,1),%rax"), Some(0));
    assert_eq!(
        address_registers("call   *0x10(%rip)   # 20 <f(%r8)>"),
        Some(0)
    );
    assert_eq!(
        address_registers("vpgatherdd (%rax,%zmm1,4),%zmm0{%k1}"),
        None
    );
}
