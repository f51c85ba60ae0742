//! x ↦ x^p as a table: it conjugates each coefficient, and sends t^n to (t^p)^n.

use alloc::vec::Vec;
use core::iter::successors;

use super::{Element, Extension};
use crate::{Field, Fp2};

/// The Frobenius map of a field, in k² products in Fp2 and no exponentiation.
#[derive(Clone, Debug)]
pub struct Frobenius<F: Field> {
    pub(super) field: Extension<F>,
    powers: Vec<Element<F>>,
}

impl<F: Field> Frobenius<F> {
    /// The map, if `ring` is a field.
    pub fn new_vartime(ring: &Extension<F>) -> Option<Self> {
        let t = ring.generator_plus(Fp2::zero(ring.base()));
        let image = t.pow_vartime(ring.base().modulus().prime());
        let powers = successors(Some(ring.one()), |power| Some(power * &image));
        let map = Self {
            field: *ring,
            powers: powers.take(ring.degree()).collect(),
        };
        // Ben-Or's test: a factor of degree n divides t^(p^2n) − t.
        let irreducible = (map.conjugates(&t).skip(1).take(ring.degree() / 2))
            .all(|conjugate| !(conjugate - &t).invert_vartime().is_zero());
        irreducible.then_some(map)
    }

    /// x^p.
    pub fn apply(&self, x: &Element<F>) -> Element<F> {
        let conjugates: Vec<_> = x.coefficients.iter().map(Fp2::conjugate).collect();
        self.field.combination(self.powers.iter().zip(&conjugates))
    }

    /// The k conjugates of `x` over Fp2, from `x` itself.
    fn conjugates(&self, x: &Element<F>) -> impl Iterator<Item = Element<F>> {
        successors(Some(x.clone()), |x| Some(self.apply(&self.apply(x)))).take(self.field.degree())
    }

    /// The norm down to Fp2, which is a square exactly if `x` is.
    pub fn norm(&self, x: &Element<F>) -> Fp2<F> {
        let conjugates = self.conjugates(x);
        conjugates
            .fold(self.field.one(), |a, b| &a * &b)
            .coefficients[0]
    }
}
