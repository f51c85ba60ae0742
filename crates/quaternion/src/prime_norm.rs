//! An equivalent ideal of prime norm.
//!
//! The search evaluates nrd/nrd(I) on small combinations of a reduced basis, sieves the values,
//! gives the survivors a Fermat test and confirms a hit by Miller and Rabin's.

use pqseal_cpu::Backend;
use pqseal_cpu::array::{Mapped, from_fn};
use rand_core::CryptoRng;

use crate::effort::{BATCH, prime_rate};
use crate::hermite::{Basis, combination};
use crate::search::{self, Schedule, Search, keep};
use crate::sieve::{self, MOST_BITS, SHALLOW_BITS};
use crate::{
    Bounded, Cause, Diagnosis, Effort, Element, Error, FailureBound, Ideal, Int, Pace, Vector,
    is_probable_prime, width,
};

/// The share of values with no prime factor below 2^8. The form is split at each such l, so l divides
/// a share 1/l + 1/l² − 1/l³ of them. The product is 0.061; the rest is margin.
const SHARE: f64 = 0.055;
/// No coefficient exceeds this, which leaves 250,000 candidates.
const RADIUS: i8 = 15;

/// A search for a δ in an ideal I such that nrd(δ)/nrd(I) is a prime below a public bound.
///
/// [`Ideal::equivalent`] turns δ into an ideal of that norm. The candidates are about 2^9·p/n for
/// the least equivalent norm n, which is below sqrt(p)/2^k for a share of about 5/4^k of all ideals.
/// So a failure bound of 2^−b needs norms of b/2 + 12 bits more than sqrt(p).
///
/// ```
/// # use pqseal_quaternion::*;
/// # const L: usize = limbs(251, 280);
/// // An equivalent ideal of prime norm, for a p of 251 bits.
/// fn prime_equivalent(ideal: &Ideal<L>, rng: &mut dyn rand_core::CryptoRng) -> Result<Ideal<L>, Error> {
///     let search = PrimeNorm::new(170, FailureBound::default())?;
///     let delta = search.solve::<L, { width(170) }>(ideal, rng);
///     Ok(ideal.equivalent(&delta, 170))
/// }
/// ```
#[derive(Clone, Debug)]
pub struct PrimeNorm {
    norm_bits: u32,
    bound: FailureBound,
    schedule: Schedule,
}

impl PrimeNorm {
    /// Plans the search for a prime of 9 to `norm_bits` bits, which may be from 16 to 1000.
    ///
    /// # Errors
    /// [`Error::UnsuitableSize`] or [`Error::BoundOutOfReach`].
    pub fn new(norm_bits: u32, bound: FailureBound) -> Result<Self, Error> {
        Self::new_on(Backend::best(), norm_bits, bound)
    }

    /// [`new`](Self::new), for a caller that has chosen its backend.
    #[doc(hidden)]
    pub fn new_on(backend: Backend, norm_bits: u32, bound: FailureBound) -> Result<Self, Error> {
        if !(16..=MOST_BITS - 24).contains(&norm_bits) {
            return Err(Error::UnsuitableSize);
        }
        let rate = prime_rate(SHALLOW_BITS, norm_bits);
        // The second finish covers a pseudoprime.
        let effort = Effort::new(bound, 1, SHARE * rate, rate, 2).within(200_000)?;
        Ok(Self {
            norm_bits,
            bound,
            schedule: Schedule {
                effort,
                bits: norm_bits,
                backend,
            },
        })
    }

    /// The same search, in which a composite that has passed Fermat's test is accepted with
    /// probability at most `bound`. For callers to whom a rare composite does no harm.
    #[must_use]
    pub fn with_confirmation(self, bound: FailureBound) -> Self {
        Self { bound, ..self }
    }

    /// The same search on another backend than the best.
    #[must_use]
    pub fn with_backend(mut self, backend: Backend) -> Self {
        self.schedule.backend = backend;
        self
    }

    /// The loop counts.
    pub fn effort(&self) -> &Effort {
        &self.schedule.effort
    }

    /// δ. `W` is at least the [`width`](crate::width) of the new norm. `rng` only serves to confirm
    /// the prime, so δ is a function of the ideal.
    pub fn solve<const L: usize, const W: usize>(
        &self,
        ideal: &Ideal<L>,
        rng: &mut dyn CryptoRng,
    ) -> Element<L> {
        self.solve_at::<L, W>(Pace::Fixed, ideal, rng)
    }

    /// [`solve`](Self::solve) at either pace.
    #[inline(never)]
    pub fn solve_at<const L: usize, const W: usize>(
        &self,
        pace: Pace,
        ideal: &Ideal<L>,
        rng: &mut dyn CryptoRng,
    ) -> Element<L> {
        ideal.element(pace.run(&mut Form::<L, W>::new(self, ideal, rng), &self.schedule))
    }

    /// [`solve`](Self::solve), stopping at the first answer. Variable time in the ideal.
    pub fn solve_vartime<const L: usize, const W: usize>(
        &self,
        ideal: &Ideal<L>,
        rng: &mut dyn CryptoRng,
    ) -> Element<L> {
        let form = &mut Form::<L, W>::new(self, ideal, rng);
        ideal.element(search::first_vartime(form, &self.schedule))
    }

