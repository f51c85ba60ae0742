//! Eight lanes in AVX2.
#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::mem::transmute;

use pqseal_cpu::Avx2;

use super::{Avx, binary};
use crate::simd::{SET_BITS, Simd};

impl Simd<8> for Avx2 {
    type V = __m256i;

    binary! {
        add => _mm256_add_epi32,
        sub => _mm256_sub_epi32,
        and => _mm256_and_si256,
        xor => _mm256_xor_si256,
        min_unsigned => _mm256_min_epu32,
    }

    #[inline(always)]
    fn load(self, lanes: &[i32; 8]) -> __m256i {
        // SAFETY: both types are 32 bytes of plain data.
        unsafe { transmute(*lanes) }
    }

    #[inline(always)]
    fn lanes(self, v: __m256i) -> [i32; 8] {
        // SAFETY: both types are 32 bytes of plain data.
        unsafe { transmute(v) }
    }

    #[inline(always)]
    fn exchange(self, a: __m256i, b: __m256i, run: usize) -> (__m256i, __m256i) {
        // SAFETY: `self` proves AVX2.
        unsafe {
            match run {
                4 => (
                    _mm256_permute2x128_si256::<0x20>(a, b),
                    _mm256_permute2x128_si256::<0x31>(a, b),
                ),
                2 => (_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b)),
                _ => (
                    _mm256_blend_epi32::<0xAA>(a, _mm256_slli_epi64::<32>(b)),
                    self.high_halves(a, b),
                ),
            }
        }
    }

    #[inline(always)]
    fn interleave(self, a: __m256i, b: __m256i) -> (__m256i, __m256i) {
        // SAFETY: `self` proves AVX2.
        let (low, high) = unsafe { (_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b)) };
        self.exchange(low, high, 4)
    }

    #[inline(always)]
    fn deinterleave(self, a: __m256i, b: __m256i) -> (__m256i, __m256i) {
        let (low, high) = self.exchange(a, b, 4);
        // SAFETY: `self` proves AVX2.
        unsafe {
            let (low, high) = (_mm256_castsi256_ps(low), _mm256_castsi256_ps(high));
            (
                _mm256_castps_si256(_mm256_shuffle_ps::<0b10_00_10_00>(low, high)),
                _mm256_castps_si256(_mm256_shuffle_ps::<0b11_01_11_01>(low, high)),
            )
        }
    }

    #[inline(always)]
    fn less_than(self, a: __m256i, b: __m256i) -> u16 {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(b, a))) as u16 }
    }

    #[inline(always)]
    fn compress(self, a: __m256i, mask: u16) -> __m256i {
        let positions = SET_BITS[usize::from(mask as u8)] as i64;
        // SAFETY: `self` proves AVX2.
        self.permute(a, unsafe {
            _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(positions))
        })
    }
}

impl Avx<8> for Avx2 {
    binary! {
        or => _mm256_or_si256,
        mul_low => _mm256_mullo_epi32,
        shift_right => _mm256_srlv_epi32,
        mul_even => _mm256_mul_epi32,
        add_pairs => _mm256_add_epi64,
        shift_pairs_left => _mm256_sllv_epi64,
        permute => _mm256_permutevar8x32_epi32,
        shuffle_bytes => _mm256_shuffle_epi8,
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8]) -> __m256i {
        // SAFETY: both types are 32 bytes of plain data.
        let vector = |bytes: &[u8; 32]| unsafe { transmute::<[u8; 32], __m256i>(*bytes) };
        if let Some(whole) = bytes.first_chunk() {
            return vector(whole);
        }
        let mut padded = [0; 32];
        padded[..bytes.len()].copy_from_slice(bytes);
        vector(&padded)
    }

    #[inline(always)]
    fn quarter(self, v: __m256i, index: usize) -> [u8; 16] {
        // SAFETY: both types are 32 bytes of plain data.
        unsafe { transmute::<__m256i, [[u8; 16]; 2]>(v)[index] }
    }

    #[inline(always)]
    fn merged_quarters(self, v: __m256i, index: usize) -> [u8; 16] {
        // SAFETY: `self` proves AVX2.
        let swapped = unsafe { _mm256_permute4x64_epi64::<0b01_00_11_10>(v) };
        self.quarter(self.or(v, swapped), 2 * index)
    }

    #[inline(always)]
    fn odd_lanes(self, a: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_shuffle_epi32::<0b11_11_01_01>(a) }
    }

    #[inline(always)]
    fn high_halves(self, even: __m256i, odd: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_blend_epi32::<0xAA>(self.odd_lanes(even), odd) }
    }
}
