//! An isogeny of odd prime degree ℓ from a kernel point K in Fp2, by the square-root Vélu formulas
//! of Bernstein, De Feo, Leroux and Smith.
//!
//! Up to sign, the odd multiples of K below 4·b·b′ are the sums and differences of b baby steps
//! 1, 3, 5, … and b′ giant steps 2b, 6b, 10b, …. Their part of the kernel polynomial is a resultant.
//! The other multiples are 2K, 4K, …, and go through Vélu's formulas; for a small ℓ that is all.
//!
//! The resultant is evaluated by Horner's rule. At these degrees a remainder tree would not pay.

use alloc::vec::Vec;

use super::polynomial::{horner, invert_all, product_of_all};
use crate::{Curve, Field, Fp2, Loose, Point, Uint};

/// The curve at the end, from the values of the kernel polynomial at −1 and 1 (Meyer and Reith).
pub(super) fn codomain<F: Field>(curve: &Curve<F>, ell: u32, values: [Fp2<F>; 2]) -> Curve<F> {
    let two = Fp2::small(curve.field(), 2, 0);
    let [a, d] = [(curve.a() + two, values[0]), (curve.a() - two, values[1])]
        .map(|(base, h)| base.pow_vartime(&Uint::new(ell.into())) * h.square().square().square());
    Curve::new((a + d).double() * (a - d).invert_vartime())
}

/// b and b′, by a count of the products for four images.
fn shape(ell: u32) -> (u32, u32) {
    let with = |babies: u32| (babies, (ell / 4).checked_div(babies).unwrap_or(0));
    let cost = |&(babies, giants): &(u32, u32)| {
        let rest = ell / 2 - 2 * babies * giants;
        let resultant = 9 * babies * giants + 60 * babies + 5 * babies * babies + 26 * giants;
        resultant + 24 * rest + if babies > 0 { 80 } else { 0 }
    };
    let shapes = (0..=ell.isqrt() / 2).map(with);
    shapes.min_by_key(cost).unwrap_or((0, 0))
}

/// `count` points from `first`, each `step` beyond the last. `before` is first − step.
fn progression<F: Field>(
    first: Point<F>,
    step: &Point<F>,
    before: Point<F>,
    count: u32,
) -> Vec<Point<F>> {
    let mut points = Vec::with_capacity(count as usize);
    let mut pair = (before, first);
    for n in 0..count {
        if n > 0 {
            pair = (pair.1, pair.1.add(step, &pair.0));
        }
        points.push(pair.1);
    }
    points
}

struct Velu<'a, F: Field> {
    curve: &'a Curve<F>,
    babies: Vec<Point<F>>,
    /// v = (x − 1)/(x + 1) and v². Inverting x negates v, so one pass gives a polynomial's value
    /// and that of its reverse.
    giants: Vec<[Fp2<F>; 2]>,
    /// X + Z and X − Z.
    rest: Vec<[Loose<F>; 2]>,
}

impl<'a, F: Field> Velu<'a, F> {
    fn new(curve: &'a Curve<F>, kernel: &Point<F>, ell: u32) -> Self {
        let (baby_count, giant_count) = shape(ell);
        let twice = curve.double(kernel, 1);
        let first = curve.multiply_vartime(&twice, &Uint::new(baby_count.into()));
        let giants = progression(first, &curve.double(&first, 1), first, giant_count);
        let mut inverses: Vec<_> = giants.iter().map(|point| point.x + point.z).collect();
        invert_all(&mut inverses, |a, b| *a * *b, Fp2::invert_vartime);
        let giants = giants.iter().zip(inverses).map(|(point, inverse)| {
            let v = point.x.minus(&point.z).times(&inverse);
            [v, v.square()]
        });

        let left = ell / 2 - 2 * baby_count * giant_count;
        let later = progression(
            curve.double(&twice, 1),
            &twice,
            twice,
            left.saturating_sub(1),
        );
        let rest = [twice].into_iter().chain(later).take(left as usize);
        Self {
            curve,
            babies: progression(*kernel, &twice, *kernel, baby_count),
            giants: giants.collect(),
            rest: rest.map(|point| point.x.plus_minus(&point.z)).collect(),
        }
    }

    /// For each baby step J, the quadratic in v that vanishes at `point` ± J.
    fn quadratics(&self, point: &Point<F>) -> impl Iterator<Item = [Fp2<F>; 3]> {
        self.babies.iter().map(|baby| {
            let [a, b, c] = self.curve.sum_and_difference(point, baby);
            [a + c - b.double(), (a - c).double(), a + c + b.double()]
        })
    }

    /// The kernel polynomial at `x` = ±1, where each quadratic is even, up to a factor that is the
    /// same for both.
    fn value_at_unit(&self, x: Fp2<F>, side: usize) -> Fp2<F> {
        let one = Fp2::one(x.field());
        let plain = (self.rest.iter()).fold(one, |product, spread| product.times(&spread[side]));
        if self.babies.is_empty() {
            return plain;
        }
        let point = Point::affine(x);
        let factors: Vec<_> = self.quadratics(&point).map(|[c, _, a]| [c, a]).collect();
        let polynomial = product_of_all(&factors);
        self.giants.iter().fold(plain, |product, [_, square]| {
            product * horner(polynomial.iter().rev(), square)
        })
    }

    fn push(&self, point: &mut Point<F>) {
        let [mut top, mut bottom] = [Fp2::one(self.curve.field()); 2];
        let mut include = |u: Fp2<F>, v: Fp2<F>| {
            let [sum, difference] = u.plus_minus(&v);
            top = top.times(&sum);
            bottom = bottom.times(&difference);
        };
        let [plus, minus] = point.x.plus_minus(&point.z);
        for spread in &self.rest {
            include(minus.times(&spread[0]), plus.times(&spread[1]));
        }
        if !self.babies.is_empty() {
            let polynomial = product_of_all(&self.quadratics(point).collect::<Vec<_>>());
            let part = |skip| polynomial.iter().rev().skip(skip).step_by(2);
            for [v, square] in &self.giants {
                include(horner(part(0), square), -(horner(part(1), square) * *v));
            }
        }
        (point.x, point.z) = (point.x * top.square(), point.z * bottom.square());
    }
}

/// The isogeny whose `kernel` has the odd prime order `ell`. Replaces `carried` with their images.
pub(super) fn quotient<F: Field>(
    curve: &Curve<F>,
    kernel: &Point<F>,
    ell: u32,
    carried: &mut [Point<F>],
) -> Curve<F> {
    let (velu, one) = (Velu::new(curve, kernel, ell), Fp2::one(curve.field()));
    carried.iter_mut().for_each(|point| velu.push(point));
    let values = [velu.value_at_unit(-one, 0), velu.value_at_unit(one, 1)];
    codomain(curve, ell, values)
}
