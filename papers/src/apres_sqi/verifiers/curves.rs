//! The steps that all verifiers share. They differ in how they take a square root.

use pqseal_cpu::Backend;
use pqseal_isogeny::{Codomain, Field, Fp, Fp2, Uint};
use pqseal_xof::Shake256;

use super::setting::{Basis, Counted, Curve, Element, Point, Setting};
use crate::run::Result;

pub type Root = fn(&Element) -> Result<Element>;

/// 1/2.
pub fn half(field: Counted) -> Fp<Counted> {
    Fp::new(
        field,
        &field.modulus().prime().plus(&Uint::ONE).shifted_right(1),
    )
}

/// The library's chain of degree 2^steps, which checks the order of its kernel.
pub fn quotient(
    curve: &Curve,
    kernel: &Point,
    steps: u32,
    carried: &mut [Point],
    may_backtrack: bool,
) -> Result<Codomain<Counted>> {
    let quotient = curve.quotient_vartime(kernel, steps, 0, carried, may_backtrack);
    Ok(quotient?.codomain)
}

/// X/Z of two points, with one inversion.
pub fn affine_pair(points: [Point; 2]) -> [Element; 2] {
    let mut inverses = points.map(|point| point.z);
    Fp2::invert_all_vartime(&mut inverses);
    [0, 1].map(|i| points[i].x * inverses[i])
}

/// PointDifference of Algorithm 3.
pub fn with_difference(curve: &Curve, xs: [Element; 2], root: Root) -> Result<Basis> {
    let [p, q] = xs.map(Point::affine);
    let [a, b, c] = curve.sum_and_difference(&p, &q);
    let difference = Point {
        x: b + root(&(b.square() - a * c))?,
        z: a,
    };
    Ok(Basis { p, q, difference })
}

pub fn j_invariant(setting: &Setting, curve: &Curve) -> Element {
    let discriminant = curve.discriminant();
    let t = discriminant + setting.small(1, 0);
    (t.square() * t).times_small(256, 0) * discriminant.invert_vartime()
}

/// The model of the curve whose A² is least, and `point` on it.
pub fn normalise(
    setting: &Setting,
    curve: &Curve,
    point: &Point,
    root: Root,
) -> Result<(Curve, Point)> {
    let (a, small) = (curve.a(), |n| setting.small(n, 0));
    let square = a.square();
    let shift = a * (square - small(3)) * root(&curve.discriminant())?.invert_vartime();
    let second = (small(9) - square + shift).scale(half(setting.field));
    let mut squares = [square, second, second - shift];
    setting.uncounted(|| squares.sort_by_key(|z| (z.re().to_uint(), z.im().to_uint())));
    let b = root(&squares[0])?;
    // x ↦ u·(x + A/3) − B/3, where u = h(B)/h(A) and h(C) = C·(2C² − 9)/(3 − C²).
    let top = b * (squares[0].double() - small(9)) * (small(3) - square);
    let z = a * (square.double() - small(9)) * (small(3) - squares[0]) * point.z;
    let x = top * (point.x.times_small(3, 0) + a * point.z) - b * z;
    Ok((
        Curve::new(b),
        Point {
            x,
            z: z.times_small(3, 0),
        },
    ))
}

/// The s of the challenge's kernel P + s·Q: round 1's SHAKE256(j ‖ message).
pub fn hash(setting: &Setting, commitment: &Curve, message: &[u8]) -> Uint {
    let (mut j, mut digest) = ([0; 64], [0; 32]);
    j_invariant(setting, commitment).encode(&mut j);
    Shake256::hash(Backend::Portable, &[&j, message], &mut digest);
    Uint::from_le_bytes(&digest).rem_vartime(&setting.challenge.value())
}
