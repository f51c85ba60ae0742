//! The kernels of AArch64: two states in the vector registers, and a third in the integer ones
//! where those would stand idle. The crate's build script writes the assembly.
#![allow(unsafe_code)]

use core::arch::aarch64::{uint64x2_t, vzip1q_u64, vzip2q_u64};
use core::arch::asm;
use core::mem::transmute;
use core::ptr::null_mut;

use pqseal_cpu::{Neon, Sha3, unrolled};

use crate::batch::Batch;
use crate::keccak::{ROUND_CONSTANTS, ROUNDS};
use crate::kernels::{Kernels, Request};
use crate::passenger::Passenger;
use crate::{RATE_128, RATE_256};

/// The zero ends a kernel's loop.
static CONSTANTS: [u64; ROUNDS + 1] = {
    let mut constants = [0; ROUNDS + 1];
    let (rounds, _) = constants.split_at_mut(ROUNDS);
    rounds.copy_from_slice(&ROUND_CONSTANTS);
    constants
};

/// Defines kernels that take the address of the states for the vectors, and that of a scalar one.
macro_rules! generated {
    ($($(#[$attribute:meta])* $name:ident;)+) => {$(
        $(#[$attribute])*
        #[inline(never)]
        unsafe fn $name(vectors: *mut u64, scalar: *mut u64) {
            // SAFETY: the caller lends the states. The code restores x19 and the stack pointer, and
            // leaves x18 and x29 alone.
            unsafe {
                asm!(
                    include_str!(concat!(env!("OUT_DIR"), "/", stringify!($name), ".s")),
                    in("x0") vectors, in("x1") scalar, in("x2") CONSTANTS.as_ptr(),
                    out("x20") _, out("x21") _, out("x22") _, out("x23") _, out("x24") _,
                    out("x25") _, out("x26") _, out("x27") _, out("x28") _,
                    clobber_abi("C"),
                );
            }
        }
    )+};
}

generated! {
    /// One scalar state.
    scalar;
    /// Two states in vectors, and a scalar one.
    neon;
    /// Those two alone.
    neon_pair;
    /// Three, with the rotations of SHA-3.
    #[target_feature(enable = "sha3")]
    mixed;
    /// Two states in vectors.
    #[target_feature(enable = "sha3")]
    sha3;
    /// One state in half of each vector.
    #[target_feature(enable = "sha3")]
    sha3_single;
}

#[repr(align(16))]
struct States {
    /// Each word of the first state, beside that of the second.
    vectors: [[u64; 2]; 25],
    scalar: [u64; 25],
}

impl States {
    #[inline(always)]
    fn word(&mut self, lane: usize, index: usize) -> &mut u64 {
        match self.vectors[index].get_mut(lane) {
            Some(word) => word,
            None => &mut self.scalar[index],
        }
    }

    /// Permutes the first `count` states, at most [`Kernels::lanes`].
    #[inline(always)]
    fn permute(&mut self, token: Neon, count: usize) {
        let vectors = self.vectors.as_flattened_mut().as_mut_ptr();
        let scalar = self.scalar.as_mut_ptr();
        // SAFETY: no kernel takes more states than these, and the token proves its extension.
        unsafe {
            match token.sha3() {
                Sha3::Unused if count < 3 => neon_pair(vectors, scalar),
                Sha3::Unused => neon(vectors, scalar),
                Sha3::Mixed => mixed(vectors, scalar),
                Sha3::Alone => sha3(vectors, scalar),
            }
        }
    }
}

impl Kernels for Neon {
    #[inline(always)]
    fn lanes(self) -> usize {
        match self.sha3() {
            Sha3::Unused | Sha3::Mixed => 3,
            Sha3::Alone => 2,
        }
    }

    #[inline(always)]
    fn most_lanes(self) -> usize {
        self.lanes()
    }

    #[inline]
    fn permute(self, state: &mut [u64; 25]) {
        if !self.rotates_for_free() {
            return crate::portable::permute(state);
        }
        // SAFETY: each kernel takes one state, and the token proves its extension.
        unsafe {
            match self.sha3() {
                Sha3::Unused | Sha3::Mixed => scalar(null_mut(), state.as_mut_ptr()),
                Sha3::Alone => sha3_single(state.as_mut_ptr(), null_mut()),
            }
        }
    }

    fn squeeze_together(self, request: &Request<'_>, out: &mut [u8]) -> usize {
        let batch = &mut Batch::new(request, self.lanes(), out);
        squeeze(self, batch, None);
        batch.nonces.len()
    }

    #[inline(always)]
    fn fewest_beside(self) -> Option<usize> {
        Some(1)
    }

    fn squeeze_beside(self, request: &Request<'_>, out: &mut [u8], mut passenger: Passenger<'_>) {
        let batch = &mut Batch::new(request, self.lanes(), out);
        passenger.board(&batch.common, request.blocks);
        squeeze(self, batch, Some(passenger));
    }
}

/// A `passenger` has boarded the lane after the streams.
#[inline(always)]
fn squeeze(token: Neon, batch: &mut Batch<'_>, mut passenger: Option<Passenger<'_>>) {
    let mut states = States {
        vectors: [[0; 2]; 25],
        scalar: batch.common,
    };
    for (pair, &word) in states.vectors.iter_mut().zip(&batch.common) {
        *pair = [word; 2];
    }
    for (lane, &nonce) in batch.nonces.iter().enumerate() {
        *states.word(lane, batch.nonce_word) ^= u64::from(nonce);
    }

    let (streams, mut offset) = (batch.nonces.len(), 0);
    while offset < batch.len {
        let input = passenger.as_mut().and_then(Passenger::next_input);
        if let Some(words) = &input {
            (0..25).for_each(|i| *states.word(streams, i) ^= words[i]);
        }
        states.permute(token, streams + usize::from(input.is_some()));
        if input.is_some()
            && let Some(words) = passenger.as_mut().and_then(Passenger::alight)
        {
            (0..25).for_each(|i| words[i] = *states.word(streams, i));
        }
        match batch.rate {
            RATE_128 => write_blocks::<RATE_128>(&states, batch, offset),
            _ => write_blocks::<RATE_256>(&states, batch, offset),
        }
        offset += batch.rate;
    }
}

/// Writes the block at `offset` of each stream.
#[inline(always)]
fn write_blocks<const RATE: usize>(states: &States, batch: &mut Batch<'_>, offset: usize) {
    let mut rest = &mut batch.out[offset..];
    let mut next_block = || {
        let stream = rest.split_off_mut(..batch.len.min(rest.len()))?;
        stream.first_chunk_mut::<RATE>()
    };
    let (Some(first), second, third) = (next_block(), next_block(), next_block()) else {
        return;
    };
    if let Some(second) = second {
        // Both rates are an odd number of words, so the last two overlap those before.
        unrolled!(i < RATE.div_ceil(16), {
            let word = (2 * i).min(RATE / 8 - 2);
            let [low, high] = transpose(states.vectors[word], states.vectors[word + 1]);
            first[8 * word..][..16].copy_from_slice(&low);
            second[8 * word..][..16].copy_from_slice(&high);
        });
    } else {
        for (out, pair) in first.as_chunks_mut().0.iter_mut().zip(&states.vectors) {
            *out = pair[0].to_le_bytes();
        }
    }
    if let Some(third) = third {
        for (out, word) in third.as_chunks_mut().0.iter_mut().zip(&states.scalar) {
            *out = word.to_le_bytes();
        }
    }
}

#[inline(always)]
fn transpose(a: [u64; 2], b: [u64; 2]) -> [[u8; 16]; 2] {
    // SAFETY: the target has NEON, and each type is 32 bytes of plain data.
    unsafe {
        let [a, b] = transmute::<[[u64; 2]; 2], [uint64x2_t; 2]>([a, b]);
        transmute([vzip1q_u64(a, b), vzip2q_u64(a, b)])
    }
}
