//! Multiples of one point, and combinations of two.

use subtle::Choice;

use super::{Curve, Point};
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
        self.ladder_vartime(point, Shape::Projective, scalar)[0]
    }

    /// `scalar` times the point with this `x`, which saves a product for each bit.
    pub fn multiply_affine_vartime(&self, x: &Fp2<F>, scalar: &Uint) -> Point<F> {
        self.ladder_vartime(&Point::affine(*x), Shape::Affine, scalar)[0]
    }

    /// `scalar` times the point with x = re + im·i, where additions replace another product.
    pub fn multiply_small_vartime(&self, (re, im): (u32, u32), scalar: &Uint) -> Point<F> {
        let point = Point::affine(Fp2::small(self.field(), re, im));
        self.ladder_vartime(&point, Shape::Small(re, im), scalar)[0]
    }

    /// `scalar` and `scalar` + 1 times `point`.
    fn ladder_vartime(&self, point: &Point<F>, shape: Shape, scalar: &Uint) -> [Point<F>; 2] {
        let Some(top) = scalar.bits_vartime().checked_sub(1) else {
            return [Point::infinity(self.field()), *point];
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
            let product = spread.sum_times_difference(&added.spread());
            *doubled = spread.double(&self.a24, None);
            added.z = match shape {
                Shape::Small(re, im) => product.z.times_small(re, im),
                _ => product.z.times(&point.x),
            };
            added.x = match shape {
                Shape::Projective => product.x.times(&point.z),
                _ => product.x,
            };
        }
        pair
    }

    /// P + `scalar` · Q where Q has x = re + im·i and Z = 1.
    ///
    /// The three-point ladder cannot use a small Q. This takes R = `scalar` · Q by Montgomery's
    /// ladder, and adds P with y(P)·y(R) = y(P)·y(Q) · y(Q)·y(R) / y(Q)².
    pub fn add_small_multiple_vartime(
        &self,
        basis: &Basis<F>,
        (re, im): (u32, u32),
        scalar: &Uint,
    ) -> Point<F> {
        let [r, next] = self.ladder_vartime(&basis.q, Shape::Small(re, im), scalar);
        // If x is that of U − V, then a·x − b = 2·y(U)·y(V); for U + V it is the negative.
        let y_product = |u, v, third: &Point<F>| {
            let [a, b, _] = self.sum_and_difference(u, v);
            a * third.x - b * third.z
        };
        let top = y_product(&basis.p, &basis.q, &basis.difference) * y_product(&basis.q, &r, &next);
        let bottom = self.y_squared(&basis.q.x).double() * basis.difference.z * next.z;
        let [a, b, _] = self.sum_and_difference(&basis.p, &r);
        let sum = Point {
            x: b * bottom + top,
            z: a * bottom,
        };
        if sum.z.is_zero_vartime() {
            self.add_multiple_vartime(basis, scalar)
        } else {
            sum
        }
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

    /// Adds Q to `sum`, given their `difference`, and doubles Q.
    #[inline(never)]
    fn add_and_double(&self, sum: &mut Point<F>, q: &mut Point<F>, difference: &Point<F>) {
        let spread = q.spread();
        *sum = spread.add(&sum.spread(), difference);
        *q = spread.double(&self.a24, None);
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
                *d = u.add(v, d);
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
