//! Four states in AVX2 vectors.
#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::mem::transmute;

use pqseal_cpu::Avx2;

use crate::lanes::Lanes;
use crate::rounds::{Flips, Words};

impl Words for Avx2 {
    type Word = __m256i;

    #[inline(always)]
    fn splat(self, value: u64) -> __m256i {
        self.load([value; 4])
    }

    #[inline(always)]
    fn xor(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_xor_si256(a, b) }
    }

    #[inline(always)]
    fn chi(self, a: __m256i, b: __m256i, c: __m256i, _: Flips) -> __m256i {
        // SAFETY: `self` proves AVX2.
        self.xor(a, unsafe { _mm256_andnot_si256(b, c) })
    }

    /// The compiler makes a byte shuffle of the rotations by 8 and 56.
    #[inline(always)]
    fn rotate(self, a: __m256i, bits: u32) -> __m256i {
        let (left, right) = (self.splat(bits.into()), self.splat((64 - bits).into()));
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_or_si256(_mm256_sllv_epi64(a, left), _mm256_srlv_epi64(a, right)) }
    }
}

impl Lanes<4> for Avx2 {
    #[inline(always)]
    fn load(self, words: [u64; 4]) -> __m256i {
        // SAFETY: both types are 32 bytes of plain data.
        unsafe { transmute(words) }
    }

    #[inline(always)]
    fn store(self, vector: __m256i) -> [[u8; 8]; 4] {
        // SAFETY: both types are 32 bytes of plain data.
        unsafe { transmute(vector) }
    }

    #[inline(always)]
    fn transpose(self, &[a, b, c, d]: &[__m256i; 4]) -> [__m256i; 4] {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let even = [_mm256_unpacklo_epi64(a, b), _mm256_unpacklo_epi64(c, d)];
            let odd = [_mm256_unpackhi_epi64(a, b), _mm256_unpackhi_epi64(c, d)];
            [
                _mm256_permute2x128_si256::<0x20>(even[0], even[1]),
                _mm256_permute2x128_si256::<0x20>(odd[0], odd[1]),
                _mm256_permute2x128_si256::<0x31>(even[0], even[1]),
                _mm256_permute2x128_si256::<0x31>(odd[0], odd[1]),
            ]
        }
    }
}
