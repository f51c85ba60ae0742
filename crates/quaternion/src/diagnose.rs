//! Finds the cause of an invalid order or ideal. Everything here takes variable time.
//!
//! The operation itself decides whether an input is good. Only then are its conditions taken one by
//! one. [`limbs`] asks for more than most inputs need, so a narrow `L` is blamed as late as possible.

use pqseal_cpu::array::Mapped;
use pqseal_ct_bigint::{Divisor, all_valid, widest};
use pqseal_ct_lattice4::determinant;
use subtle::ConstantTimeEq;

use crate::Cause::{
    NoAnswer, NotAnIdeal, NotAnOrder, Singular, TooWide, Unsuitable, WronglyScaled,
};
use crate::hermite::{Basis, exact_sqrt};
use crate::{Algebra, Bounded, Diagnosis, Element, Ideal, InertIdeal, Order, Vector, limbs};

pub(crate) type Verdict = Result<(), Diagnosis>;

const INVALID: &str = "an argument is invalid already: look at the step that made it";

/// That `x` is valid and positive. Otherwise `detail` says what it is.
pub(crate) fn check_positive<const L: usize>(x: &Bounded<L>, detail: &'static str) -> Verdict {
    Unsuitable.unless_vartime(x.is_valid(), INVALID)?;
    Unsuitable.unless_vartime(x.is_positive(), detail)
}

fn tight<const L: usize>(x: &Bounded<L>) -> Bounded<L> {
    x.fit(x.bit_length())
}

/// Invalid unless `x` is a square.
fn exact_root<const L: usize>(x: &Bounded<L>) -> Bounded<L> {
    tight(&exact_sqrt(&tight(x)))
}

/// Twice the root of the determinant's magnitude, which is N·d² for an ideal of norm N over the
/// denominator d. Invalid if that is no integer.
fn scale<const L: usize>(
    basis: &Basis<L>,
    denominator: &Bounded<L>,
) -> Result<Bounded<L>, Diagnosis> {
    Unsuitable.unless_vartime(all_valid(basis.as_flattened()), INVALID)?;
    check_positive(denominator, "the denominator must be positive")?;
    let volume = determinant(&basis.mapped_ref(|row| row.mapped_ref(tight))).abs() << 2;
    TooWide.unless_vartime(volume.is_valid(), "the determinant does not fit L limbs")?;
    Singular.unless_vartime(!volume.is_zero(), "the rows are linearly dependent")?;
    Ok(exact_root(&volume))
}

impl<const L: usize> Algebra<L> {
    /// That `L` serves numbers of `size_bits` bits.
    pub(crate) fn check_limbs(&self, size_bits: u32) -> Verdict {
        Diagnosis::limbs("L", limbs(self.p.bits(), size_bits), L)
    }
}

impl<const L: usize> Order<L> {
    /// The maximal order whose basis is `basis`/`denominator`, in any form. Variable time in both.
    ///
    /// # Errors
    /// Why that lattice is no maximal order.
    pub fn from_basis_vartime(
        algebra: &Algebra<L>,
        basis: &[Vector<L>; 4],
        denominator: &Bounded<L>,
    ) -> Result<Self, Diagnosis> {
        // The only denominator that gives the volume of a maximal order.
        let fitting = exact_root(&scale(basis, denominator)?);
        if (fitting.is_valid() & fitting.ct_eq(denominator)).into() {
            let order = Self::new(algebra, basis, denominator);
            if order.is_valid().into() {
                return Ok(order);
            }
            algebra.check_limbs(2 * denominator.bits())?;
            return Err(NotAnOrder.because("the lattice is no ring under this p"));
        }
        WronglyScaled.unless_vartime(
            !Self::new(algebra, basis, &fitting).is_valid(),
            "the rows are a maximal order over another denominator",
        )?;
        Err(NotAnOrder.because("its covolume is not 1/4"))
    }

    fn check_limbs(&self, norm: &Bounded<L>) -> Verdict {
        (self.algebra).check_limbs(norm.bits() + 2 * self.lattice.denominator.bits())
    }

    /// That `elements` lie in this order, and that `L` serves an ideal of that `norm`.
    fn check_members(&self, elements: &[Element<L>], norm: &Bounded<L>) -> Verdict {
        for x in elements {
            // Membership multiplies by the denominator, and then eliminates.
            let needed = widest(&x.numerator) + 3 * self.lattice.denominator.bits() + 8;
            if !bool::from(self.lattice.contains(x)) {
                Diagnosis::bits("the test of an element", needed, Bounded::<L>::CAPACITY)?;
                return Err(NotAnIdeal.because("an element lies outside the order"));
            }
        }
        self.check_limbs(norm)
    }
}

