//! Finds the cause of a false flag. Everything here takes variable time.
//!
//! The reduction itself decides whether an input is good. Only then are its conditions taken one by
//! one, so that the first to fail is the cause. If all hold, the steps were too few.

use pqseal_cpu::array::{Mapped, from_fn};
use pqseal_ct_bigint::{Bounded, widest};
use subtle::ConstantTimeEq;

use crate::Cause::{NoAnswer, NotAnIdeal, Singular, Unsuitable, WronglyScaled};
use crate::diagnosis::Verdict;
use crate::matrix::{self, Square, determinant, inner_product};
use crate::{
    AnyBasis, AnyGram, Choice, Diagnosis, GaussianPlan, Ideal, Int, Matrix, Plan, PlanePlan,
};

fn judge<const L: usize>(
    certified: Choice,
    limbs: usize,
    conditions: impl Fn() -> Verdict,
) -> Verdict {
    if certified.into() {
        return Ok(());
    }
    Diagnosis::limbs("L", limbs, L)?;
    conditions()?;
    Err(NoAnswer.because("the planned steps left the basis unreduced"))
}

fn tight<const L: usize>(rows: &Matrix<L>) -> Square<L> {
    from_fn(|k| from_fn(|j| Bounded::new_vartime(&rows[k][j])))
}

fn divides<const L: usize>(divisor: &Bounded<L>, x: &Bounded<L>) -> Choice {
    x.div_exact(divisor, x.bits()).is_valid()
}

/// The first `size` rows and columns, completed by those of the identity.
fn corner<const L: usize>(size: usize, entry: impl Fn(usize, usize) -> Bounded<L>) -> Square<L> {
    let completed = |k: usize, j: usize| match k.max(j) < size {
        true => entry(k, j),
        false => Bounded::constant((k == j).into()),
    };
    from_fn(|k| from_fn(|j| completed(k, j)))
}

/// That the rows are independent, as far as `L` limbs can tell, and that their entries fit.
fn check_rows<const L: usize>(rows: &Square<L>, entry_bits: u32) -> Verdict {
    let volume = determinant(rows);
    let dependent = volume.is_valid() & volume.is_zero();
    Singular.unless_vartime(!dependent, "the rows are linearly dependent")?;
    Diagnosis::bits("an entry", widest(rows.as_flattened()), entry_bits)
}

fn check_weight<const L: usize>(weight: &Int<L>, bits: u32) -> Verdict {
    let positive = Int::ZERO.ct_lt(weight);
    Unsuitable.unless_vartime(positive, "the form's coefficient must be positive")?;
    Diagnosis::bits("the form's coefficient", weight.bit_length(), bits)
}

impl Ideal {
    /// The conditions of `admit`.
    fn check<const L: usize>(&self, basis: &Matrix<L>, p: &Int<L>) -> Verdict {
        check_weight(p, self.p_bits)?;
        let exact = p.bit_length().ct_eq(&self.p_bits);
        Unsuitable.unless_vartime(exact, "p is shorter than the plan says")?;
        let rows = tight(basis);
        // A zero row is singular even where the limbs cannot hold the determinant.
        let triangular = (0..4).all(|k| basis[k][k + 1..].iter().all(|x| *x == Int::ZERO));
        if triangular && (0..4).any(|k| basis[k][k] == Int::ZERO) {
            return Err(Singular.because("the rows are linearly dependent"));
        }
        check_rows(&rows, self.scale_bits)?;
        if !triangular {
            return Err(NotAnIdeal.because("in Hermite form, row k ends in column k"));
        }
        NotAnIdeal.unless_vartime(
            self.admit(basis, p).2,
            "in Hermite form, each pivot is positive and no entry below it is larger",
        )
    }
}

impl Plan<Ideal> {
    /// Runs [`reduce`](Self::reduce), and says why it fails. Variable time in all its arguments.
    ///
    /// # Errors
    /// Exactly if the result is not certified.
    pub fn diagnose_vartime<const L: usize>(
        &self,
        basis: &Matrix<L>,
        p: &Int<L>,
        scale: &Int<L>,
    ) -> Result<(), Diagnosis> {
        let certified = self.reduce(basis, p, scale).is_certified();
        judge::<L>(certified, self.limbs(), || {
            self.input.check(basis, p)?;
            let (rows, p) = (tight(basis), Bounded::new_vartime(p));
            let volume = determinant(&rows);
            let root = volume.sqrt();
            NotAnIdeal.unless_vartime(
                (root * root).ct_eq(&volume),
                "the determinant is no square, so it is not (2N)²",
            )?;
            let gram = matrix::symmetric(|k, j| inner_product(&rows[k], &rows[j], &p));
            for product in gram.as_flattened() {
                NotAnIdeal.unless_vartime(
                    divides(&root, product),
                    "the root of the determinant does not divide all inner products under this p",
                )?;
            }
            for (k, row) in rows.iter().enumerate() {
                let detail = "a pivot exceeds the root of the determinant";
                NotAnIdeal.unless_vartime(!root.ct_lt(&row[k]), detail)?;
            }
            let norm_bits = root.bit_length() - 1;
            Diagnosis::bits("the norm", norm_bits, self.input.scale_bits - 1)?;
            WronglyScaled.unless_vartime(
                root.ct_eq(&Bounded::new_vartime(scale)),
                "twice the norm must be the root of the determinant, in doubled coordinates",
            )
        })
    }
}

