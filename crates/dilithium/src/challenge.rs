//! The challenge c, a sum of tau terms ±X^i.
//!
//! Public: c, also that of a rejected attempt. It is a hash of w1, which hides the secrets.

use pqseal_cpu::{Backend, declassify_slice};
use pqseal_ntt::q8380417::{Kernels, N, NttPoly, Quarter};
use pqseal_xof::RATE_256;

const MAX_TAU: usize = 60;

/// The terms as powers of X below 512, since X^256 = −1.
pub struct Challenge {
    powers: [u16; MAX_TAU],
    tau: usize,
}

impl Challenge {
    /// It is filled in place, since a copy would link `memcpy`.
    pub const BLANK: Self = Self {
        powers: [0; MAX_TAU],
        tau: 0,
    };

    /// Takes at most 60 distinct positions, each with whether its coefficient is −1.
    #[inline(always)]
    pub fn set_terms(&mut self, terms: impl Iterator<Item = (u8, bool)>) {
        self.tau = 0;
        for (power, (position, negative)) in self.powers.iter_mut().zip(terms) {
            *power = u16::from(position) | u16::from(negative) << 8;
            self.tau += 1;
        }
    }

    /// SampleInBall, FIPS 204, Algorithm 29.
    pub fn sample_in_ball(&mut self, stream: impl FnMut(&mut [u8]), tau: usize) {
        self.sample_by_blocks::<RATE_256>(stream, tau);
    }

    /// Reads `BLOCK` >= 8 bytes at a time. No known seed needs a second block of full size.
    pub fn sample_by_blocks<const BLOCK: usize>(
        &mut self,
        mut stream: impl FnMut(&mut [u8]),
        tau: usize,
    ) {
        let mut block = [0; BLOCK];
        let mut refill = |block: &mut [u8; BLOCK]| {
            stream(block);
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
        self.set_terms((0..tau).map(|term| (positions[(term + 1) % 64], signs >> term & 1 == 1)));
    }

    #[inline(always)]
    pub fn powers(&self) -> &[u16] {
        &self.powers[..self.tau.min(MAX_TAU)]
    }

    #[cfg(test)]
    pub fn disturb(&mut self) {
        pqseal_testkit::faults::flip("c", &mut self.powers[..self.tau], 9);
        pqseal_testkit::faults::note_challenge(self.powers());
    }

    pub fn terms(&self) -> impl Iterator<Item = (u8, bool)> {
        self.powers()
            .iter()
            .map(|&power| (power as u8, power >= 256))
    }

    /// Writes the coefficients of `scale`·c.
    pub fn write(&self, out: &mut [i32; N], scale: i32) {
        *out = [0; N];
        for (position, negative) in self.terms() {
            out[usize::from(position)] = if negative { -scale } else { scale };
        }
    }

    /// Writes their transform.
    #[inline(never)]
    pub fn transform(&self, cpu: Backend, c_hat: &mut NttPoly, scale: i32) {
        self.write(&mut c_hat.0, scale);
        cpu.ntt(c_hat, None);
    }

    /// Multiplies by that transform over 2^32, of which it holds a quarter at a time.
    #[inline(never)]
    pub fn multiply(&self, cpu: Backend, slots: &mut NttPoly, scale: i32) {
        let mut c_hat = Quarter::ZERO;
        for (number, slots) in slots
            .0
            .as_chunks_mut::<{ Quarter::LEN }>()
            .0
            .iter_mut()
            .enumerate()
        {
            c_hat.start(number);
            for (position, negative) in self.terms() {
                cpu.add_term(
                    &mut c_hat,
                    position.into(),
                    if negative { -scale } else { scale },
                );
            }
            cpu.ntt_quarter(&mut c_hat);
            multiply_slots(cpu, slots, &c_hat.values);
        }
    }
}

#[inline(never)]
fn multiply_slots(cpu: Backend, slots: &mut [i32; Quarter::LEN], factors: &[i32; Quarter::LEN]) {
    for (slot, &factor) in slots.iter_mut().zip(factors) {
        *slot = cpu.multiply_add(0, *slot, factor);
    }
}
