//! The polynomials of s1 and s2 in a byte a coefficient, and their products with the challenge.

use pqseal_cpu::{Backend, Token, is_negative, wipe};
use pqseal_ntt::q8380417::{N, Poly};

use crate::challenge::Challenge;
use crate::encode::read_s;
use crate::rounding::slack;
use crate::set::Set;
use crate::vector::Blank;

/// A polynomial with coefficients of at most eta in size.
#[derive(Clone)]
#[cfg_attr(target_arch = "x86_64", repr(align(64)))]
pub struct Short(pub [i8; N]);

impl Blank for Short {
    const BLANK: Self = Self([0; N]);
}

impl Short {
    /// Polynomial `i` of s1 ‖ −s2.
    #[inline(never)]
    pub fn read<S: Set>(&mut self, cpu: Backend, secret: &S::Secret, i: usize) {
        let (mut s, sign) = (Poly::ZERO, if i < S::P.l { 1 } else { -1 });
        read_s::<S>(cpu, &mut s.0, secret, i);
        cpu.run(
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

    /// Adds c times this to `sum`, and returns whether a coefficient then reaches `bound` in size.
    #[inline(always)]
    pub fn add_times<S: Set>(
        &self,
        cpu: Backend,
        c: &Challenge,
        sum: &mut [i32; N],
        bound: i32,
    ) -> bool {
        let terms_in_a_byte = const { (i8::MAX as i32 / S::P.eta) as usize };
        // Taking the last of the chunks would divide.
        let (last, others) = c.powers().split_at(terms_in_a_byte.min(c.powers().len()));
        self.add_rotations(cpu, (others.chunks(terms_in_a_byte), last), sum, bound)
    }

    /// tau byte-wide additions of a window beat a product through the NTT.
    #[inline(never)]
    fn add_rotations(
        &self,
        cpu: Backend,
        (runs, last): (core::slice::Chunks<'_, u16>, &[u16]),
        sum: &mut [i32; N],
        bound: i32,
    ) -> bool {
        cpu.run(
            #[inline(always)]
            || {
                let mut rotations = Rotations([[0; N]; 3]);
                rotations.set(self);
                for powers in runs {
                    rotations.add_to(sum, powers, bound);
                }
                rotations.add_to(sum, last, bound)
            },
        )
    }
}

/// s, −s, s, so that each X^i·s is a window of it.
#[cfg_attr(target_arch = "x86_64", repr(align(64)))]
struct Rotations([[i8; N]; 3]);

impl Rotations {
    #[inline(always)]
    fn set(&mut self, s: &Short) {
        let [first, negated, last] = &mut self.0;
        for (i, &value) in s.0.iter().enumerate() {
            (first[i], negated[i], last[i]) = (value, value.wrapping_neg(), value);
        }
    }

    /// Adds X^i·s for a few i, and returns whether a coefficient then reaches `bound` in size.
    #[inline(always)]
    fn add_to(&self, sum: &mut [i32; N], powers: &[u16], bound: i32) -> bool {
        let (mut partial, mut all) = ([0i8; N], 0);
        for &power in powers {
            let window = &self.0.as_flattened()[2 * N - usize::from(power) % (2 * N)..][..N];
            for (partial, &term) in partial.iter_mut().zip(window) {
                *partial = partial.wrapping_add(term);
            }
        }
        for (sum, &partial) in sum.iter_mut().zip(&partial) {
            *sum += i32::from(partial);
            all |= slack(*sum, bound);
        }
        is_negative(all)
    }
}
