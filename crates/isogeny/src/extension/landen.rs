//! Points of an extension field through a chain of isogenies of degree 2, at two squares a step.
//!
//! Write v = (x − 1)/(x + 1), and κ for the v of a step's kernel. The step x ↦ x·(k·x − 1)/(x − k)
//! is then v ↦ (v² + κ)/(v·(1 + κ)). With the next kernel κ′, ρ = κ′·(1 + κ)/2 is a square root of
//! κ. On g = v/κ, or equally on g = 1/v, the step becomes Landen's transformation:
//! g ↦ (w² + 1)/(2w) for w = ρ·g.

use alloc::vec::Vec;

use super::line::FarPoint;
use super::polynomial::invert_all;
use crate::{Field, Fp2, Point};

pub(super) struct Landen<F: Field> {
    /// ρ, for each step but the last.
    roots: Vec<Fp2<F>>,
    /// κ of the last step.
    last: Fp2<F>,
}

impl<F: Field> Landen<F> {
    /// The chain whose steps, at least one, have these `kernels`. None is (0, 0).
    pub fn new(kernels: &[Point<F>]) -> Self {
        let (kappas, field) = (cayley(kernels), kernels[0].x.field());
        let (one, half) = (Fp2::one(field), Fp2::small(field, 2, 0).invert_vartime());
        let roots = kappas
            .array_windows()
            .map(|&[now, next]| next * (one + now) * half);
        Self {
            roots: roots.collect(),
            last: kappas[kappas.len() - 1],
        }
    }

    pub fn push(&self, point: &mut FarPoint<F>) {
        let [mut top, mut bottom] = point.spread();
        for root in &self.roots {
            let [sum, difference] = top.scaled(root).plus_minus(&bottom);
            [top, bottom] = sum.square().plus_minus(&difference.square());
        }
        // v = (κ·g² + 1)/(g·(1 + κ)) needs no root.
        let numerator = top.square().scaled(&self.last) + &bottom.square();
        let denominator = (&top * &bottom).scaled(&(self.last + Fp2::one(self.last.field())));
        [point.x, point.z] = denominator.plus_minus(&numerator);
    }
}

/// (x − 1)/(x + 1) of each point, with one inversion.
#[inline(never)]
pub(super) fn cayley<F: Field>(points: &[Point<F>]) -> Vec<Fp2<F>> {
    let mut values: Vec<_> = points.iter().map(|point| point.x + point.z).collect();
    invert_all(&mut values, |a, b| *a * *b, Fp2::invert_vartime);
    for (value, point) in values.iter_mut().zip(points) {
        *value = point.x.minus(&point.z).times(value);
    }
    values
}
