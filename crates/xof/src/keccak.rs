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

    fn splat(self, value: u64) -> Self::Word;
    fn xor(self, a: Self::Word, b: Self::Word) -> Self::Word;
    /// `a ^ (!b & c)`.
    fn chi(self, a: Self::Word, b: Self::Word, c: Self::Word) -> Self::Word;
    /// Rotates left by a constant below 64.
    fn rotate(self, a: Self::Word, bits: u32) -> Self::Word;

    #[inline(always)]
    fn xor3(self, a: Self::Word, b: Self::Word, c: Self::Word) -> Self::Word {
        self.xor(a, self.xor(b, c))
    }
}

/// An array of the expression at 0 to 4, with a constant index at every optimisation level.
macro_rules! five {
    ($i:ident => $value:expr) => {
        [
            {
                const $i: usize = 0;
                $value
            },
            {
                const $i: usize = 1;
                $value
            },
            {
                const $i: usize = 2;
                $value
            },
            {
                const $i: usize = 3;
                $value
            },
            {
                const $i: usize = 4;
                $value
            },
        ]
    };
}

#[inline(always)]
fn round<W: Words>(w: W, a: &[W::Word; 25], out: &mut [W::Word; 25], constant: u64) {
    let parity = five!(X => w.xor3(w.xor3(a[X], a[X + 5], a[X + 10]), a[X + 15], a[X + 20]));
    let rotated = five!(X => w.rotate(parity[X], 1));
    five!(Y => {
        let b = five!(X => {
            const FROM: usize = pi_source(X, Y);
            let theta = w.xor3(a[FROM], parity[(FROM + 4) % 5], rotated[(FROM + 1) % 5]);
            w.rotate(theta, ROTATIONS[FROM])
        });
        five!(X => out[X + 5 * Y] = w.chi(b[X], b[(X + 1) % 5], b[(X + 2) % 5]));
    });
    out[0] = w.xor(out[0], w.splat(constant));
}

#[inline(always)]
pub(crate) fn permute<W: Words>(w: W, state: &mut [W::Word; 25]) {
    let mut a = *state;
    let mut b = a;
    for constants in ROUND_CONSTANTS.as_chunks::<2>().0 {
        round(w, &a, &mut b, constants[0]);
        round(w, &b, &mut a, constants[1]);
    }
    *state = a;
}
