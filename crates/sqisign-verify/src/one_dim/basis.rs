//! The torsion bases of the formats.
//!
//! No test of even order doubles a point. By Theorem 2 of the AprèsSQI paper, a point of a
//! supersingular curve has full even order unless x and x − alpha are both squares, and two such
//! points are above the same point of order 2 exactly when they agree on which are.

use pqseal_cpu::array::Mapped;
use pqseal_isogeny::{Basis, Curve, Field, Fp2, Point, Uint};

use super::family::{Family, Order, any_root};
use super::models::{Normal, Rooted};
use crate::Rejection::{self, *};
use crate::rejection::{Checked, require};

/// Candidates for one basis. A supersingular curve needs more with a chance near 2^−120.
const SCAN_LIMIT: u32 = 512;

/// Whether re + im·i is a square.
fn is_square(family: &Family, re: u32, im: u32) -> bool {
    family.modulus.is_square_vartime(re * re + im * im)
}

/// The k for which 1 + k·i, and equally k + i, is not a square.
pub(super) fn non_squares(family: &Family) -> impl Iterator<Item = u32> {
    non_squares_up_to(family, SCAN_LIMIT)
}

fn non_squares_up_to(family: &Family, limit: u32) -> impl Iterator<Item = u32> {
    (1..=limit).filter(|&k| !is_square(family, 1, k))
}

/// The t of x(P) = t + i for each seed byte.
pub(super) fn seed_table(family: &Family) -> impl Iterator<Item = u32> {
    non_squares_up_to(family, 2 * SCAN_LIMIT).take(256)
}

pub(super) fn has_small_x<F: Field>(curve: &Curve<F>, (re, im): (u32, u32)) -> bool {
    curve.has_x_vartime(&Fp2::small(curve.field(), re, im))
}

/// Fixes the relative sign of two points: the family's square root picks x(P − Q).
#[inline(never)]
pub(super) fn orient<F: Field>(
    family: &Family,
    curve: &Curve<F>,
    p: Point<F>,
    q: Point<F>,
) -> Checked<Basis<F>> {
    // The sign of a root survives scaling by a square of Fp and by nothing else. This makes the
    // projective factor the square of a norm.
    let scale = (p.z * q.z).conjugate().square();
    let [a, b, c] = curve.sum_and_difference(&p, &q).mapped(|term| term * scale);
    require(!a.is_zero_vartime(), KernelOrder)?;
    let discriminant = b.square() - a * c;
    require(!discriminant.is_zero_vartime(), SquareRoot)?;
    let difference = Point {
        x: b + family.root(&discriminant)?,
        z: a,
    };
    Ok(Basis { p, q, difference })
}

/// The basis of order 2^f on a public key.
pub(super) fn scan_key<F: Field>(family: &Family, curve: &Curve<F>) -> Checked<Basis<F>> {
    let root = any_root(&curve.discriminant()).or(Err(NotSupersingular))?;
    scan(
        family,
        curve,
        &Point::affine(Rooted::from_root(curve, &root).alpha),
        family.full(),
    )
}

/// The basis whose order is the degree of the challenge.
pub(super) fn scan_normal<F: Field>(family: &Family, normal: &Normal<F>) -> Checked<Basis<F>> {
    scan(family, &normal.curve, &normal.alpha, family.degree)
}

/// The first two of x = 1 + i, 1 + 2i, … whose multiples are independent and have exactly `order`.
fn scan<F: Field>(
    family: &Family,
    curve: &Curve<F>,
    alpha: &Point<F>,
    order: Order,
) -> Checked<Basis<F>> {
    // x − alpha, times a square.
    let gap = |k| (alpha.z.times_small(1, k) - alpha.x) * alpha.z;
    let square = |k| is_square(family, 1, k);
    let is_full = |k| has_small_x(curve, (1, k)) && !(square(k) && gap(k).is_square_vartime());
    let mut candidates = 1..=SCAN_LIMIT;
    let (first, p, descent) = loop {
        let k = candidates.find(|&k| is_full(k)).ok_or(SamplingBound)?;
        let point = family.clear_small(curve, (1, k), order);
        if order.threes == 0 {
            break (k, point, None);
        }
        if let Some(foot) = order.three_foot(curve, &point).to_affine_vartime() {
            require(
                curve.has_order_three_vartime(&Point::affine(foot)),
                NotSupersingular,
            )?;
            break (k, point, Some(foot));
        }
    };
    let is_apart = |k| match (square(first), square(k)) {
        (true, true) => false,
        (false, false) => is_full(k) && !(gap(first) * gap(k)).is_square_vartime(),
        _ => is_full(k),
    };
    let descends =
        |k| descent.is_none_or(|foot| pairs_with(curve, &foot, &Fp2::small(curve.field(), 1, k)));
    let second = candidates
        .find(|&k| is_apart(k) && descends(k))
        .ok_or(SamplingBound)?;
    orient(
        family,
        curve,
        p,
        family.clear_small(curve, (1, second), order),
    )
}

