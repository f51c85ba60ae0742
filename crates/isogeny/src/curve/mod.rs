//! Montgomery curves y² = x³ + A·x² + x over Fp2, with points known by x alone.
//!
//! A differential addition needs a difference other than infinity and (0, 0). Otherwise it gives
//! (0 : 0), which every formula here keeps, which has no order and which equals nothing.

mod addition_chain;
mod affine;
pub(crate) mod binary_chain;
mod euclid;
mod ladder;
mod three_isogeny;
mod two_isogeny;

use pqseal_cpu::array::{Mapped, from_fn};
use subtle::Choice;

pub use addition_chain::Multiplier;
pub use affine::Affine;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(crate) use euclid::{Euclid, Step};
pub use ladder::Basis;
pub use two_isogeny::{KernelError, Quotient};

use crate::{Field, Fp, Fp2, Loose};

/// A point and its negative, as (X : Z). Infinity has Z = 0.
#[derive(Clone, Copy, Debug)]
pub struct Point<F: Field> {
    /// X.
    pub x: Fp2<F>,
    /// Z.
    pub z: Fp2<F>,
}

/// X + Z and X − Z, with which every formula starts.
pub(crate) type Spread<F> = [Loose<F>; 2];

/// Hands `finish` the numerator and denominator of x(P + Q)·x(P − Q).
///
/// The hot formulas give each value a `let` of its own and write results in place, because the
/// compiler copies whatever is moved into a tuple or a struct.
#[inline(always)]
pub(crate) fn with_sum_times_difference<F: Field>(
    p: &Spread<F>,
    q: &Spread<F>,
    finish: impl FnOnce(&Fp2<F>, &Fp2<F>),
) {
    let u = p[0].times(&q[1]);
    let v = p[1].times(&q[0]);
    let roots = u.plus_minus(&v);
    finish(&roots[0].square(), &roots[1].square());
}

impl<F: Field> Point<F> {
    /// The point with this x.
    pub fn affine(x: Fp2<F>) -> Self {
        Self {
            x,
            z: Fp2::one(x.field()),
        }
    }

    /// The identity.
    pub fn infinity(field: F) -> Self {
        Self {
            x: Fp2::one(field),
            z: Fp2::zero(field),
        }
    }

    /// X/Z, or `None` if Z = 0.
    #[inline(never)]
    pub fn to_affine_vartime(&self) -> Option<Fp2<F>> {
        (!self.z.is_zero_vartime()).then(|| self.x * self.z.invert_vartime())
    }

    /// Whether both are finite and have the same x.
    #[inline(never)]
    pub fn same_vartime(&self, other: &Self) -> bool {
        let finite = !self.z.is_zero_vartime() && !other.z.is_zero_vartime();
        finite && self.x * other.z == other.x * self.z
    }

    /// x(self + other), given x(self − other).
    #[must_use]
    pub fn add(&self, other: &Self, difference: &Self) -> Self {
        let mut sum = *self;
        sum.set_sum(&self.spread(), &other.spread(), difference);
        sum
    }

    #[inline(always)]
    pub(crate) fn spread(&self) -> Spread<F> {
        self.x.plus_minus(&self.z)
    }

    #[inline(never)]
    fn set_sum(&mut self, p: &Spread<F>, q: &Spread<F>, difference: &Self) {
        with_sum_times_difference(p, q, |top, bottom| {
            self.x.set_product(top, &difference.z);
            self.z.set_product(bottom, &difference.x);
        });
    }

    /// Turns x(P − Q) into x(P + Q).
    #[inline(never)]
    fn exchange_difference(&mut self, p: &Spread<F>, q: &Spread<F>) {
        let difference = *self;
        self.set_sum(p, q, &difference);
    }

    /// Becomes 2P on the curve with (A + 2)/4 = `a24` / `c24`, where no `c24` means 1.
    #[inline(never)]
    pub(crate) fn set_double(&mut self, p: &Spread<F>, a24: &Fp2<F>, c24: Option<&Fp2<F>>) {
        let minus = p[1].square();
        let plus = p[0].square();
        let cross = plus.minus(&minus);
        let mut finish = |minus: &Fp2<F>| {
            let tail = cross.times(a24);
            self.x.set_product(&plus, minus);
            self.z.set_product(&cross, &minus.plus(&tail));
        };
        match c24 {
            Some(c24) => finish(&minus.times(c24)),
            None => finish(&minus),
        }
    }

    /// `other` if `choice`, else `self`.
    #[inline(never)]
    pub(crate) fn select(&self, other: &Self, choice: Choice) -> Self {
        Self {
            x: self.x.select(&other.x, choice),
            z: self.z.select(&other.z, choice),
        }
    }

    /// X/Z of each point, with one inversion.
    pub(crate) fn affine_all<const N: usize>(points: &[Self; N]) -> [Fp2<F>; N] {
        let mut inverses = points.mapped(|point| point.z);
        Fp2::invert_all(&mut inverses);
        from_fn(|k| points[k].x * inverses[k])
    }

    fn swap_if(&mut self, other: &mut Self, choice: Choice) {
        for (a, b) in [(&mut self.x, &mut other.x), (&mut self.z, &mut other.z)] {
            (*a, *b) = (a.select(b, choice), b.select(a, choice));
        }
    }

