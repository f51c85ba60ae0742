//! Maximal orders.
//!
//! A maximal order with denominator d is its own dual away from p, so it contains (d/2)·Z⁴, and
//! its numerators contain (d²/2)·Z⁴. That modulus bounds every entry.

use pqseal_cpu::array::Mapped;
use pqseal_ct_bigint::Divisor;
use subtle::ConstantTimeEq;

use crate::algebra::divided;
use crate::hermite::{self, fitted, span};
use crate::lattice::products;
use crate::{Algebra, Bounded, Choice, Lattice, Vector};

/// A maximal order. It is wiped on drop.
#[derive(Clone, Debug)]
pub struct Order<const L: usize> {
    pub(crate) algebra: Algebra<L>,
    pub(crate) lattice: Lattice<L>,
}

/// d²/2.
fn modulus<const L: usize>(denominator: &Bounded<L>) -> Bounded<L> {
    ((*denominator * *denominator) >> 1).fit((2 * denominator.bits()).saturating_sub(1))
}

impl<const L: usize> Algebra<L> {
    /// O0, the order that 1, i, (i + j)/2 and (1 + k)/2 span.
    #[inline(never)]
    pub fn standard_order(&self) -> Order<L> {
        let rows = [[2, 0, 0, 0], [0, 2, 0, 0], [0, 1, 1, 0], [1, 0, 0, 1]];
        let basis = rows.mapped_ref(|row| row.map(Bounded::constant));
        let two = Bounded::constant(2);
        Order {
            algebra: *self,
            lattice: Lattice {
                basis,
                denominator: two,
                modulus: two,
            },
        }
    }
}

impl<const L: usize> Order<L> {
    /// The order that `generators`/`denominator` and the multiples of `denominator`/2 in Z⁴ span.
    /// A basis of a maximal order spans those already. Invalid unless it is a maximal order.
    pub fn new(algebra: &Algebra<L>, generators: &[Vector<L>], denominator: &Bounded<L>) -> Self {
        Self::spanned_by(algebra, generators.iter().copied(), denominator)
    }

    pub(crate) fn spanned_by(
        algebra: &Algebra<L>,
        mut generators: impl Iterator<Item = Vector<L>>,
        denominator: &Bounded<L>,
    ) -> Self {
        let m = modulus(denominator);
        let mut lattice = Lattice::from_hermite(&span(&mut generators, &m), &m, denominator);
        let (d, basis) = (lattice.denominator, &lattice.basis);
        // A ring of covolume 1/4 has discriminant p.
        let square = d * d;
        let volume = (0..4).fold(Bounded::constant(4), |x, r| {
            (x * basis[r][r]).fit(4 * d.bits())
        });
        let mut maximal = volume.is_valid() & volume.ct_eq(&(square * square));
        maximal &= hermite::coordinates(basis, &[d, Bounded::ZERO, Bounded::ZERO, Bounded::ZERO]).1;
        let divisor = Divisor::new(&d);
        for product in products(algebra, basis, basis) {
            maximal &= hermite::coordinates(basis, &divided(&product, &divisor)).1;
        }
        lattice.modulus = modulus(&d).require(maximal);
        Self {
            algebra: *algebra,
            lattice,
        }
    }

    /// Whether this is a maximal order, and all that led here was exact and in range.
    pub fn is_valid(&self) -> Choice {
        self.lattice.is_valid()
    }

    /// Whether this is the O0 of `algebra`, and valid.
    pub(crate) fn is_standard(&self, algebra: &Algebra<L>) -> Choice {
        self.lattice.ct_eq(&algebra.standard_order().lattice)
    }

    /// The order as a lattice.
    pub fn lattice(&self) -> &Lattice<L> {
        &self.lattice
    }

    /// The same order with a new bound on its denominator; invalid if that is too low.
    #[must_use]
    pub fn fit(&self, denominator_bits: u32) -> Self {
        let denominator = self.lattice.denominator.fit(denominator_bits);
        let modulus = modulus(&denominator).require(self.is_valid());
        let basis = fitted(&self.lattice.basis, modulus.bits());
        Self {
            algebra: self.algebra,
            lattice: Lattice {
                denominator,
                basis,
                modulus,
            },
        }
    }
}
