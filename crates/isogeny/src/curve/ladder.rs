//! Montgomery's ladder and the three-point ladder.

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

impl<F: Field> Curve<F> {
    /// `scalar` · `point` for a scalar below 2^bits, by Montgomery's ladder.
    pub fn multiply(&self, point: &Point<F>, scalar: &Uint, bits: u32) -> Point<F> {
        let (mut low, mut high) = (Point::infinity(self.field()), *point);
        for i in (0..bits).rev() {
            low.swap_if(&mut high, scalar.secret_bit(i));
            high = low.add(&high, point);
            low = self.double(&low, 1);
            low.swap_if(&mut high, scalar.secret_bit(i));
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

    #[inline(never)]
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
            difference.swap_if(&mut p, scalar.secret_bit(i));
            self.add_and_double(&mut difference, &mut q, &p);
            difference.swap_if(&mut p, scalar.secret_bit(i));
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
        sum.set_sum(&spread, &sum.spread(), difference);
        q.set_double(&spread, &self.a24, None);
    }
}
