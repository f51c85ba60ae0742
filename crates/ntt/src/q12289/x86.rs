//! The vectors of x86-64 as 16-bit lanes. Moves of 32 bits or more are those of [`Simd`].
#![allow(unsafe_code)]

use core::arch::x86_64::*;

use pqseal_cpu::{Avx2, Avx512};

use super::lanes::{Lanes, Tuned};
use crate::simd::Simd;
use crate::x86::binary;

impl Tuned for Avx2 {
    #[inline(always)]
    fn short_lanes(self) -> impl Lanes {
        self
    }
}

impl Tuned for Avx512 {
    #[inline(always)]
    fn short_lanes(self) -> impl Lanes {
        self
    }
}

/// 0, 1, 2 and so on, each `run` times.
#[inline(always)]
fn repeated(run: usize) -> [i16; 32] {
    let mut indices = [0; 32];
    for (i, index) in indices.iter_mut().enumerate() {
        *index = (i >> run.trailing_zeros()) as i16;
    }
    indices
}

/// What both widths do alike. `$exchange_single` is `exchange` for runs of one lane, and
/// `$mul_round` gives a·b / 2^15, rounded.
macro_rules! common {
    ($exchange_single:ident, $mul_round:ident) => {
        #[inline(always)]
        fn round_12(self, a: Self::V) -> Self::V {
            // SAFETY: `self` proves that the CPU has the instruction.
            unsafe { $mul_round(a, Lanes::splat(self, 1 << 3)) }
        }

        #[inline(always)]
        fn load(self, values: &[i16], at: usize) -> Self::V {
            let values = &values[at..at + Self::WIDTH];
            // SAFETY: `values` is as long as a vector, which is plain data.
            unsafe { values.as_ptr().cast::<Self::V>().read_unaligned() }
        }

        #[inline(always)]
        fn store(self, values: &mut [i16], at: usize, v: Self::V) {
            let values = &mut values[at..at + Self::WIDTH];
            // SAFETY: `values` is as long as a vector, which is plain data.
            unsafe { values.as_mut_ptr().cast::<Self::V>().write_unaligned(v) }
        }

        #[inline(always)]
        fn splat(self, value: i16) -> Self::V {
            Lanes::load(self, &[value; Self::WIDTH], 0)
        }

        #[inline(always)]
        fn exchange(self, a: Self::V, b: Self::V, run: usize) -> (Self::V, Self::V) {
            match run {
                1 => $exchange_single(self, a, b),
                _ => Simd::exchange(self, a, b, run / 2),
            }
        }

        #[inline(always)]
        fn interleave(self, a: Self::V, b: Self::V) -> (Self::V, Self::V) {
            let (even, odd) = $exchange_single(self, a, b);
            Simd::interleave(self, even, odd)
        }

        #[inline(always)]
        fn deinterleave(self, a: Self::V, b: Self::V) -> (Self::V, Self::V) {
            let (even, odd) = Simd::deinterleave(self, a, b);
            $exchange_single(self, even, odd)
        }
    };
}

#[inline(always)]
fn exchange_single_256(_: Avx2, a: __m256i, b: __m256i) -> (__m256i, __m256i) {
    // SAFETY: the token proves AVX2.
    unsafe {
        (
            _mm256_blend_epi16::<0xAA>(a, _mm256_slli_epi32::<16>(b)),
            _mm256_blend_epi16::<0xAA>(_mm256_srli_epi32::<16>(a), b),
        )
    }
}

impl Lanes for Avx2 {
    type V = __m256i;
    const WIDTH: usize = 16;

    common!(exchange_single_256, _mm256_mulhrs_epi16);

    binary! {
        plus => _mm256_add_epi16,
        minus => _mm256_sub_epi16,
        and => _mm256_and_si256,
        or => _mm256_or_si256,
        xor => _mm256_xor_si256,
        mul_low => _mm256_mullo_epi16,
        mul_high => _mm256_mulhi_epi16,
        equal => _mm256_cmpeq_epi16,
    }

    #[inline(always)]
    fn spread(self, a: __m256i, run: usize) -> __m256i {
        if run == 1 {
            return a;
        }
        // Lane i consists of bytes 2i and 2i + 1, and all that are needed lie in the low half.
        let lanes = Lanes::load(self, &repeated(run), 0);
        let doubled = Lanes::mul_low(self, lanes, Lanes::splat(self, 0x0202));
        let bytes = self.plus(doubled, Lanes::splat(self, 0x0100));
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_shuffle_epi8(_mm256_permute4x64_epi64::<0b01_00_01_00>(a), bytes) }
    }
}

#[inline(always)]
fn exchange_single_512(_: Avx512, a: __m512i, b: __m512i) -> (__m512i, __m512i) {
    const ODD: u32 = 0xAAAA_AAAA;
    // SAFETY: the token proves AVX-512.
    unsafe {
        (
            _mm512_mask_blend_epi16(ODD, a, _mm512_slli_epi32::<16>(b)),
            _mm512_mask_blend_epi16(ODD, _mm512_srli_epi32::<16>(a), b),
        )
    }
}

impl Lanes for Avx512 {
    type V = __m512i;
    const WIDTH: usize = 32;

    common!(exchange_single_512, _mm512_mulhrs_epi16);

    binary! {
        plus => _mm512_add_epi16,
        minus => _mm512_sub_epi16,
        and => _mm512_and_si512,
        or => _mm512_or_si512,
        xor => _mm512_xor_si512,
        mul_low => _mm512_mullo_epi16,
        mul_high => _mm512_mulhi_epi16,
    }

    #[inline(always)]
    fn equal(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_movm_epi16(_mm512_cmpeq_epi16_mask(a, b)) }
    }

    #[inline(always)]
    fn spread(self, a: __m512i, run: usize) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_permutexvar_epi16(Lanes::load(self, &repeated(run), 0), a) }
    }
}
