//! Lattices of rank 4, in canonical form.

use pqseal_cpu::array::Mapped;
use pqseal_cpu::wipe;
use pqseal_ct_bigint::{Divisor, all_valid};
use subtle::ConstantTimeEq;

use crate::algebra::{conjugate, content, divided};
use crate::hermite::{self, Basis, scaled, span};
use crate::{Algebra, Bounded, Choice, Element, Vector, hermite_form};

/// A lattice of rank 4: a basis in Hermite form over the least denominator. It is wiped on drop.
///
/// Each operation's bounds follow from its operands', so they grow along a chain of operations.
/// [`Ideal`](crate::Ideal) knows more about its lattices and keeps them far tighter.
#[derive(Clone, Debug)]
pub struct Lattice<const L: usize> {
    pub(crate) denominator: Bounded<L>,
    pub(crate) basis: Basis<L>,
    /// The basis spans this multiple of Z⁴.
    pub(crate) modulus: Bounded<L>,
}

/// The products of a row of `left` with a row of `right`.
pub(crate) fn products<'a, const L: usize>(
    algebra: &'a Algebra<L>,
    left: &'a Basis<L>,
    right: &'a [Vector<L>],
) -> impl Iterator<Item = Vector<L>> + 'a {
    left.iter()
        .flat_map(move |x| right.iter().map(move |y| algebra.product(x, y)))
}

/// The coordinates of `x` on `basis`/`denominator`, and whether they are valid integers.
pub(crate) fn locate<const L: usize>(
    basis: &Basis<L>,
    denominator: &Bounded<L>,
    x: &Element<L>,
) -> (Vector<L>, Choice) {
    let divisor = Divisor::new(&x.denominator);
    let numerator = x.numerator.mapped(|x| x * *denominator);
    hermite::coordinates(basis, &divided(&numerator, &divisor))
}

impl<const L: usize> Lattice<L> {
    /// The lattice of [`hermite_form`]`(generators, modulus)`, divided by a positive `denominator`.
    pub fn new(generators: &[Vector<L>], modulus: &Bounded<L>, denominator: &Bounded<L>) -> Self {
        Self::from_hermite(&hermite_form(generators, modulus), modulus, denominator)
    }

    pub(crate) fn from_hermite(
        basis: &Basis<L>,
        modulus: &Bounded<L>,
        denominator: &Bounded<L>,
    ) -> Self {
        let rows = basis.iter().enumerate();
        let common =
            Divisor::new(&rows.fold(*denominator, |gcd, (r, row)| content(&gcd, &row[..=r])));
        let [denominator, modulus] = divided(&[*denominator, *modulus], &common);
        Self {
            denominator,
            basis: basis.mapped_ref(|row| divided(row, &common)),
            modulus,
        }
    }

    /// Whether all that led here was exact and in range.
    pub fn is_valid(&self) -> Choice {
        all_valid(self.basis.as_flattened()) & all_valid(&[self.denominator, self.modulus])
    }

    /// The basis vectors times the denominator, in the form of [`hermite_form`].
    pub fn basis(&self) -> &[Vector<L>; 4] {
        &self.basis
    }

    /// The least positive integer that clears all denominators.
    pub fn denominator(&self) -> &Bounded<L> {
        &self.denominator
    }

    /// Whether `x` is valid and lies in the lattice.
    pub fn contains(&self, x: &Element<L>) -> Choice {
        locate(&self.basis, &self.denominator, x).1
    }

    /// The coordinates of `x` on the basis; invalid unless it lies in the lattice.
    pub fn coordinates(&self, x: &Element<L>) -> Vector<L> {
        let (coordinates, inside) = locate(&self.basis, &self.denominator, x);
        coordinates.mapped_ref(|x| x.require(inside))
    }

    /// (x/g, g) for the largest g that keeps x/g in the lattice; invalid for 0 or an outsider.
    pub fn primitive_part(&self, x: &Element<L>) -> (Element<L>, Bounded<L>) {
        let [a, b, c, d] = self.coordinates(x);
        let content = a.gcd(&b).gcd(&c.gcd(&d));
        let content = content.require(content.is_positive());
        let denominator = x.denominator * content;
        (Element { denominator, ..*x }, content)
    }

    /// The lattice of the conjugates.
    #[must_use]
    pub fn conjugate(&self) -> Self {
        let basis = span(&mut self.basis.iter().map(conjugate), &self.modulus);
        Self { basis, ..*self }
    }

    /// Both bases over the product of the denominators, and that product.
    fn common_terms(&self, other: &Self) -> ([Basis<L>; 2], Bounded<L>) {
        let bases = [
            scaled(&self.basis, &other.denominator),
            scaled(&other.basis, &self.denominator),
        ];
        (bases, self.denominator * other.denominator)
    }

    /// The smallest lattice that contains both.
    #[must_use]
    pub fn sum(&self, other: &Self) -> Self {
        let (bases, denominator) = self.common_terms(other);
        let modulus = self.modulus * other.denominator;
        Self::new(bases.as_flattened(), &modulus, &denominator)
    }

    /// The elements that lie in both.
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        let ([a, b], denominator) = self.common_terms(other);
        let modulus = self.modulus * other.modulus * denominator;
        let basis = hermite::intersection(&a, &b, &modulus);
        Self::from_hermite(&basis, &modulus, &denominator)
    }

    /// The lattice that the products x·y span, for x in this one and y in `other`.
    #[must_use]
    pub fn product(&self, other: &Self, algebra: &Algebra<L>) -> Self {
        let modulus = self.modulus * other.modulus;
        let basis = span(&mut products(algebra, &self.basis, &other.basis), &modulus);
        Self::from_hermite(&basis, &modulus, &(self.denominator * other.denominator))
    }
}

/// Equal as sets, and both valid.
impl<const L: usize> ConstantTimeEq for Lattice<L> {
    fn ct_eq(&self, other: &Self) -> Choice {
        let same_basis = self.basis.as_flattened().ct_eq(other.basis.as_flattened());
        same_basis & self.denominator.ct_eq(&other.denominator) & self.is_valid() & other.is_valid()
    }
}

impl<const L: usize> Drop for Lattice<L> {
    fn drop(&mut self) {
        wipe(self.basis.as_flattened_mut());
        wipe(core::slice::from_mut(&mut self.denominator));
        wipe(core::slice::from_mut(&mut self.modulus));
    }
}
