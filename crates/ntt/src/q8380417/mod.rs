//! The ring of Dilithium: q = 8380417 and n = 256.
//!
//! A coefficient is an `i32` that each kernel keeps in a stated range. Slots of the NTT are in the
//! order of FIPS 204, Algorithm 41, on every backend.

mod codec;
mod compact;
mod field;
mod portable;
mod twiddles;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod vector;

use pqseal_cpu::BackendToken;

#[doc(hidden)]
pub use {codec::Codec, compact::Compact, field::canonical};

/// The modulus.
pub const Q: i32 = 8_380_417;
/// The coefficients in a polynomial.
pub const N: usize = 256;
/// The most products in one [`Kernels::dot`].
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

/// The hot loops of this ring. No branch or address in them depends on a coefficient.
pub trait Kernels: BackendToken {
    /// The NTT. Takes |coefficient| < q and gives |slot| < 10q.
    fn forward(self, out: &mut NttPoly, poly: &Poly);

    /// A sum of at most [`MAX_TERMS`] products, transformed back to coefficients in [0, q).
    ///
    /// In each slot the sum must stay below 256q² in size: say, seven products of a reduced value
    /// and an output of `forward`, and one of two such outputs.
    fn dot(self, out: &mut Poly, terms: &[Term<'_>]);

    /// Writes the [`Codec::packed_len`] bytes of a polynomial that is in the codec's range.
    #[doc(hidden)]
    fn pack(self, codec: &Codec, out: &mut [u8], poly: &Poly);

    /// Reads [`Codec::packed_len`] bytes.
    #[doc(hidden)]
    fn unpack(self, codec: &Codec, out: &mut Poly, bytes: &[u8]);

    /// Rejection sampling: decodes each field of `bytes` that is below `limit`, and appends it to
    /// the first `filled` values of `out` until that is full. Returns the new count.
    ///
    /// `bytes` ends on a field boundary. Which fields are refused shows in the time.
    #[doc(hidden)]
    fn accept(
        self,
        codec: &Codec,
        limit: i32,
        out: &mut [i32; N],
        filled: usize,
        bytes: &[u8],
    ) -> usize;
}
