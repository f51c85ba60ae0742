//! One state in ordinary integers.

use crate::rounds::{self, Flips, Words};

/// `AND_NOT` says whether the CPU has that instruction. Without it, keeping six words complemented
/// turns most of chi's into a plain AND or OR: the Keccak team's lane complementing.
#[derive(Clone, Copy)]
pub(crate) struct Scalar<const AND_NOT: bool>;

impl<const AND_NOT: bool> Words for Scalar<AND_NOT> {
    type Word = u64;

    const COMPLEMENTED: u32 = match AND_NOT {
        true => 0,
        false => 1 << 1 | 1 << 2 | 1 << 8 | 1 << 12 | 1 << 17 | 1 << 20,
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
    fn chi(self, a: u64, b: u64, c: u64, flips: Flips) -> u64 {
        let (b, c) = (if flips.b { !b } else { b }, if flips.c { !c } else { c });
        a ^ if flips.result { b | !c } else { !b & c }
    }

    #[inline(always)]
    fn rotate(self, a: u64, bits: u32) -> u64 {
        a.rotate_left(bits)
    }
}

/// A word as the state holds it: unchanged.
#[inline(always)]
pub(crate) const fn to_stored(_index: usize, word: u64) -> u64 {
    word
}
pub(crate) use to_stored as from_stored;

#[inline(never)]
pub(crate) fn permute(state: &mut [u64; 25]) {
    const AND_NOT: bool = cfg!(any(target_arch = "aarch64", target_feature = "bmi1"));
    rounds::permute(Scalar::<AND_NOT>, state);
}
