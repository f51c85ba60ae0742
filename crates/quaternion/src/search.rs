//! The pipeline of every search: sieve many candidates, test a few, finish fewer.
//!
//! A candidate is a tag, from which its value can be recomputed; the tag 0 is a dead candidate.
//! Between stages an oblivious network moves live tags to the front, so memory use is fixed and
//! no address depends on which of them live.

use pqseal_cpu::{Backend, Token, barrier, declassify, dispatch, wipe};
use subtle::{ConditionallySelectable, ConstantTimeEq};

use crate::algebra::all_valid;
use crate::{Bounded, Choice, Effort};

pub(crate) const BATCH: usize = 256;
pub(crate) const MOST_SLOTS: usize = 1024;
/// The bits above a tag hold its distance to go.
const TAG_BITS: u32 = 52;

pub(crate) trait Search<const L: usize, const N: usize> {
    /// The next candidates, with 0 for those that the sieve rejects.
    fn sieve(&mut self, tags: &mut [u64; BATCH]);

    /// Whether a live candidate passes its exponentiation.
    fn test(&self, tag: u64) -> Choice;

    /// The answer that a hit leads to. It is valid only if it has been checked in full.
    fn finish(&mut self, tag: u64) -> [Bounded<L>; N];
}

/// `tag` if `live` is 1, and 0 if it is 0.
#[inline(always)]
pub(crate) fn keep(tag: u64, live: u8) -> u64 {
    tag & (barrier(live.into()) as u64).wrapping_neg()
}

/// The first `slots` live tags of all that it is given.
struct Pool {
    tags: [u64; 2 * MOST_SLOTS],
    backend: Backend,
    slots: usize,
    len: usize,
}

impl Pool {
    fn new(slots: u32) -> Self {
        Self {
            tags: [0; 2 * MOST_SLOTS],
            backend: Backend::best(),
            slots: slots as usize,
            len: 0,
        }
    }

    fn extend(&mut self, tags: &[u64]) {
        if self.len + tags.len() > self.tags.len() {
            self.first();
        }
        self.tags[self.len..][..tags.len()].copy_from_slice(tags);
        self.len += tags.len();
    }

    fn first(&mut self) -> &mut [u64] {
        let tags = &mut self.tags[..self.len];
        dispatch!(self.backend, |token| token.run(
            #[inline(always)]
            || compact(tags)
        ));
        self.len = self.len.min(self.slots);
        &mut self.tags[..self.len]
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        wipe(&mut self.tags);
    }
}

/// Moves the live tags to the front, in order.
///
/// Each goes back by the number of dead ones before it, one bit of that number in each pass.
/// Taking the low bits first means that no two ever meet.
#[inline(always)]
fn compact(tags: &mut [u64]) {
    // The optimiser does not know that this is 1, so it cannot turn the masks into branches.
    let one = barrier(1) as u64;
    let mut dead = 0u64;
    for tag in tags.iter_mut() {
        let is_dead = tag.wrapping_sub(1) >> 63 & one;
        *tag |= dead << TAG_BITS & is_dead.wrapping_sub(1);
        dead = dead.wrapping_add(is_dead);
    }
    let mut moving = [0; 2 * MOST_SLOTS];
    for pass in 0..tags.len().next_power_of_two().ilog2() {
        for (tag, moving) in tags.iter_mut().zip(&mut moving) {
            *moving = *tag & (*tag >> (TAG_BITS + pass) & one).wrapping_neg();
            *tag ^= *moving;
        }
        let arriving = &moving[1 << pass..tags.len()];
        tags.iter_mut()
            .zip(arriving)
            .for_each(|(tag, arriving)| *tag |= arriving);
    }
    tags.iter_mut().for_each(|tag| *tag &= (1 << TAG_BITS) - 1);
}

fn failure<const L: usize, const N: usize>() -> [Bounded<L>; N] {
    [Bounded::ZERO.require(Choice::from(0)); N]
}

/// The first answer, in a time that depends on `effort` alone.
#[inline(never)]
pub(crate) fn run<const L: usize, const N: usize>(
    search: &mut impl Search<L, N>,
    effort: &Effort,
) -> [Bounded<L>; N] {
    let (mut hits, mut batch) = (Pool::new(effort.finishes), [0; BATCH]);
    for _ in 0..effort.rounds {
        let mut survivors = Pool::new(effort.slots);
        for _ in 0..effort.candidates as usize / BATCH {
            search.sieve(&mut batch);
            survivors.extend(&batch);
        }
        let tags = survivors.first();
        tags.iter_mut()
            .for_each(|tag| *tag = keep(*tag, search.test(*tag).unwrap_u8()));
        hits.extend(tags);
    }
    let mut answer = failure();
    for &tag in hits.first().iter().rev() {
        let found = search.finish(tag);
        let valid = all_valid(&found);
        answer
            .iter_mut()
            .zip(&found)
            .for_each(|(x, y)| x.conditional_assign(y, valid));
    }
    answer
}

