//! Safe operations on vectors, so that each tuned kernel is written once for every width.
//!
//! All of them inline, and are fast only inside [`Token::run`].

use pqseal_cpu::Token;

/// For each mask, the positions of its set bits, one to a byte.
#[cfg(any(
    all(target_arch = "x86_64", target_feature = "sse2"),
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128")
))]
pub(crate) static SET_BITS: [u64; 256] = {
    let mut table = [0; 256];
    let mut mask = 1usize;
    while mask < 256 {
        table[mask] = table[mask & (mask - 1)] << 8 | mask.trailing_zeros() as u64;
        mask += 1;
    }
    table
};

/// Vectors of `W` 32-bit lanes, where `W` is 4, 8 or 16. Arithmetic wraps.
pub(crate) trait Simd<const W: usize>: Token {
    type V: Copy;

    fn load(self, lanes: &[i32; W]) -> Self::V;
    fn lanes(self, v: Self::V) -> [i32; W];

    fn add(self, a: Self::V, b: Self::V) -> Self::V;
    fn sub(self, a: Self::V, b: Self::V) -> Self::V;
    fn and(self, a: Self::V, b: Self::V) -> Self::V;
    fn xor(self, a: Self::V, b: Self::V) -> Self::V;
    fn min_unsigned(self, a: Self::V, b: Self::V) -> Self::V;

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
