//! The points that wait during a (2, 2)-chain, and the strategy that chooses them.

use super::Lanes;
use crate::strategy::Strategy;

/// In Fp products for a pair of points: a doubling before the gluing and after it, and an image.
static STRATEGY: Strategy = Strategy::optimal(104, 80, 40);

/// The pairs of points that wait, each with the number of steps that it still covers.
///
/// During the gluing two slots hold one stop of its walk, which the stop's image then overwrites.
pub(super) struct Stack<'a, L: Lanes, const SLOTS: usize> {
    /// Borrowed, because moving it in would copy it.
    pub pairs: &'a mut [[L::Quad; 2]; SLOTS],
    pub heights: [u32; SLOTS],
    pub len: usize,
}

impl<L: Lanes, const SLOTS: usize> Stack<'_, L, SLOTS> {
    /// The height of the next point to keep below one of `height`, with so many slots `free`.
    pub fn split(height: u32, free: usize, first: bool) -> u32 {
        match free {
            0 | 1 => 1,
            // A stop takes two slots, so a small stack holds only those of halving.
            _ if first && SLOTS < 24 => height.div_ceil(2),
            _ => STRATEGY.split(height, first),
        }
    }

    pub fn next_stop(height: u32, stop: usize) -> u32 {
        // Pushing a stop through the gluing costs as much as five doublings.
        if height < 12 {
            1
        } else {
            Self::split(height, SLOTS / 2 - 1 - stop, true)
        }
    }

    pub fn pair(&mut self, index: usize) -> &mut [L::Quad; 2] {
        &mut self.pairs[index.min(SLOTS - 1)]
    }

    pub fn height(&mut self, index: usize) -> &mut u32 {
        &mut self.heights[index.min(SLOTS - 1)]
    }

    pub fn stop(&mut self, index: usize) -> (&mut [L::Quad; 2], &mut [L::Quad; 2]) {
        let [high, low] = &mut self.pairs.as_chunks_mut().0[index.min(SLOTS / 2 - 1)];
        (high, low)
    }

    pub fn copy_pair(&mut self, from: usize, to: usize) {
        if let Ok([from, to]) = self.pairs.get_disjoint_mut([from, to]) {
            *to = *from;
        }
    }

    pub fn copy_stop(&mut self, index: usize) {
        self.copy_pair(2 * index, 2 * index + 2);
        self.copy_pair(2 * index + 1, 2 * index + 3);
    }
}
