//! One round of a search: its candidates, in the notation of [`plane`](super::plane).

use pqseal_cpu::array::{Mapped, from_fn};
use pqseal_cpu::{Token, barrier};

use super::candidate::Candidate;
use super::class::Class;
use super::filter::Filter;
use super::gamma::{Gaussian, next_gamma, norm};
use super::plane::{Pair, Plane, Point};
use crate::effort::BATCH;
use crate::search::{Search, compact, keep};
use crate::sieve::{self, PRIMES};
use crate::{Bounded, Int};

/// The most candidates that a batch may keep.
const MOST_KEPT: usize = 40;

pub(super) struct Round<'a, const L: usize, const W: usize> {
    class: &'a Class<'a, L, W>,
    base: Gaussian,
    gamma: Gaussian,
    plane: Plane<L, W>,
    /// For each λ: A and B of P(λ), and the k of that point if N were 0.
    table: &'a [Point<W>; BATCH],
    filter: &'a Filter<W>,
}

impl<'a, const L: usize, const W: usize> Round<'a, L, W> {
    /// Calls `work` on the round whose generator is `base`·f, and which starts at `gamma`.
    #[inline(never)]
    pub fn with<R>(
        class: &Class<'_, L, W>,
        [base, gamma]: [Gaussian; 2],
        work: impl FnOnce(&mut dyn Search<L, 8>) -> R,
    ) -> R {
        let plane = Plane::new(class, base);
        let table = &mut [[Int::ZERO; 3]; BATCH];
        let filter = &mut { Filter::BLANK };
        filter.set_plane(&plane, class.plan.e, class.r.is_odd());
        for (index, (row, multiplier)) in table.iter_mut().zip(class.multipliers).enumerate() {
            let ([a, b, excess], position) = plane.point_for(&multiplier.inverse);
            let lambda = i64::from(multiplier.lambda);
            let k = Int::wrapping_combination(
                [1, lambda.wrapping_neg()],
                [&multiplier.quotient, &excess],
            );
            *row = [a, b, k];
            filter.set_multiplier(index, multiplier.lambda, row, position);
        }
        work(&mut Round {
            class,
            base,
            gamma,
            plane,
            table,
            filter,
        })
    }

    /// λ and its row of the table.
    fn row(&self, index: usize) -> (i64, Point<W>) {
        #[inline(always)]
        fn read<const W: usize>(table: &[Point<W>; BATCH], index: usize) -> (i64, Point<W>) {
            let one = barrier(1) as u32;
            let lambda = PRIMES[..BATCH].iter().zip(0..).fold(0, |found, (l, k)| {
                let equal = (k ^ index as u32).wrapping_sub(1) >> 31 & one;
                found | l.value & equal.wrapping_neg()
            });
            (lambda.into(), Int::look_up(table, index))
        }
        self.class.plan.schedule.backend.run(
            #[inline(always)]
            || read(self.table, index),
        )
    }

    /// λ, Y and Z. The last is invalid if it is too long.
    #[inline(never)]
    fn evaluate(&self, tag: u64) -> (i64, Pair<W>, Bounded<W>) {
        let candidate = Candidate::from_tag(tag);
        let (lambda, row) = self.row(candidate.index as usize);
        let n = norm(candidate.gamma);
        let multiple = lambda.wrapping_mul(n).wrapping_mul(2);
        let scaled = |x: &i64| (i128::from(*x).wrapping_mul(multiple.into()) >> 63) as i64;
        let [a, b] = candidate.offsets_near(self.plane.position.mapped_ref(scaled));
        let [r, e, f] = &self.plane.points;
        let entry = |m: usize, scale: i64| {
            let [x, y, z] = [multiple.wrapping_neg(), a, b].mapped_ref(|x| x.wrapping_mul(scale));
            Int::wrapping_combination([1, x, y, z], [&row[m], &r[m], &e[m], &f[m]])
        };
        let y = from_fn(|m| Bounded::new(&entry(m, 1), Int::<W>::BITS / 2 - 1));
        let k = entry(2, lambda.wrapping_neg());
        let scaled = Int::wrapping_combination([n.wrapping_mul(2)], [&k]);
        let mut scaled = Bounded::new(&scaled, Bounded::<W>::CAPACITY);
        y.iter().for_each(|x| scaled.wrapping_sub_product(x, x));
        let z = scaled.to_int_wrapping::<W>().wrapping_div_odd(n as u32);
        let z = Bounded::new(&z, self.class.plan.schedule.bits).require(scaled.is_valid());
        (lambda, y, z)
    }
}

impl<const L: usize, const W: usize> Search<L, 8> for Round<'_, L, W> {
    fn sieve<'t>(&mut self, tags: &'t mut [u64; BATCH]) -> &'t [u64] {
        let (backend, kept) = (self.class.plan.schedule.backend, self.class.plan.kept);
        self.filter.propose(backend, self.gamma, tags);
        self.gamma = next_gamma(self.gamma);
        compact::<BATCH>(backend, tags);
        let tags = &mut tags[..kept.min(MOST_KEPT)];
        let mut values = [Int::<W>::ZERO; MOST_KEPT];
        for (tag, value) in tags.iter_mut().zip(&mut values) {
            let (.., z) = self.evaluate(*tag);
            let in_range = z.is_valid() & z.is_positive();
            (*tag, *value) = (keep(*tag, in_range.unwrap_u8()), z.to_int_wrapping());
        }
        sieve::reject_multiples(backend, tags, &values);
        tags
    }

    fn test(&self, tags: &mut [u64]) {
        let number = |tag| self.evaluate(tag).2.to_int_wrapping::<W>();
        self.class.plan.schedule.test(tags, &number);
    }

    #[inline(never)]
    fn finish(&mut self, tag: u64) -> [Bounded<L>; 8] {
        let ((lambda, y, z), gamma) = (self.evaluate(tag), Candidate::from_tag(tag).gamma);
        let [a, b] = y.mapped_ref(|x| x.to_int_wrapping::<W>());
        let [re, im] = gamma;
        let x = [[re, im.wrapping_neg()], [im, re]].mapped(|row| {
            Int::wrapping_combination(row, [&a, &b]).wrapping_div_odd(norm(gamma) as u32)
        });
        self.class
            .answer(lambda, [self.base, gamma], &x, &z.to_int_wrapping())
    }
}
