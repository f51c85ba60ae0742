//! Writes the AArch64 assembly of Keccak-f\[1600\], which `src/neon.rs` includes.
//!
//! A compiler neither fits a state into the integer registers nor alternates two computations, and
//! that is where the speed is. The method is that of Becker and Kannwischer, ePrint 2022/1243.

/// Appends one formatted instruction.
macro_rules! emit {
    ($code:expr, $($text:tt)+) => { $code.push(format!($($text)+)) };
}

#[path = "../src/keccak.rs"]
#[expect(unused, reason = "the round constants stay in the library")]
mod keccak;
mod scalar;
mod vector;

use std::path::PathBuf;
use std::{env, fs, io};

use scalar::Scalar;
use vector::Sha3Use;

type Code = Vec<String>;

/// Places in a kernel's frame, of two words each.
mod frame {
    /// Words of the scalar state.
    pub const SPILLED: usize = 0;
    /// The addresses of the states.
    pub const STATES: usize = 16;
    /// That of the round's constant, and x19, which `asm!` does not let the code change.
    pub const CONSTANTS: usize = 32;
    pub const SIZE: usize = 48;
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build");
    if !env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "aarch64") {
        return Ok(());
    }
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    for (name, code) in [
        ("scalar", with_scalar_state(None)),
        ("neon", with_scalar_state(Some(Sha3Use::None))),
        ("mixed", with_scalar_state(Some(Sha3Use::Rotations))),
        ("neon_pair", vectors_alone(Sha3Use::None, 'q')),
        ("sha3", vectors_alone(Sha3Use::All, 'q')),
        ("sha3_single", vectors_alone(Sha3Use::All, 'd')),
    ] {
        fs::write(folder.join(name).with_extension("s"), code.join("\n"))?;
    }
    Ok(())
}

// Each kernel takes the states for the vectors at x0, a scalar one at x1, and the round
// constants, with a zero after them, at x2.

/// Two states in whole registers (`q`), or one in their low halves (`d`).
fn vectors_alone(sha3: Sha3Use, width: char) -> Code {
    let mut code = vector::transfer("ld", width, "x0");
    emit!(code, "2:");
    for _ in 0..3 {
        code.extend(vector::round(sha3));
        code.extend(vector::iota("x2"));
    }
    emit!(code, "ldr x3, [x2]");
    emit!(code, "cbnz x3, 2b");
    code.extend(vector::transfer("st", width, "x0"));
    code
}

/// A scalar state, and perhaps two more in vectors.
fn with_scalar_state(vectors: Option<Sha3Use>) -> Code {
    let (scalar, mut code) = (Scalar::new(), Code::new());
    let [pointer, constant, next_constant, _] = scalar::SPARE;
    emit!(code, "sub sp, sp, #{}", frame::SIZE);
    emit!(code, "stp x0, x1, [sp, #{}]", frame::STATES);
    emit!(code, "stp x2, x19, [sp, #{}]", frame::CONSTANTS);
    if vectors.is_some() {
        code.extend(vector::transfer("ld", 'q', "x0"));
    }
    emit!(code, "mov {pointer}, x1");
    code.extend(scalar.load(pointer));

    emit!(code, "2:");
    let vector_round = vectors.map(vector::round).unwrap_or_default();
    code.extend(alternate(scalar.round(), vector_round));
    emit!(code, "ldr {pointer}, [sp, #{}]", frame::CONSTANTS);
    emit!(code, "ldp {constant}, {next_constant}, [{pointer}]");
    match vectors {
        Some(_) => code.extend(vector::iota(pointer)),
        None => emit!(code, "add {pointer}, {pointer}, #8"),
    }
    emit!(code, "str {pointer}, [sp, #{}]", frame::CONSTANTS);
    emit!(code, "eor x0, x0, {constant}");
    emit!(code, "cbnz {next_constant}, 2b");

    let [in_vectors, in_scalars, ..] = scalar::SPARE;
    emit!(
        code,
        "ldp {in_vectors}, {in_scalars}, [sp, #{}]",
        frame::STATES
    );
    code.extend(scalar.store(in_scalars));
    if vectors.is_some() {
        code.extend(vector::transfer("st", 'q', in_vectors));
    }
    emit!(code, "ldr x19, [sp, #{}]", frame::CONSTANTS + 8);
    emit!(code, "add sp, sp, #{}", frame::SIZE);
    code
}

/// Merges two independent computations so that both advance evenly.
fn alternate(first: Code, second: Code) -> Code {
    let spread = |code: Code, step: usize| (1..).map(move |place| place * step).zip(code);
    let lengths = (first.len(), second.len());
    let mut merged = Vec::from_iter(spread(first, lengths.1).chain(spread(second, lengths.0)));
    merged.sort_by_key(|(place, _)| *place);
    merged.into_iter().map(|(_, line)| line).collect()
}
