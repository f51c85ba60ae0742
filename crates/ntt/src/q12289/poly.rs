//! The values of the ring.

/// The modulus.
pub const Q: i16 = 12289;
/// The largest centred value.
pub const HALF_Q: i16 = Q / 2;
/// The largest size of a value that passes from one kernel to another.
pub const BOUND: i16 = (1 << 13) - 1;
/// The most products in one [`dot`](super::Kernels::dot).
pub const MAX_TERMS: usize = 4;

/// A polynomial by its coefficients.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Poly<const N: usize>(pub [i16; N]);

/// A polynomial by its values at the roots of X^N + 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct NttPoly<const N: usize>(pub [i16; N]);

impl<const N: usize> Poly<N> {
    /// The zero polynomial.
    pub const ZERO: Self = Self([0; N]);
}

impl<const N: usize> NttPoly<N> {
    /// The zero polynomial.
    pub const ZERO: Self = Self([0; N]);
}

/// A row and a column, which stand for the sum of the products of their entries.
pub type Terms<'a, const N: usize> = (&'a [NttPoly<N>], &'a [NttPoly<N>]);
