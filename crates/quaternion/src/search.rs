//! The pipeline of every search: sieve many candidates, test a few, finish fewer.
//!
//! A candidate is a tag, from which its value can be recomputed; the tag 0 is a dead candidate.
//! Between stages an oblivious network moves live tags to the front, so memory use is fixed and
//! no address depends on which of them live.

use pqseal_cpu::array::from_fn;
use pqseal_cpu::{Backend, Token, barrier, declassify, mask, wipe};
use pqseal_ct_bigint::{FERMAT_LANES, all_valid, fermat_tests};
use subtle::{ConditionallySelectable, ConstantTimeEq};

use crate::effort::{BATCH, POOL};
use crate::{Bounded, Cause, Choice, Diagnosis, Effort, Int};

/// The bits above a tag hold its distance to go.
const TAG_BITS: u32 = 52;

/// A search for `N` numbers of `L` limbs, which hinges on a prime.
pub(crate) trait Search<const L: usize, const N: usize> {
    /// Looks at a batch of candidates, and returns a public number of tags, in `room`. Those that
    /// the sieve rejects are 0.
    fn sieve<'t>(&mut self, room: &'t mut [u64; BATCH]) -> &'t [u64];

    /// Leaves only the hits, by [`Schedule::test`].
    fn test(&self, tags: &mut [u64]);

    /// The answer that a hit leads to. It is valid only if it has been checked in full.
    fn finish(&mut self, tag: u64) -> [Bounded<L>; N];
}

/// The public side of a search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    pub effort: Effort,
    /// Bounds the numbers that are tested.
    pub bits: u32,
    pub backend: Backend,
}

impl Schedule {
    /// Kills the tags whose numbers fail Fermat's test.
    #[inline(never)]
    pub fn test<const W: usize>(&self, tags: &mut [u64], number: &dyn Fn(u64) -> Int<W>) {
        for group in tags.chunks_mut(FERMAT_LANES) {
            let numbers = from_fn(|k| group.get(k).map_or(Int::ZERO, |&tag| number(tag)));
            let verdicts = fermat_tests(self.backend, &numbers, self.bits);
            for (tag, passed) in group.iter_mut().zip(verdicts) {
                *tag = keep(*tag, passed.unwrap_u8());
            }
        }
    }
}

/// `tag` if `live` is 1, and 0 if it is 0.
#[inline(always)]
pub(crate) fn keep(tag: u64, live: u8) -> u64 {
    tag & mask(live & 1 == 1)
}

/// The first `slots` live tags of all that it is given.
struct Pool {
    tags: [u64; POOL],
    backend: Backend,
    slots: usize,
    len: usize,
}