/// Whether a search may show how many trials it took. Each trial is constant time at either pace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pace {
    /// It makes all its trials, and nothing is public.
    Fixed,
    /// It stops at its first success, so the number of trials is public.
    Counted,
}

impl Pace {
    /// Whether to stop after a trial with this outcome.
    fn stops(self, success: Choice) -> bool {
        // Public: the caller chose to show how many trials fail before one succeeds.
        self == Self::Counted && declassify(success.unwrap_u8()) == 1
    }

    /// The first valid result of `trial`, which runs `most` times at the fixed pace.
    pub(crate) fn first_valid<const L: usize, const N: usize>(
        self,
        most: u32,
        mut trial: impl FnMut() -> [Bounded<L>; N],
    ) -> [Bounded<L>; N] {
        let (mut answer, mut found) = (failure(), Choice::from(0));
        for _ in 0..most {
            let next = trial();
            answer
                .iter_mut()
                .zip(&next)
                .for_each(|(x, y)| x.conditional_assign(y, !found));
            found = all_valid(&answer);
            if self.stops(found) {
                break;
            }
        }
        answer
    }

    /// The first answer of a search.
    pub(crate) fn run<const L: usize, const N: usize>(
        self,
        search: &mut impl Search<L, N>,
        effort: &Effort,
    ) -> [Bounded<L>; N] {
        match self {
            Self::Fixed => run(search, effort),
            Self::Counted => run_counted(search, effort),
        }
    }
}

/// Spreads the tests of [`run`] evenly among its batches, and stops at the first answer.
///
/// Survivors wait in a queue, and a test that finds none waiting runs on a dead tag. So nothing
/// shows which candidates the sieve rejected, or how many.
#[inline(never)]
fn run_counted<const L: usize, const N: usize>(
    search: &mut impl Search<L, N>,
    effort: &Effort,
) -> [Bounded<L>; N] {
    let (mut queue, mut batch, mut credit) = (Pool::new(effort.slots), [0; BATCH], 0);
    for _ in 0..effort.total() / BATCH as u64 {
        search.sieve(&mut batch);
        queue.extend(&batch);
        credit += effort.slots * BATCH as u32;
        for tag in queue.first() {
            let Some(rest) = credit.checked_sub(effort.candidates) else {
                break;
            };
            credit = rest;
            let tag = core::mem::take(tag);
            if Pace::Counted.stops(search.test(tag) & !tag.ct_eq(&0)) {
                let found = search.finish(tag);
                if Pace::Counted.stops(all_valid(&found)) {
                    return found;
                }
            }
        }
    }
    failure()
}

/// How many candidates reached each stage of a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// Those that were sieved.
    pub candidates: u64,
    /// Those that the sieve let through.
    pub survivors: u64,
    /// Those that passed the exponentiation.
    pub hits: u64,
    /// Those that gave an answer.
    pub answers: u64,
}

/// Takes every candidate as far as it goes, until the first answer if `stop`.
/// Variable time in all secrets.
pub(crate) fn run_vartime<const L: usize, const N: usize>(
    search: &mut impl Search<L, N>,
    effort: &Effort,
    stop: bool,
) -> ([Bounded<L>; N], Census) {
    let (mut census, mut batch) = (Census::default(), [0; BATCH]);
    while census.candidates < effort.total() {
        search.sieve(&mut batch);
        census.candidates += BATCH as u64;
        for &tag in batch.iter().filter(|&&tag| tag != 0) {
            census.survivors += 1;
            if search.test(tag).into() {
                census.hits += 1;
                let found = search.finish(tag);
                let valid = bool::from(all_valid(&found));
                census.answers += u64::from(valid);
                if valid && stop {
                    return (found, census);
                }
            }
        }
    }
    (failure(), census)
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::vec::Vec;

    use pqseal_testkit::SeededRng;

    use super::*;

    #[test]
    fn every_backend_keeps_the_first_live_tags_in_order() {
        let mut rng = SeededRng::new("pool");
        for (slots, share) in [
            (1, 3),
            (600, 0),
            (600, 20),
            (1024, 128),
            (1024, 256),
            (7, 256),
        ] {
            let live = rng
                .bytes(20 * BATCH)
                .into_iter()
                .map(|byte| u16::from(byte) < share);
            let tags: Vec<u64> = live
                .zip(1..)
                .map(|(live, n)| keep((1 << TAG_BITS) - n, live.into()))
                .collect();
            let mut expected: Vec<u64> = tags.iter().copied().filter(|&tag| tag != 0).collect();
            expected.resize(slots as usize, 0);
            for backend in Backend::available() {
                let mut pool = Pool::new(slots);
                pool.backend = backend;
                tags.chunks(BATCH).for_each(|batch| pool.extend(batch));
                assert_eq!(pool.first(), expected);
            }
        }
    }
}
