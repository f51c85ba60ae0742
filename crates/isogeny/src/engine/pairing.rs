//! Coordinates of points of order 2^e, from Weil pairings and logarithms of roots of unity.
//!
//! The pairings are cubical ladders (Pope, Reijnders, Robert, Sferlazza and Smith, "Simpler and
//! faster pairings from the Montgomery ladder"). With suitably scaled formulas, 2^e·U − V differs
//! from −V by a factor; the pairing is that factor over the one with U and V exchanged.

use pqseal_cpu::array::{Mapped, from_fn};

use super::Lanes;
use crate::curve::with_sum_times_difference;
use crate::{Basis, Curve, Field, Fp2, Point, Uint};

/// Among P, Q, R and S. If g is the first pairing, the others are g to the power of the entries of
/// the matrix, row by row.
pub(super) const PAIRS: [[usize; 2]; 5] = [[0, 1], [2, 1], [3, 1], [0, 2], [0, 3]];

/// The ladders of all five pairings after k steps.
pub(super) struct Ladders<F: Field> {
    /// 2^k times each of the four points.
    pub doubled: [Point<F>; 4],
    /// For each pair (U, V): 2^k·U − V and 2^k·V − U.
    pub sums: [[Point<F>; 2]; 5],
    /// 1/x of each of the four points.
    pub inverses: [Fp2<F>; 4],
}

impl<F: Field> Ladders<F> {
    /// Makes `steps` steps, one point at a time.
    #[inline(never)]
    pub fn climb(&mut self, curve: &Curve<F>, steps: u32) {
        for _ in 0..steps {
            let spreads = self.doubled.mapped_ref(Point::spread);
            for (sums, [u, v]) in self.sums.iter_mut().zip(PAIRS) {
                for (sum, (own, other)) in sums.iter_mut().zip([(u, v), (v, u)]) {
                    with_sum_times_difference(&sum.spread(), &spreads[own], |top, bottom| {
                        sum.x.set_product(top, &self.inverses[other]);
                        sum.z = *bottom;
                    });
                }
            }
            for (point, spread) in self.doubled.iter_mut().zip(&spreads) {
                point.set_double(spread, &curve.a24(), None);
            }
        }
    }
}

/// [`Curve::coordinates`], where `climb` makes the given number of steps.
#[inline(never)]
pub(super) fn coordinates<L: Lanes>(
    lanes: L,
    curve: &Curve<L::Field>,
    [basis, points]: [&Basis<L::Field>; 2],
    bits: u32,
    climb: impl FnOnce(&mut Ladders<L::Field>, u32),
) -> [[Uint; 2]; 2] {
    let ([p, q], [r, s]) = (curve.lift(basis), curve.lift(points));
    let mut ladders = curve.ladders(&[p, q, r, s]);
    climb(&mut ladders, bits.saturating_sub(1));
    let [base, powers @ ..] = pairings(&ladders);
    // The base has norm 1, so its conjugate is its inverse.
    let [inverse, one] =
        [base.conjugate(), Fp2::one(lanes.field())].mapped(|x| lanes.load(&[x; 4]));
    let [a, b, c, d] = logarithms(lanes, &one, &mut lanes.load(&powers), &inverse, bits);
    [[a, b], [c, d]]
}

impl<F: Field> Curve<F> {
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

    #[inline(never)]
    fn ladders(&self, points: &[[Fp2<F>; 2]; 4]) -> Ladders<F> {
        let mut inverses = points.mapped(|[x, _]| x);
        let doubled = inverses.mapped(Point::affine);
        Fp2::invert_all(&mut inverses);
        Ladders {
            doubled,
            sums: PAIRS.mapped(|[u, v]| [self.difference(&points[u], &points[v]); 2]),
            inverses,
        }
    }
}

/// The inverses of the Weil pairings of [`PAIRS`], from ladders that have reached order 2.
#[inline(never)]
fn pairings<F: Field>(Ladders { doubled, sums, .. }: &Ladders<F>) -> [Fp2<F>; 5] {
    // A last doubling would give the square of the pairing, so this one is a translation.
    let scales = doubled.mapped(|point| translated(&point, &point).x);
    let side = |k: usize, side: usize| {
        translated(&sums[k][side], &doubled[PAIRS[k][side]]).z * scales[PAIRS[k][1 - side]]
    };
    Point::affine_all(&from_fn(|k| Point {
        x: side(k, 0),
        z: side(k, 1),
    }))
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

/// The logarithms of `powers` to a base of order 2^`bits`: the low half, and then the high half.
/// The first element of `inverse` is the inverse of that base.
fn logarithms<L: Lanes>(
    lanes: L,
    one: &L::Quad,
    powers: &mut L::Quad,
    inverse: &L::Quad,
    bits: u32,
) -> [Uint; 4] {
    if bits <= 1 {
        lanes.sub(powers, one);
        let others = !lanes.zeros(4, powers);
        return from_fn(|k| Uint::new((others >> k & 1).into()));
    }
    let (half, mut raised, mut factor) = (bits / 2, *powers, *inverse);
    for _ in half..bits {
        lanes.square(&mut raised);
        lanes.square_first(1, &mut factor);
    }
    let low = logarithms(lanes, one, &mut raised, &factor, half);
    factor = *inverse;
    for bit in 0..half {
        let set = low
            .iter()
            .rfold(0, |mask, low| mask << 1 | u8::from(low.bit(bit)));
        lanes.mul(
            powers,
            &lanes.select(one, &lanes.gather(&factor, &factor, [0; 4]), set),
        );
        lanes.square_first(1, &mut factor);
    }
    let high = logarithms(lanes, one, powers, &factor, bits - half);
    from_fn(|k| low[k].plus(&high[k].shifted_left(half)))
}
