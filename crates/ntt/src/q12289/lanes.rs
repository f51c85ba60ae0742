//! Vectors of 16-bit lanes, over which each kernel is written once. The portable one has one lane.

use pqseal_cpu::{Baseline, Token, barrier};

/// Arithmetic wraps. All operations inline, and are fast only inside [`Token::run`].
pub(crate) trait Lanes: Token {
    type V: Copy;
    /// 1, 16 or 32.
    const WIDTH: usize;

    /// The values from index `at` on.
    fn load(self, values: &[i16], at: usize) -> Self::V;
    fn store(self, values: &mut [i16], at: usize, v: Self::V);
    fn splat(self, value: i16) -> Self::V;

    fn plus(self, a: Self::V, b: Self::V) -> Self::V;
    fn minus(self, a: Self::V, b: Self::V) -> Self::V;
    fn and(self, a: Self::V, b: Self::V) -> Self::V;
    fn or(self, a: Self::V, b: Self::V) -> Self::V;
    fn xor(self, a: Self::V, b: Self::V) -> Self::V;
    fn mul_low(self, a: Self::V, b: Self::V) -> Self::V;
    /// a·b / 2^16, rounded down.
    fn mul_high(self, a: Self::V, b: Self::V) -> Self::V;
    /// a / 2^12, rounded to nearest, for |a| < 2^14.
    fn round_12(self, a: Self::V) -> Self::V;
    /// −1 where `a` = `b` and 0 elsewhere, for lanes that have the same sign bit.
    fn equal(self, a: Self::V, b: Self::V) -> Self::V;

    // These serve butterflies that span less than a vector: `run` is a power of two below `WIDTH`.

    /// Lane i of the result is lane i / `run`.
    fn spread(self, a: Self::V, run: usize) -> Self::V;
    /// Swaps the odd runs of `run` lanes in `a` with the even runs in `b`.
    fn exchange(self, a: Self::V, b: Self::V, run: usize) -> (Self::V, Self::V);
    /// a0, b0, a1, b1 and so on.
    fn interleave(self, a: Self::V, b: Self::V) -> (Self::V, Self::V);
    /// The inverse of `interleave`.
    fn deinterleave(self, a: Self::V, b: Self::V) -> (Self::V, Self::V);
}

/// The vectors that a token runs this ring on. The default is the portable one.
pub(crate) trait Tuned: Token {
    #[inline(always)]
    fn short_lanes(self) -> impl Lanes {
        Baseline
    }
}

impl Tuned for Baseline {}
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
impl Tuned for pqseal_cpu::Neon {}
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
impl Tuned for pqseal_cpu::Simd128 {}

macro_rules! scalar {
    ($($method:ident: |$a:ident, $b:ident| $result:expr;)+) => {$(
        #[inline(always)]
        fn $method(self, $a: i16, $b: i16) -> i16 {
            $result
        }
    )+};
}

impl Lanes for Baseline {
    type V = i16;
    const WIDTH: usize = 1;

    scalar! {
        plus: |a, b| a.wrapping_add(b);
        minus: |a, b| a.wrapping_sub(b);
        and: |a, b| a & b;
        or: |a, b| a | b;
        xor: |a, b| a ^ b;
        mul_low: |a, b| a.wrapping_mul(b);
        mul_high: |a, b| ((i32::from(a) * i32::from(b)) >> 16) as i16;
        // With the count hidden, the optimiser does not see a mask that it could branch on.
        equal: |a, b| (a ^ b).wrapping_sub(1).wrapping_shr(barrier(15) as u32);
    }

    #[inline(always)]
    fn round_12(self, a: i16) -> i16 {
        a.wrapping_add(1 << 11) >> 12
    }

    #[inline(always)]
    fn load(self, values: &[i16], at: usize) -> i16 {
        values[at]
    }

    #[inline(always)]
    fn store(self, values: &mut [i16], at: usize, v: i16) {
        values[at] = v;
    }

    #[inline(always)]
    fn splat(self, value: i16) -> i16 {
        value
    }

    #[inline(always)]
    fn spread(self, a: i16, _: usize) -> i16 {
        a
    }

    #[inline(always)]
    fn exchange(self, a: i16, b: i16, _: usize) -> (i16, i16) {
        (a, b)
    }

    #[inline(always)]
    fn interleave(self, a: i16, b: i16) -> (i16, i16) {
        (a, b)
    }

    #[inline(always)]
    fn deinterleave(self, a: i16, b: i16) -> (i16, i16) {
        (a, b)
    }
}

/// The index of each vector in `len` values.
#[inline(always)]
pub(super) fn vectors<S: Lanes>(len: usize) -> impl Iterator<Item = usize> {
    (0..len / S::WIDTH).map(|i| i * S::WIDTH)
}
