//! Coordinates of points of order 2^e, from Weil pairings and logarithms of roots of unity.
//!
//! The pairings are cubical ladders (Pope, Reijnders, Robert, Sferlazza and Smith, "Simpler and
//! faster pairings from the Montgomery ladder"). With suitably scaled formulas, 2^e·U − V differs
//! from −V by a factor; the pairing is that factor over the one with U and V exchanged.

use core::array::from_fn;

use super::{Basis, Curve, Point, with_sum_times_difference};
use crate::{Field, Fp2, Uint};

/// Among P, Q, R and S. If g is the first pairing, the others are g to the power of the entries of
/// the matrix, row by row.
const PAIRS: [[usize; 2]; 5] = [[0, 1], [2, 1], [3, 1], [0, 2], [0, 3]];

impl<F: Field> Curve<F> {
    /// The matrix whose columns give the two `points` in terms of `basis`, up to one common sign.
    ///
    /// Both must be bases of the points of order 2^`bits`, for `bits` ≥ 2. Otherwise the result is
    /// arbitrary.
    #[inline(never)]
    pub fn coordinates(&self, basis: &Basis<F>, points: &Basis<F>, bits: u32) -> [[Uint; 2]; 2] {
        let ([p, q], [r, s]) = (self.lift(basis), self.lift(points));
        let [base, powers @ ..] = self.pairings(&[p, q, r, s], bits);
        let [a, b, c, d] = logarithms(powers, base, bits);
        [[a, b], [c, d]]
    }

    /// [x, y] of P and Q, or of −P and −Q.
    #[inline(never)]
    fn lift(&self, basis: &Basis<F>) -> [[Fp2<F>; 2]; 2] {
        let [p, q, difference] = Point::affine_all(&[basis.p, basis.q, basis.difference]);
        let y = self.y_squared(&p).sqrt().0;
        // a·x(P − Q) = b + 2·y(P)·y(Q).
        let [a, b, _] = self.sum_and_difference(&Point::affine(p), &Point::affine(q));
        [[p, y], [q, (a * difference - b) * y.double().invert()]]
    }

    /// x(U − V), for U and V of an order above 2.
    fn difference(&self, [x, y]: &[Fp2<F>; 2], [u, v]: &[Fp2<F>; 2]) -> Point<F> {
        let [a, b, c] = self.sum_and_difference(&Point::affine(*x), &Point::affine(*u));
        let twice = (*y * *v).double();
        // Also x(U − V) = c/(b − 2·y·v), which serves where U = −V makes the first form 0/0.
        let (first, second) = (Point { x: b + twice, z: a }, Point { x: c, z: b - twice });
        first.select(&second, first.x.is_zero() & first.z.is_zero())
    }

    /// The inverses of the Weil pairings of [`PAIRS`].
    #[inline(never)]
    fn pairings(&self, points: &[[Fp2<F>; 2]; 4], bits: u32) -> [Fp2<F>; 5] {
        let mut inverses = points.map(|[x, _]| x);
        let mut doubled = inverses.map(Point::affine);
        Fp2::invert_all(&mut inverses);
        // For each pair (U, V): 2^k·U − V and 2^k·V − U.
        let mut sums = PAIRS.map(|[u, v]| [self.difference(&points[u], &points[v]); 2]);
        for _ in 1..bits {
            let spreads = doubled.each_ref().map(Point::spread);
            for (sums, [u, v]) in sums.iter_mut().zip(PAIRS) {
                for (sum, (own, other)) in sums.iter_mut().zip([(u, v), (v, u)]) {
                    with_sum_times_difference(&sum.spread(), &spreads[own], |top, bottom| {
                        sum.x.set_product(top, &inverses[other]);
                        sum.z = *bottom;
                    });
                }
            }
            for (point, spread) in doubled.iter_mut().zip(&spreads) {
                point.set_double(spread, &self.a24, None);
            }
        }
        // A last doubling would give the square of the pairing, so this one is a translation.
        let scales = doubled.map(|point| translated(&point, &point).x);
        let side = |k: usize, side: usize| {
            translated(&sums[k][side], &doubled[PAIRS[k][side]]).z * scales[PAIRS[k][1 - side]]
        };
        Point::affine_all(&from_fn(|k| Point {
            x: side(k, 0),
            z: side(k, 1),
        }))
    }
}

/// `point` + T for T of order 2, by a linear map that depends on T alone.
#[inline(never)]
fn translated<F: Field>(&Point { x, z }: &Point<F>, t: &Point<F>) -> Point<F> {
    let general = Point {
        x: t.x * x - t.z * z,
        z: t.z * x - t.x * z,
    };
    general.select(&Point { x: z, z: x }, t.x.is_zero())
}

/// The logarithms of `powers` to a `base` of order 2^`bits`: the low half, and then the high half.
fn logarithms<F: Field>(mut powers: [Fp2<F>; 4], mut base: Fp2<F>, bits: u32) -> [Uint; 4] {
    let one = Fp2::one(base.field());
    if bits <= 1 {
        return powers.map(|power| Uint::new((!(power - one).is_zero()).unwrap_u8().into()));
    }
    let half = bits / 2;
    let raised = |value: Fp2<F>| (half..bits).fold(value, |value, _| value.square());
    let low = logarithms(powers.map(raised), raised(base), half);
    for bit in 0..half {
        // The base has norm 1, so its conjugate is its inverse.
        let inverse = base.conjugate();
        for (power, low) in powers.iter_mut().zip(&low) {
            *power = power.times(&one.select(&inverse, low.secret_bit(bit)));
        }
        base = base.square();
    }
    let high = logarithms(powers, base, bits - half);
    from_fn(|k| low[k].plus(&high[k].shifted_left(half)))
}