impl Pool {
    fn new(backend: Backend, slots: u32) -> Self {
        Self {
            tags: [0; POOL],
            backend,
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
        compact::<POOL>(self.backend, &mut self.tags[..self.len]);
        self.len = self.len.min(self.slots);
        &mut self.tags[..self.len]
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        wipe(&mut self.tags);
    }
}

/// Moves the live ones of up to `MOST` tags to the front, in order.
#[inline(never)]
pub(crate) fn compact<const MOST: usize>(backend: Backend, tags: &mut [u64]) {
    backend.run(
        #[inline(always)]
        || move_back::<MOST>(tags),
    );
}

/// Each tag goes back by the number of dead ones before it, one bit of that number in each pass.
/// Taking the low bits first means that no two ever meet.
#[inline(always)]
fn move_back<const MOST: usize>(tags: &mut [u64]) {
    // The optimiser does not know that this is 1, so it cannot turn the masks into branches.
    let one = barrier(1) as u64;
    let mut dead = 0u64;
    for tag in tags.iter_mut() {
        let is_dead = tag.wrapping_sub(1) >> 63 & one;
        *tag |= dead << TAG_BITS & is_dead.wrapping_sub(1);
        dead = dead.wrapping_add(is_dead);
    }
    let mut moving = [0; MOST];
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

pub(crate) fn failure<const L: usize, const N: usize>() -> [Bounded<L>; N] {
    [Bounded::ZERO.require(Choice::from(0)); N]
}

#[inline(never)]
fn assign_if<const L: usize>(answer: &mut [Bounded<L>], found: &[Bounded<L>], condition: Choice) {
    for (x, y) in answer.iter_mut().zip(found) {
        x.conditional_assign(y, condition);
    }
}

/// The diagnosis of a search whose input meets all its conditions.
pub(crate) fn missed() -> Diagnosis {
    Cause::NoAnswer.because("no candidate gave one; a smaller failure bound tries more")
}

/// The first answer, in a time that depends on the schedule alone.
#[inline(never)]
fn run<const L: usize, const N: usize>(
    search: &mut dyn Search<L, N>,
    schedule: &Schedule,
) -> [Bounded<L>; N] {
    let (effort, backend) = (schedule.effort, schedule.backend);
    let (mut hits, mut batch) = (Pool::new(backend, effort.finishes), [0; BATCH]);
    for _ in 0..effort.rounds {
        let mut survivors = Pool::new(backend, effort.slots);
        for _ in 0..effort.candidates as usize / BATCH {
            survivors.extend(search.sieve(&mut batch));
        }
        let tags = survivors.first();
        search.test(tags);
        hits.extend(tags);
    }
    let mut answer = failure();
    for &tag in hits.first().iter().rev() {
        let found = search.finish(tag);
        assign_if(&mut answer, &found, all_valid(&found));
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
            assign_if(&mut answer, &trial(), !found);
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
        search: &mut dyn Search<L, N>,
        schedule: &Schedule,
    ) -> [Bounded<L>; N] {
        match self {
            Self::Fixed => run(search, schedule),
            Self::Counted => run_counted(search, schedule),
        }
    }
}

/// Spreads the tests of [`run`] evenly among its batches, and stops at the first answer.
///
/// Survivors wait in a queue, and a test that finds none waiting runs on a dead tag. So nothing
/// shows which candidates the sieve rejected, or how many.
#[inline(never)]
fn run_counted<const L: usize, const N: usize>(
    search: &mut dyn Search<L, N>,
    schedule: &Schedule,
) -> [Bounded<L>; N] {
    let (effort, backend) = (schedule.effort, schedule.backend);
    let (mut queue, mut batch) = (Pool::new(backend, effort.slots), [0; BATCH]);
    let (mut credit, price) = (0, u64::from(effort.candidates) * FERMAT_LANES as u64);
    for _ in 0..effort.total() / BATCH as u64 {
        queue.extend(search.sieve(&mut batch));
        credit += u64::from(effort.slots) * BATCH as u64;
        if credit < price {
            continue;
        }
        for group in queue.first().chunks_mut(FERMAT_LANES) {
            let Some(rest) = credit.checked_sub(price) else {
                break;
            };
            credit = rest;
            search.test(group);
            for tag in group.iter_mut().map(core::mem::take) {
                if Pace::Counted.stops(!tag.ct_eq(&0)) {
                    let found = search.finish(tag);
                    if Pace::Counted.stops(all_valid(&found)) {
                        return found;
                    }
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
    /// Those that passed Fermat's test.
    pub hits: u64,
    /// Those that gave an answer.
    pub answers: u64,
}

impl core::iter::Sum for Census {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |a, b| Self {
            candidates: a.candidates + b.candidates,
            survivors: a.survivors + b.survivors,
            hits: a.hits + b.hits,
            answers: a.answers + b.answers,
        })
    }
}

/// Takes every candidate as far as it goes, until the first answer if `stop`, and adds to `census`.
fn run_vartime<const L: usize, const N: usize>(
    search: &mut dyn Search<L, N>,
    schedule: &Schedule,
    stop: bool,
    census: &mut Census,
) -> [Bounded<L>; N] {
    let (mut batch, mut waiting, mut len) = ([0; BATCH], [0; BATCH + FERMAT_LANES], 0);
    for left in (0..schedule.effort.total() / BATCH as u64).rev() {
        census.candidates += BATCH as u64;
        for &tag in search.sieve(&mut batch).iter().filter(|&&tag| tag != 0) {
            (waiting[len], len) = (tag, len + 1);
        }
        // Only the last group may leave lanes idle.
        let due = if left == 0 {
            len
        } else {
            len - len % FERMAT_LANES
        };
        for group in waiting[..due].chunks_mut(FERMAT_LANES) {
            census.survivors += group.len() as u64;
            search.test(group);
            for &tag in group.iter().filter(|&&tag| tag != 0) {
                census.hits += 1;
                let found = search.finish(tag);
                let valid = bool::from(all_valid(&found));
                census.answers += u64::from(valid);
                if valid && stop {
                    return found;
                }
            }
        }
        waiting.copy_within(due..len, 0);
        len -= due;
    }
    failure()
}

/// Counts all that `search` finds. Variable time in all secrets.
#[cfg(feature = "testing")]
pub(crate) fn census_vartime<const L: usize, const N: usize>(
    search: &mut dyn Search<L, N>,
    schedule: &Schedule,
) -> Census {
    let mut census = Census::default();
    run_vartime(search, schedule, false, &mut census);
    census
}

/// The first answer. Variable time in all secrets.
pub(crate) fn first_vartime<const L: usize, const N: usize>(
    search: &mut dyn Search<L, N>,
    schedule: &Schedule,
) -> [Bounded<L>; N] {
    run_vartime(search, schedule, true, &mut Census::default())
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::vec::Vec;

    use pqseal_testkit::SeededRng;

    use super::*;
    use crate::effort::MOST_SLOTS;

    #[test]
    fn every_backend_keeps_the_first_live_tags_in_order() {
        let mut rng = SeededRng::new("pool");
        for (slots, share) in [
            (1, 3),
            (600, 0),
            (600, 20),
            (1024, 128),
            (1024, 256),
            (MOST_SLOTS as u32, 128),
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
                let mut pool = Pool::new(backend, slots);
                tags.chunks(BATCH).for_each(|batch| pool.extend(batch));
                assert_eq!(pool.first(), expected);
            }
        }
    }
}
