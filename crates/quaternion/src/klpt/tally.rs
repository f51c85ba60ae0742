//! Counts the lattice reductions that a signer asks for, over all threads.

use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;

use super::CyclicIdeal;

static CALLS: [AtomicU32; 3] = [const { AtomicU32::new(0) }; 3];
static NORM_BITS: [AtomicU32; 3] = [const { AtomicU32::new(0) }; 3];

/// An ideal that is reduced.
#[derive(Clone, Copy, Debug)]
pub enum Reduced {
    /// That of the commitment and the challenge, which KLPT starts from.
    Target,
    /// That from E0 to the target by way of the key, once it is made random.
    PulledBack,
    /// That of the curve after a block.
    Block,
}

/// The reductions of one kind of ideal.
#[derive(Clone, Copy, Debug)]
pub struct Tally {
    /// How many there were.
    pub calls: u32,
    /// The length of the largest norm.
    pub norm_bits: u32,
}

impl Reduced {
    /// Counts one reduction.
    pub fn note(self, ideal: &CyclicIdeal) {
        CALLS[self as usize].fetch_add(1, Relaxed);
        NORM_BITS[self as usize].fetch_max(ideal.norm.bits(), Relaxed);
    }

    /// What has been counted since the last call.
    pub fn take_tally(self) -> Tally {
        Tally {
            calls: CALLS[self as usize].swap(0, Relaxed),
            norm_bits: NORM_BITS[self as usize].swap(0, Relaxed),
        }
    }
}
