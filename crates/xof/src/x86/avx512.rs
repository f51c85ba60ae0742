//! AVX-512: a rotation, three-input logic, and enough registers for a whole state.
//!
//! Eight states fill 512-bit vectors. A single state takes the low words of 128-bit ones.
#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::mem::transmute;

use pqseal_cpu::{Avx512, Token};

use crate::lanes::Lanes;
use crate::rounds::{self, Flips, Words};

/// The truth tables of `a ^ b ^ c` and `a ^ (!b & c)`.
const XOR3: i32 = 0x96;
const CHI: i32 = 0xD2;

#[derive(Clone, Copy)]
struct Narrow(Avx512);

macro_rules! words {
    ($token:ty, $word:ty, $splat:ident, $xor:ident, $ternary:ident, $rotate:ident) => {
        impl Words for $token {
            type Word = $word;

            #[inline(always)]
            fn splat(self, value: u64) -> $word {
                // SAFETY: `self` proves AVX-512.
                unsafe { $splat(value as i64) }
            }

            #[inline(always)]
            fn xor(self, a: $word, b: $word) -> $word {
                // SAFETY: `self` proves AVX-512.
                unsafe { $xor(a, b) }
            }

            #[inline(always)]
            fn xor3(self, a: $word, b: $word, c: $word) -> $word {
                // SAFETY: `self` proves AVX-512.
                unsafe { $ternary::<XOR3>(a, b, c) }
            }

            #[inline(always)]
            fn chi(self, a: $word, b: $word, c: $word, _: Flips) -> $word {
                // SAFETY: `self` proves AVX-512.
                unsafe { $ternary::<CHI>(a, b, c) }
            }

            #[inline(always)]
            fn rotate(self, a: $word, bits: u32) -> $word {
                // SAFETY: `self` proves AVX-512.
                unsafe { $rotate(a, self.splat(bits.into())) }
            }
        }
    };
}

words!(
    Avx512,
    __m512i,
    _mm512_set1_epi64,
    _mm512_xor_si512,
    _mm512_ternarylogic_epi64,
    _mm512_rolv_epi64
);
words!(
    Narrow,
    __m128i,
    _mm_set1_epi64x,
    _mm_xor_si128,
    _mm_ternarylogic_epi64,
    _mm_rolv_epi64
);

impl Lanes<8> for Avx512 {
    #[inline(always)]
    fn load(self, words: [u64; 8]) -> __m512i {
        // SAFETY: both types are 64 bytes of plain data.
        unsafe { transmute(words) }
    }

    #[inline(always)]
    fn store(self, vector: __m512i) -> [[u8; 8]; 8] {
        // SAFETY: both types are 64 bytes of plain data.
        unsafe { transmute(vector) }
    }

    /// Three perfect shuffles transpose 8 x 8 words.
    #[inline(always)]
    fn transpose(self, vectors: &[__m512i; 8]) -> [__m512i; 8] {
        let low = self.load([0, 8, 1, 9, 2, 10, 3, 11]);
        let high = self.load([4, 12, 5, 13, 6, 14, 7, 15]);
        let mut v = *vectors;
        for _ in 0..3 {
            let old = v;
            for i in 0..4 {
                // SAFETY: `self` proves AVX-512.
                unsafe {
                    v[2 * i] = _mm512_permutex2var_epi64(old[i], low, old[i + 4]);
                    v[2 * i + 1] = _mm512_permutex2var_epi64(old[i], high, old[i + 4]);
                }
            }
        }
        v
    }
}

pub(crate) fn permute_one(token: Avx512, state: &mut [u64; 25]) {
    token.run(
        #[inline(always)]
        || {
            let w = Narrow(token);
            let mut vectors = [w.splat(0); 25];
            for (vector, &word) in vectors.iter_mut().zip(&*state) {
                *vector = w.splat(word);
            }
            rounds::permute(w, &mut vectors);
            for (word, vector) in state.iter_mut().zip(vectors) {
                // SAFETY: x86-64 always has SSE2.
                *word = unsafe { _mm_cvtsi128_si64(vector) } as u64;
            }
        },
    );
}
