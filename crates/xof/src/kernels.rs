//! What a token may tune.

use pqseal_cpu::{Portable, Token};

use crate::scalar;

/// Streams that one seed and different nonces select.
pub(crate) struct Request<'a> {
    pub rate: usize,
    pub seed: &'a [u8],
    pub nonces: &'a [u16],
    /// The bytes of each stream, in whole blocks.
    pub len: usize,
}

/// Keccak's kernels. Each default is the portable one.
pub(crate) trait Kernels: Token {
    /// How many streams cost no more than two.
    #[inline(always)]
    fn lanes(self) -> usize {
        1
    }

    /// Keccak-f\[1600\] on one state.
    #[inline(always)]
    fn permute(self, state: &mut [u64; 25]) {
        scalar::permute(state);
    }

    /// Writes the first few of at least two streams to `out`, side by side, and returns how many.
    #[inline(always)]
    fn squeeze_together(self, _: &Request<'_>, _out: &mut [u8]) -> usize {
        0
    }
}

impl Kernels for Portable {}
