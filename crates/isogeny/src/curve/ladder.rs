//! Multiples of one point, and combinations of two.

use subtle::Choice;

use super::{Curve, Point, with_sum_times_difference};
use crate::{Field, Fp2, Uint};

/// Two points with their relative sign.
#[derive(Clone, Copy, Debug)]
pub struct Basis<F: Field> {
    /// x(P).
    pub p: Point<F>,
    /// x(Q).
    pub q: Point<F>,
    /// x(P − Q).
    pub difference: Point<F>,
}

impl<F: Field> Basis<F> {
    /// The basis (Q, P) if `swap`, else this one.
    #[must_use]
    pub fn swapped_if_vartime(mut self, swap: bool) -> Self {
        if swap {
            core::mem::swap(&mut self.p, &mut self.q);
        }
        self
    }
}

/// What is known about the x of a ladder's point.
#[derive(Clone, Copy)]
enum Shape {
    Projective,
    Affine,
    Small(u32, u32),
}

fn bit(scalar: &Uint, index: u32) -> Choice {
    u8::from(scalar.bit(index)).into()
}

impl<F: Field> Curve<F> {
    /// `scalar` · `point` for a scalar below 2^bits, by Montgomery's ladder.
    pub fn multiply(&self, point: &Point<F>, scalar: &Uint, bits: u32) -> Point<F> {
        let (mut low, mut high) = (Point::infinity(self.field()), *point);
        for i in (0..bits).rev() {
            low.swap_if(&mut high, bit(scalar, i));
            high = low.add(&high, point);
            low = self.double(&low, 1);
            low.swap_if(&mut high, bit(scalar, i));
        }
        low
    }

    /// `scalar` · `point`.
    pub fn multiply_vartime(&self, point: &Point<F>, scalar: &Uint) -> Point<F> {
        self.ladder_vartime(point, Shape::Projective, scalar)
    }

    /// `scalar` times the point with this `x`, which saves a product for each bit.
    pub fn multiply_affine_vartime(&self, x: &Fp2<F>, scalar: &Uint) -> Point<F> {
        self.ladder_vartime(&Point::affine(*x), Shape::Affine, scalar)
    }

    /// `scalar` times the point with x = re + im·i, where additions replace another product.
    pub fn multiply_small_vartime(&self, (re, im): (u32, u32), scalar: &Uint) -> Point<F> {
        let point = Point::affine(Fp2::small(self.field(), re, im));
        self.ladder_vartime(&point, Shape::Small(re, im), scalar)
    }

    fn ladder_vartime(&self, point: &Point<F>, shape: Shape, scalar: &Uint) -> Point<F> {
        let Some(top) = scalar.bits_vartime().checked_sub(1) else {
            return Point::infinity(self.field());
        };
        let mut pair = [*point, self.double(point, 1)];
        for i in (0..top).rev() {
            let [low, high] = &mut pair;
            let (doubled, added) = if scalar.bit(i) {
                (high, low)
            } else {
                (low, high)
            };
            let spread = doubled.spread();
            with_sum_times_difference(&spread, &added.spread(), |top, bottom| {
                doubled.set_double(&spread, &self.a24, None);
                match shape {
                    Shape::Projective => added.x.set_product(top, &point.z),
                    _ => added.x = *top,
                }
                match shape {
                    Shape::Small(re, im) => added.z = bottom.times_small(re, im),
                    _ => added.z.set_product(bottom, &point.x),
                }
            });
        }
        pair[0]
    }

    /// P + `scalar` · Q for a scalar below 2^bits, by the three-point ladder.
    pub fn add_multiple(&self, basis: &Basis<F>, scalar: &Uint, bits: u32) -> Point<F> {
        let Basis {
            mut p,
            mut q,
            mut difference,
        } = *basis;
        for i in 0..bits {
            difference.swap_if(&mut p, bit(scalar, i));
            self.add_and_double(&mut difference, &mut q, &p);
            difference.swap_if(&mut p, bit(scalar, i));
        }
        p
    }

