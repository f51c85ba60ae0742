//! The rounds of Keccak, on any type that holds 64-bit words side by side.

use crate::keccak::{ROTATIONS, ROUND_CONSTANTS, each, pi_source};

/// The operations of a round.
pub(crate) trait Words: Copy {
    type Word: Copy;

    /// One bit for each word of the state that is kept complemented between rounds.
    const COMPLEMENTED: u32 = 0;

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
            // A column shares this sum. `xor3` would save five operations a round, but takes more
            // registers, and an eighth more time on a Zen 4.
            let d = w.xor(parity[(FROM + 4) % 5], rotated[(FROM + 1) % 5]);
            w.rotate(w.xor(a[FROM], d), ROTATIONS[FROM])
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
    // Two rounds to a loop save the copies.
    for constants in ROUND_CONSTANTS.as_chunks::<2>().0 {
        round(w, &a, &mut b, constants[0]);
        round(w, &b, &mut a, constants[1]);
    }
    complement(w, &mut a);
    *state = a;
}
