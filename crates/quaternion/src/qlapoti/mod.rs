//! Qlapoti's norm equation (IACR ePrint 2025/1604): two elements whose degrees add up to 2^e.
//!
//! Move to the equivalent ideal J of least norm n. For α in J with doubled coordinates (u, v, ..)
//! and r = nrd(α)/n, put β = α + n·(X ± ξ)/2 with Gaussian integers X = A + B·i and ξ = X mod 2.
//! The degrees add up to 2^e exactly when
//!
//! |ξ|² = Z = 2·(2^e − 2r − u·A − v·B)/n − |X|².
//!
//! So X must be short and lie in a coset of the plane lattice u·A + v·B = 0 mod n, and Z must be a
//! sum of two squares. J is spanned over Z\[i\] by n and one f, so α is f times a Gaussian integer:
//! a round's base, a batch's γ and a candidate's prime λ. As u + v·i is that times a unit modulo 2n,
//! a primitive base·γ of odd norm always gives gcd(u, v, n) = 1 and an odd u + v.
//!
//! The lattice of γ·f holds γ times that of f. So one reduction serves a whole round. But for the same
//! reason, a very short vector spoils a whole round, by estimate for one base in 2^22. Each
//! round therefore has a large base of its own, and is trusted for at most 18 bits of the bound.

mod candidate;
mod class;
mod filter;
mod gamma;
mod plane;
mod round;

use core::f64::consts::PI;

use pqseal_cpu::Backend;
use pqseal_cpu::array::{Mapped, from_fn};
use pqseal_ct_bigint::all_valid;
use subtle::ConstantTimeEq;

use self::class::{Class, Multiplier, Plan};
use self::gamma::{BASES, FIRST_GAMMA, GAMMAS, Gaussian};
use self::round::Round;
use crate::effort::{BATCH, prime_rate};
use crate::hermite::Basis;
use crate::search::{self, Schedule, Search};
use crate::sieve::{MOST_BITS, SHALLOW_BITS};
use crate::{
    Algebra, Bounded, Cause, Diagnosis, Effort, Element, Error, FailureBound, Ideal, Pace, width,
};

const BITS_PER_ROUND: u32 = 18;
/// The share of odd numbers with no prime factor below 2^8.
const SHARE: f64 = 0.2;

/// A search for β1 and β2 in a left O0-ideal I whose degrees nrd(β)/nrd(I) are odd and add up to 2^e,
/// and for which β2·conj(β1)/nrd(I) has a coordinate that is not an integer.
///
/// The failure bound is over a random ideal class: classes with a very short element always fail,
/// O0's own among them. No bound below about 2^−75 is reached, whatever the plan.
///
/// ```
/// # use pqseal_quaternion::*;
/// # const L: usize = limbs(251, 280);
/// // For p = 5·2^248 − 1.
/// fn split(algebra: &Algebra<L>, ideal: &Ideal<L>) -> Result<[Element<L>; 2], Error> {
///     let search = Qlapoti::new(algebra, 246, FailureBound::default())?;
///     Ok(search.solve::<{ width(170) }>(ideal))
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Qlapoti<const L: usize> {
    plan: Plan<L>,
    bound: FailureBound,
    bases: &'static [Gaussian],
    first_gamma: Gaussian,
}

impl Qlapoti<0> {
    /// The size to pass to [`width`](crate::width), for a p of `p_bits` bits and any e below that.
    pub const fn size(p_bits: u32, bound: FailureBound) -> u32 {
        p_bits.div_ceil(2) + skew_bits(bound) + 2
    }
}

/// The least norm is below sqrt(p)/2^k for a share 5/4^k of all classes: a third of the bound.
const fn skew_bits(bound: FailureBound) -> u32 {
    bound.bits().div_ceil(2) + 2
}

