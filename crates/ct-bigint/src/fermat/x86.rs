//! The lanes of AVX2 and of IFMA.
#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::array::from_fn;
use core::mem::transmute;

use pqseal_cpu::{Avx2, Avx512Ifma, Backend};
use subtle::Choice;

use super::lanes::{self, Group, Lanes, MOST_LIMBS, limbs};
use crate::Int;

/// `None` if the backend has no vectors, or the numbers are too long for them.
pub(super) fn tests<const L: usize>(
    backend: Backend,
    numbers: &Group<Int<L>>,
    bits: u32,
) -> Option<Group<Choice>> {
    match backend {
        _ if const { limbs::<Avx512Ifma, L>() <= MOST_LIMBS }
            && let Some(ifma) = backend.ifma() =>
        {
            Some(lanes::tests::<_, L, 1>(ifma, numbers, bits))
        }
        _ if const { limbs::<Avx2, L>() <= MOST_LIMBS }
            && let Some(avx2) = backend.avx2() =>
        {
            Some(lanes::tests::<_, L, 2>(avx2, numbers, bits))
        }
        _ => None,
    }
}

/// Defines methods whose body is one expression of intrinsics.
macro_rules! intrinsics {
    ($($name:ident($($argument:ident: $kind:ty),+) -> $result:ty = $body:expr;)+) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $kind),+) -> $result {
            // SAFETY: the token proves these instructions, and any bits are a vector or its lanes.
            unsafe { $body }
        }
    )+};
}

/// Keeps the compiler from joining all the sums of a square into one long chain.
#[inline]
#[target_feature(enable = "avx2")]
fn pinned(mut sum: __m256i) -> __m256i {
    // SAFETY: the template is a comment, so no instruction runs.
    #[cfg(not(miri))]
    unsafe {
        core::arch::asm!("/* {0} */", inout(ymm_reg) sum, options(pure, nomem, nostack, preserves_flags));
    }
    sum
}

/// A column adds up to 96 whole products of 56 bits.
impl Lanes for Avx2 {
    const LIMB_BITS: u32 = 28;
    const COUNT: usize = 4;
    type Vector = __m256i;

    intrinsics! {
        load(lane: impl FnMut(usize) -> u64) -> __m256i = transmute::<[u64; 4], __m256i>(from_fn(lane));
        lane(a: __m256i, index: usize) -> u64 = transmute::<__m256i, [u64; 4]>(a)[index % 4];
        add(a: __m256i, b: __m256i) -> __m256i = _mm256_add_epi64(a, b);
        sub(a: __m256i, b: __m256i) -> __m256i = _mm256_sub_epi64(a, b);
        and(a: __m256i, b: __m256i) -> __m256i = _mm256_and_si256(a, b);
        shift_right(a: __m256i, bits: u32) -> __m256i = _mm256_srl_epi64(a, _mm_cvtsi32_si128(bits as i32));
        add_low(sum: __m256i, a: __m256i, b: __m256i) -> __m256i = pinned(_mm256_add_epi64(sum, _mm256_mul_epu32(a, b)));
    }

    #[inline(always)]
    fn add_high(self, sum: __m256i, _: __m256i, _: __m256i) -> __m256i {
        sum
    }
}

/// A column adds up to 192 halves of 52 bits.
impl Lanes for Avx512Ifma {
    const LIMB_BITS: u32 = 52;
    const COUNT: usize = 8;
    type Vector = __m512i;

    intrinsics! {
        load(lane: impl FnMut(usize) -> u64) -> __m512i = transmute::<[u64; 8], __m512i>(from_fn(lane));
        lane(a: __m512i, index: usize) -> u64 = transmute::<__m512i, [u64; 8]>(a)[index % 8];
        add(a: __m512i, b: __m512i) -> __m512i = _mm512_add_epi64(a, b);
        sub(a: __m512i, b: __m512i) -> __m512i = _mm512_sub_epi64(a, b);
        and(a: __m512i, b: __m512i) -> __m512i = _mm512_and_si512(a, b);
        shift_right(a: __m512i, bits: u32) -> __m512i = _mm512_srl_epi64(a, _mm_cvtsi32_si128(bits as i32));
        add_low(sum: __m512i, a: __m512i, b: __m512i) -> __m512i = _mm512_madd52lo_epu64(sum, a, b);
        add_high(sum: __m512i, a: __m512i, b: __m512i) -> __m512i = _mm512_madd52hi_epu64(sum, a, b);
    }
}