    /// Runs [`solve`](Self::solve), and says why it fails. Variable time in the ideal.
    ///
    /// # Errors
    /// Exactly if the result is invalid.
    pub fn diagnose_vartime<const L: usize, const W: usize>(
        &self,
        ideal: &Ideal<L>,
        rng: &mut dyn CryptoRng,
    ) -> Result<(), Diagnosis> {
        if self.solve::<L, W>(ideal, rng).is_valid().into() {
            return Ok(());
        }
        let longest = ideal.reduced_gram_vartime()?[3][3] >> 1;
        Diagnosis::limbs("W", width(self.norm_bits), W)?;
        let what = "the norm from the longest reduced vector";
        Diagnosis::bits(what, longest.bit_length(), self.norm_bits)?;
        ideal.check_limbs()?;
        Cause::NoAnswer.unless_vartime(
            u8::from(longest.bit_length() + 9 <= self.norm_bits).into(),
            "the bound on the new norm leaves this class few candidates",
        )?;
        Err(search::missed())
    }

    /// Tries every candidate, to measure the success rates. Variable time in the ideal.
    #[cfg(feature = "testing")]
    pub fn census_vartime<const L: usize, const W: usize>(
        &self,
        ideal: &Ideal<L>,
        rng: &mut dyn CryptoRng,
    ) -> crate::Census {
        search::census_vartime(&mut Form::<L, W>::new(self, ideal, rng), &self.schedule)
    }
}

/// Coefficient vectors by growing radius. The last two lie in one quadrant, because an O0-ideal's
/// form is the same on all four, and the first two vectors alone give only multiples of n.
struct Coefficients([i8; 4], i8);

impl Iterator for Coefficients {
    type Item = [i8; 4];

    fn next(&mut self) -> Option<[i8; 4]> {
        let Self(c, radius) = self;
        while *radius <= RADIUS {
            let (current, on_shell) = (*c, c.iter().any(|x| x.abs() == *radius));
            match c.iter().position(|x| x < radius) {
                Some(n) => {
                    c[n] += 1;
                    c[..n].copy_from_slice(&[-*radius, -*radius, 1][..n]);
                }
                None => {
                    *radius += 1;
                    *c = [-*radius, -*radius, 1, 0];
                }
            }
            if on_shell {
                return Some(current);
            }
        }
        None
    }
}

fn coefficients(tag: u64) -> [i64; 4] {
    from_fn(|k| (tag >> (8 * k)) as i8 as i64)
}

struct Form<'a, const L: usize, const W: usize> {
    plan: &'a PrimeNorm,
    ideal: &'a Ideal<L>,
    basis: Basis<L>,
    /// The coefficients of nrd/nrd(I), in the order of `PAIRS`.
    form: [Bounded<W>; 10],
    candidates: Coefficients,
    rng: &'a mut dyn CryptoRng,
}

const PAIRS: [(usize, usize); 10] = [
    (0, 0),
    (1, 1),
    (2, 2),
    (3, 3),
    (1, 0),
    (2, 0),
    (2, 1),
    (3, 0),
    (3, 1),
    (3, 2),
];

impl<'a, const L: usize, const W: usize> Form<'a, L, W> {
    fn new(plan: &'a PrimeNorm, ideal: &'a Ideal<L>, rng: &'a mut dyn CryptoRng) -> Self {
        let [basis, gram] = ideal.reduce();
        let entry =
            |(k, j): (usize, usize)| (gram[k][j] >> u32::from(k == j)).to_int_wrapping::<L>();
        let form = PAIRS.mapped(|pair| Bounded::new(&entry(pair), plan.norm_bits));
        Self {
            plan,
            ideal,
            basis,
            form,
            candidates: Coefficients([-1, -1, 1, 0], 1),
            rng,
        }
    }

    fn value(&self, tag: u64) -> Bounded<W> {
        let (c, bits) = (coefficients(tag), self.plan.norm_bits);
        let factors = PAIRS.mapped(|(k, j)| c[k].wrapping_mul(c[j]));
        Bounded::wrapping_combination(factors, self.form.each_ref(), bits + 12).fit(bits)
    }
}

impl<const L: usize, const W: usize> Search<L, 4> for Form<'_, L, W> {
    fn sieve<'t>(&mut self, tags: &'t mut [u64; BATCH]) -> &'t [u64] {
        let values: [_; BATCH] = from_fn(|n| {
            let c = self.candidates.next().unwrap_or_default();
            let tag = u32::from_le_bytes(c.mapped(|c| c as u8)).into();
            let value = self.value(tag);
            tags[n] = keep(tag, (value.is_valid() & value.is_odd()).unwrap_u8());
            value.to_int_wrapping::<W>()
        });
        sieve::reject_multiples(self.plan.schedule.backend, tags, &values);
        tags
    }

    fn test(&self, tags: &mut [u64]) {
        let number = |tag| self.value(tag).to_int_wrapping::<W>();
        self.plan.schedule.test(tags, &number);
    }

    fn finish(&mut self, tag: u64) -> Vector<L> {
        let (norm_bits, bound) = (self.plan.norm_bits, self.plan.bound);
        let delta = combination(coefficients(tag), &self.basis, self.basis[0][0].bits() + 6);
        let norm = self.ideal.cofactor(&delta, norm_bits).to_int::<W>();
        let prime = is_probable_prime(&norm.unwrap_or(Int::ZERO), norm_bits, bound, self.rng);
        delta.mapped_ref(|x| x.require(prime))
    }
}
