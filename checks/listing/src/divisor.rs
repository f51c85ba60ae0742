//! The operand of an integer division.

use crate::{Instruction, REGISTERS, hex};

/// A register by its index in the kernel's signal context, or a place in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// The low bytes of that register.
    Register(usize),
    /// `offset + base + index · scale`.
    #[allow(missing_docs)]
    Memory {
        offset: usize,
        base: Option<usize>,
        index: Option<usize>,
        scale: usize,
    },
}

/// The index and the size in bytes.
fn register(name: &str) -> Option<(usize, usize)> {
    REGISTERS.iter().enumerate().find_map(|(index, full)| {
        let core = &full[2..];
        let parts = match core.starts_with(|c: char| c.is_ascii_digit()) {
            true => ["b", "w", "d"].map(|suffix| format!("{full}{suffix}")),
            false => [
                format!("%{}l", core.trim_end_matches('x')),
                format!("%{core}"),
                format!("%e{core}"),
            ],
        };
        let part = parts.iter().position(|part| part == name);
        Some((index, 1 << part.or((name == *full).then_some(3))?))
    })
}

impl Instruction {
    /// The divisor and its size in bytes, if this is `div` or `idiv` in a form that we can read.
    pub fn divisor(&self) -> Option<(Place, usize)> {
        let mut words = self.text.split_whitespace();
        let suffix = words.next()?.trim_start_matches('i').strip_prefix("div")?;
        let operand = words.next()?;
        let Some((offset, inside)) = operand.trim_end_matches(')').split_once('(') else {
            return register(operand).map(|(index, size)| (Place::Register(index), size));
        };
        let size = 1
            << ["b", "w", "l", "q"]
                .iter()
                .position(|&known| known == suffix)?;
        let mut parts = inside.split(',');
        let [base, index] = [(); 2].map(|()| Some(register(parts.next()?)?.0));
        let offset = match offset.split_once("0x") {
            _ if inside == "%rip" => self.reference()?,
            Some(("-", digits)) => hex(digits)?.wrapping_neg(),
            Some((_, digits)) => hex(digits)?,
            None => 0,
        };
        let scale = parts.next().unwrap_or("1").parse().ok()?;
        Some((
            Place::Memory {
                offset,
                base,
                index,
                scale,
            },
            size,
        ))
    }
}

#[test]
fn every_form_of_a_divisor_is_read() {
    let divisor = |line| Instruction::parse(line, 0x1000).unwrap().divisor();
    let memory = |offset, base, index, scale| Place::Memory {
        offset,
        base,
        index,
        scale,
    };
    for (line, place, size) in [
        ("0:\tdiv    %r10", Place::Register(2), 8),
        ("0:\tidiv   %r9d", Place::Register(1), 4),
        ("0:\tdiv    %cx", Place::Register(14), 2),
        ("0:\tdiv    %bl", Place::Register(11), 1),
        ("0:\tdiv    %sil", Place::Register(9), 1),
        (
            "0:\tdivq   -0x8(%rsp)",
            memory(8usize.wrapping_neg(), Some(15), None, 1),
            8,
        ),
        ("0:\tdivl   (%r8,%r9,4)", memory(0, Some(0), Some(1), 4), 4),
        (
            "0:\tdivq   0x10(%rip)   # 20 <x>",
            memory(0x1020, None, None, 1),
            8,
        ),
    ] {
        assert_eq!(divisor(line), Some((place, size)), "{line}");
    }
    assert_eq!(divisor("0:\tdivsd  (%rax),%xmm0"), None);
    assert_eq!(divisor("0:\tdiv    %ah"), None);
}
