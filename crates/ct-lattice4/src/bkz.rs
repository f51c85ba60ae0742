//! BKZ-2 on integers: the paper's Algorithms 3.1 to 3.3 and 3.5.
//!
//! The paper keeps the Gram matrix and recomputes rational Gram-Schmidt data from it. Here that
//! data is kept instead, as the minors d_k and l_kj = d_(j+1)·mu_kj. These are integers, so there is
//! no gcd, and the quotients are the paper's. Widths come from the schedule; if a value outgrows
//! its width, the certificate fails.

use pqseal_cpu::array::{Mapped, from_fn};
use pqseal_ct_bigint::{Bounded, Divisor};
use subtle::ConditionallySelectable;

use crate::Choice;
use crate::lagrange::Pair;
use crate::matrix::Square;
use crate::schedule::{Block, Schedule};

struct State<const L: usize> {
    d: [Bounded<L>; 5],
    /// d_1 to d_3, prepared.
    divisors: [Divisor<L>; 3],
    l: [[Bounded<L>; 3]; 4],
    /// The basis in terms of the input. It wraps at its bound.
    transform: Square<L>,
}

/// The transform after all tours, and whether `gram` is positive definite and within its bounds.
pub(crate) fn reduce<const L: usize>(schedule: &Schedule, gram: &Square<L>) -> (Square<L>, Choice) {
    let mut state = State::cholesky(schedule, gram);
    let definite = state.d.iter().fold(Choice::from(1), |all, d| {
        all & d.is_valid() & d.is_positive()
    });
    for k in 1..4 {
        state.size_reduce(k, k, schedule.coefficient_bits);
    }
    schedule.blocks().for_each(|block| state.block(&block));
    (state.transform, definite)
}

/// a·x + b·y, wrapped to `bits`.
fn mix<const L: usize>(
    [a, b]: [&Bounded<L>; 2],
    [x, y]: [&Bounded<L>; 2],
    bits: u32,
) -> Bounded<L> {
    let mut sum = Bounded::from_i64(0, bits);
    sum.wrapping_add_product(a, x);
    sum.wrapping_add_product(b, y);
    sum
}

impl<const L: usize> State<L> {
    /// Algorithm 3.1, as fraction-free elimination.
    fn cholesky(schedule: &Schedule, gram: &Square<L>) -> Self {
        let (one, ceiling) = (Bounded::constant(1), schedule.ceiling);
        let unit = |k, j| Bounded::from_i64(i64::from(k == j), schedule.transform_bits());
        let mut state = Self {
            d: [one; 5],
            divisors: [Divisor::new(&one); 3],
            l: [[Bounded::ZERO; 3]; 4],
            transform: from_fn(|k| from_fn(|j| unit(k, j))),
        };
        // After m + 1 eliminations an entry is a minor of order m + 2.
        let minor_bits =
            [ceiling[1] + schedule.gram_bits, ceiling[3], ceiling[4]].mapped(|b| b + 5);
        for (k, j) in (0..4).flat_map(|k| (0..=k).map(move |j| (k, j))) {
            let mut x = gram[k][j];
            for (m, &bits) in minor_bits.iter().enumerate().take(j) {
                let factors = [&state.d[m + 1], &-state.l[k][m]];
                x = state.mix_over_minor(factors, [&x, &state.l[j][m]], m, bits);
            }
            if j < k {
                state.l[k][j] = x.fit(ceiling[j + 1]);
            } else {
                state.set_minor(k + 1, x.fit(ceiling[k + 1]));
            }
        }
        state
    }

    fn set_minor(&mut self, k: usize, value: Bounded<L>) {
        self.d[k] = value;
        if let Some(divisor) = self.divisors.get_mut(k - 1) {
            *divisor = Divisor::new(&value);
        }
    }

