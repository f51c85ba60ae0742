//! The constants and index maps of Keccak-f\[1600\], FIPS 202, section 3.
//!
//! Word (x, y) of the state is at index x + 5y.

pub(crate) const ROUNDS: usize = 24;

/// The constants of iota, from the shift register of Algorithm 5.
pub(crate) const ROUND_CONSTANTS: [u64; ROUNDS] = {
    let (mut constants, mut register) = ([0; ROUNDS], 1u8);
    let mut step = 0;
    while step < 7 * ROUNDS {
        constants[step / 7] |= (register as u64 & 1) << ((1 << (step % 7)) - 1);
        register = (register << 1) ^ ((register >> 7) * 0x71);
        step += 1;
    }
    constants
};

/// The rotations of rho, Algorithm 2.
pub(crate) const ROTATIONS: [u32; 25] = {
    let (mut rotations, mut x, mut y) = ([0; 25], 1, 0);
    let mut t = 0;
    while t < 24 {
        rotations[x + 5 * y] = (t + 1) * (t + 2) / 2 % 64;
        (x, y) = (y, (2 * x + 3 * y) % 5);
        t += 1;
    }
    rotations
};

/// The index of the word that pi moves to (x, y).
pub(crate) const fn pi_source(x: usize, y: usize) -> usize {
    (x + 3 * y) % 5 + 5 * x
}

/// An array of the expression at each index, which is a constant at every optimisation level.
macro_rules! each {
    ($i:ident in [$($index:literal),+] => $value:expr) => {
        [$({ const $i: usize = $index; $value }),+]
    };
    ($i:ident < 4 => $value:expr) => { each!($i in [0, 1, 2, 3] => $value) };
    ($i:ident < 5 => $value:expr) => { each!($i in [0, 1, 2, 3, 4] => $value) };
}
pub(crate) use each;
