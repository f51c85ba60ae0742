//! What a token may tune.

use pqseal_cpu::{Backend, Portable, Token, dispatch};

use super::portable::for_each_accepted;
use super::{Codec, Compact, N, NttPoly, Poly, Quarter, Term, portable};

/// The hot loops of this ring. No branch or address in them depends on a coefficient.
///
/// Each default is the portable kernel.
pub trait Kernels: Token {
    /// The NTT. Takes |coefficient| < q and gives |slot| < 10q.
    #[inline(always)]
    fn forward(self, out: &mut NttPoly, poly: &Poly) {
        self.ntt(out, Some(poly));
    }

    /// A sum of at most [`MAX_TERMS`](super::MAX_TERMS) products, transformed back to coefficients
    /// in [0, q).
    ///
    /// In each slot the sum must stay below 256q² in size: say, seven products of a reduced value
    /// and an output of `forward`, and one of two such outputs.
    #[inline(always)]
    fn dot(self, out: &mut Poly, terms: &[Term<'_>]) {
        self.sum_products(&mut out.0, terms);
        self.inverse(&mut out.0);
    }

    /// [`forward`](Self::forward). Without a `source`, the coefficients are in `out`.
    #[doc(hidden)]
    #[inline(always)]
    fn ntt(self, out: &mut NttPoly, source: Option<&Poly>) {
        portable::ntt(out, source);
    }

    /// The slots of the sum in [`dot`](Self::dot), over 2^32 and below q in size.
    #[doc(hidden)]
    #[inline(always)]
    fn sum_products(self, out: &mut [i32; N], terms: &[Term<'_>]) {
        portable::sum_products(out, terms);
    }

    /// `sum` + a·b / 2^32, for one slot. `a` and `b` are below 10q in size, and the sums below q.
    #[doc(hidden)]
    #[inline(always)]
    fn multiply_add(self, sum: i32, a: i32, b: i32) -> i32 {
        portable::multiply_add(sum, a, b)
    }

    /// Rejection sampling of a public polynomial, whose slots are not stored: `multiply_add` takes
    /// each, from number `filled` on. Returns the new count.
    #[doc(hidden)]
    #[inline(always)]
    fn add_sampled(
        self,
        sum: &mut NttPoly,
        factor: &Compact,
        filled: usize,
        candidates: &[[u8; 3]],
    ) -> usize {
        for_each_accepted(filled, candidates, |at, a| {
            sum.0[at] = self.multiply_add(sum.0[at], a, factor.get(at));
        })
    }

    /// The same for a compact sum.
    #[doc(hidden)]
    #[inline(always)]
    fn add_sampled_compact(
        self,
        sum: &mut Compact,
        factor: &NttPoly,
        filled: usize,
        candidates: &[[u8; 3]],
    ) -> usize {
        for_each_accepted(filled, candidates, |at, a| {
            sum.set(at, self.multiply_add(sum.get(at), a, factor.0[at]));
        })
    }

    /// Adds `coefficient`·X^`power` to a quarter. The power is public, and below 256.
    #[doc(hidden)]
    #[inline(always)]
    fn add_term(self, quarter: &mut Quarter, power: usize, coefficient: i32) {
        let (factor, at) = (quarter.factor_of(power), power % Quarter::LEN);
        quarter.values[at] = self.multiply_add(quarter.values[at], coefficient, factor);
    }

    /// Turns a quarter's coefficients into its slots, which are below 10q in size.
    #[doc(hidden)]
    #[inline(always)]
    fn ntt_quarter(self, quarter: &mut Quarter) {
        portable::ntt_quarter(quarter);
    }

    /// The inverse NTT, times 2^32. Takes |slot| < q and gives coefficients in [0, q).
    #[doc(hidden)]
    #[inline(always)]
    fn inverse(self, values: &mut [i32; N]) {
        portable::inverse(values);
    }

    /// Writes the [`Codec::packed_len`] bytes of a polynomial that is in the codec's range.
    #[doc(hidden)]
    #[inline(always)]
    fn pack(self, codec: &Codec, out: &mut [u8], values: &[i32; N]) {
        portable::pack(codec, out, values);
    }

    /// Reads [`Codec::packed_len`] bytes.
    #[doc(hidden)]
    #[inline(always)]
    fn unpack(self, codec: &Codec, out: &mut [i32; N], bytes: &[u8]) {
        portable::unpack(codec, out, bytes);
    }

    /// Rejection sampling: decodes each field of `bytes` that is below `limit`, and appends it to
    /// the first `filled` values of `out` until that is full. Returns the new count.
    ///
    /// `bytes` ends on a field boundary. Which fields are refused shows in the time.
    #[doc(hidden)]
    #[inline(always)]
    fn accept(
        self,
        codec: &Codec,
        limit: i32,
        out: &mut [i32; N],
        filled: usize,
        bytes: &[u8],
    ) -> usize {
        portable::accept(codec, limit, out, filled, bytes)
    }
}

impl Kernels for Portable {}

macro_rules! by_token {
    ($($kernel:ident($($argument:ident: $kind:ty),+) $(-> $result:ty)?;)+) => {$(
        #[inline(always)]
        fn $kernel(self, $($argument: $kind),+) $(-> $result)? {
            dispatch!(self, |token| token.$kernel($($argument),+))
        }
    )+};
}

impl Kernels for Backend {
    by_token! {
        ntt(out: &mut NttPoly, source: Option<&Poly>);
        sum_products(out: &mut [i32; N], terms: &[Term<'_>]);
        multiply_add(sum: i32, a: i32, b: i32) -> i32;
        add_sampled(sum: &mut NttPoly, factor: &Compact, filled: usize, candidates: &[[u8; 3]]) -> usize;
        add_sampled_compact(sum: &mut Compact, factor: &NttPoly, filled: usize, candidates: &[[u8; 3]]) -> usize;
        ntt_quarter(quarter: &mut Quarter);
        inverse(values: &mut [i32; N]);
        pack(codec: &Codec, out: &mut [u8], values: &[i32; N]);
        unpack(codec: &Codec, out: &mut [i32; N], bytes: &[u8]);
        accept(codec: &Codec, limit: i32, out: &mut [i32; N], filled: usize, bytes: &[u8]) -> usize;
    }
}
