//! An isogeny of prime degree ℓ from a kernel point outside Fp2 (section 2.5 of the paper).
//!
//! Frobenius permutes the kernel, so its polynomial h is a product of minimal polynomials, one for
//! each orbit. We write h in v = (x − 1)/(x + 1). Then the isogeny is x ↦ x·(h(−v)/h(v))², and
//! the even and odd terms of h give both values.

use alloc::{vec, vec::Vec};

use super::landen::cayley;
use super::line::FarPoint;
use super::polynomial::{dot, horner, invert_all, product_of_all};
use super::{Element, velu};
use crate::{Curve, Field, Fp2, Point, Uint};

/// h, as factors of degree near √ℓ. With that many powers of v at hand, a factor needs no product
/// in the field of v, so there is no reason to multiply them out.
pub(super) struct KernelPolynomial<F: Field> {
    ell: u32,
    factors: Vec<Vec<Fp2<F>>>,
}

impl<F: Field> KernelPolynomial<F> {
    pub fn new(curve: &Curve<F>, kernel: FarPoint<F>, ell: u32) -> Self {
        let k = kernel.x.field.degree();
        let (points, orbit_len) = one_from_each_orbit(curve, kernel, ell);
        let spreads = points.iter().map(|point| point.spread().into());
        let (mut inverses, numerators): (Vec<_>, Vec<_>) = spreads.unzip();
        invert_all(&mut inverses, |a, b| a * b, Element::invert_vartime);

        // The trace counts each conjugate k/orbit_len times.
        let weight = |n: usize| -Fp2::small(curve.field(), (n * k / orbit_len) as u32, 0);
        let mut weights: Vec<_> = (1..=orbit_len).map(weight).collect();
        invert_all(&mut weights, |a, b| *a * *b, Fp2::invert_vartime);
        let minimal: Vec<_> = (numerators.iter().zip(&inverses))
            .map(|(top, inverse)| minimal_polynomial(&(top * inverse), &weights))
            .collect();
        let orbits_per_factor = (ell.isqrt() as usize / orbit_len).max(1);
        let factors = minimal.chunks(orbits_per_factor).map(product_of_all);
        Self {
            ell,
            factors: factors.collect(),
        }
    }

    pub fn codomain(&self, curve: &Curve<F>) -> Curve<F> {
        // At v = ∞ and v = 0, which are x = −1 and x = 1.
        let one = Fp2::one(curve.field());
        let constant = self.factors.iter().fold(one, |h, factor| h * factor[0]);
        velu::codomain(curve, self.ell, [one, constant])
    }

    /// For x = −1 this takes v = 0, and both are fixed.
    pub fn push_rational(&self, point: &mut Point<F>) {
        let v = cayley(&[*point])[0];
        let (square, [mut top, mut bottom]) = (v.square(), [Fp2::one(v.field()); 2]);
        for factor in &self.factors {
            let part = |skip| horner(factor.iter().skip(skip).step_by(2).rev(), &square);
            let [sum, difference] = part(0).plus_minus(&(part(1) * v));
            (top, bottom) = (top.times(&difference), bottom.times(&sum));
        }
        (point.x, point.z) = (point.x * top.square(), point.z * bottom.square());
    }

    pub fn push(&self, point: &mut FarPoint<F>) {
        let [plus, minus] = point.spread();
        let v = &minus * &plus.invert_vartime();
        let powers = powers(&v, self.factors[0].len() - 1);
        let values = self.factors.iter().map(|factor| {
            let terms = powers.iter().zip(factor);
            let part = |skip| v.field.combination(terms.clone().skip(skip).step_by(2));
            part(0).plus_minus(&part(1))
        });
        if let Some([bottom, top]) = values.reduce(|[a, b], [c, d]| [&a * &c, &b * &d]) {
            (point.x, point.z) = (&point.x * &top.square(), &point.z * &bottom.square());
        }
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
    let (base, traces) = (x.field.base(), power_traces(x, weights.len()));
    let mut descending = vec![Fp2::one(base)];
    for weight in weights {
        descending.push(dot(base, descending.iter().rev().zip(&traces)) * *weight);
    }
    descending.reverse();
    descending
}

/// The traces of x, …, x^count, by baby and giant steps.
fn power_traces<F: Field>(x: &Element<F>, count: usize) -> Vec<Fp2<F>> {
    let stride = count.isqrt();
    let babies = powers(x, stride);
    let giants = powers(&babies[stride], (count - 1) / stride);
    let traces = giants.iter().flat_map(|giant| {
        let form = giant.trace_form();
        let trace =
            move |baby: &Element<F>| dot(x.field.base(), form.iter().zip(&baby.coefficients));
        babies[1..].iter().map(trace)
    });
    traces.take(count).collect()
}

/// 1, x, …, x^highest, with half of them as squares.
fn powers<F: Field>(x: &Element<F>, highest: usize) -> Vec<Element<F>> {
    let mut powers = vec![x.field.one(), x.clone()];
    for n in 2..=highest {
        powers.push(&powers[n / 2] * &powers[n - n / 2]);
    }
    powers
}
