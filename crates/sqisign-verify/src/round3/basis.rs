//! The basis of E[2^e] that a hint names.
//!
//! Bit 0 of a hint claims that A is a square, and the rest is an index h. Nothing tests either: a
//! wrong hint gives points of the wrong order, which the isogenies refuse.

use pqseal_cpu::array::Mapped;
use pqseal_isogeny::{Affine, Basis, Curve, Engine, Field, Fp2, Point, Uint};

use crate::Rejection::{self, DegeneratePoint, SamplingBound};
use crate::rejection::{Checked, require};

/// The basis of order 2^`bits`. With an honest hint, Q is above (0, 0).
/// TorsionBasisFromHint, Algorithm 4.95.
#[inline(never)]
pub fn from_hint<E: Engine>(
    engine: E,
    curve: &Curve<E::Field>,
    hint: u8,
    bits: u32,
) -> Checked<Basis<E::Field>> {
    let (modulus, fixed) = (engine.field().modulus(), curve.a().is_zero_vartime());
    let mut points = if fixed {
        fixed_points(curve)?.mapped(|[x, _]| Point::affine(x))
    } else {
        hinted_points(curve, hint)?
    };
    engine.double_both(curve, &mut points, modulus.two_power() - bits);
    let ([p, second], third) = (points, difference(curve, &points));
    // The second candidate of a hint is P − Q.
    let (q, difference) = if fixed {
        (second, third)
    } else {
        (third, second)
    };
    Ok(Basis { p, q, difference })
}

/// The hint that a signer gives for a public curve. That of TorsionBasisToHint, Algorithm 4.94.
pub fn honest_hint_vartime<F: Field>(curve: &Curve<F>) -> Result<u8, Rejection> {
    let a_is_square = curve.a().is_square_vartime();
    let index = search(curve, a_is_square, 1)?;
    Ok(u8::try_from(2 * index).unwrap_or(0) | u8::from(a_is_square))
}

/// A differential addition cannot use infinity or (0, 0), and (0 : 0) would pass any comparison.
pub(super) fn require_generic<F: Field>(points: &[&Point<F>]) -> Checked {
    let degenerate = |point: &&Point<F>| point.x.is_zero_vartime() || point.z.is_zero_vartime();
    require(!points.iter().any(degenerate), DegeneratePoint)
}

/// x1 = h·A, or −A/(1 + h·i) if A is a square.
fn candidate<F: Field>(curve: &Curve<F>, a_is_square: bool, index: u32) -> Point<F> {
    match a_is_square {
        true => Point {
            x: -curve.a(),
            z: Fp2::small(curve.field(), 1, index),
        },
        false => Point::affine(curve.a().times_small(index, 0)),
    }
}

/// The points at x1 and x2 = −A − x1, times the odd part of p + 1.
#[inline(never)]
fn hinted_points<F: Field>(curve: &Curve<F>, hint: u8) -> Checked<[Point<F>; 2]> {
    let index = match hint >> 1 {
        0 => search(curve, hint & 1 == 1, 128)?,
        index => index.into(),
    };
    let first = candidate(curve, hint & 1 == 1, index);
    let second = Point {
        x: -(first.x + curve.a() * first.z),
        z: first.z,
    };
    Ok([first, second]
        .mapped(|point| curve.multiply_vartime(&point, curve.field().modulus().cofactor())))
}

/// The first suitable index from `start`. An index of 0 says that the signer's search passed 127,
/// so the verifier repeats it from there.
///
/// No input is known that exhausts it. If A is not a square the index wraps to 0, which ends the
/// search. If it is, some 500 independent characters would all have to fail.
fn search<F: Field>(curve: &Curve<F>, a_is_square: bool, start: u32) -> Checked<u32> {
    let suits = |index: u32| {
        let x = candidate(curve, a_is_square, index).to_affine_vartime();
        x.map(|x| curve.y_squared(&x))
            .is_some_and(|yy| yy.is_square_vartime() || !a_is_square && yy.is_zero_vartime())
    };
    let non_square = |index: u32| !curve.field().modulus().is_square_vartime(1 + index * index);
    let found = match a_is_square {
        true => (start..start + 1024).find(|&index| non_square(index) && suits(index)),
        false => (start..=256)
            .map(|index| index % 256)
            .find(|&index| suits(index)),
    };
    found.ok_or(SamplingBound)
}

