//! One state on a 32-bit Arm core, bit-interleaved.
//!
//! The low half of a stored word holds its even bits and the high half its odd bits, so that a
//! 64-bit rotation is two 32-bit ones. Thumb-2 rotates an operand for free, so there a half is kept
//! with the rotation of rho still owed, even between permutations, and each later use pays it.

use core::cell::Cell;
use core::hint::black_box;
use core::sync::atomic::{Ordering, compiler_fence};

use crate::keccak::{ROTATIONS, ROUND_CONSTANTS, ROUNDS, each, pi_source};

/// Swaps the bits that `mask` selects in the second half with those `shift` places higher in the first.
#[inline(always)]
const fn swap_bits([first, second]: [u32; 2], shift: u32, mask: u32) -> [u32; 2] {
    let difference = (first >> shift ^ second) & mask;
    [first ^ difference << shift, second ^ difference]
}

#[inline(always)]
const fn split(word: u64) -> [u32; 2] {
    [word as u32, (word >> 32) as u32]
}

#[inline(always)]
const fn join([low, high]: [u32; 2]) -> u64 {
    (high as u64) << 32 | low as u64
}

static OWED: [[u8; 2]; 25] = {
    let (mut table, mut word) = ([[0; 2]; 25], 0);
    while word < 25 {
        table[word] = [owed(word, 0) as u8, owed(word, 1) as u8];
        word += 1;
    }
    table
};

#[inline(always)]
const fn owed_by(index: usize) -> [u32; 2] {
    match ROTATIONS_ARE_FREE && index < 25 {
        true => [OWED[index][0] as u32, OWED[index][1] as u32],
        false => [0; 2],
    }
}

/// Word number `index` as the state holds it. Each swap moves one bit of a bit's position.
#[inline(always)]
pub(crate) const fn to_stored(index: usize, word: u64) -> u64 {
    let halves = swap_bits(swap_bits(split(word), 16, 0xFFFF), 8, 0x00FF_00FF);
    let halves = swap_bits(swap_bits(halves, 4, 0x0F0F_0F0F), 2, 0x3333_3333);
    let ([even, odd], owed) = (swap_bits(halves, 1, 0x5555_5555), owed_by(index));
    join([even.rotate_right(owed[0]), odd.rotate_right(owed[1])])
}

#[inline(always)]
pub(crate) const fn from_stored(index: usize, word: u64) -> u64 {
    let ([even, odd], owed) = (split(word), owed_by(index));
    let halves = [even.rotate_left(owed[0]), odd.rotate_left(owed[1])];
    let halves = swap_bits(swap_bits(halves, 1, 0x5555_5555), 2, 0x3333_3333);
    let halves = swap_bits(swap_bits(halves, 4, 0x0F0F_0F0F), 8, 0x00FF_00FF);
    join(swap_bits(halves, 16, 0xFFFF))
}

/// The even and the odd half of each word. A `Cell` makes the compiler load a half again when it
/// is used again, where it would otherwise keep the first load and spill it.
type Halves = [[Cell<u32>; 2]; 25];

pub(crate) static CONSTANTS: [[u32; 2]; ROUNDS] = {
    let (mut halves, mut i) = ([[0; 2]; ROUNDS], 0);
    while i < ROUNDS {
        halves[i] = split(to_stored(0, ROUND_CONSTANTS[i]));
        i += 1;
    }
    halves
};

/// ARMv6-M, the one profile without rotated operands, is also the one without these atomics.
const ROTATIONS_ARE_FREE: bool = cfg!(target_has_atomic = "32");

/// The rotation of rho that gives half `half` of the word that pi moves to (x, y).
const fn rho(x: usize, y: usize, half: usize) -> u32 {
    (ROTATIONS[pi_source(x % 5, y)] + 1 - half as u32) / 2
}

/// The part of it that is still owed when the half is stored.
const fn owed(word: usize, half: usize) -> u32 {
    if ROTATIONS_ARE_FREE {
        rho(word % 5, word / 5, half)
    } else {
        0
    }
}

/// Rotates left by `to − from`.
#[inline(always)]
fn turn(half: u32, from: u32, to: u32) -> u32 {
    half.rotate_left(to.wrapping_sub(from) & 31)
}

/// Half a row at a time, which fits the registers. The fences keep the compiler from mixing those
/// steps and then spilling.
#[inline(always)]
fn round(a: &Halves, out: &Halves, constant: &[u32; 2]) {
    // The first row of `out` holds the parities until d is made.
    each!(X < 5 => each!(H in [0, 1] => {
        let mut sum = a[X][H].get();
        each!(Y in [1, 2, 3, 4] => sum ^= turn(a[X + 5 * Y][H].get(), const { owed(X, H) }, const { owed(X + 5 * Y, H) }));
        out[X][H].set(sum);
        compiler_fence(Ordering::SeqCst);
    }));
    let parity =
        each!(X < 5 => each!(H in [0, 1] => turn(out[X][H].get(), 0, const { owed(X, H) })));
    let d = each!(X < 5 => {
        let (left, right) = (parity[(X + 4) % 5], parity[(X + 1) % 5]);
        [left[0] ^ right[1].rotate_left(1), left[1] ^ right[0]]
    });
    each!(Y < 5 => each!(H in [0, 1] => {
        // Each of these owes `owed(X + 5 * Y, H)`.
        let b = each!(X < 5 => {
            const WORD: usize = pi_source(X, Y);
            const HALF: usize = (H + ROTATIONS[WORD] as usize) % 2;
            let theta = d[WORD % 5][HALF] ^ turn(a[WORD][HALF].get(), 0, const { owed(WORD, HALF) });
            turn(theta, const { owed(X + 5 * Y, H) }, const { rho(X, Y, H) })
        });
        each!(X < 5 => {
            const OWED: [u32; 3] = each!(I in [0, 1, 2] => owed((X + I) % 5 + 5 * Y, H));
            let and_not = b[(X + 2) % 5] & !turn(b[(X + 1) % 5], OWED[2], OWED[1]);
            let iota = if X + Y == 0 { constant[H] } else { 0 };
            out[X + 5 * Y][H].set(b[X] ^ turn(and_not, OWED[0], OWED[2]) ^ iota);
        });
        compiler_fence(Ordering::SeqCst);
    }));
}

#[inline(never)]
pub(crate) fn permute(state: &mut [u64; 25]) {
    let [a, b]: &[Halves; 2] = &[const { [const { [Cell::new(0), Cell::new(0)] }; 25] }; 2];
    black_box((a, b));
    for i in 0..25 {
        each!(H in [0, 1] => a[i][H].set(split(state[i])[H]));
    }
    for [first, second] in CONSTANTS.as_chunks().0 {
        round(a, b, first);
        round(b, a, second);
    }
    for i in 0..25 {
        state[i] = join(each!(H in [0, 1] => a[i][H].get()));
    }
}

#[cfg(all(test, not(target_arch = "arm")))]
mod tests {
    use super::*;

    #[test]
    fn the_interleaved_permutation_equals_the_plain_one() {
        let mut plain = [0; 25];
        let mut stored = plain;
        for _ in 0..100 {
            crate::portable::permute(&mut plain);
            permute(&mut stored);
            for i in 0..25 {
                assert_eq!(from_stored(i, stored[i]), plain[i]);
                assert_eq!(to_stored(i, plain[i]), stored[i]);
            }
        }
    }
}