impl GaussianPlan {
    /// Runs [`reduce`](Self::reduce), and says why it fails. Variable time in all its arguments.
    ///
    /// # Errors
    /// Exactly if the result is not certified.
    pub fn diagnose_vartime<const L: usize>(
        &self,
        basis: &Matrix<L>,
        p: &Int<L>,
    ) -> Result<(), Diagnosis> {
        judge::<L>(self.reduce(basis, p).is_certified(), self.limbs(), || {
            self.0.check(basis, p)?;
            let b = tight(basis);
            let (m, [x, y, g, _]) = (b[0][0], b[2]);
            let equal = m.ct_eq(&b[1][1]);
            Unsuitable.unless_vartime(equal, "the first two pivots differ: use Plan::ideal")?;
            let module = g.ct_eq(&b[3][3]) & b[1][0].is_zero() & b[3][2].is_zero();
            NotAnIdeal.unless_vartime(
                module & divides(&m, &(b[3][0] + y)) & divides(&m, &(b[3][1] - x)),
                "multiplying by i on the left does not keep the lattice",
            )?;
            let [a, x, y] = [m, x, y].mapped_ref(|part| part.div_exact(&g, part.bits()));
            NotAnIdeal.unless_vartime(
                divides(&a, &(x * x + y * y + Bounded::new_vartime(p))),
                "the root of the determinant does not divide all inner products under this p",
            )?;
            Diagnosis::bits("the norm", (m * g).bit_length() - 1, self.0.scale_bits - 1)
        })
    }
}

impl Plan<AnyBasis> {
    /// Runs [`reduce`](Self::reduce), and says why it fails. Variable time in all its arguments.
    ///
    /// # Errors
    /// Exactly if the result is not certified.
    pub fn diagnose_vartime<const L: usize>(
        &self,
        basis: &Matrix<L>,
        p: &Int<L>,
    ) -> Result<(), Diagnosis> {
        judge::<L>(self.reduce(basis, p).is_certified(), self.limbs(), || {
            check_weight(p, self.input.p_bits)?;
            check_rows(&tight(basis), self.input.entry_bits)
        })
    }
}

impl Plan<AnyGram> {
    /// Runs [`reduce`](Self::reduce), and says why it fails. Variable time in the matrix.
    ///
    /// # Errors
    /// Exactly if the result is not certified.
    pub fn diagnose_vartime<const L: usize>(&self, gram: &Matrix<L>) -> Result<(), Diagnosis> {
        judge::<L>(self.reduce(gram).is_certified(), self.limbs(), || {
            if (0..4).any(|k| (0..k).any(|j| gram[k][j] != gram[j][k])) {
                return Err(Unsuitable.because("the matrix is not symmetric"));
            }
            let rows = tight(gram);
            check_rows(&rows, self.schedule.gram_bits)?;
            (1..=4).try_for_each(|size| {
                let minor = determinant(&corner(size, |k, j| rows[k][j]));
                Unsuitable.unless_vartime(minor.is_positive(), "the form is not positive definite")
            })
        })
    }
}

impl PlanePlan {
    /// Runs [`reduce`](Self::reduce), and says why it fails. Variable time in all its arguments.
    ///
    /// # Errors
    /// Exactly if the result is not certified.
    pub fn diagnose_vartime<const L: usize>(
        &self,
        basis: &[[Int<L>; 2]; 2],
        q: &Int<L>,
    ) -> Result<(), Diagnosis> {
        judge::<L>(self.reduce(basis, q).is_certified(), self.limbs(), || {
            check_weight(q, self.q_bits)?;
            let rows = corner::<L>(2, |k, j| Bounded::new_vartime(&basis[k][j]));
            check_rows(&rows, self.entry_bits)
        })
    }
}