impl<const L: usize> Ideal<L> {
    /// The left ideal of `order` whose basis is `basis`/`denominator`, in any form, and whose norm is
    /// `norm`. Variable time in all of them.
    ///
    /// [`new`](Self::new) gives the ideal that its arguments generate, whatever they are. This checks
    /// that the lattice is one already.
    ///
    /// # Errors
    /// Why that lattice is no such ideal.
    pub fn from_basis_vartime(
        order: &Order<L>,
        basis: &[Vector<L>; 4],
        denominator: &Bounded<L>,
        norm: &Bounded<L>,
    ) -> Result<Self, Diagnosis> {
        Unsuitable.unless_vartime(order.is_valid(), INVALID)?;
        check_positive(norm, "the norm must be positive")?;
        let scale = scale(basis, denominator)?;
        let over = |denominator| {
            basis.mapped(|numerator| Element {
                numerator,
                denominator,
            })
        };
        // The generated ideal contains the lattice, so with the same volume it is the lattice.
        let attempt = |d: Bounded<L>, n: &Bounded<L>| {
            let ideal = Self::new(order, &over(d), n);
            let (found, expected) = (ideal.norm(), tight(n) * tight(&d) * tight(&d));
            let valid = all_valid(&[found, expected, scale]);
            bool::from(valid & found.ct_eq(n) & expected.ct_eq(&scale)).then_some(ideal)
        };
        if let Some(ideal) = attempt(*denominator, norm) {
            return Ok(ideal);
        }
        let d = tight(denominator);
        let other_norm = tight(&scale.div_exact(&(d * d), scale.bits()));
        let other_denominator = exact_root(&scale.div_exact(norm, scale.bits()));
        for (d, n) in [(d, other_norm), (other_denominator, *norm)] {
            if !bool::from(d.ct_eq(denominator) & n.ct_eq(norm)) && attempt(d, &n).is_some() {
                let detail = "the rows are an ideal, but with another norm or denominator";
                return Err(WronglyScaled.because(detail));
            }
        }
        let detail = "its covolume is not a quarter of the square of an integer";
        NotAnIdeal.unless_vartime(other_norm.is_valid(), detail)?;
        order.check_members(&over(*denominator), norm)?;
        Err(NotAnIdeal.because("multiplying by the order on the left does not keep the lattice"))
    }

    /// Runs [`new`](Self::new), and says why it fails. Variable time in all its arguments.
    ///
    /// # Errors
    /// Exactly if the result is invalid.
    pub fn diagnose_new_vartime(
        order: &Order<L>,
        generators: &[Element<L>],
        n: &Bounded<L>,
    ) -> Result<(), Diagnosis> {
        if Self::new(order, generators, n).is_valid().into() {
            return Ok(());
        }
        let valid = (generators.iter()).fold(order.is_valid(), |all, x| all & x.is_valid());
        Unsuitable.unless_vartime(valid, INVALID)?;
        check_positive(n, "n must be positive")?;
        order.check_members(generators, n)?;
        // The norm divides n².
        let wider = Self::new(order, generators, &n.fit(2 * n.bits())).norm();
        if wider.is_valid().into() {
            Diagnosis::bits("the norm", wider.bit_length(), n.bits())?;
        }
        Err(TooWide.because("the norm exceeds the bound of n, or a generator does not fit L limbs"))
    }

    /// Runs [`generator`](Self::generator), and says why it fails. Variable time in the ideal.
    ///
    /// # Errors
    /// Exactly if the result is invalid.
    pub fn diagnose_generator_vartime(&self) -> Result<(), Diagnosis> {
        if self.generator().is_valid().into() {
            return Ok(());
        }
        Unsuitable.unless_vartime(self.is_valid(), INVALID)?;
        let (order, norm) = (self.left_order(), self.norm());
        let rest = Divisor::new(&order.algebra.p).remainder(&norm);
        Unsuitable.unless_vartime(!rest.is_zero(), "p divides the ideal's norm")?;
        order.check_limbs(&norm)?;
        Err(Unsuitable.because("the ideal is not primitive: it is an integer times another"))
    }

    /// Runs [`reduced_basis`](Self::reduced_basis), and says why it fails. Variable time in the ideal.
    ///
    /// # Errors
    /// Exactly if the result is invalid.
    pub fn diagnose_reduced_basis_vartime(&self) -> Result<(), Diagnosis> {
        self.reduced_gram_vartime().map(drop)
    }

    /// The Gram matrix of [`reduce`](Self::reduce), or why there is none.
    pub(crate) fn reduced_gram_vartime(&self) -> Result<Basis<L>, Diagnosis> {
        Unsuitable.unless_vartime(self.is_valid(), INVALID)?;
        let [basis, gram] = self.reduce();
        if !bool::from(all_valid(basis.as_flattened())) {
            self.check_limbs()?;
            return Err(NoAnswer.because("the planned steps left the basis unreduced"));
        }
        Ok(gram)
    }

    pub(crate) fn check_limbs(&self) -> Verdict {
        self.left_order().check_limbs(&self.norm())
    }
}

impl<const L: usize> InertIdeal<L> {
    /// Runs [`new`](Self::new), and says why it fails. Variable time in N, x and y.
    ///
    /// # Errors
    /// Exactly if the result is invalid.
    pub fn diagnose_new_vartime(
        algebra: &Algebra<L>,
        parts @ [n, x, y]: &[Bounded<L>; 3],
    ) -> Result<(), Diagnosis> {
        if Self::new(algebra, parts).is_valid().into() {
            return Ok(());
        }
        Unsuitable.unless_vartime(all_valid(parts), INVALID)?;
        Unsuitable.unless_vartime(n.is_positive() & n.is_odd(), "N must be positive and odd")?;
        for part in [x, y] {
            let in_range = !part.is_negative() & part.ct_lt(n);
            Unsuitable.unless_vartime(in_range, "x and y must lie in [0, N)")?;
        }
        algebra.check_limbs(n.bits())?;
        Err(NotAnIdeal.because("N does not divide the norm of x + y·i + (i + j)/2"))
    }
}