    /// Multiplies by 2^times on the curve of [`Self::set_double`].
    #[inline(never)]
    fn double_in_place(&mut self, a24: &Fp2<F>, c24: Option<&Fp2<F>>, times: u32) {
        for _ in 0..times {
            self.set_double(&self.spread(), a24, c24);
        }
    }

    /// Multiplies by 3^times on the curve of [`Self::set_double`].
    #[inline(never)]
    fn triple_in_place(&mut self, a24: &Fp2<F>, c24: Option<&Fp2<F>>, times: u32) {
        for _ in 0..times {
            let spread = self.spread();
            let once = *self;
            self.set_double(&spread, a24, c24);
            self.set_sum(&self.spread(), &spread, &once);
        }
    }
}

/// A curve with an affine coefficient, which makes each doubling one product cheaper.
#[derive(Clone, Copy, Debug)]
pub struct Curve<F: Field> {
    a: Fp2<F>,
    /// (A + 2)/4.
    a24: Fp2<F>,
}

impl<F: Field> Curve<F> {
    /// The curve with the coefficient A = `a`.
    #[inline(never)]
    pub fn new(a: Fp2<F>) -> Self {
        let field = a.field();
        let quarter = Fp::new(field, &field.modulus().plus_one.shifted_right(2));
        Self {
            a,
            a24: (a + Fp2::small(field, 2, 0)).scale(quarter),
        }
    }

    fn from_a24(a24: Fp2<F>) -> Self {
        Self {
            a: (a24.double() - Fp2::one(a24.field())).double(),
            a24,
        }
    }

    /// A.
    pub fn a(&self) -> Fp2<F> {
        self.a
    }

    pub(crate) fn a24(&self) -> Fp2<F> {
        self.a24
    }

    /// The field of the curve.
    pub fn field(&self) -> F {
        self.a.field()
    }

    /// A² − 4, which is zero for a singular curve.
    #[inline(never)]
    pub fn discriminant(&self) -> Fp2<F> {
        self.a.square() - Fp2::small(self.field(), 4, 0)
    }

    /// x³ + A·x² + x.
    #[inline(never)]
    pub fn y_squared(&self, x: &Fp2<F>) -> Fp2<F> {
        x.times(&x.plus(&self.a).times(x).plus(&Fp2::one(self.field())))
    }

    /// Whether `x` belongs to a point over Fp2 whose order is not 2.
    pub fn has_x_vartime(&self, x: &Fp2<F>) -> bool {
        self.y_squared(x).is_square_vartime()
    }

    /// 2^times · `point`.
    pub fn double(&self, point: &Point<F>, times: u32) -> Point<F> {
        let mut point = *point;
        point.double_in_place(&self.a24, None, times);
        point
    }

    /// 3^times · `point`.
    pub fn triple(&self, point: &Point<F>, times: u32) -> Point<F> {
        let mut point = *point;
        point.triple_in_place(&self.a24, None, times);
        point
    }

    /// Whether the order of `point` is exactly 2.
    #[inline(never)]
    pub fn has_order_two_vartime(&self, point: &Point<F>) -> bool {
        !point.z.is_zero_vartime() && self.double(point, 1).z.is_zero_vartime()
    }

    /// Whether the order of `point` is exactly 3.
    pub fn has_order_three_vartime(&self, point: &Point<F>) -> bool {
        self.double(point, 1).same_vartime(point)
    }

    /// Returns a, b and c such that x(P + Q) and x(P − Q) are the roots of a·x² − 2b·x + c.
    ///
    /// Each is its value for affine points times the square of the product of the two Z.
    #[inline(never)]
    pub fn sum_and_difference(&self, p: &Point<F>, q: &Point<F>) -> [Fp2<F>; 3] {
        let (xx, zz, xz, zx) = (p.x * q.x, p.z * q.z, p.x * q.z, p.z * q.x);
        let b = xx.plus(&zz).times(&xz.plus(&zx)) + (self.a * xx * zz).double();
        [xz.minus(&zx).square(), b, xx.minus(&zz).square()]
    }
}

/// The curve at the end of an isogeny, with (A + 2)/4 still a fraction.
#[derive(Clone, Copy, Debug)]
pub struct Codomain<F: Field> {
    a24: Fp2<F>,
    c24: Fp2<F>,
}

impl<F: Field> Codomain<F> {
    fn of(curve: &Curve<F>) -> Self {
        Self {
            a24: curve.a24,
            c24: Fp2::one(curve.field()),
        }
    }

    /// A, as the x of a projective point.
    pub fn coefficient(&self) -> Point<F> {
        Point {
            x: (self.a24.double() - self.c24).double(),
            z: self.c24,
        }
    }

    /// The same curve, after one inversion.
    pub fn to_curve(&self) -> Curve<F> {
        Curve::from_a24(self.a24 * self.c24.invert())
    }

    /// The same curve, after one inversion.
    #[inline(never)]
    pub fn to_curve_vartime(&self) -> Curve<F> {
        Curve::from_a24(self.a24 * self.c24.invert_vartime())
    }
}
