//! An isogeny of prime degree ℓ from a kernel point outside Fp2 (section 2.5 of the paper).
//!
//! Frobenius permutes the kernel, so its polynomial h is a product of minimal polynomials, one for
//! each orbit. The isogeny is x ↦ x·(g(x)/h(x))², where g has the coefficients of h reversed.

use alloc::{vec, vec::Vec};

use super::line::FarPoint;
use super::polynomial::{horner, invert_all, product_of_all};
use super::{Element, velu};
use crate::{Curve, Field, Fp2, Point, Uint};

/// h, as factors of degree near √ℓ. With that many powers of x at hand, a factor needs no product
/// in the field of x, so there is no reason to multiply them out.
pub(super) struct KernelPolynomial<F: Field> {
    ell: u32,
    factors: Vec<Vec<Fp2<F>>>,
}

impl<F: Field> KernelPolynomial<F> {
    pub fn new(curve: &Curve<F>, kernel: FarPoint<F>, ell: u32) -> Self {
        let k = kernel.x.field.degree();
        let (points, orbit_len) = one_from_each_orbit(curve, kernel, ell);
        let mut inverses: Vec<_> = points.iter().map(|point| point.z.clone()).collect();
        invert_all(&mut inverses, |a, b| a * b, Element::invert_vartime);

        // The trace counts each conjugate k/orbit_len times.
        let weight = |n: usize| -Fp2::small(curve.field(), (n * k / orbit_len) as u32, 0);
        let mut weights: Vec<_> = (1..=orbit_len).map(weight).collect();
        invert_all(&mut weights, |a, b| *a * *b, Fp2::invert_vartime);
        let minimal: Vec<_> = (points.iter().zip(&inverses))
            .map(|(point, inverse)| minimal_polynomial(&(&point.x * inverse), &weights))
            .collect();
        let orbits_per_factor = (ell.isqrt() as usize / orbit_len).max(1);
        let factors = minimal.chunks(orbits_per_factor).map(product_of_all);
        Self {
            ell,
            factors: factors.collect(),
        }
    }

    /// g(x) and h(x).
    fn values(&self, x: &Fp2<F>) -> [Fp2<F>; 2] {
        let start = [Fp2::one(x.field()); 2];
        self.factors.iter().fold(start, |[g, h], factor| {
            [
                g * horner(factor.iter(), x),
                h * horner(factor.iter().rev(), x),
            ]
        })
    }

    pub fn codomain(&self, curve: &Curve<F>) -> Curve<F> {
        let one = Fp2::one(curve.field());
        velu::codomain(curve, self.ell, [-one, one].map(|x| self.values(&x)[1]))
    }

    pub fn push_rational(&self, point: &mut Point<F>) {
        if let Some(x) = point.to_affine_vartime() {
            let [g, h] = self.values(&x);
            (point.x, point.z) = (x * g.square(), h.square());
        }
    }

    pub fn push(&self, point: &mut FarPoint<F>) {
        let x = point.to_affine();
        let powers = powers(&x, self.factors[0].len() - 1);
        let [g, h] = [true, false].map(|reversed| {
            let values = self.factors.iter().map(|factor| {
                let mut value = x.field.element(Vec::new());
                for (n, coefficient) in factor.iter().enumerate() {
                    let power = if reversed { factor.len() - 1 - n } else { n };
                    value.add_scaled(&powers[power], coefficient);
                }
                value
            });
            values.reduce(|a, b| &a * &b).unwrap_or(x.field.one())
        });
        (point.x, point.z) = (&x * &g.square(), h.square());
    }
}

/// One multiple of `kernel` from each orbit of Frobenius, and the number of x in an orbit.
fn one_from_each_orbit<F: Field>(
    curve: &Curve<F>,
    kernel: FarPoint<F>,
    ell: u32,
) -> (Vec<FarPoint<F>>, usize) {
    let p = curve.field().modulus().prime().div_rem_vartime(ell).1;
    // Scalars count up to sign.
    let times = |a: u32, b: u32| {
        let product = (u64::from(a) * u64::from(b) % u64::from(ell)) as u32;
        product.min(ell - product)
    };
    let mut seen = vec![false; ell as usize / 2 + 1];
    let (mut points, mut scalar) = (vec![kernel], 1);
    loop {
        let mut conjugate = scalar;
        while !core::mem::replace(&mut seen[conjugate as usize], true) {
            conjugate = times(conjugate, p);
        }
        let Some(step) = (2..=ell / 2).find(|&step| !seen[times(scalar, step) as usize]) else {
            let orbit_len = ell as usize / 2 / points.len();
            return (points, orbit_len);
        };
        scalar = times(scalar, step);
        points.push(points[points.len() - 1].times(curve, &Uint::new(step.into())));
    }
}

/// Newton's identities, on the traces of the powers of `x`. Weight n undoes the factor −n in them.
fn minimal_polynomial<F: Field>(x: &Element<F>, weights: &[Fp2<F>]) -> Vec<Fp2<F>> {
    let traces: Vec<_> = powers(x, weights.len())[1..]
        .iter()
        .map(Element::trace)
        .collect();
    let mut descending = vec![Fp2::one(x.field.base())];
    for weight in weights {
        let terms = descending.iter().rev().zip(&traces);
        let sum = terms.fold(Fp2::zero(x.field.base()), |sum, (a, s)| sum + *a * *s);
        descending.push(sum * *weight);
    }
    descending.reverse();
    descending
}

/// 1, x, …, x^highest, with half of them as squares.
fn powers<F: Field>(x: &Element<F>, highest: usize) -> Vec<Element<F>> {
    let mut powers = vec![x.field.one(), x.clone()];
    for n in 2..=highest {
        powers.push(&powers[n / 2] * &powers[n - n / 2]);
    }
    powers
}
