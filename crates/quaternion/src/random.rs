//! Random integers below a secret bound, and random ideals of a secret norm.

use pqseal_cpu::array::{Mapped, from_fn};
use pqseal_ct_bigint::Divisor;
use rand_core::CryptoRng;
use subtle::ConstantTimeEq;

use crate::{Bounded, Element, Pace, RepresentInteger};

/// A draw is within 2^−`MARGIN` of uniform.
const MARGIN: u32 = 128;

/// A quaternion is a unit modulo a prime l with probability (1 − 1/l)(1 − 1/l²). Over the odd primes
/// below 400, whose product has over 512 bits, that comes to more than 0.149. So this many trials
/// all fail with probability below 2^−68.
const UNIT_TRIALS: u32 = 296;

/// A number in [0, `bound`), with no rejection.
#[inline(never)]
pub(crate) fn below<const L: usize>(bound: &Bounded<L>, rng: &mut dyn CryptoRng) -> Bounded<L> {
    let digits = (bound.bits() + MARGIN).div_ceil(64);
    let fraction = Bounded::from_u64_digits(digits, || rng.next_u64());
    ((fraction * *bound) >> (64 * digits)).fit(bound.bits())
}

/// [`below`] for a bound of one word.
pub(crate) fn word_below(bound: u64, rng: &mut dyn CryptoRng) -> u64 {
    let mut fraction = [[0; 8]; 1 + MARGIN as usize / 64];
    rng.fill_bytes(fraction.as_flattened_mut());
    let high = |carry, digit| u64::from_le_bytes(digit).carrying_mul(bound, carry).1;
    fraction.into_iter().fold(0, high)
}

impl<const L: usize> RepresentInteger<L> {
    /// An α for which O0·α + O0·m is uniform among the primitive ideals of the odd norm m.
    ///
    /// The plan must have q = 1. The failure bound holds if m has exactly `m.bits()` bits, which are
    /// at most 512, and the plan's targets have 21 bits more than p. It is no better than 2^−68.
    #[inline(never)]
    pub fn random_generator<const W: usize>(
        &self,
        pace: Pace,
        m: &Bounded<L>,
        rng: &mut dyn CryptoRng,
    ) -> Element<L> {
        let target = m.require(m.is_odd()) << self.target_bits.saturating_sub(m.bits());
        let gamma = self.solve_at::<W>(pace, &target).to_element();
        // The units modulo m act transitively on those ideals.
        let by_m = Divisor::new(m);
        let unit = pace.first_valid(UNIT_TRIALS, || {
            let unit = from_fn(|_| below(m, rng));
            let gcd = by_m.remainder(&self.algebra.norm_of(&unit)).gcd(m);
            unit.mapped_ref(|x| x.require(gcd.ct_eq(&Bounded::constant(1))))
        });
        Element::halves(self.algebra.product(&gamma.numerator, &unit))
    }
}
