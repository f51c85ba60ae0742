//! Safe vector operations, so that each tuned kernel is written once for every width.
//!
//! All of them inline, and are fast only inside [`Token::run`].

mod avx2;
mod avx512;
mod short_lanes;

use pqseal_cpu::Token;

/// The widest vector, in 32-bit lanes.
pub(crate) const MAX_WIDTH: usize = 16;

/// Vectors of `W` 32-bit lanes. A *pair* is two neighbouring lanes seen as 64 bits, and a
/// *quarter* is 128 bits. Arithmetic wraps.
pub(crate) trait Simd<const W: usize>: Token {
    type V: Copy;

    fn load(self, lanes: &[i32; W]) -> Self::V;
    fn lanes(self, v: Self::V) -> [i32; W];
    /// The first `4 * W` bytes, and zeros if there are fewer.
    fn load_bytes(self, bytes: &[u8]) -> Self::V;
    fn quarter(self, v: Self::V, index: usize) -> [u8; 16];
    /// The OR of quarters `2 * index` and `2 * index + 1`.
    fn merged_quarters(self, v: Self::V, index: usize) -> [u8; 16];

    fn add(self, a: Self::V, b: Self::V) -> Self::V;
    fn sub(self, a: Self::V, b: Self::V) -> Self::V;
    fn and(self, a: Self::V, b: Self::V) -> Self::V;
    fn or(self, a: Self::V, b: Self::V) -> Self::V;
    fn xor(self, a: Self::V, b: Self::V) -> Self::V;
    fn min_unsigned(self, a: Self::V, b: Self::V) -> Self::V;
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
    /// Swaps the odd runs of `run` lanes in `a` with the even runs in `b`.
    fn exchange(self, a: Self::V, b: Self::V, run: usize) -> (Self::V, Self::V);
    /// a0, b0, a1, b1 and so on.
    fn interleave(self, a: Self::V, b: Self::V) -> (Self::V, Self::V);
    /// The inverse of `interleave`.
    fn deinterleave(self, a: Self::V, b: Self::V) -> (Self::V, Self::V);

    /// One bit for each lane, set where `a < b`.
    fn less_than(self, a: Self::V, b: Self::V) -> u16;
    /// Moves the lanes that the public `mask` selects to the front.
    fn compress(self, a: Self::V, mask: u16) -> Self::V;

    #[inline(always)]
    fn splat(self, value: i32) -> Self::V {
        self.load(&[value; W])
    }

    /// Vector number `index` of `lanes`.
    #[inline(always)]
    fn get(self, lanes: &[i32], index: usize) -> Self::V {
        self.load(&lanes.as_chunks().0[index])
    }

    #[inline(always)]
    fn set(self, lanes: &mut [i32], index: usize, v: Self::V) {
        lanes.as_chunks_mut().0[index] = self.lanes(v);
    }
}

/// Implements two-operand methods of [`Simd`] by one intrinsic each.
macro_rules! binary {
    ($($method:ident => $intrinsic:ident,)+) => {$(
        #[inline(always)]
        fn $method(self, a: Self::V, b: Self::V) -> Self::V {
            // SAFETY: `self` proves that the CPU has the instruction.
            unsafe { $intrinsic(a, b) }
        }
    )+};
}
use binary;
