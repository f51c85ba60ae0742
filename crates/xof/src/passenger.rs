//! A long hash that advances in a lane beside a batch of streams.
//!
//! Each block of a hash waits for the one before, so alone it uses one lane and leaves the rest
//! idle. Streams are short and many, and a lane among them costs a fraction of that.

use crate::RATE_256;
use crate::state::xor_into;

/// A SHAKE256 at the end of a block, and whole blocks of its input that are waiting.
pub struct Passenger<'a> {
    pub(crate) state: &'a mut [u64; 25],
    pub(crate) blocks: &'a [[u8; RATE_256]],
    /// The bytes of input that the hash has taken.
    pub(crate) taken: &'a mut usize,
}

impl Passenger<'_> {
    /// How many blocks are waiting.
    pub fn waiting(&self) -> usize {
        self.blocks.len()
    }
}

#[allow(
    dead_code,
    reason = "only some targets have a kernel with a lane to spare"
)]
impl Passenger<'_> {
    /// Starts in a lane that holds `lane`, for at most `permutations`. Until the lane is read back,
    /// the state is what has yet to be added to it.
    #[inline(always)]
    pub(crate) fn board(&mut self, lane: &[u64; 25], permutations: usize) {
        self.blocks = &self.blocks[..self.blocks.len().min(permutations)];
        if !self.blocks.is_empty() {
            self.state
                .iter_mut()
                .zip(lane)
                .for_each(|(word, other)| *word ^= other);
        }
    }

    /// What to add to the lane before the next permutation, unless the hash has left it.
    #[inline(always)]
    pub(crate) fn next_input(&mut self) -> Option<[u64; 25]> {
        xor_into(self.state, 0, self.blocks.split_off_first()?);
        *self.taken += RATE_256;
        Some(core::mem::take(self.state))
    }

    /// After a permutation that had an input: where to copy the lane, if that was the last.
    #[inline(always)]
    pub(crate) fn alight(&mut self) -> Option<&mut [u64; 25]> {
        self.blocks.is_empty().then_some(self.state)
    }
}
