//! The Minkowski finish and certificate.
//!
//! In dimension 4 a basis is Minkowski reduced, and attains the successive minima, exactly when it
//! is sorted by norm and no b_k gets shorter by adding a {−1, 0, 1}-combination of those before it.

use pqseal_cpu::array::{Mapped, from_fn};
use pqseal_ct_bigint::Bounded;
use subtle::ConditionallySelectable;

use crate::Choice;
use crate::matrix::{Square, swap_rows};

/// A transform and the Gram matrix that it leads to. Both stay exact, or become invalid.
pub(crate) struct Basis<const L: usize> {
    pub transform: Square<L>,
    pub gram: Square<L>,
}

impl<const L: usize> Basis<L> {
    /// Closes the gap between a BKZ-2 basis and a Minkowski one.
    pub(crate) fn finish(&mut self) {
        for _ in 0..2 {
            self.sort();
            (1..4).for_each(|k| self.shorten(k));
        }
        self.sort();
    }

    /// The 3 + 36 inequalities. With Q(b0) > 0 they also imply that the form is definite.
    pub(crate) fn is_reduced(&self) -> Choice {
        (1..4).fold(self.gram[0][0].is_positive(), |all, k| {
            let (_, change) = self.best_move(k);
            let sorted = !self.gram[k][k].ct_lt(&self.gram[k - 1][k - 1]);
            all & sorted & change.is_valid() & change.is_zero()
        })
    }

    fn sort(&mut self) {
        for pair @ [i, j] in [[0, 1], [2, 3], [0, 2], [1, 3], [1, 2]] {
            let exchange = self.gram[j][j].ct_lt(&self.gram[i][i]);
            for matrix in [&mut self.transform, &mut self.gram] {
                if let Ok([x, y]) = matrix.get_disjoint_mut(pair) {
                    swap_rows(x, y, exchange);
                }
            }
            for row in &mut self.gram {
                if let Ok([x, y]) = row.get_disjoint_mut(pair) {
                    Bounded::conditional_swap(x, y, exchange);
                }
            }
        }
    }

    /// The s that minimises Q(b_k + Σ s_j·b_j) − Q(b_k), and that minimum. Ties favour s = 0.
    fn best_move(&self, k: usize) -> ([i64; 3], Bounded<L>) {
        let g = &self.gram;
        let terms = [
            (0, 0),
            (1, 1),
            (2, 2),
            (1, 0),
            (2, 0),
            (2, 1),
            (k, 0),
            (k, 1),
            (k, 2),
        ];
        let (terms, bits) = (terms.mapped(|(i, j)| &g[i][j]), g[0][0].bits() + 4);
        let (mut best, mut least) = ([0; 3], Bounded::from_i64(0, bits));
        for index in 1..3usize.pow(k as u32) {
            let s @ [x, y, z] =
                [index, index / 3, index / 9].mapped(|digits| [0, -1, 1][digits % 3]);
            let factors = [
                x * x,
                y * y,
                z * z,
                2 * x * y,
                2 * x * z,
                2 * y * z,
                2 * x,
                2 * y,
                2 * z,
            ];
            let change = Bounded::wrapping_combination(factors, terms, bits);
            let better = change.ct_lt(&least);
            least.conditional_assign(&change, better);
            best = from_fn(|j| i64::conditional_select(&best[j], &s[j], better));
        }
        (best, least)
    }

    fn shorten(&mut self, k: usize) {
        let ([x, y, z], change) = self.best_move(k);
        let moved = |m: &Square<L>, j: usize| {
            let (terms, bits) = ([0, 1, 2, k].mapped(|i| &m[i][j]), m[k][j].bits());
            Bounded::wrapping_combination([x, y, z, 1], terms, bits + 3).fit(bits)
        };
        for j in 0..4 {
            self.transform[k][j] = moved(&self.transform, j);
            if j != k {
                self.gram[k][j] = moved(&self.gram, j);
            }
        }
        self.gram[k][k] = (self.gram[k][k] + change).fit(self.gram[k][k].bits());
        for j in 0..4 {
            self.gram[j][k] = self.gram[k][j];
        }
    }
}
