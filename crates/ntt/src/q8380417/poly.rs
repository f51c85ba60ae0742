//! The values of the ring.

/// The modulus.
pub const Q: i32 = 8_380_417;
/// The coefficients in a polynomial.
pub const N: usize = 256;
/// The most products in one [`dot`](super::Kernels::dot).
pub const MAX_TERMS: usize = 8;

/// A polynomial by its coefficients.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(target_arch = "x86_64", repr(align(64)))]
pub struct Poly(pub [i32; N]);

/// A polynomial by its values at the roots of X^256 + 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(target_arch = "x86_64", repr(align(64)))]
pub struct NttPoly(pub [i32; N]);

impl Poly {
    /// The zero polynomial.
    pub const ZERO: Self = Self([0; N]);
}

impl NttPoly {
    /// The zero polynomial.
    pub const ZERO: Self = Self([0; N]);
}

/// The two factors of a product.
pub type Term<'a> = (&'a NttPoly, &'a NttPoly);
