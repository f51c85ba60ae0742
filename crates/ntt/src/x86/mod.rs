//! The vectors of x86-64.

mod avx2;
mod avx512;

use crate::simd::Simd;

/// The widest vector, in 32-bit lanes.
pub(crate) const MAX_WIDTH: usize = 16;

/// What AVX2 and AVX-512 have in common beyond [`Simd`]. A *pair* is two neighbouring lanes seen as
/// 64 bits, and a *quarter* is 128 bits.
pub(crate) trait Avx<const W: usize>: Simd<W> {
    /// The first `4 * W` bytes, and zeros if there are fewer.
    fn load_bytes(self, bytes: &[u8]) -> Self::V;
    fn quarter(self, v: Self::V, index: usize) -> [u8; 16];
    /// The OR of quarters `2 * index` and `2 * index + 1`.
    fn merged_quarters(self, v: Self::V, index: usize) -> [u8; 16];

    fn or(self, a: Self::V, b: Self::V) -> Self::V;
    fn mul_low(self, a: Self::V, b: Self::V) -> Self::V;
    fn shift_right(self, a: Self::V, counts: Self::V) -> Self::V;

    /// The signed 64-bit products of the even lanes.
    fn mul_even(self, a: Self::V, b: Self::V) -> Self::V;
    fn add_pairs(self, a: Self::V, b: Self::V) -> Self::V;
    fn shift_pairs_left(self, a: Self::V, counts: Self::V) -> Self::V;
    /// Each odd lane in the place of the even one too.
    fn odd_lanes(self, a: Self::V) -> Self::V;
    /// The high halves of the pairs: those of `even` in even lanes, those of `odd` in odd ones.
    fn high_halves(self, even: Self::V, odd: Self::V) -> Self::V;

    /// Lane i of the result is lane `indices[i]` of `a`.
    fn permute(self, a: Self::V, indices: Self::V) -> Self::V;
    /// The same for the bytes of each quarter. An index of 0x80 gives 0.
    fn shuffle_bytes(self, a: Self::V, indices: Self::V) -> Self::V;
}

/// Implements two-operand methods by one intrinsic each.
macro_rules! binary {
    ($($method:ident => $intrinsic:ident,)+) => {$(
        #[inline(always)]
        fn $method(self, a: Self::V, b: Self::V) -> Self::V {
            // SAFETY: `self` proves that the CPU has the instruction.
            unsafe { $intrinsic(a, b) }
        }
    )+};
}
pub(crate) use binary;
