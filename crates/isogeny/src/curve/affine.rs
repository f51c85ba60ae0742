//! The whole group law, on affine points with their y. It is slow, and for public values only.

use super::{Curve, Point};
use crate::{Field, Fp2, Uint};

/// (x, y), or `None` for infinity.
pub type Affine<F> = Option<(Fp2<F>, Fp2<F>)>;

impl<F: Field> Curve<F> {
    /// One of the two points with this x, or `None` if they are on the twist.
    #[inline(never)]
    pub fn lift_vartime(&self, point: &Point<F>) -> Option<Affine<F>> {
        let Some(x) = point.to_affine_vartime() else {
            return Some(None);
        };
        let (y, exists) = self.y_squared(&x).sqrt();
        bool::from(exists).then_some(Some((x, y)))
    }

    /// P + Q.
    #[inline(never)]
    pub fn sum_vartime(&self, p: &Affine<F>, q: &Affine<F>) -> Affine<F> {
        let (&Some((x, y)), &Some((u, v))) = (p, q) else {
            return p.or(*q);
        };
        let (rise, run) = if x != u {
            (v - y, u - x)
        } else if y == -v {
            return None;
        } else {
            (
                (x.times_small(3, 0) + self.a.double()) * x + Fp2::one(x.field()),
                y.double(),
            )
        };
        let slope = rise * run.invert_vartime();
        let w = slope.square() - self.a - x - u;
        Some((w, slope * (x - w) - y))
    }

    /// `scalar` · P.
    pub fn product_vartime(&self, p: &Affine<F>, scalar: &Uint) -> Affine<F> {
        (0..scalar.bits_vartime()).rev().fold(None, |sum, bit| {
            self.sum_vartime(
                &self.sum_vartime(&sum, &sum),
                &p.filter(|_| scalar.bit(bit)),
            )
        })
    }
}
