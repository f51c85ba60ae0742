//! Left O0-ideals as three integers, the form of round-3 SQIsign's secret keys.
//!
//! With w = (i + j)/2, O0 is Z\[i\] + Z\[i\]·w. Vectors here are doubled coordinates.

use pqseal_cpu::array::{Mapped, from_fn};
use pqseal_cpu::wipe;
use pqseal_ct_bigint::{Divisor, all_valid};
use rand_core::CryptoRng;
use subtle::ConstantTimeEq;

use crate::algebra::conjugate;
use crate::ideal::{Reducer, positive_product};
use crate::{Algebra, Bounded, Choice, Element, Ideal, Vector, random};

/// With tours beyond the plan's, for a signer that cannot afford a badly reduced basis.
pub(crate) const THOROUGH: Reducer = Reducer::Bkz { extra_tours: 2 };

/// The left O0-ideal of odd norm N that N and x + y·i + w span over Z\[i\]. It is wiped on drop.
///
/// Of the N + 1 ideals of a prime norm N, at most two do not have this form.
#[derive(Clone, Debug)]
pub struct InertIdeal<const L: usize> {
    pub(crate) algebra: Algebra<L>,
    /// N, x and y.
    parts: [Bounded<L>; 3],
}

impl<const L: usize> InertIdeal<L> {
    /// Takes N, x and y. Invalid unless N is odd, x and y lie in [0, N), and N divides the norm of
    /// x + y·i + w.
    #[inline(never)]
    pub fn new(algebra: &Algebra<L>, [n, x, y]: &[Bounded<L>; 3]) -> Self {
        let mut ideal = Self {
            algebra: *algebra,
            parts: [n, x, y].mapped_ref(|part| part.fit(n.bits())),
        };
        let rest = Divisor::new(n).remainder(&algebra.norm_of(&ideal.generator()));
        let in_range = |part: &Bounded<L>| !part.is_negative() & part.ct_lt(n);
        let valid = rest.is_valid() & rest.is_zero() & n.is_odd() & in_range(x) & in_range(y);
        ideal.parts = ideal.parts.mapped_ref(|part| part.require(valid));
        ideal
    }

    /// O0·α + O0·n. With α = u + v·w, that has x + y·i = u/v modulo n.
    #[inline(never)]
    fn from_generator(algebra: &Algebra<L>, &[a, b, c, d]: &Vector<L>, n: &Bounded<L>) -> Self {
        let by_n = Divisor::new(n);
        let [a, b, c, d] = [(a + d) >> 1, (b - c) >> 1, c, d].mapped_ref(|x| by_n.remainder(x));
        let (gcd, inverse, _) = by_n.remainder(&(c * c + d * d)).extended_gcd(n);
        let [x, y] = [a * c + b * d, b * c - a * d]
            .mapped_ref(|part| by_n.remainder(&(by_n.remainder(part) * inverse)));
        let n = n.require(gcd.ct_eq(&Bounded::constant(1)));
        Self::new(algebra, &[n, x, y])
    }

    /// N, x and y.
    pub fn parts(&self) -> &[Bounded<L>; 3] {
        &self.parts
    }

    /// N.
    pub fn norm(&self) -> &Bounded<L> {
        &self.parts[0]
    }

    /// Whether all that led here was exact, in range and allowed.
    pub fn is_valid(&self) -> Choice {
        all_valid(&self.parts)
    }

    /// x + y·i + w.
    pub(crate) fn generator(&self) -> Vector<L> {
        let ([n, x, y], one) = (self.parts, Bounded::constant(1));
        let t = ((y << 1) + one).fit(n.bits() + 1);
        [x << 1, t, one, Bounded::ZERO]
    }

    /// The same ideal. Searches reduce it over Z\[i\], which is far faster than in dimension 4.
    #[inline(never)]
    pub fn to_ideal(&self) -> Ideal<L> {
        let ([s, t, one, zero], m) = (self.generator(), *self.norm() << 1);
        let basis = [
            [m, zero, zero, zero],
            [zero, m, zero, zero],
            [s, t, one, zero],
            [(m - t).fit(m.bits()), s, zero, one],
        ];
        let order = self.algebra.standard_order();
        Ideal::from_parts(&order, basis, *self.norm(), Reducer::Gaussian)
    }

    /// For a prime N, a random ideal of that norm, within about 3/N of uniform.
    #[must_use]
    #[inline(never)]
    pub fn randomised(&self, rng: &mut dyn CryptoRng) -> Self {
        // Multiplying by r + i on the right permutes these ideals, and each r gives another.
        let r = random::below(self.norm(), rng);
        let factor = [r, Bounded::constant(1), Bounded::ZERO, Bounded::ZERO];
        let alpha = self.algebra.product(&self.generator(), &factor);
        Self::from_generator(&self.algebra, &alpha, self.norm())
    }

    /// [`Ideal::equivalent`] for a left O0-ideal; also invalid if the result does not have this form.
    #[inline(never)]
    pub fn equivalent_to(ideal: &Ideal<L>, delta: &Element<L>, norm_bits: u32) -> Self {
        let algebra = &ideal.left_order().algebra;
        let doubled = delta.denominator.ct_eq(&Bounded::constant(2));
        let standard = ideal.left_order().is_standard(algebra);
        let norm = ideal
            .cofactor(&delta.numerator, norm_bits)
            .require(doubled & standard & ideal.contains(delta));
        Self::from_generator(algebra, &conjugate(&delta.numerator), &norm)
    }

    /// The intersection with O0·α + O0·m, for a primitive α in O0 whose norm m divides.
    ///
    /// Invalid unless α has the denominator 2 and the result has the norm N·m, which needs m to be
    /// coprime to N.
    #[inline(never)]
    pub fn intersection(&self, alpha: &Element<L>, m: &Bounded<L>) -> Ideal<L> {
        let (n, own, by_2m) = (*self.norm(), self.generator(), Divisor::new(&(*m << 1)));
        // Modulo each norm, this is a unit times the generator that belongs to it.
        let sum = from_fn(|j| n * by_2m.remainder(&alpha.numerator[j]) + *m * own[j]);
        let norm = positive_product(&n, m);
        let order = self.algebra.standard_order();
        let mut ideal = Ideal::new(&order, &[Element::halves(sum)], &norm);
        ideal.reducer = THOROUGH;
        let doubled = alpha.is_valid() & alpha.denominator.ct_eq(&Bounded::constant(2));
        let right = doubled & ideal.norm().ct_eq(&norm);
        ideal.require(right)
    }
}

impl<const L: usize> Drop for InertIdeal<L> {
    fn drop(&mut self) {
        wipe(&mut self.parts);
    }
}
