//! A word that stands for all values that it can take.
//!
//! It has no comparison and no cast, so code that compiles over it has one path for all inputs.

use std::ops::{Add, AddAssign, Mul, Sub};

use super::residue::{Residue, power, reciprocal};
use crate::range::Range;

/// A signed word of `BITS` bits. Its arithmetic refutes the running proof if it can overflow.
#[derive(Clone, Copy)]
pub struct Value<const BITS: u32, const Q: i64> {
    pub range: Range,
    pub residue: Residue<Q>,
}

impl<const BITS: u32, const Q: i64> Value<BITS, Q> {
    pub const ZERO: Self = Self {
        range: Range::exactly(0),
        residue: Residue::Constant(0),
    };
    pub const ANY: Self = Self {
        range: Range::of_word(BITS),
        residue: Residue::Unknown,
    };

    pub fn new(range: Range, residue: Residue<Q>) -> Self {
        range.must_fit(Self::ANY.range, "overflow");
        Self { range, residue }
    }

    pub fn constant(value: i64) -> Self {
        Self::new(Range::exactly(value), Residue::Constant(value))
    }

    pub fn inputs<const N: usize>(range: Range) -> [Self; N] {
        std::array::from_fn(|_| Self::new(range, Residue::input()))
    }

    /// The value, which must not depend on any input.
    pub fn known(self) -> i64 {
        assert!(self.range.low == self.range.high, "not a constant");
        self.range.low
    }

    /// Refutes the running proof unless this lies in `range` and is congruent to `residue`.
    pub fn must_be(self, range: Range, residue: Residue<Q>) {
        self.range.must_fit(range, "result");
        assert!(self.residue.equals(residue), "wrong value modulo q");
    }
}

impl<const BITS: u32, const Q: i64> Add for Value<BITS, Q> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let residue = Residue::combination([(1, self.residue), (1, other.residue)]);
        Self::new(self.range + other.range, residue)
    }
}

impl<const BITS: u32, const Q: i64> AddAssign for Value<BITS, Q> {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<const BITS: u32, const Q: i64> Sub for Value<BITS, Q> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        let residue = Residue::combination([(1, self.residue), (-1, other.residue)]);
        Self::new(self.range + -other.range, residue)
    }
}

impl<const BITS: u32, const Q: i64> Mul for Value<BITS, Q> {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(self.range * other.range, self.residue.times(other.residue))
    }
}

/// The definition of the transform of length `N`: slot i is the value at `psi`^(2·rev(i) + 1).
pub struct Transform<const N: usize, const Q: i64>([i64; N]);

impl<const N: usize, const Q: i64> Transform<N, Q> {
    pub fn new(psi: i64) -> Self {
        assert!(power::<Q>(psi, N as i64) == Q - 1, "not a primitive root");
        let reversed = |i: usize| i.reverse_bits() >> (usize::BITS - N.ilog2());
        Self(std::array::from_fn(|i| {
            power::<Q>(psi, 2 * reversed(i) as i64 + 1)
        }))
    }

    /// Slot `i` of a polynomial, or of its remainder if there are fewer than `N` coefficients.
    pub fn slot<const BITS: u32>(&self, coefficients: &[Value<BITS, Q>], i: usize) -> Residue<Q> {
        let powers = std::iter::successors(Some(1), |power| Some(power * self.0[i] % Q));
        Residue::combination(powers.zip(coefficients.iter().map(|c| c.residue)))
    }

    /// Each coefficient of the polynomial that has these slots, times `scale`.
    pub fn coefficients<const BITS: u32>(
        &self,
        slots: &[Value<BITS, Q>; N],
        scale: i64,
    ) -> [Residue<Q>; N] {
        let steps = self.0.map(reciprocal::<Q>);
        let mut weights = [scale % Q * reciprocal::<Q>(N as i64) % Q; N];
        std::array::from_fn(|_| {
            let sum = Residue::combination((0..N).map(|i| (weights[i], slots[i].residue)));
            (0..N).for_each(|i| weights[i] = weights[i] * steps[i] % Q);
            sum
        })
    }
}
