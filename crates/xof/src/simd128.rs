//! Two states in WebAssembly's vectors.

use core::arch::wasm32::*;

use pqseal_cpu::Simd128;

use crate::kernels::{Kernels, Request};
use crate::lanes::{Lanes, squeeze_lanes};
use crate::rounds::{Flips, Words};

impl Kernels for Simd128 {
    #[inline(always)]
    fn lanes(self) -> usize {
        2
    }

    fn squeeze_together(self, request: &Request<'_>, out: &mut [u8]) -> usize {
        squeeze_lanes(self, request, out)
    }
}

impl Words for Simd128 {
    type Word = v128;

    #[inline(always)]
    fn splat(self, value: u64) -> v128 {
        u64x2_splat(value)
    }

    #[inline(always)]
    fn xor(self, a: v128, b: v128) -> v128 {
        v128_xor(a, b)
    }

    #[inline(always)]
    fn chi(self, a: v128, b: v128, c: v128, _: Flips) -> v128 {
        v128_xor(a, v128_andnot(c, b))
    }

    /// A shift counts modulo 64, so a rotation by 0 is right too.
    #[inline(always)]
    fn rotate(self, a: v128, bits: u32) -> v128 {
        v128_or(u64x2_shl(a, bits), u64x2_shr(a, 64 - bits))
    }
}

impl Lanes<2> for Simd128 {
    #[inline(always)]
    fn load(self, [first, second]: [u64; 2]) -> v128 {
        u64x2(first, second)
    }

    #[inline(always)]
    fn store(self, vector: v128) -> [[u8; 8]; 2] {
        [
            u64x2_extract_lane::<0>(vector).to_le_bytes(),
            u64x2_extract_lane::<1>(vector).to_le_bytes(),
        ]
    }

    #[inline(always)]
    fn transpose(self, &[a, b]: &[v128; 2]) -> [v128; 2] {
        [u64x2_shuffle::<0, 2>(a, b), u64x2_shuffle::<1, 3>(a, b)]
    }
}
