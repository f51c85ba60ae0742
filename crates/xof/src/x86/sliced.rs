//! Sixteen states in AVX2, sliced so that a rotation is one byte shuffle.
//!
//! AVX2 has no rotation, and its two shifts and an OR are nearly half of a four-lane round. Here a
//! byte holds one bit position of eight states. A word takes four vectors, its *slices*: byte j of
//! slice q is bit 4j + q, and the two halves of a vector hold eight states each. Rotating a word
//! renames its slices and rotates their bytes.
#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::sync::atomic::{Ordering, compiler_fence};

use pqseal_cpu::{Avx2, Token};

use crate::batch::Batch;
use crate::keccak::{ROTATIONS, ROUND_CONSTANTS, ROUNDS, each, pi_source};
use crate::lanes::{Lanes, write_block};
use crate::passenger::Passenger;
use crate::rounds::{Flips, Words, column_parities};

pub(crate) const LANES: usize = 16;
/// A batch costs about as much as three of four lanes.
pub(crate) const WORTHWHILE: usize = 13;

type State = [[__m256i; 25]; 4];
type Columns = [[__m256i; 5]; 4];

/// The bytes of each slice of each round constant.
static SLICED_CONSTANTS: [[[u64; 2]; 4]; ROUNDS] = {
    let mut sliced = [[[0; 2]; 4]; ROUNDS];
    let mut i = 0;
    while i < ROUNDS * 64 {
        let (round, bit) = (i / 64, i % 64);
        let byte = (ROUND_CONSTANTS[round] >> bit & 1) * 0xFF;
        sliced[round][bit % 4][bit / 32] |= byte << (bit / 4 % 8 * 8);
        i += 1;
    }
    sliced
};

/// Slice `$q` of a word rotated left by `$bits`, from an expression for slice `$from` of the word.
macro_rules! rotated {
    ($q:expr, $bits:expr, $from:ident => $slice:expr) => {{
        const $from: usize = ($q + 64 - $bits) % 4;
        let slice = $slice;
        // SAFETY: each function here has a token that proves AVX2.
        unsafe { _mm256_alignr_epi8::<{ ((16 - ($from + $bits) / 4) % 16) as i32 }>(slice, slice) }
    }};
}

/// Keeps loads and stores in the order of the source. The state is in memory anyway, and the
/// compiler otherwise hoists so many loads that it spills them again.
#[inline(always)]
fn in_order() {
    compiler_fence(Ordering::SeqCst);
}

/// `parity` comes in as that of `a` and leaves as that of `out`; `d` is scratch.
#[inline(always)]
fn round(
    w: Avx2,
    a: &State,
    out: &mut State,
    [parity, d]: &mut [Columns; 2],
    constant: &[[u64; 2]; 4],
) {
    each!(Q < 4 => each!(X < 5 => {
        d[Q][X] = w.xor(parity[Q][(X + 4) % 5], rotated!(Q, 1, FROM => parity[FROM][(X + 1) % 5]));
    }));
    in_order();
    each!(Q < 4 => {
        let mut sums = [w.splat(0); 5];
        each!(Y < 5 => {
            let b = each!(X < 5 => {
                const WORD: usize = pi_source(X, Y);
                rotated!(Q, ROTATIONS[WORD] as usize, FROM => w.xor(a[FROM][WORD], d[FROM][WORD % 5]))
            });
            each!(X < 5 => {
                let mut word = w.chi(b[X], b[(X + 1) % 5], b[(X + 2) % 5], Flips::default());
                if X + Y == 0 {
                    let [low, high] = constant[Q];
                    word = w.xor(word, w.load([low, high, low, high]));
                }
                out[Q][X + 5 * Y] = word;
                sums[X] = w.xor(sums[X], word);
            });
            in_order();
        });
        parity[Q] = sums;
    });
}

/// Swaps the bits of `b` that `mask` selects with those of `a` that lie `shift` higher.
#[inline(always)]
fn swap_bits(w: Avx2, a: __m256i, b: __m256i, shift: u64, mask: u64) -> (__m256i, __m256i) {
    let (shift, mask) = (w.splat(shift), w.splat(mask));
    // SAFETY: `w` proves AVX2.
    unsafe {
        let difference = _mm256_and_si256(w.xor(_mm256_srlv_epi64(a, shift), b), mask);
        (
            w.xor(a, _mm256_sllv_epi64(difference, shift)),
            w.xor(b, difference),
        )
    }
}

/// Transposes the 8 x 8 bits that two neighbouring bytes of the four vectors hold.
#[inline(always)]
fn transpose_bits(w: Avx2, mut v: [__m256i; 4]) -> [__m256i; 4] {
    each!(I in [0, 2] => (v[I], v[I + 1]) = swap_bits(w, v[I], v[I + 1], 1, 0x5555_5555_5555_5555));
    each!(I in [0, 1] => (v[I], v[I + 2]) = swap_bits(w, v[I], v[I + 2], 2, 0x3333_3333_3333_3333));
    each!(I < 4 => {
        let (high, low) = swap_bits(w, v[I], v[I], 4, 0x00F0_00F0_00F0_00F0);
        w.xor3(v[I], high, low)
    })
}

