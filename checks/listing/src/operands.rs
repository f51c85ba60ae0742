//! The operands of a division or a square root.

use crate::{Instruction, REGISTERS, hex};

const RAX: Place = Place::Register(13);
const RDX: Place = Place::Register(12);

/// Where an operand is. A general register is named by its index in the kernel's signal context.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// The low bytes of that register.
    Register(usize),
    /// The low bytes of that `xmm` register.
    Vector(usize),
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
    /// What it reads, each with its size in bytes. `None` for a form that we do not know.
    pub fn operands(&self) -> Option<Vec<(Place, usize)>> {
        let mut words = self.text.split_whitespace();
        let (mnemonic, text) = (words.next()?, words.next()?);
        let size = match &mnemonic[mnemonic.len() - 2..] {
            "ss" => 4,
            "sd" => 8,
            "ps" | "pd" => 16,
            _ => return self.integer_operands(mnemonic, text),
        };
        // Only the first operand can be in memory, and so have commas inside.
        let (first, rest) = text.split_at(text.rfind(')').map_or(text.find(',')?, |end| end + 1));
        let count = if mnemonic.contains("sqrt") { 1 } else { 2 };
        let names = [first, rest.split(',').nth(1)?];
        let place = |name: &str| match name.strip_prefix("%xmm") {
            Some(index) => index
                .parse()
                .ok()
                .filter(|&index| index < 16)
                .map(Place::Vector),
            None => self.memory(name),
        };
        names[..count]
            .iter()
            .map(|name| Some((place(name)?, size)))
            .collect()
    }

    fn integer_operands(&self, mnemonic: &str, text: &str) -> Option<Vec<(Place, usize)>> {
        let suffix = mnemonic.trim_start_matches('i').strip_prefix("div")?;
        let (divisor, size) = match ["b", "w", "l", "q"]
            .iter()
            .position(|&known| known == suffix)
        {
            Some(log) => (self.memory(text)?, 1 << log),
            None => register(text).map(|(index, size)| (Place::Register(index), size))?,
        };
        Some(match size {
            1 => vec![(divisor, 1), (RAX, 2)],
            _ => vec![(divisor, size), (RAX, size), (RDX, size)],
        })
    }

    fn memory(&self, text: &str) -> Option<Place> {
        let (offset, inside) = text.strip_suffix(')')?.split_once('(')?;
        let mut parts = inside.split(',');
        let [base, index] = [(); 2].map(|()| Some(register(parts.next()?)?.0));
        let offset = match offset.split_once("0x") {
            _ if inside == "%rip" => self.reference()?,
            Some(("-", digits)) => hex(digits)?.wrapping_neg(),
            Some((_, digits)) => hex(digits)?,
            None => 0,
        };
        let scale = parts.next().unwrap_or("1").parse().ok()?;
        Some(Place::Memory {
            offset,
            base,
            index,
            scale,
        })
    }
}

#[test]
fn every_form_of_an_operand_is_read() {
    use Place::{Register, Vector};

    let operands =
        |text: &str| Instruction::parse(format!("0:\t{text}").leak(), 0x1000)?.operands();
    let memory = |offset, base, index, scale| Place::Memory {
        offset,
        base,
        index,
        scale,
    };
    for (text, place, size) in [
        ("div    %r10", Register(2), 8),
        ("idiv   %r9d", Register(1), 4),
        ("div    %cx", Register(14), 2),
        (
            "divq   -0x8(%rsp)",
            memory(8usize.wrapping_neg(), Some(15), None, 1),
            8,
        ),
        ("divl   (%r8,%r9,4)", memory(0, Some(0), Some(1), 4), 4),
        (
            "divq   0x10(%rip)   # 20 <x>",
            memory(0x1020, None, None, 1),
            8,
        ),
    ] {
        assert_eq!(
            operands(text).unwrap(),
            [(place, size), (RAX, size), (RDX, size)],
            "{text}"
        );
    }
    for (text, expected) in [
        ("div    %sil", &[(Register(9), 1), (RAX, 2)][..]),
        (
            "divsd  (%r8,%r9,8),%xmm3",
            &[(memory(0, Some(0), Some(1), 8), 8), (Vector(3), 8)],
        ),
        (
            "vdivps %xmm1,%xmm2,%xmm3",
            &[(Vector(1), 16), (Vector(2), 16)],
        ),
        ("sqrtss %xmm1,%xmm2", &[(Vector(1), 4)]),
    ] {
        assert_eq!(operands(text).unwrap(), expected, "{text}");
    }
    assert_eq!(
        [register("%rax"), register("%edx")],
        [Some((13, 8)), Some((12, 4))]
    );
    assert_eq!(operands("div    %ah"), None);
    assert_eq!(operands("vdivpd %ymm1,%ymm2,%ymm3"), None);
}
