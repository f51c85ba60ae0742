//! The ring of EagleSign: q = 12289, and n = 512 or 1024.
//!
//! A value is an `i16`. Kernels take and give sizes up to [`BOUND`] unless they say otherwise, and
//! *centred* means a size of at most [`HALF_Q`]. On every backend, slot i of the NTT is the value
//! at ψ^(2·rev(i) + 1), where rev reverses log2(n) bits and ψ = 7^(1024/n).

mod codec;
mod field;
mod lanes;
mod poly;
mod slots;
mod sparse;
mod transform;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86;

use pqseal_cpu::{Backend, Token, dispatch};

#[doc(hidden)]
pub use codec::{Candidates, Format};
use lanes::Tuned;
pub use poly::{BOUND, HALF_Q, MAX_TERMS, NttPoly, Poly, Q, Terms};
#[doc(hidden)]
pub use sparse::{Sparse, Swap};

/// The hot loops of this ring. No branch or address in them depends on a value.
pub trait Kernels: Token {
    /// The NTT.
    fn forward<const N: usize>(self, out: &mut NttPoly<N>, poly: &Poly<N>);

    /// The inverse NTT, centred.
    fn inverse<const N: usize>(self, out: &mut Poly<N>, slots: &NttPoly<N>);

    /// `plus` − `minus`, which have at most [`MAX_TERMS`] products between them.
    fn dot<const N: usize>(self, out: &mut NttPoly<N>, plus: Terms<'_, N>, minus: Terms<'_, N>);

    /// Writes 1 / `poly` and returns whether that exists. If not, `out` has no meaning.
    #[must_use]
    fn invert<const N: usize>(self, out: &mut NttPoly<N>, poly: &NttPoly<N>) -> bool;

    /// Adds coefficients or slots, and centres the sum.
    fn add<const N: usize>(self, sum: &mut [i16; N], term: &[i16; N]);

    /// Centres values of a size up to 2q.
    fn centre<const N: usize>(self, values: &mut [i16; N]);

    /// Writes the [`Format::packed_len`] bytes of a polynomial whose coefficients fit the fields.
    #[doc(hidden)]
    fn pack<const N: usize>(self, format: &Format, out: &mut [u8], poly: &Poly<N>);

    /// Reads [`Format::packed_len`] bytes, and returns whether all keep the format's bound.
    #[doc(hidden)]
    #[must_use]
    fn unpack<const N: usize>(self, format: &Format, out: &mut Poly<N>, bytes: &[u8]) -> bool;

    /// Rejection sampling: appends the values that `bytes` give to the first `filled` values of
    /// `out`, until that is full. Returns the new count. `bytes` holds whole fields. Which of
    /// them are refused shows in the time.
    #[doc(hidden)]
    fn accept(self, candidates: &Candidates, out: &mut [i16], filled: usize, bytes: &[u8])
    -> usize;

    /// Applies the swaps in order.
    #[doc(hidden)]
    fn shuffle(self, sparse: &mut Sparse, swaps: &[Swap]);

    /// Writes out all coefficients.
    #[doc(hidden)]
    fn scatter<const N: usize>(self, out: &mut Poly<N>, sparse: &Sparse);
}

/// Evaluates a kernel on the vectors of a backend.
macro_rules! run {
    ($backend:expr, |$lanes:ident| $kernel:expr) => {
        dispatch!($backend.into(), |token| {
            let $lanes = token.short_lanes();
            $lanes.run(
                #[inline(always)]
                || $kernel,
            )
        })
    };
}

impl<B: Token + Into<Backend>> Kernels for B {
    #[inline(never)]
    fn forward<const N: usize>(self, out: &mut NttPoly<N>, poly: &Poly<N>) {
        run!(self, |s| transform::forward(s, out, poly));
    }

    #[inline(never)]
    fn inverse<const N: usize>(self, out: &mut Poly<N>, slots: &NttPoly<N>) {
        run!(self, |s| transform::inverse(s, out, slots));
    }

    #[inline(never)]
    fn dot<const N: usize>(self, out: &mut NttPoly<N>, plus: Terms<'_, N>, minus: Terms<'_, N>) {
        run!(self, |s| slots::dot(s, out, plus, minus));
    }

    #[inline(never)]
    fn invert<const N: usize>(self, out: &mut NttPoly<N>, poly: &NttPoly<N>) -> bool {
        run!(self, |s| slots::invert(s, out, poly))
    }

    #[inline(never)]
    fn add<const N: usize>(self, sum: &mut [i16; N], term: &[i16; N]) {
        run!(self, |s| slots::add(s, sum, term));
    }

    #[inline(never)]
    fn centre<const N: usize>(self, values: &mut [i16; N]) {
        run!(self, |s| slots::add(s, values, &[0; N]));
    }

    #[inline(never)]
    fn pack<const N: usize>(self, format: &Format, out: &mut [u8], poly: &Poly<N>) {
        run!(self, |_lanes| codec::pack(
            self.into(),
            format,
            out,
            &poly.0
        ));
    }

    #[inline(never)]
    fn unpack<const N: usize>(self, format: &Format, out: &mut Poly<N>, bytes: &[u8]) -> bool {
        run!(self, |_lanes| codec::unpack(
            self.into(),
            format,
            &mut out.0,
            bytes
        ))
    }

    #[inline(never)]
    fn accept(
        self,
        candidates: &Candidates,
        out: &mut [i16],
        filled: usize,
        bytes: &[u8],
    ) -> usize {
        run!(self, |_lanes| codec::accept(
            self.into(),
            candidates,
            out,
            filled,
            bytes
        ))
    }

    #[inline(never)]
    fn shuffle(self, sparse: &mut Sparse, swaps: &[Swap]) {
        run!(self, |s| sparse::shuffle(s, sparse, swaps));
    }

    #[inline(never)]
    fn scatter<const N: usize>(self, out: &mut Poly<N>, sparse: &Sparse) {
        run!(self, |s| sparse::scatter(s, out, sparse));
    }
}