impl<const L: usize> Qlapoti<L> {
    /// Plans the search. SQIsign's e is two less than the power of 2 in p + 1.
    ///
    /// p has from 200 to 1700 bits. The work grows with p/2^e, which must be at least 2.
    ///
    /// # Errors
    /// [`Error::NotSevenModEight`], [`Error::UnsuitableSize`] or [`Error::BoundOutOfReach`].
    pub fn new(algebra: &Algebra<L>, e: u32, bound: FailureBound) -> Result<Self, Error> {
        Self::new_on(Backend::best(), algebra, e, bound)
    }

    /// [`new`](Self::new), for a caller that has chosen its backend.
    #[doc(hidden)]
    pub fn new_on(
        backend: Backend,
        algebra: &Algebra<L>,
        e: u32,
        bound: FailureBound,
    ) -> Result<Self, Error> {
        algebra.require_seven_mod_eight()?;
        let p_bits = algebra.p.bits();
        if p_bits < 200
            || Qlapoti::size(p_bits, bound) > MOST_BITS - 24
            || !(p_bits - 30..p_bits - 1).contains(&e)
        {
            return Err(Error::UnsuitableSize);
        }
        let z_bits = e + 1 - ((p_bits - 1) / 2).saturating_sub(skew_bits(bound));
        // Z > 0 is a disc of area 2π·2^e/n in a cell of area n, and n² ≤ p/2. The formula allows for
        // discs that overlap their cell. One positive Z in eight has the right low bits.
        let ratio = (algebra.p >> (e - 20)).low_i64() as f64 / f64::from(1 << 20);
        let area = 4.0 * PI / ratio;
        let passes = 0.9 * area / (1.0 + area) / 8.0;
        let candidate_rate = passes * SHARE * prime_rate(SHALLOW_BITS, e + 2 - p_bits / 2);
        let slot_rate = prime_rate(SHALLOW_BITS, z_bits);
        let effort = ((bound.bits() + 1).div_ceil(BITS_PER_ROUND)..=BASES.len() as u32)
            .map(|rounds| Effort::new(bound, rounds, candidate_rate, slot_rate, 1))
            .find(|effort| effort.candidates <= GAMMAS * BATCH as u32)
            .ok_or(Error::BoundOutOfReach)?;
        Ok(Self {
            plan: Plan {
                algebra: *algebra,
                e,
                schedule: Schedule {
                    effort,
                    bits: z_bits,
                    backend,
                },
                // The margin in `passes` covers the batches that have more.
                kept: (passes * BATCH as f64) as usize + 4,
            },
            bound,
            bases: BASES
                .get(..effort.rounds as usize)
                .ok_or(Error::BoundOutOfReach)?,
            first_gamma: FIRST_GAMMA,
        })
    }

    /// The search that tries the `count` least γ with the base 1, and nothing else. By estimate it fails
    /// for one class in 2^26. Which classes those are decides the key that a SQIsign seed gives.
    ///
    /// # Errors
    /// [`Error::BoundOutOfReach`].
    #[doc(hidden)]
    pub fn with_least_gammas(mut self, count: u32) -> Result<Self, Error> {
        let planned = self.effort();
        let effort = Effort {
            candidates: count.saturating_mul(BATCH as u32),
            ..Effort::new(self.bound, 1, planned.candidate_rate, planned.slot_rate, 1)
        };
        self.plan.schedule.effort = effort.within(u64::from(GAMMAS) * BATCH as u64)?;
        (self.bases, self.first_gamma) = (&[[1, 0]], [1, 0]);
        Ok(self)
    }

    /// The same search on another backend than the best.
    #[must_use]
    pub fn with_backend(mut self, backend: Backend) -> Self {
        self.plan.schedule.backend = backend;
        self
    }

    /// The loop counts.
    pub fn effort(&self) -> &Effort {
        &self.plan.schedule.effort
    }

    /// β1 and β2. `W` is at least the [`width`](crate::width) of [`Qlapoti::size`].
    pub fn solve<const W: usize>(&self, ideal: &Ideal<L>) -> [Element<L>; 2] {
        self.solve_at::<W>(Pace::Fixed, ideal)
    }

