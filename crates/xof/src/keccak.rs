//! Keccak-f\[1600\], FIPS 202, section 3, on any type that holds 64-bit words side by side.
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

/// The operations of a round.
pub(crate) trait Words: Copy {
    type Word: Copy;

    /// One bit for each word of the state that is kept complemented between rounds.
    const COMPLEMENTED: u32 = 0;
    /// The constants of iota, in the form that the words have.
    const CONSTANTS: &[u64; ROUNDS] = &ROUND_CONSTANTS;
    /// Whether a whole state fits the registers. If not, two rounds to a loop save the copies.
    const FITS: bool = false;

    fn splat(self, value: u64) -> Self::Word;
    fn xor(self, a: Self::Word, b: Self::Word) -> Self::Word;
    /// `a ^ (!b & c)`, but for `flips`, which are all false unless some words are complemented.
    fn chi(self, a: Self::Word, b: Self::Word, c: Self::Word, flips: Flips) -> Self::Word;
    /// Rotates left by a constant below 64.
    fn rotate(self, a: Self::Word, bits: u32) -> Self::Word;

    #[inline(always)]
    fn xor3(self, a: Self::Word, b: Self::Word, c: Self::Word) -> Self::Word {
        self.xor(a, self.xor(b, c))
    }
}

/// Whether chi's `b` and `c` arrive complemented, and whether its result is to be.
#[derive(Clone, Copy, Default)]
pub(crate) struct Flips {
    pub b: bool,
    pub c: bool,
    pub result: bool,
}

/// Follows the complemented words through theta and pi to the chi that gives word (x, y).
const fn flips(complemented: u32, x: usize, y: usize) -> Flips {
    const fn after_theta(complemented: u32, word: usize) -> bool {
        let columns = 0x10_8421 << ((word + 4) % 5) | 0x10_8421 << ((word + 1) % 5);
        (complemented & (columns | 1 << word)).count_ones() % 2 == 1
    }
    Flips {
        b: after_theta(complemented, pi_source((x + 1) % 5, y)),
        c: after_theta(complemented, pi_source((x + 2) % 5, y)),
        result: after_theta(complemented, pi_source(x, y)) ^ (complemented >> (x + 5 * y) & 1 == 1),
    }
}

/// An array of the expression at each index, which is a constant at every optimisation level.
macro_rules! each {
    ($i:ident in [$($index:literal),+] => $value:expr) => {
        [$({ const $i: usize = $index; $value }),+]
    };
    ($i:ident < 4 => $value:expr) => { each!($i in [0, 1, 2, 3] => $value) };
    ($i:ident < 5 => $value:expr) => { each!($i in [0, 1, 2, 3, 4] => $value) };
}
#[cfg(target_arch = "x86_64")]
pub(crate) use each;

#[inline(always)]
pub(crate) fn column_parities<W: Words>(w: W, a: &[W::Word; 25]) -> [W::Word; 5] {
    each!(X < 5 => w.xor3(w.xor3(a[X], a[X + 5], a[X + 10]), a[X + 15], a[X + 20]))
}

#[inline(always)]
fn round<W: Words>(w: W, a: &[W::Word; 25], out: &mut [W::Word; 25], constant: u64) {
    let parity = column_parities(w, a);
    let rotated = each!(X < 5 => w.rotate(parity[X], 1));
    each!(Y < 5 => {
        let b = each!(X < 5 => {
            const FROM: usize = pi_source(X, Y);
            let theta = w.xor3(a[FROM], parity[(FROM + 4) % 5], rotated[(FROM + 1) % 5]);
            w.rotate(theta, ROTATIONS[FROM])
        });
        each!(X < 5 => {
            let flips = const { flips(W::COMPLEMENTED, X, Y) };
            out[X + 5 * Y] = w.chi(b[X], b[(X + 1) % 5], b[(X + 2) % 5], flips);
        });
    });
    out[0] = w.xor(out[0], w.splat(constant));
}

#[inline(always)]
fn complement<W: Words>(w: W, state: &mut [W::Word; 25]) {
    each!(Y < 5 => each!(X < 5 => if W::COMPLEMENTED >> (X + 5 * Y) & 1 == 1 {
        state[X + 5 * Y] = w.xor(state[X + 5 * Y], w.splat(!0));
    }));
}

#[inline(always)]
pub(crate) fn permute<W: Words>(w: W, state: &mut [W::Word; 25]) {
    let mut a = *state;
    complement(w, &mut a);
    let mut b = a;
    if W::FITS {
        for &constant in W::CONSTANTS {
            round(w, &a, &mut b, constant);
            a = b;
        }
    } else {
        for constants in W::CONSTANTS.as_chunks::<2>().0 {
            round(w, &a, &mut b, constants[0]);
            round(w, &b, &mut a, constants[1]);
        }
    }
    complement(w, &mut a);
    *state = a;
}
