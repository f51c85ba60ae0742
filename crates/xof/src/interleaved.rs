//! One state on a 32-bit Arm core, bit-interleaved.
//!
//! The low half of a stored word holds its even bits and the high half its odd bits, so that a
//! 64-bit rotation is two 32-bit ones.

use crate::keccak::{self, Flips, ROUND_CONSTANTS, ROUNDS, Words};

/// Swaps the bits that `mask` selects with those `shift` places higher.
#[inline(always)]
const fn swap_bits(x: u32, shift: u32, mask: u32) -> u32 {
    let difference = (x ^ x >> shift) & mask;
    x ^ difference ^ difference << shift
}

#[inline(always)]
const fn join(low: u32, high: u32) -> u64 {
    (high as u64) << 32 | low as u64
}

/// Swaps the second and third quarters.
#[inline(always)]
const fn swap_middle(low: u32, high: u32) -> (u32, u32) {
    (low & 0xFFFF | high << 16, low >> 16 | high & 0xFFFF_0000)
}

pub(crate) const fn to_stored(word: u64) -> u64 {
    #[inline(always)]
    const fn even_then_odd(x: u32) -> u32 {
        let x = swap_bits(swap_bits(x, 1, 0x2222_2222), 2, 0x0C0C_0C0C);
        swap_bits(swap_bits(x, 4, 0x00F0_00F0), 8, 0x0000_FF00)
    }
    let (even, odd) = swap_middle(
        even_then_odd(word as u32),
        even_then_odd((word >> 32) as u32),
    );
    join(even, odd)
}

pub(crate) const fn from_stored(word: u64) -> u64 {
    #[inline(always)]
    const fn alternate(x: u32) -> u32 {
        let x = swap_bits(swap_bits(x, 8, 0x0000_FF00), 4, 0x00F0_00F0);
        swap_bits(swap_bits(x, 2, 0x0C0C_0C0C), 1, 0x2222_2222)
    }
    let (low, high) = swap_middle(word as u32, (word >> 32) as u32);
    join(alternate(low), alternate(high))
}

#[derive(Clone, Copy)]
struct Interleaved;

impl Words for Interleaved {
    type Word = u64;

    const CONSTANTS: &[u64; ROUNDS] = &{
        let (mut constants, mut i) = (ROUND_CONSTANTS, 0);
        while i < ROUNDS {
            constants[i] = to_stored(constants[i]);
            i += 1;
        }
        constants
    };

    #[inline(always)]
    fn splat(self, value: u64) -> u64 {
        value
    }

    #[inline(always)]
    fn xor(self, a: u64, b: u64) -> u64 {
        a ^ b
    }

    #[inline(always)]
    fn chi(self, a: u64, b: u64, c: u64, _: Flips) -> u64 {
        a ^ (!b & c)
    }

    #[inline(always)]
    fn rotate(self, a: u64, bits: u32) -> u64 {
        let (even, odd) = (a as u32, (a >> 32) as u32);
        match bits % 2 {
            0 => join(even.rotate_left(bits / 2), odd.rotate_left(bits / 2)),
            _ => join(odd.rotate_left(bits / 2 + 1), even.rotate_left(bits / 2)),
        }
    }
}

#[inline(never)]
pub(crate) fn permute(state: &mut [u64; 25]) {
    keccak::permute(Interleaved, state);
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
            assert_eq!(stored.map(from_stored), plain);
            assert_eq!(plain.map(to_stored), stored);
        }
    }
}