    /// (a·x + b·y)/d_k, which is exact and fits `bits`.
    fn mix_over_minor(
        &self,
        factors: [&Bounded<L>; 2],
        terms: [&Bounded<L>; 2],
        k: usize,
        bits: u32,
    ) -> Bounded<L> {
        match k {
            0 => mix(factors, terms, bits),
            _ => self.divisors[k - 1].exact(&mix(factors, terms, bits + self.d[k].bits()), bits),
        }
    }

    /// Algorithm 3.2: reduces b_k by the first `count` vectors, with quotients of at most `bits`.
    fn size_reduce(&mut self, k: usize, count: usize, bits: u32) {
        let (l_above, [l_k, ..]) = self.l.split_at_mut(k) else {
            return;
        };
        let (above, [row, ..]) = self.transform.split_at_mut(k) else {
            return;
        };
        for j in (0..count).rev() {
            let q;
            (q, l_k[j]) = self.divisors[j].round(&l_k[j], bits);
            for m in 0..j {
                l_k[m].wrap_in_place(self.d[m + 1].bits() + bits);
                l_k[m].wrapping_sub_product(&q, &l_above[j][m]);
            }
            for (x, y) in row.iter_mut().zip(&above[j]) {
                x.wrapping_sub_product(&q, y);
            }
        }
    }

    /// The body of Algorithm 3.5. The basis is size-reduced before and after.
    fn block(&mut self, block: &Block) {
        let i = block.index;
        // The projected pair has the form (a, h, c)/d_i, of determinant d_(i+2)/d_i.
        let (a, h) = (self.d[i + 1], self.l[i + 1][i]);
        let c = self.divisors[i].exact(&(self.d[i] * self.d[i + 2] + h * h), a.bits() + 1);
        // If c is that far above a, the pair is reduced, and stays so with 2a in its place.
        let c = Bounded::conditional_select(&(a << 1), &c, c.is_valid());
        let mut pair = Pair::new((&a, &[h], &c), a.bits() + 2, block.multiplier_bits);
        pair.run(block.steps, block.windowed);
        self.update(block, &pair);
        for k in i.max(1)..4 {
            // Coefficients on the vectors after the pair are unchanged.
            self.size_reduce(k, k.min(i + 2), block.multiplier_bits);
        }
    }

    /// Algorithm 3.3: replaces b_i and b_(i+1) by the reduced pair.
    fn update(&mut self, block: &Block, pair: &Pair<1, L>) {
        let (i, grown) = (block.index, block.multiplier_bits);
        let [e, f] = [&pair.e, &pair.f].mapped(|[[x], [y]]| [x, y]);
        let replace =
            |x: &Bounded<L>, y: &Bounded<L>, bits| (mix(e, [x, y], bits), mix(f, [x, y], bits));
        for j in 0..4 {
            let (x, y) = (&self.transform[i][j], &self.transform[i + 1][j]);
            (self.transform[i][j], self.transform[i + 1][j]) = replace(x, y, x.bits());
        }
        for j in 0..i {
            let bits = self.d[j + 1].bits() + grown;
            (self.l[i][j], self.l[i + 1][j]) = replace(&self.l[i][j], &self.l[i + 1][j], bits);
        }
        let [d_i, d_middle, d_after] = [0, 1, 2].mapped(|n| self.d[i + n].bits());
        for k in i + 2..4 {
            // x and y are d_i times the inner products of b_k with the projected pair.
            let (x, bits) = (&self.l[k][i], d_middle.max(d_i + d_after) + 2);
            let numerator = self.d[i] * self.l[k][i + 1] + self.l[i + 1][i] * *x;
            let y = self.divisors[i].exact(&numerator, bits);
            let (x, y) = (mix(e, [x, &y], d_middle + 2), mix(f, [x, &y], bits));
            self.l[k][i + 1] =
                self.mix_over_minor([&pair.a, &-pair.h[0]], [&y, &x], i, d_after + grown);
            self.l[k][i] = x;
        }
        self.l[i + 1][i] = pair.h[0];
        self.set_minor(i + 1, pair.a.fit(block.minor_bits));
    }
}
