//! From the theta model of an elliptic curve to its canonical Montgomery model: ThetaToMontgomery,
//! Algorithm 4.126.

use pqseal_cpu::array::Mapped;
use subtle::Choice;

use crate::{Curve, Field, Fp2, Point};

/// A theta null point (a : b) of an elliptic curve.
pub type ThetaNull<F> = [Fp2<F>; 2];

/// One of the two curves at the end of a chain, with the points that the chain carried.
#[derive(Clone, Copy, Debug)]
pub struct Factor<F: Field> {
    pub(super) null: ThetaNull<F>,
    /// In theta coordinates.
    pub(super) images: [Point<F>; 3],
}

/// The substitutions that lead to the three pairs of opposite Montgomery coefficients.
fn substitutions<F: Field>([a, b]: ThetaNull<F>) -> [ThetaNull<F>; 3] {
    [[a, b], [a + b, a - b], [a + b.times_i(), a - b.times_i()]]
}

/// Whether `a` comes after `b`, by imaginary part and then by real part.
fn is_larger<F: Field>(a: &Fp2<F>, b: &Fp2<F>) -> Choice {
    let [im, re] = [(a.im(), b.im()), (a.re(), b.re())].mapped(|(a, b)| (a.to_uint(), b.to_uint()));
    im.1.ct_lt(&im.0) | !im.0.ct_lt(&im.1) & re.1.ct_lt(&re.0)
}

impl<F: Field> Factor<F> {
    /// The model with the largest of the six coefficients, by imaginary part and then by real part,
    /// and the points on it. Which of the six that is stays secret.
    #[inline(never)]
    pub fn canonical(&self) -> (Curve<F>, [Point<F>; 3]) {
        let nulls = substitutions(self.null);
        let points = self
            .images
            .mapped(|point| substitutions([point.x, point.z]));
        let fourth = nulls.mapped(|null| null.mapped(|part| part.square().square()));
        let mut inverses = fourth.mapped(|[u, v]| u - v);
        Fp2::invert_all(&mut inverses);
        let (mut best, mut images) = (Fp2::zero(self.null[0].field()), self.images);
        for (k, [u, v]) in nulls.into_iter().enumerate() {
            // The null point (u : v) gives A = 2(u⁴ + v⁴)/(u⁴ − v⁴), and x ↦ −x negates A.
            let coefficient = (fourth[k][0] + fourth[k][1]).double() * inverses[k];
            let negate = is_larger(&-coefficient, &coefficient);
            let coefficient = coefficient.select(&-coefficient, negate);
            let better = is_larger(&coefficient, &best);
            best = best.select(&coefficient, better);
            for (image, point) in images.iter_mut().zip(&points) {
                let (left, right) = (v * point[k][0], u * point[k][1]);
                let x = left + right;
                let moved = Point {
                    x: x.select(&-x, negate),
                    z: left - right,
                };
                *image = image.select(&moved, better);
            }
        }
        (Curve::new(best), images)
    }
}
