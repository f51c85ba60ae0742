//! The six Montgomery coefficients of one curve: which is normal, and how points move among them.
//!
//! A coefficient that is still a fraction is held as the x of a [`Point`].

use pqseal_isogeny::{Curve, Field, Fp, Fp2, Point};

use super::family::{Family, any_root};
use crate::Rejection;
use crate::rejection::{Checked, require};

/// 256·(A² − 3)³ / (A² − 4).
pub(super) fn j_invariant<F: Field>(a: &Point<F>) -> Point<F> {
    let zz = a.z.square();
    let t = a.x.square() - zz.times_small(3, 0);
    Point {
        x: (t.square() * t).times_small(256, 0),
        z: (t - zz) * zz.square(),
    }
}

/// Checks that two chains end on one curve by different last steps. On both ends the way back
/// begins with (0, 0), and A² tells which point of order 2 that is.
pub(super) fn meet<F: Field>(a: &Point<F>, b: &Point<F>) -> Checked {
    require(
        j_invariant(a).same_vartime(&j_invariant(b)),
        Rejection::CurvesDiffer,
    )?;
    require(
        (a.x * b.z).square() != (b.x * a.z).square(),
        Rejection::Backtracking,
    )
}

fn half<F: Field>(value: &Fp2<F>) -> Fp2<F> {
    let field = value.field();
    value.scale(Fp::new(
        field,
        &field
            .modulus()
            .cofactor()
            .shifted_left(field.modulus().two_power() - 1),
    ))
}

/// A curve in normal form.
#[derive(Clone, Copy)]
pub(super) struct Normal<F: Field> {
    pub curve: Curve<F>,
    /// A point of order 2 other than (0, 0).
    pub alpha: Point<F>,
}

/// What one square root and one inversion tell about a curve.
pub(super) struct Models<F: Field> {
    pub curve: Curve<F>,
    /// The squares of its coefficients: A² and (9 − A² ± (A³ − 3A)/√(A² − 4))/2.
    pub squares: [Fp2<F>; 3],
    pub j: Fp2<F>,
    alpha: Point<F>,
}

impl<F: Field> Models<F> {
    #[inline(never)]
    pub fn of(curve: &Curve<F>) -> Checked<Self> {
        let (square, small) = (curve.a().square(), |n| Fp2::small(curve.field(), n, 0));
        let root = any_root(&curve.discriminant())?;
        let ratio = (square - small(3)) * root.invert_vartime();
        let shift = ratio * curve.a();
        let second = half(&(small(9) - square + shift));
        Ok(Self {
            curve: *curve,
            squares: [square, second, second - shift],
            j: (ratio.square() * (square - small(3))).times_small(256, 0),
            alpha: Point {
                x: root - curve.a(),
                z: small(2),
            },
        })
    }

    /// The least of the squares, by real part and then by imaginary part.
    #[inline(never)]
    fn least_square(&self) -> Fp2<F> {
        let [a, b, c] = self.squares;
        let least =
            |a, b| core::cmp::min_by_key(a, b, |z: &Fp2<F>| (z.re().to_uint(), z.im().to_uint()));
        least(least(a, b), c)
    }

    #[inline(never)]
    pub fn normal_form(&self, family: &Family) -> Checked<Normal<F>> {
        let curve = Curve::new(family.root(&self.least_square())?);
        let mut order_two = [self.alpha, Point::affine(Fp2::zero(curve.field()))];
        transport(&self.curve, &curve, &mut order_two)?;
        let alpha = order_two[usize::from(order_two[0].x.is_zero_vartime())];
        Ok(Normal { curve, alpha })
    }

    /// Without this check a forger would get six challenges from each hash value.
    pub fn check_normal(&self, family: &Family) -> Checked<Normal<F>> {
        let normal =
            self.least_square() == self.squares[0] && family.has_root_sign(&self.curve.a());
        require(normal, Rejection::CommitmentForm)?;
        Ok(Normal {
            curve: self.curve,
            alpha: self.alpha,
        })
    }
}

/// Moves points between two models: x ↦ (x + A/3)·h(B)/h(A) − B/3, where
/// h(C) = C·(2C² − 9)/(3 − C²).
pub(super) fn transport<F: Field>(
    from: &Curve<F>,
    to: &Curve<F>,
    points: &mut [Point<F>],
) -> Checked {
    let h = |c: Fp2<F>| {
        let (square, small) = (c.square(), |n| Fp2::small(c.field(), n, 0));
        (c * (square.double() - small(9)), small(3) - square)
    };
    let ((from_top, from_bottom), (to_top, to_bottom)) = (h(from.a()), h(to.a()));
    let (top, bottom) = (to_top * from_bottom, from_top * to_bottom);
    require(!(top * bottom).is_zero_vartime(), Rejection::SpecialCurve)?;
    for point in points {
        let z = bottom * point.z;
        let x = top * (point.x.times_small(3, 0) + from.a() * point.z) - to.a() * z;
        *point = Point {
            x,
            z: z.times_small(3, 0),
        };
    }
    Ok(())
}

/// A curve with a root alpha of x² + A·x + 1.
#[derive(Clone, Copy)]
pub(super) struct Rooted<F: Field> {
    pub curve: Curve<F>,
    pub alpha: Fp2<F>,
}

impl<F: Field> Rooted<F> {
    /// The curve with A = −(alpha + 1/alpha).
    #[inline(never)]
    pub fn new(alpha: &Point<F>) -> Self {
        let inverse = (alpha.x * alpha.z).invert_vartime();
        let (alpha, reciprocal) = (alpha.x.square() * inverse, alpha.z.square() * inverse);
        Self {
            curve: Curve::new(-(alpha + reciprocal)),
            alpha,
        }
    }

    /// Takes alpha = −(A + `root`)/2, for a square root of A² − 4.
    pub fn from_root(curve: &Curve<F>, root: &Fp2<F>) -> Self {
        Self {
            curve: *curve,
            alpha: half(&-(curve.a() + *root)),
        }
    }
}
