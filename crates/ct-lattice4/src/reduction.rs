//! The whole reduction, and its result.
//!
//! The tours are not trusted. They only propose a transform: its determinant, the new Gram matrix
//! and the new basis are computed afresh in exact arithmetic, and the flags rest on those alone.

use core::fmt;

use pqseal_cpu::wipe;
use pqseal_ct_bigint::{Bounded, all_valid};

use crate::matrix::{self, Square};
use crate::minkowski::Basis;
use crate::schedule::Schedule;
use crate::{Choice, Int, Matrix, bkz};

/// A reduced basis with its certificate. It is wiped on drop.
#[must_use]
pub struct Reduction<const L: usize> {
    basis: Matrix<L>,
    transform: Matrix<L>,
    gram: Matrix<L>,
    spans_input: Choice,
    certified: Choice,
}

impl<const L: usize> Reduction<L> {
    pub(crate) fn new(
        schedule: &Schedule,
        gram: &Square<L>,
        basis: Option<&Square<L>>,
        accepted: Choice,
    ) -> Self {
        if schedule.capacity() > Bounded::<L>::CAPACITY {
            return Self::refused();
        }
        let (transform, definite) = bkz::reduce(schedule, gram);
        let half = matrix::product(&transform, gram);
        let entry = |k: usize, j: usize| matrix::dot(&half[k], |m| &transform[j][m]);
        let gram = matrix::symmetric(|k, j| entry(k, j).fit(schedule.output_gram_bits()));
        let mut reduced = Basis { transform, gram };
        if schedule.finish {
            reduced.finish();
        }
        let Basis { transform, gram } = &reduced;
        let basis = basis.map_or(*transform, |basis| matrix::product(transform, basis));
        let spans_input = accepted & definite & matrix::is_unit(&matrix::determinant(transform));
        Self::from_parts([&basis, transform, gram], spans_input, reduced.is_reduced())
    }

    pub(crate) fn refused() -> Self {
        let (zero, no) = ([[Int::ZERO; 4]; 4], Choice::from(0));
        Self {
            basis: zero,
            transform: zero,
            gram: zero,
            spans_input: no,
            certified: no,
        }
    }

    pub(crate) fn from_parts(
        parts: [&Square<L>; 3],
        mut spans_input: Choice,
        reduced: Choice,
    ) -> Self {
        for part in parts {
            spans_input &= all_valid(part.as_flattened());
        }
        Self {
            basis: matrix::unbounded(parts[0]),
            transform: matrix::unbounded(parts[1]),
            gram: matrix::unbounded(parts[2]),
            spans_input,
            certified: spans_input & reduced,
        }
    }

    /// True proves that the input was accepted and [`basis`](Self::basis) is a Minkowski-reduced
    /// basis of it, so that its norms are the successive minima.
    ///
    /// It is as secret as the input: retrying on false would reveal it.
    pub fn is_certified(&self) -> Choice {
        self.certified
    }

    /// True proves that the input was accepted and the three matrices are right, even if the
    /// iteration counts were too low to reduce it. If false, they are arbitrary.
    pub fn spans_input(&self) -> Choice {
        self.spans_input
    }

    /// The new vectors, shortest first.
    pub fn basis(&self) -> &Matrix<L> {
        &self.basis
    }

    /// The matrix U of determinant ±1 for which the new basis is U times the old.
    pub fn transform(&self) -> &Matrix<L> {
        &self.transform
    }

    /// The inner products of the new vectors. For an ideal of norm N they are divided by 2N.
    pub fn gram(&self) -> &Matrix<L> {
        &self.gram
    }
}

impl<const L: usize> Drop for Reduction<L> {
    fn drop(&mut self) {
        for part in [&mut self.basis, &mut self.transform, &mut self.gram] {
            wipe(part.as_flattened_mut());
        }
    }
}

impl<const L: usize> fmt::Debug for Reduction<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reduction").finish_non_exhaustive()
    }
}