    /// [`solve`](Self::solve) at either pace.
    #[inline(never)]
    pub fn solve_at<const W: usize>(&self, pace: Pace, ideal: &Ideal<L>) -> [Element<L>; 2] {
        elements(self.with_class::<W, _>(ideal, |class| {
            let mut bases = self.bases.iter();
            pace.first_valid(bases.len() as u32, || {
                let base = bases.next().copied().unwrap_or_default();
                self.round(class, base, |round, schedule| pace.run(round, schedule))
            })
        }))
    }

    /// [`solve`](Self::solve), stopping at the first answer. Variable time in the ideal: it reveals
    /// roughly the least equivalent norm.
    pub fn solve_vartime<const W: usize>(&self, ideal: &Ideal<L>) -> [Element<L>; 2] {
        elements(self.with_class::<W, _>(ideal, |class| {
            let solve = |&base| self.round(class, base, search::first_vartime);
            let mut answers = self.bases.iter().map(solve);
            let answer = answers.find(|answer| all_valid(answer).into());
            answer.unwrap_or_else(search::failure)
        }))
    }

    /// Runs [`solve`](Self::solve), and says why it fails. Variable time in the ideal.
    ///
    /// # Errors
    /// Exactly if the result is invalid.
    pub fn diagnose_vartime<const W: usize>(&self, ideal: &Ideal<L>) -> Result<(), Diagnosis> {
        if self.solve::<W>(ideal)[0].is_valid().into() {
            return Ok(());
        }
        let least = ideal.reduced_gram_vartime()?[0][0] >> 1;
        let (Plan { algebra, e, .. }, order) = (&self.plan, ideal.left_order());
        let same_p = order.algebra.p.ct_eq(&algebra.p);
        Cause::Unsuitable.unless_vartime(same_p, "the ideal belongs to another p")?;
        let standard = order.is_standard(algebra);
        Cause::Unsuitable.unless_vartime(standard, "the ideal's left order must be O0")?;
        Diagnosis::limbs("W", width(Qlapoti::size(algebra.p.bits(), self.bound)), W)?;
        // Z is about 2^(e + 1) over the least norm.
        Cause::NoAnswer.unless_vartime(
            u8::from(least.bit_length() + self.plan.schedule.bits > e + 1).into(),
            "the ideal's class has a very short element",
        )?;
        ideal.check_limbs()?;
        Err(search::missed())
    }

    /// Tries every candidate, to measure the success rates. Variable time in the ideal.
    #[cfg(feature = "testing")]
    pub fn census_vartime<const W: usize>(&self, ideal: &Ideal<L>) -> crate::Census {
        self.with_class::<W, _>(ideal, |class| {
            let solve = |&base| self.round(class, base, search::census_vartime);
            self.bases.iter().map(solve).sum()
        })
    }

    fn round<const W: usize, R>(
        &self,
        class: &Class<L, W>,
        base: Gaussian,
        work: impl FnOnce(&mut dyn Search<L, 8>, &Schedule) -> R,
    ) -> R {
        let mut schedule = self.plan.schedule;
        schedule.effort.rounds = 1;
        Round::with(class, [base, self.first_gamma], |round| {
            work(round, &schedule)
        })
    }

    #[inline(always)]
    fn with_class<const W: usize, R>(
        &self,
        ideal: &Ideal<L>,
        work: impl FnOnce(&Class<L, W>) -> R,
    ) -> R {
        // The reduction has the deepest stack, so it comes before the tables.
        self.with_tables(ideal, &ideal.reduce(), work)
    }

    #[inline(never)]
    fn with_tables<const W: usize, R>(
        &self,
        ideal: &Ideal<L>,
        reduced: &[Basis<L>; 2],
        work: impl FnOnce(&Class<L, W>) -> R,
    ) -> R {
        let multipliers = &mut [Multiplier::default(); BATCH];
        work(&Class::new(&self.plan, ideal, reduced, multipliers))
    }
}

fn elements<const L: usize>(numerators: [Bounded<L>; 8]) -> [Element<L>; 2] {
    [0, 4].mapped(|start| Element::halves(from_fn(|j| numerators[start + j])))
}
