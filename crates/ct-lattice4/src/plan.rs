//! The three kinds of input, and the checks that each must pass.

use pqseal_cpu::array::from_fn;
use pqseal_ct_bigint::{Bounded, Divisor, all_valid, limbs_for};
use subtle::ConstantTimeEq;

use crate::matrix::{self, Square, inner_product};
use crate::schedule::{LARGEST_SIZE, Schedule, max, min};
use crate::{Choice, Int, Matrix, Method, Reduction};

/// Public sizes, and the iteration counts and integer width that follow from them.
///
/// The time that `reduce` takes depends on the plan alone. It works on [`Int`]s of
/// [`limbs`](Self::limbs) or more limbs; with fewer, it returns false flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan<Input> {
    pub(crate) input: Input,
    pub(crate) schedule: Schedule,
}

/// The input of [`Plan::ideal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ideal {
    pub(crate) p_bits: u32,
    pub(crate) scale_bits: u32,
}

/// The input of [`Plan::basis`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AnyBasis {
    pub(crate) p_bits: u32,
    pub(crate) entry_bits: u32,
}

/// The input of [`Plan::gram`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AnyGram(());

impl<Input: Copy> Plan<Input> {
    /// The limbs that `reduce` needs.
    pub const fn limbs(&self) -> usize {
        limbs_for(self.schedule.capacity())
    }

    /// The same plan with another method. That can change [`limbs`](Self::limbs).
    #[must_use]
    pub const fn with_method(mut self, method: Method) -> Self {
        self.schedule.method = method;
        self
    }

    /// The same plan with `tours` more tours at its end, for callers who cannot afford a false flag.
    #[must_use]
    pub const fn with_extra_tours(mut self, tours: u32) -> Self {
        self.schedule.extra_tours = tours;
        self
    }

    /// The same plan, stopping where the paper does: after BKZ-2. The certificate is still
    /// evaluated, and fails for a tenth to a fifth of all lattices.
    #[must_use]
    pub const fn without_finish(mut self) -> Self {
        self.schedule.finish = false;
        self
    }

    /// The exact Lagrange steps of each block, three blocks to a tour.
    pub fn steps(&self) -> impl Iterator<Item = u32> + use<Input> {
        self.schedule.blocks().map(|block| block.steps)
    }
}

impl Ideal {
    pub(crate) const fn new(p_bits: u32, norm_bits: u32) -> Self {
        Self {
            p_bits: max(min(p_bits, LARGEST_SIZE), 1),
            scale_bits: min(norm_bits, LARGEST_SIZE) + 1,
        }
    }

    /// The bounded basis and p, and whether they are a Hermite form and a p of the planned length.
    pub(crate) fn admit<const L: usize>(
        &self,
        basis: &Matrix<L>,
        p: &Int<L>,
    ) -> (Square<L>, Bounded<L>, Choice) {
        let basis = matrix::bounded(basis, self.scale_bits);
        let p = Bounded::new(p, self.p_bits);
        let mut accepted = all_valid(basis.as_flattened()) & p.is_valid() & p.is_positive();
        accepted &= p.bit_length().ct_eq(&self.p_bits);
        for (j, row) in basis.iter().enumerate() {
            accepted &= row[j].is_positive();
            for k in j + 1..4 {
                accepted &= row[k].is_zero() & !row[j].ct_lt(&basis[k][j].abs());
            }
        }
        (basis, p, accepted)
    }
}

impl Plan<Ideal> {
    /// For ideals of norm N < 2^`norm_bits`, in the algebra of a p of exactly `p_bits` bits.
    pub const fn ideal(p_bits: u32, norm_bits: u32) -> Self {
        let input = Ideal::new(p_bits, norm_bits);
        Self {
            input,
            schedule: Schedule::ideal(input.p_bits, input.scale_bits),
        }
    }

    /// Reduces an ideal of norm N in doubled coordinates, with `scale` = 2N.
    ///
    /// The basis must be in Hermite form: row k ends at its positive pivot in column k, and no
    /// entry is larger than the pivot above it. Its determinant must be `scale`², and `scale` must
    /// divide every inner product and be no smaller than any pivot. Left O0-ideals and products
    /// conj(I)·J are like that. The result's Gram matrix is divided by `scale`.
    pub fn reduce<const L: usize>(
        &self,
        basis: &Matrix<L>,
        p: &Int<L>,
        scale: &Int<L>,
    ) -> Reduction<L> {
        let (basis, p, mut accepted) = self.input.admit(basis, p);
        let scale = Bounded::new(scale, self.input.scale_bits);
        let (square, mut determinant) = (scale * scale, basis[0][0]);
        for (k, row) in basis.iter().enumerate() {
            accepted &= !scale.ct_lt(&row[k]);
            if k > 0 {
                determinant = (determinant * row[k]).fit(square.bits());
            }
        }
        accepted &= determinant.is_valid() & determinant.ct_eq(&square);
        let (divisor, bits) = (Divisor::new(&scale), self.schedule.gram_bits);
        let gram =
            matrix::symmetric(|k, j| divisor.exact(&inner_product(&basis[k], &basis[j], &p), bits));
        Reduction::new(&self.schedule, &gram, Some(&basis), accepted)
    }
}

impl Plan<AnyBasis> {
    /// For 0 < p < 2^`p_bits`, and bases with entries in [−2^`entry_bits`, 2^`entry_bits`).
    pub const fn basis(p_bits: u32, entry_bits: u32) -> Self {
        let (p_bits, entry_bits) = (min(p_bits, LARGEST_SIZE), min(entry_bits, LARGEST_SIZE));
        Self {
            input: AnyBasis { p_bits, entry_bits },
            schedule: Schedule::general(2 * entry_bits + p_bits + 2),
        }
    }

    /// Reduces a basis that is not singular.
    pub fn reduce<const L: usize>(&self, basis: &Matrix<L>, p: &Int<L>) -> Reduction<L> {
        let basis = matrix::bounded(basis, self.input.entry_bits);
        let (p, bits) = (Bounded::new(p, self.input.p_bits), self.schedule.gram_bits);
        let gram = matrix::symmetric(|k, j| inner_product(&basis[k], &basis[j], &p).fit(bits));
        Reduction::new(&self.schedule, &gram, Some(&basis), p.is_positive())
    }
}

impl Plan<AnyGram> {
    /// For Gram matrices of any form, with entries in [−2^`entry_bits`, 2^`entry_bits`).
    pub const fn gram(entry_bits: u32) -> Self {
        Self {
            input: AnyGram(()),
            schedule: Schedule::general(min(entry_bits, LARGEST_SIZE)),
        }
    }

    /// Reduces a symmetric, positive definite matrix. The result's basis is its transform.
    pub fn reduce<const L: usize>(&self, gram: &Matrix<L>) -> Reduction<L> {
        let transposed: Matrix<L> = from_fn(|k| from_fn(|j| gram[j][k]));
        let symmetric = gram.as_flattened().ct_eq(transposed.as_flattened());
        let gram = matrix::bounded(gram, self.schedule.gram_bits);
        Reduction::new(&self.schedule, &gram, None, symmetric)
    }
}
