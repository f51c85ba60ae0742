//! O0 and its elements.

use core::ops::{Add, Mul, Rem, Shr};

use pqseal_cpu::array::{Mapped, from_fn};
use rand_core::CryptoRng;

use super::integer::{Integer, L};
use crate::{Algebra, Error, Vector};

/// The element (x + y·i + z·j + w·k)/2 of O0, where x = w and y = z modulo 2.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quaternion(pub(super) [Integer; 4]);

/// The order O0 of one prime.
#[derive(Clone, Copy, Debug)]
pub struct StandardOrder {
    algebra: Algebra<L>,
    pub(super) p: Integer,
}

impl Quaternion {
    /// The element with these doubled coordinates, if it is in O0.
    pub fn new(doubled: [Integer; 4]) -> Option<Self> {
        let [x, y, z, w] = doubled.mapped_ref(Integer::is_odd);
        (x == w && y == z).then_some(Self(doubled))
    }

    /// re + im·i.
    pub fn gaussian(re: Integer, im: Integer) -> Self {
        Self([re << 1, im << 1, Integer::ZERO, Integer::ZERO])
    }

    /// 1, i, (i + j)/2 and (1 + k)/2.
    pub(super) fn basis() -> [Self; 4] {
        [[2, 0, 0, 0], [0, 2, 0, 0], [0, 1, 1, 0], [1, 0, 0, 1]]
            .mapped_ref(|x| Self(x.map(Integer::from)))
    }

    /// An element that is uniform modulo `modulus`.
    pub(super) fn random(modulus: Integer, rng: &mut dyn CryptoRng) -> Self {
        let [a, b, c, d] = from_fn(|_| Integer::random_below(modulus, rng));
        Self([(a << 1) + d, (b << 1) + c, c, d])
    }

    /// x, y, z and w. The first is the trace.
    pub fn doubled(&self) -> &[Integer; 4] {
        &self.0
    }

    pub(super) fn bounded(&self) -> Vector<L> {
        self.0.mapped_ref(|x| x.0)
    }

    /// The conjugate.
    #[must_use]
    pub fn conjugate(&self) -> Self {
        let [x, y, z, w] = self.0;
        Self([x, -y, -z, -w])
    }

    /// Whether this is twice an element of O0.
    pub fn is_even(&self) -> bool {
        !self.0.iter().any(Integer::is_odd) && Self::new((*self >> 1).0).is_some()
    }
}

impl Add for Quaternion {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(from_fn(|n| self.0[n] + other.0[n]))
    }
}

impl Mul<Integer> for Quaternion {
    type Output = Self;

    fn mul(self, factor: Integer) -> Self {
        Self(self.0.mapped(|x| x * factor))
    }
}

/// A short element that is congruent modulo `modulus`·O0.
impl Rem<Integer> for Quaternion {
    type Output = Self;

    #[allow(clippy::suspicious_arithmetic_impl, reason = "coordinates are doubled")]
    fn rem(self, modulus: Integer) -> Self {
        let twice = modulus << 1;
        Self(self.0.mapped(|x| x % twice))
    }
}

/// The element must be a multiple of 2^`shift` in O0.
impl Shr<u32> for Quaternion {
    type Output = Self;

    fn shr(self, shift: u32) -> Self {
        Self(self.0.mapped(|x| x >> shift))
    }
}

impl StandardOrder {
    /// The caller vouches that `p` is prime.
    ///
    /// # Errors
    /// [`Error::UnsuitableSize`].
    pub fn new(p: Integer) -> Result<Self, Error> {
        let algebra = Algebra::new(&p.to_int())?;
        algebra.require_seven_mod_eight()?;
        (p.bits() <= 256)
            .then_some(Self { algebra, p })
            .ok_or(Error::UnsuitableSize)
    }

    /// The prime.
    pub fn p(&self) -> Integer {
        self.p
    }

    /// a·b.
    pub fn mul(&self, a: &Quaternion, b: &Quaternion) -> Quaternion {
        let product = self.algebra.product(&a.bounded(), &b.bounded());
        Quaternion(product.mapped(|x| Integer::tight(x) >> 1))
    }

    /// The reduced norm.
    pub fn norm(&self, a: &Quaternion) -> Integer {
        Integer::tight(self.algebra.norm_of(&a.bounded())) >> 2
    }

    /// Whether the product of `factors` is twice an element of O0.
    pub(super) fn product_is_even(&self, factors: &[&Quaternion]) -> bool {
        let (two, one) = (Integer::from(2), Quaternion::basis()[0]);
        let product = (factors.iter()).fold(one, |a, &&b| self.mul(&(a % two), &(b % two)));
        product.is_even()
    }
}
