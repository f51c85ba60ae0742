//! Two states in WebAssembly's vectors.

use core::arch::wasm32::*;
use core::hint::black_box;
use core::sync::atomic::{Ordering, compiler_fence};

use pqseal_cpu::Simd128;

use crate::batch::Batch;
use crate::keccak::{ROTATIONS, ROUND_CONSTANTS, each, pi_source};
use crate::kernels::{Kernels, Request};
use crate::lanes::{Lanes, first_blocks, squeeze_lanes, write_block};
use crate::passenger::Passenger;
use crate::rounds::{Flips, Words, column_parities};

impl Kernels for Simd128 {
    #[inline(always)]
    fn lanes(self) -> usize {
        2
    }

    fn squeeze_together(self, request: &Request<'_>, out: &mut [u8]) -> usize {
        squeeze_lanes(self, request, out)
    }

    #[inline(always)]
    fn fewest_beside(self) -> Option<usize> {
        Some(1)
    }

    fn squeeze_beside(self, request: &Request<'_>, out: &mut [u8], mut passenger: Passenger<'_>) {
        let batch = &mut Batch::new(request, 1, out);
        passenger.board(&batch.common, request.blocks);
        let mut state = first_blocks(self, batch);
        for block in 0..request.blocks {
            let input = passenger.next_input();
            for (pair, &word) in state.iter_mut().zip(input.iter().flatten()) {
                *pair = self.xor(*pair, self.load([0, word]));
            }
            self.permute_lanes(&mut state);
            if input.is_some()
                && let Some(words) = passenger.alight()
            {
                *words = state.map(|pair| u64x2_extract_lane::<1>(pair));
            }
            write_block(self, &state, batch, block * batch.rate, 0, 1);
        }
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

    /// The states stay in memory. Given them as locals, an engine that has sixteen registers spills
    /// so much that it takes a third longer.
    #[inline(never)]
    fn permute_lanes(self, state: &mut [v128; 25]) {
        let (mut spare, mut parity) = ([self.splat(0); 25], column_parities(self, state));
        let (mut from, mut to) = black_box((state, &mut spare));
        for &constant in &ROUND_CONSTANTS {
            parity = round(self, from, to, &parity, constant);
            (from, to) = (to, from);
        }
    }
}

/// Takes the parities of the columns of `a`, and returns those of `out`.
#[inline(always)]
fn round(
    w: Simd128,
    a: &[v128; 25],
    out: &mut [v128; 25],
    parity: &[v128; 5],
    constant: u64,
) -> [v128; 5] {
    let d = each!(X < 5 => w.xor(parity[(X + 4) % 5], w.rotate(parity[(X + 1) % 5], 1)));
    let mut sums = [w.splat(0); 5];
    each!(Y < 5 => {
        let b = each!(X < 5 => {
            const FROM: usize = pi_source(X, Y);
            w.rotate(w.xor(a[FROM], d[FROM % 5]), ROTATIONS[FROM])
        });
        each!(X < 5 => {
            let word = w.chi(b[X], b[(X + 1) % 5], b[(X + 2) % 5], Flips::default());
            out[X + 5 * Y] = w.xor(word, w.splat(if X + Y == 0 { constant } else { 0 }));
            sums[X] = w.xor(sums[X], out[X + 5 * Y]);
        });
        // Keeps the next row's loads from moving up.
        compiler_fence(Ordering::SeqCst);
    });
    sums
}
