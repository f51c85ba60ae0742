//! One state in ordinary integers.

use pqseal_cpu::{Portable, Token};

use crate::keccak::{self, Words};

impl Words for Portable {
    type Word = u64;

    #[inline(always)]
    fn splat(self, value: u64) -> u64 {
        value
    }

    #[inline(always)]
    fn xor(self, a: u64, b: u64) -> u64 {
        a ^ b
    }

    #[inline(always)]
    fn chi(self, a: u64, b: u64, c: u64) -> u64 {
        a ^ (!b & c)
    }

    #[inline(always)]
    fn rotate(self, a: u64, bits: u32) -> u64 {
        a.rotate_left(bits)
    }
}

/// With the AVX2 token the same code gains BMI's and-not and three-operand rotation.
#[inline(never)]
pub(crate) fn permute(token: impl Token, state: &mut [u64; 25]) {
    token.run(
        #[inline(always)]
        || keccak::permute(Portable, state),
    );
}