    /// P + `scalar` · Q.
    pub fn add_multiple_vartime(&self, basis: &Basis<F>, scalar: &Uint) -> Point<F> {
        let Basis {
            mut p,
            mut q,
            mut difference,
        } = *basis;
        for i in 0..scalar.bits_vartime() {
            let (sum, other) = if scalar.bit(i) {
                (&mut p, &difference)
            } else {
                (&mut difference, &p)
            };
            self.add_and_double(sum, &mut q, other);
        }
        p
    }

    /// A unit multiple of P + `scalar` · Q, apart from a multiple of `order` · Q. So it generates the
    /// same kernel, for half the work. The order has no prime factors but 2 and 3.
    ///
    /// Euclid's algorithm finds m and n, each near the square root of the order, with
    /// n ≡ ±m · `scalar`.
    pub fn generator_vartime(&self, basis: &Basis<F>, scalar: &Uint, order: &Uint) -> Point<F> {
        let (m, n, negative) = short_multiple_vartime(scalar, order);
        let mut signed = *basis;
        if negative {
            signed.difference = basis.p.add(&basis.q, &basis.difference);
        }
        let generator = self.combine_vartime(&signed, &m, &n);
        // The chain fails if it meets a point of order 2 or less, which a chosen scalar can arrange.
        if generator.z.is_zero_vartime() {
            self.add_multiple_vartime(basis, scalar)
        } else {
            generator
        }
    }

    /// Adds Q to `sum`, given their `difference`, and doubles Q.
    #[inline(never)]
    fn add_and_double(&self, sum: &mut Point<F>, q: &mut Point<F>, difference: &Point<F>) {
        let spread = q.spread();
        sum.set_sum(&spread, &sum.spread(), difference);
        q.set_double(&spread, &self.a24, None);
    }

    /// m·P + n·Q by Montgomery's Euclidean chain (Costello and Smith, ePrint 2017/212,
    /// Algorithm 9).
    pub fn combine_vartime(&self, basis: &Basis<F>, m: &Uint, n: &Uint) -> Point<F> {
        let Basis {
            mut p,
            mut q,
            mut difference,
        } = *basis;
        // The result is s·U + t·V throughout, and D = U − V.
        let (mut u, mut v, mut d) = (&mut p, &mut q, &mut difference);
        let (mut s, mut t) = (*m, *n);
        loop {
            if s > t {
                (s, t, u, v) = (t, s, v, u);
            }
            if s == Uint::ZERO {
                return self.multiply_vartime(v, &t);
            }
            if t.shifted_right(2) < s {
                t = t.minus(&s);
                d.exchange_difference(&u.spread(), &v.spread());
                (u, d) = (d, u);
            } else if t.bit(0) == s.bit(0) {
                t = t.minus(&s).shifted_right(1);
                self.add_and_double(u, v, d);
            } else if s.bit(0) {
                t = t.shifted_right(1);
                self.add_and_double(d, v, u);
            } else {
                s = s.shifted_right(1);
                self.add_and_double(d, u, v);
            }
        }
    }
}

/// Short m and n with m prime to `order`, and whether n ≡ −m · `scalar`, not m · `scalar`.
fn short_multiple_vartime(scalar: &Uint, order: &Uint) -> (Uint, Uint, bool) {
    let shares_three = order.div_rem_vartime(3).1 == 0;
    let is_unit =
        |m: &Uint| (m.bit(0) || order.bit(0)) && !(shares_three && m.div_rem_vartime(3).1 == 0);
    // Each row is (m, n). The two have opposite signs.
    let (mut above, mut row, mut negative) = ((Uint::ZERO, *order), (Uint::ONE, *scalar), false);
    let (mut best, half) = ((row.0, row.1, negative), order.bits_vartime() / 2);
    while row.1 != Uint::ZERO && best.1.bits_vartime() > half && row.0 < best.1 {
        while above.1 >= row.1 {
            let shift = (above.1.bits_vartime() - row.1.bits_vartime()).saturating_sub(1);
            above = (
                above.0.plus(&row.0.shifted_left(shift)),
                above.1.minus(&row.1.shifted_left(shift)),
            );
        }
        (above, row, negative) = (row, above, !negative);
        if row.0 < best.1 && is_unit(&row.0) {
            best = (row.0, row.1, negative);
        }
    }
    best
}