/// The prescribed one of x(P + Q) and x(P − Q). The factor conj(a) makes the root's sign the same
/// for every scaling of the points.
#[inline(never)]
fn difference<F: Field>(curve: &Curve<F>, [p, q]: &[Point<F>; 2]) -> Point<F> {
    let terms = curve.sum_and_difference(p, q);
    let [a, b, c] = terms.mapped(|term| term * terms[0].conjugate());
    Point {
        x: b - (b.square() - a * c).sqrt().0,
        z: a,
    }
}

/// [x, y] of the fixed basis of order 2^f on y² = x³ + x, whose Q is above (0, 0).
///
/// It comes from the first two independent points of that order among x = 1 + i, 1 + 2i, …, each
/// with its lesser y and multiplied by the odd part of its order.
#[cold]
#[inline(never)]
pub fn fixed_points<F: Field>(curve: &Curve<F>) -> Checked<[[Fp2<F>; 2]; 2]> {
    let mut candidates = (1..64).filter_map(|k| full_order_point(curve, k));
    let (p, p_foot) = candidates.next().ok_or(SamplingBound)?;
    let (q, q_foot) = candidates
        .find(|(_, foot)| *foot != p_foot)
        .ok_or(SamplingBound)?;
    let (p, q) = match (p_foot.is_zero_vartime(), q_foot.is_zero_vartime()) {
        (true, _) => (q, p),
        (_, true) => (p, q),
        _ => (p, curve.sum_vartime(&p, &q)),
    };
    let finite = |point: Affine<F>| point.map(|(x, y)| [x, y]).ok_or(DegeneratePoint);
    Ok([finite(p)?, finite(q)?])
}

/// The candidate from 1 + k·i and the x of its multiple of order 2, if it has order 2^f.
#[inline(never)]
fn full_order_point<F: Field>(curve: &Curve<F>, k: u32) -> Option<(Affine<F>, Fp2<F>)> {
    let (x, modulus) = (Fp2::small(curve.field(), 1, k), curve.field().modulus());
    let y = curve.lift_vartime(&Point::affine(x))??.1;
    let y = core::cmp::min_by_key(y, -y, |y| (y.re().to_uint(), y.im().to_uint()));
    let half = curve.double(&Point::affine(x), modulus.two_power() - 1);
    let odd = curve.double(&half, 1);
    let kills =
        |d: &Uint| odd.z.is_zero_vartime() || curve.multiply_vartime(&odd, d).z.is_zero_vartime();
    let odd_part = (1..=modulus.cofactor().limb(0))
        .map(Uint::new)
        .find(kills)?;
    let foot = curve
        .multiply_vartime(&half, &odd_part)
        .to_affine_vartime()?;
    Some((curve.product_vartime(&Some((x, y)), &odd_part), foot))
}

/// No known answer takes these two paths. The values come from an independent implementation.
#[cfg(test)]
mod tests {
    use pqseal_cpu::Portable;
    use pqseal_isogeny::primes::{P324, P500, P664};
    use pqseal_isogeny::{Gf, Prime};

    use super::*;

    fn curve<P: Prime>(re: u32, im: u32) -> Curve<Gf<P, Portable>> {
        Curve::new(Fp2::small(Gf::new(Portable), re, im))
    }

    #[test]
    fn the_fixed_basis_is_that_of_the_scheme() {
        fn low_words<P: Prime>() -> [u64; 2] {
            fixed_points(&curve::<P>(0, 0))
                .unwrap()
                .map(|[x, _]| x.re().to_uint().limb(0))
        }
        assert_eq!(
            low_words::<P324>(),
            [0x32d79d7af17bc4d3, 0x79512257b1a6385b]
        );
        assert_eq!(
            low_words::<P500>(),
            [0x80025cdeb187b4c0, 0x6e654099bfc8aa09]
        );
        assert_eq!(
            low_words::<P664>(),
            [0x1c85677b4b8d62ce, 0x7782f17e9e99452c]
        );
    }

    #[test]
    fn an_index_of_zero_is_searched_for_from_128() {
        let found =
            |re| [false, true].map(|square| search(&curve::<P324>(re, 1), square, 128).unwrap());
        assert_eq!(
            [1, 2, 3, 4].map(found),
            [[130, 129], [130, 128], [134, 128], [128, 128]]
        );
    }
}