#[inline(always)]
fn shuffle_bytes(w: Avx2, v: __m256i, [low, high]: [u64; 2]) -> __m256i {
    // SAFETY: `w` proves AVX2.
    unsafe { _mm256_shuffle_epi8(v, w.load([low, high, low, high])) }
}

/// From slices to plain words: lane i of vector k is the word of state k + 4i.
#[inline(always)]
fn unslice(w: Avx2, slices: [__m256i; 4]) -> [__m256i; 4] {
    const EVEN_THEN_ODD: [u64; 2] = [0x0E0C_0A08_0604_0200, 0x0F0D_0B09_0705_0301];
    let mixed = transpose_bits(w, slices);
    each!(K < 4 => shuffle_bytes(w, mixed[K], EVEN_THEN_ODD))
}

#[inline(always)]
fn slice(w: Avx2, words: [__m256i; 4]) -> [__m256i; 4] {
    const INTERLEAVED: [u64; 2] = [0x0B03_0A02_0901_0800, 0x0F07_0E06_0D05_0C04];
    transpose_bits(w, each!(K < 4 => shuffle_bytes(w, words[K], INTERLEAVED)))
}

#[inline(always)]
fn load_first_block(w: Avx2, state: &mut State, batch: &Batch<'_>) {
    for (i, &common) in batch.common[..batch.rate / 8].iter().enumerate() {
        let mut words = [[common; 4]; 4];
        if i == batch.nonce_word {
            for (stream, &nonce) in batch.nonces.iter().enumerate() {
                words[stream % 4][stream / 4 % 4] ^= u64::from(nonce);
            }
        }
        let slices = slice(w, each!(K < 4 => w.load(words[K])));
        each!(Q < 4 => state[Q][i] = slices[Q]);
    }
}

fn permute(w: Avx2, state: &mut State, spare: &mut State, columns: &mut [Columns; 2]) {
    w.run(
        #[inline(always)]
        || {
            let (mut from, mut to) = core::hint::black_box((state, spare));
            let columns = core::hint::black_box(columns);
            for constant in &SLICED_CONSTANTS {
                round(w, from, to, columns, constant);
                (from, to) = (to, from);
            }
        },
    );
}

/// Adds `words` to the last state, which has the top bit of each byte in the upper half.
#[inline(always)]
fn add_to_last(w: Avx2, state: &mut State, words: &[u64; 25]) {
    let last = w.load([0, 0, 0x8080_8080_8080_8080, 0x8080_8080_8080_8080]);
    for (i, &word) in words.iter().enumerate() {
        // SAFETY: `w` proves AVX2.
        unsafe {
            // The low half of byte j becomes bits 4j to 4j + 3.
            let bytes = _mm256_unpacklo_epi8(w.splat(word), w.splat(0));
            let nibbles = _mm256_or_si256(bytes, _mm256_slli_epi16::<4>(bytes));
            each!(Q < 4 => {
                let bits = _mm256_and_si256(_mm256_slli_epi16::<{ 7 - Q as i32 }>(nibbles), last);
                state[Q][i] = w.xor(state[Q][i], bits);
            });
        }
    }
}

#[inline(always)]
fn read_last(w: Avx2, state: &State, words: &mut [u64; 25]) {
    for (i, word) in words.iter_mut().enumerate() {
        let [.., vector] = unslice(w, each!(Q < 4 => state[Q][i]));
        *word = u64::from_le_bytes(w.store(vector)[3]);
    }
}

/// A `passenger` has boarded the last lane.
pub(crate) fn squeeze(w: Avx2, batch: &mut Batch<'_>, mut passenger: Option<Passenger<'_>>) {
    w.run(
        #[inline(always)]
        || {
            let (mut state, mut spare) = ([[w.splat(0); 25]; 4], [[w.splat(0); 25]; 4]);
            load_first_block(w, &mut state, batch);
            let mut columns = [each!(Q < 4 => column_parities(w, &state[Q])); 2];
            let mut offset = 0;
            while offset < batch.len {
                let input = passenger.as_mut().and_then(Passenger::next_input);
                if let Some(words) = &input {
                    add_to_last(w, &mut state, words);
                    columns[0] = each!(Q < 4 => column_parities(w, &state[Q]));
                }
                permute(w, &mut state, &mut spare, &mut columns);
                if input.is_some()
                    && let Some(words) = passenger.as_mut().and_then(Passenger::alight)
                {
                    read_last(w, &state, words);
                }
                for i in 0..batch.rate / 8 {
                    let words = unslice(w, each!(Q < 4 => state[Q][i]));
                    each!(K < 4 => spare[K][i] = words[K]);
                }
                for (first, words) in spare.iter().enumerate() {
                    write_block(w, words, batch, offset, first, 4);
                }
                offset += batch.rate;
            }
        },
    );
}
