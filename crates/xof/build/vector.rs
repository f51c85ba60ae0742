//! Two states in the vector registers. Between rounds, word i is in register i.

use crate::Code;
use crate::keccak::{ROTATIONS, pi_source};

/// Which SHA-3 instructions a round uses. `rax1` and `xar` save two instructions each, and `eor3`
/// and `bcax` only one.
#[derive(Clone, Copy, PartialEq)]
pub enum Sha3Use {
    None,
    /// `rax1`, and `xar` for three words in four: as much as one pipe keeps up with.
    Rotations,
    All,
}

/// The registers of each column's parity, of what theta adds to it, and the two that are then free.
const PARITIES: [usize; 5] = [25, 26, 27, 28, 29];
const EFFECTS: [usize; 5] = [30, 25, 26, 27, 28];
const FREE: [usize; 2] = [29, 31];

/// The order of chi's rows. With this one, the moves of pi form two chains and no cycle.
const ROWS: [usize; 5] = [0, 2, 1, 3, 4];

/// Where word (x, y) is before chi. Chi cannot work wholly in place, so the first two words of a row
/// wait in the registers of the row that comes next.
fn before_chi(x: usize, y: usize) -> usize {
    match (x, ROWS.iter().skip_while(|&&row| row != y).nth(1)) {
        (2.., _) => x + 5 * y,
        (_, Some(next)) => x + 5 * next,
        (_, None) => FREE[x],
    }
}

/// An instruction on whole registers.
fn logic(code: &mut Code, operation: &str, registers: &[usize]) {
    let operands = Vec::from_iter(registers.iter().map(|number| format!("v{number}.16b")));
    emit!(code, "{operation} {}", operands.join(", "));
}

/// `out` must not be `source`. An addition runs on more pipes than a shift.
fn rotate(code: &mut Code, out: usize, source: usize, bits: u32) {
    match bits {
        1 => emit!(code, "add v{out}.2d, v{source}.2d, v{source}.2d"),
        _ => emit!(code, "shl v{out}.2d, v{source}.2d, #{bits}"),
    }
    emit!(code, "sri v{out}.2d, v{source}.2d, #{}", 64 - bits);
}

/// Loads or stores the state, in registers of 16 bytes (`q`) or 8 (`d`).
pub fn transfer(direction: &str, width: char, pointer: &str) -> Code {
    let size = if width == 'q' { 16 } else { 8 };
    let pair = |word: usize| {
        let (next, offset) = (word + 1, size * word);
        format!("{direction}p {width}{word}, {width}{next}, [{pointer}, #{offset}]")
    };
    let last = format!("{direction}r {width}24, [{pointer}, #{}]", size * 24);
    (0..24).step_by(2).map(pair).chain([last]).collect()
}

/// Adds the constant at `pointer`, and advances that.
pub fn iota(pointer: &str) -> Code {
    // `asm!` reads a single brace as an operand.
    let mut code = vec![format!("ld1r {{{{v31.2d}}}}, [{pointer}], #8")];
    logic(&mut code, "eor", &[0, 0, 31]);
    code
}

/// All of a round but iota.
pub fn round(sha3: Sha3Use) -> Code {
    let mut code = Code::new();
    column_effects(&mut code, sha3);
    move_words(&mut code, sha3);
    for y in ROWS {
        chi(&mut code, y, sha3);
    }
    code
}

fn column_effects(code: &mut Code, sha3: Sha3Use) {
    for y in (1..5).step_by(if sha3 == Sha3Use::All { 2 } else { 1 }) {
        for (x, parity) in PARITIES.into_iter().enumerate() {
            let (sum, word) = (if y == 1 { x } else { parity }, x + 5 * y);
            match sha3 {
                Sha3Use::All => logic(code, "eor3", &[parity, sum, word, word + 5]),
                _ => logic(code, "eor", &[parity, sum, word]),
            }
        }
    }
    // In this order, each result but the first replaces a parity that is no longer needed.
    for x in [0, 2, 4, 1, 3] {
        let (out, left, right) = (EFFECTS[x], PARITIES[(x + 4) % 5], PARITIES[(x + 1) % 5]);
        if sha3 != Sha3Use::None {
            emit!(code, "rax1 v{out}.2d, v{left}.2d, v{right}.2d");
        } else {
            rotate(code, FREE[1], right, 1);
            logic(code, "eor", &[out, left, FREE[1]]);
        }
    }
}

/// The rest of theta, rho and pi. Each move fills a free register, and frees its source.
fn move_words(code: &mut Code, sha3: Sha3Use) {
    let source_of = |register| {
        let word = (0..25).find(|word| before_chi(word % 5, word / 5) == register)?;
        Some(pi_source(word % 5, word / 5))
    };
    let (mut free, mut moved) = (std::collections::VecDeque::from(FREE), 0);
    while let Some(out) = free.pop_front() {
        let Some(from) = source_of(out) else { continue };
        let d = EFFECTS[from % 5];
        match ROTATIONS[from] {
            0 => logic(code, "eor", &[out, from, d]),
            bits if sha3 == Sha3Use::All || sha3 == Sha3Use::Rotations && moved % 4 < 3 => {
                emit!(code, "xar v{out}.2d, v{from}.2d, v{d}.2d, #{}", 64 - bits);
            }
            bits => {
                logic(code, "eor", &[from, from, d]);
                rotate(code, out, from, bits);
            }
        }
        free.push_back(from);
        moved += 1;
    }
    assert_eq!(moved, 25);
}

fn chi(code: &mut Code, y: usize, sha3: Sha3Use) {
    let b = |x: usize| before_chi(x % 5, y);
    if sha3 == Sha3Use::All {
        (0..5).for_each(|x| logic(code, "bcax", &[x + 5 * y, b(x), b(x + 2), b(x + 1)]));
    } else {
        (0..5).for_each(|x| logic(code, "bic", &[EFFECTS[x], b(x + 2), b(x + 1)]));
        (0..5).for_each(|x| logic(code, "eor", &[x + 5 * y, b(x), EFFECTS[x]]));
    }
}
