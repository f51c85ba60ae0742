//! The challenge c, a sum of tau terms ±X^i, and its products with small secrets.
//!
//! Public: c, also that of a rejected attempt. It is a hash of w1, which hides the secrets.

use pqseal_cpu::{Token, declassify_slice, is_negative, wipe};
use pqseal_ntt::q8380417::{N, Poly};
use pqseal_xof::{RATE_256, Reader};

use crate::params::Set;
use crate::rounding::slack;
use crate::vector::Blank;

const MAX_TAU: usize = 60;

/// The terms as powers of X below 512, since X^256 = −1.
pub struct Challenge {
    powers: [u16; MAX_TAU],
    tau: usize,
}

impl Challenge {
    /// From at most 60 distinct positions, each with whether its coefficient is −1.
    pub fn from_terms(terms: impl Iterator<Item = (u8, bool)>) -> Self {
        let mut c = Self {
            powers: [0; MAX_TAU],
            tau: 0,
        };
        for (power, (position, negative)) in c.powers.iter_mut().zip(terms) {
            *power = u16::from(position) | u16::from(negative) << 8;
            c.tau += 1;
        }
        c
    }

    /// SampleInBall, FIPS 204, Algorithm 29.
    pub fn sample(stream: &mut Reader<RATE_256>, tau: usize) -> Self {
        Self::sample_by_blocks::<RATE_256>(stream, tau)
    }

    /// Reads `BLOCK` >= 8 bytes at a time. No known seed needs a second block of full size.
    pub fn sample_by_blocks<const BLOCK: usize>(stream: &mut Reader<RATE_256>, tau: usize) -> Self {
        let mut block = [0; BLOCK];
        let mut refill = |block: &mut [u8; BLOCK]| {
            stream.read(block);
            // Public: see the head of this module.
            declassify_slice(block);
        };
        refill(&mut block);
        let signs = u64::from_le_bytes(block.as_chunks().0[0]);
        // `term_at` maps a position to its term. Term 0 absorbs the moves of zeros.
        let (mut positions, mut term_at) = ([0u8; 64], [0u8; N]);
        let mut used = 8;
        for (term, i) in (1..).zip(N - tau..N) {
            let j = loop {
                if used >= BLOCK {
                    refill(&mut block);
                    used = 0;
                }
                used += 1;
                if usize::from(block[used - 1]) <= i {
                    break block[used - 1];
                }
            };
            let moved = core::mem::replace(&mut term_at[usize::from(j)], term);
            positions[usize::from(moved) % 64] = i as u8;
            positions[usize::from(term) % 64] = j;
            if usize::from(j) < i {
                term_at[i % N] = moved;
            }
        }
        Self::from_terms((0..tau).map(|term| (positions[(term + 1) % 64], signs >> term & 1 == 1)))
    }

    pub fn terms(&self) -> impl Iterator<Item = (u8, bool)> {
        self.powers
            .iter()
            .take(self.tau)
            .map(|&power| (power as u8, power >= 256))
    }

    /// Writes `scale`·c.
    pub fn to_poly(&self, out: &mut Poly, scale: i32) {
        out.0 = [0; N];
        for (position, negative) in self.terms() {
            out.0[usize::from(position)] = if negative { -scale } else { scale };
        }
    }

    /// Adds `sign`·c·`factor` to `sum` without reducing, and with no other memory.
    pub fn add_times(&self, sum: &mut Poly, factor: &Poly, sign: i32) {
        for (position, negative) in self.terms() {
            let sign = if negative { -sign } else { sign };
            let (wrapped, shifted) = sum.0.split_at_mut(position.into());
            let (low, high) = factor.0.split_at(shifted.len());
            for (sums, factors, sign) in [(shifted, low, sign), (wrapped, high, -sign)] {
                sums.iter_mut()
                    .zip(factors)
                    .for_each(|(sum, factor)| *sum += sign * factor);
            }
        }
    }

    /// Adds c·s to `sum`, and returns whether a coefficient then reaches `bound` in size.
    ///
    /// tau byte-wide additions of a window of `s` beat a product through the NTT.
    pub fn add_product<S: Set>(
        &self,
        token: impl Token,
        sum: &mut Poly,
        s: &Small,
        bound: i32,
    ) -> bool {
        // This many terms of size eta fit a byte.
        let run = const { (i8::MAX as i32 / S::P.eta) as usize };
        token.run(
            #[inline(always)]
            || {
                let (mut rotations, mut all) = (Rotations([[0; N]; 3]), 0);
                rotations.set(s);
                for powers in self.powers[..S::P.tau].chunks(run) {
                    let mut partial = [0i8; N];
                    for &power in powers {
                        for (partial, &term) in partial.iter_mut().zip(rotations.times_x_to(power))
                        {
                            *partial = partial.wrapping_add(term);
                        }
                    }
                    all = 0;
                    for (sum, &partial) in sum.0.iter_mut().zip(&partial) {
                        *sum += i32::from(partial);
                        all |= slack(*sum, bound);
                    }
                }
                is_negative(all)
            },
        )
    }
}

/// A polynomial with coefficients of at most eta in size.
#[derive(Clone)]
#[cfg_attr(target_arch = "x86_64", repr(align(64)))]
pub struct Small([i8; N]);

impl Blank for Small {
    const BLANK: Self = Self([0; N]);
}

impl Small {
    /// Holds `sign`·s, for a `sign` of ±1.
    pub fn set(&mut self, token: impl Token, s: &Poly, sign: i8) {
        token.run(
            #[inline(always)]
            || {
                for i in 0..N {
                    self.0[i] = s.0[i] as i8 * sign;
                }
            },
        );
    }

    pub fn wipe(&mut self) {
        wipe(&mut self.0);
    }
}

/// s, −s, s, so that each X^i·s is a window of it.
#[cfg_attr(target_arch = "x86_64", repr(align(64)))]
struct Rotations([[i8; N]; 3]);

impl Rotations {
    #[inline(always)]
    fn set(&mut self, s: &Small) {
        let [first, negated, last] = &mut self.0;
        for (i, &value) in s.0.iter().enumerate() {
            (first[i], negated[i], last[i]) = (value, value.wrapping_neg(), value);
        }
    }

    #[inline(always)]
    fn times_x_to(&self, power: u16) -> &[i8] {
        &self.0.as_flattened()[2 * N - usize::from(power) % (2 * N)..][..N]
    }
}
