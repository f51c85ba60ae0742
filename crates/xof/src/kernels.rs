//! What a token may tune.

use pqseal_cpu::{Backend, Portable, Token, dispatch, feed_watchdog};

use crate::passenger::Passenger;
use crate::scalar;

/// No backend of this target computes more streams together.
pub const MAX_LANES: usize = core::cfg_select! {
    all(target_arch = "x86_64", target_feature = "sse2") => { 16 }
    // Three, as a power of two.
    all(target_arch = "aarch64", target_feature = "neon") => { 4 }
    all(target_arch = "wasm32", target_feature = "simd128") => { 2 }
    _ => { 1 }
};

/// Streams that one seed and different nonces select.
#[allow(dead_code, reason = "a target without vectors reads none of it")]
pub(crate) struct Request<'a> {
    pub rate: usize,
    pub seed: &'a [u8],
    pub nonces: &'a [u16],
    /// The bytes of each stream, in whole blocks.
    pub len: usize,
    /// How many blocks that is.
    pub blocks: usize,
}

/// Keccak's kernels. Each default is the portable one.
pub(crate) trait Kernels: Token {
    /// How many streams cost no more than two.
    #[inline(always)]
    fn lanes(self) -> usize {
        1
    }

    /// How many streams to start together if all are needed.
    #[inline(always)]
    fn most_lanes(self) -> usize {
        MAX_LANES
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

    /// The fewest streams with which [`squeeze_beside`](Self::squeeze_beside) pays, if it ever does.
    #[inline(always)]
    fn fewest_beside(self) -> Option<usize> {
        None
    }

    /// Writes all streams, from that many to fewer than [`most_lanes`](Self::most_lanes), and gives
    /// the last lane to `passenger`.
    #[inline(always)]
    fn squeeze_beside(self, _: &Request<'_>, _out: &mut [u8], _: Passenger<'_>) {}
}

impl Kernels for Portable {}

#[inline(always)]
pub(crate) fn permute(backend: Backend, state: &mut [u64; 25]) {
    feed_watchdog();
    dispatch!(backend, |token| token.permute(state));
}