/// 3-descent: whether (p + 1)/3 times the point at `x` is outside the group of the point T of
/// order 3 at `foot`, that is, whether their Tate pairing is not 1.
///
/// The pairing is the cubic character of the tangent at T. That is scaled here by 2·y(T), which is
/// a cube because 9 divides p + 1.
fn pairs_with<F: Field>(curve: &Curve<F>, foot: &Fp2<F>, x: &Fp2<F>) -> bool {
    let (field, yy) = (curve.field(), curve.y_squared(foot));
    let slope = (foot.times_small(3, 0) + curve.a().double()) * *foot + Fp2::one(field);
    let tangent = ((yy * curve.y_squared(x)).sqrt().0 - yy).double() - slope * (*x - *foot);
    // A cube is a value whose (p + 1)/3-th power is in Fp.
    let exponent = field
        .modulus()
        .prime()
        .plus(&Uint::ONE)
        .div_rem_vartime(3)
        .0;
    !bool::from(tangent.pow_vartime(&exponent).im().is_zero())
}

/// Names the cause of a failure on a curve that [`scan`] took to be supersingular.
pub(super) fn blame_curve<F: Field>(
    family: &Family,
    curve: &Curve<F>,
    failure: Rejection,
) -> Rejection {
    let order = family.modulus.prime().plus(&Uint::ONE);
    let first = (1..=SCAN_LIMIT)
        .map(|k| (1, k))
        .find(|&x| has_small_x(curve, x));
    match first.map(|x| curve.multiply_small_vartime(x, &order)) {
        Some(multiple) if !multiple.z.is_zero_vartime() => NotSupersingular,
        _ => failure,
    }
}

/// Completes a point Q of order 2^f above (0, 0) to a basis, with the first non-square 1 + k·i.
pub(super) fn complete<F: Field>(
    family: &Family,
    curve: &Curve<F>,
    q: Point<F>,
) -> Checked<Basis<F>> {
    let k = non_squares(family)
        .find(|&k| has_small_x(curve, (1, k)))
        .ok_or(SamplingBound)?;
    orient(
        family,
        curve,
        family.clear_small(curve, (1, k), family.full()),
        q,
    )
}

/// A basis of order 2^f whose Q comes from the first x = (2 + k·i)·alpha on the curve for which x
/// is a square and x − alpha is not.
#[inline(never)]
pub(super) fn smart<F: Field>(family: &Family, rooted: &Rooted<F>) -> Checked<Basis<F>> {
    let Rooted { curve, alpha } = rooted;
    require(alpha.is_square_vartime(), NotSupersingular)?;
    let x = non_squares(family)
        .filter(|&k| is_square(family, 2, k))
        .map(|k| alpha.times_small(2, k))
        .find(|x| curve.has_x_vartime(x))
        .ok_or(SamplingBound)?;
    complete(
        family,
        curve,
        family.clear(curve, &Point::affine(x), family.full()),
    )
}

/// A basis with the cofactor still in it: x(P) = t + i, for entry `u` of the table, and x(Q) = `v`.
///
/// If just one is on the twist, their difference has no root. If both are, so is the kernel, and
/// its order is wrong.
pub(super) fn seeded<F: Field>(
    family: &Family,
    curve: &Curve<F>,
    u: u32,
    v: u32,
) -> Checked<Basis<F>> {
    let xs = [
        (seed_table(family).nth(u as usize).ok_or(SamplingBound)?, 1),
        (v, 0),
    ];
    let [p, q] = xs.mapped(|(re, im)| Point::affine(Fp2::small(curve.field(), re, im)));
    orient(family, curve, p, q).or(Err(PointOnTwist))
}
