//! Sixteen lanes in AVX-512 F, BW, DQ and VL.
#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::mem::transmute;

use pqseal_cpu::Avx512;

use super::{Avx, binary};
use crate::simd::Simd;

/// The indices 0 to 15 mapped through an expression, at compile time.
macro_rules! indices {
    ($i:ident => $index:expr) => {
        const {
            let (mut indices, mut $i) = ([0; 16], 0);
            while $i < 16 {
                indices[$i as usize] = $index;
                $i += 1;
            }
            indices
        }
    };
}

/// Picks from 32 lanes: 0 to 15 are in `a`, and 16 to 31 in `b`.
#[inline(always)]
fn pick(s: Avx512, a: __m512i, b: __m512i, indices: [i32; 16]) -> __m512i {
    // SAFETY: `s` proves AVX-512.
    unsafe { _mm512_permutex2var_epi32(a, s.load(&indices), b) }
}

#[inline(always)]
fn exchange<const RUN: i32>(s: Avx512, a: __m512i, b: __m512i) -> (__m512i, __m512i) {
    (
        pick(
            s,
            a,
            b,
            indices!(i => if i & RUN == 0 { i } else { 16 + i - RUN }),
        ),
        pick(
            s,
            a,
            b,
            indices!(i => if i & RUN == 0 { i + RUN } else { 16 + i }),
        ),
    )
}

impl Simd<16> for Avx512 {
    type V = __m512i;

    binary! {
        add => _mm512_add_epi32,
        sub => _mm512_sub_epi32,
        and => _mm512_and_si512,
        xor => _mm512_xor_si512,
        min_unsigned => _mm512_min_epu32,
    }

    #[inline(always)]
    fn load(self, lanes: &[i32; 16]) -> __m512i {
        // SAFETY: both types are 64 bytes of plain data.
        unsafe { transmute(*lanes) }
    }

    #[inline(always)]
    fn lanes(self, v: __m512i) -> [i32; 16] {
        // SAFETY: both types are 64 bytes of plain data.
        unsafe { transmute(v) }
    }

    #[inline(always)]
    fn exchange(self, a: __m512i, b: __m512i, run: usize) -> (__m512i, __m512i) {
        match run {
            8 => exchange::<8>(self, a, b),
            4 => exchange::<4>(self, a, b),
            2 => exchange::<2>(self, a, b),
            _ => exchange::<1>(self, a, b),
        }
    }

    #[inline(always)]
    fn interleave(self, a: __m512i, b: __m512i) -> (__m512i, __m512i) {
        (
            pick(self, a, b, indices!(i => i / 2 + i % 2 * 16)),
            pick(self, a, b, indices!(i => 8 + i / 2 + i % 2 * 16)),
        )
    }

    #[inline(always)]
    fn deinterleave(self, a: __m512i, b: __m512i) -> (__m512i, __m512i) {
        (
            pick(self, a, b, indices!(i => 2 * i)),
            pick(self, a, b, indices!(i => 2 * i + 1)),
        )
    }

    #[inline(always)]
    fn less_than(self, a: __m512i, b: __m512i) -> u16 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_cmplt_epi32_mask(a, b) }
    }

    /// Merges into `a`: the zeroing form has a false dependency on Zen 4 and 5.
    #[inline(always)]
    fn compress(self, a: __m512i, mask: u16) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_mask_compress_epi32(a, mask, a) }
    }
}

impl Avx<16> for Avx512 {
    binary! {
        or => _mm512_or_si512,
        mul_low => _mm512_mullo_epi32,
        shift_right => _mm512_srlv_epi32,
        mul_even => _mm512_mul_epi32,
        add_pairs => _mm512_add_epi64,
        shift_pairs_left => _mm512_sllv_epi64,
        shuffle_bytes => _mm512_shuffle_epi8,
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8]) -> __m512i {
        if let Some(whole) = bytes.first_chunk() {
            // SAFETY: both types are 64 bytes of plain data.
            return unsafe { transmute::<[u8; 64], __m512i>(*whole) };
        }
        // SAFETY: `self` proves AVX-512, and the mask keeps the load inside `bytes`.
        unsafe { _mm512_maskz_loadu_epi8((1 << bytes.len()) - 1, bytes.as_ptr().cast()) }
    }

    #[inline(always)]
    fn quarter(self, v: __m512i, index: usize) -> [u8; 16] {
        // SAFETY: both types are 64 bytes of plain data.
        unsafe { transmute::<__m512i, [[u8; 16]; 4]>(v)[index] }
    }

    #[inline(always)]
    fn merged_quarters(self, v: __m512i, index: usize) -> [u8; 16] {
        self.quarter(
            self.or(v, pick(self, v, v, indices!(i => i ^ 4))),
            2 * index,
        )
    }

    #[inline(always)]
    fn odd_lanes(self, a: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_shuffle_epi32::<0b11_11_01_01>(a) }
    }

    #[inline(always)]
    fn high_halves(self, even: __m512i, odd: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_mask_shuffle_epi32::<0b11_11_01_01>(odd, 0x5555, even) }
    }

    #[inline(always)]
    fn permute(self, a: __m512i, indices: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_permutexvar_epi32(indices, a) }
    }
}
