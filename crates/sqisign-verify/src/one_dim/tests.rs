//! Checks that a later one would also trip, so that a verdict alone cannot show them.

use pqseal_cpu::{Backend, Portable};
use pqseal_isogeny::primes::P1973;
use pqseal_isogeny::{Curve, Fp2, Gf, Point, Uint};

use super::encoding::Part;
use super::family::ON_P1973;
use super::models::{Normal, Rooted};
use super::verification::Progress;
use super::*;
use crate::Rejection::*;

fn small(re: u32, im: u32) -> Fp2<Gf<P1973, Portable>> {
    Fp2::small(Gf::new(Portable), re, im)
}

#[test]
fn equal_points_and_those_of_order_two_make_no_basis() {
    let (curve, p) = (Curve::new(small(6, 0)), Point::affine(small(1, 1)));
    let with = |q| basis::orient(&ON_P1973, &curve, p, q).err();
    assert_eq!(with(p), Some(KernelOrder));
    assert_eq!(with(Point::affine(small(0, 0))), Some(SquareRoot));
}

#[test]
fn bases_refuse_an_ordinary_curve() {
    let k = basis::non_squares(&ON_P1973).next().unwrap();
    let rooted = Rooted::new(&Point::affine(small(1, k)));
    let normal = Normal {
        curve: rooted.curve,
        alpha: Point::affine(rooted.alpha),
    };
    assert_eq!(
        basis::smart(&ON_P1973, &rooted).err(),
        Some(NotSupersingular)
    );
    assert_eq!(
        basis::scan_normal(&ON_P1973, &normal).err(),
        Some(NotSupersingular)
    );
}

#[test]
fn points_move_only_between_models_of_one_curve_that_is_not_special() {
    let change = |a, b| {
        let [from, to] = [a, b].map(|a| Curve::new(small(a, 0)));
        signing::change_model(&from, &to, &mut [])
    };
    assert_eq!(change(6, 6), Ok(()));
    assert_eq!(change(6, 7), Err(CurvesDiffer));
    assert_eq!(change(0, 0), Err(SpecialCurve));
}

#[test]
fn a_challenge_of_the_wrong_order_is_not_compared() {
    let mut progress = Progress::blank(Backend::Portable);
    // A = 5 is an ordinary curve.
    progress.elements[0][0] = 5;
    assert_eq!((P248_SMART.finish)(&progress), Err(KernelOrder));
}

#[test]
fn a_seeded_kernel_has_one_spelling() {
    let (shape, mut signature) = (P7_SEEDED.spec.signature(), [0; 175]);
    shape.write_integer(&mut signature, Part::Swap, 0, &Uint::ONE);
    assert_eq!(P7_SEEDED.check_signature(&signature), Ok(()));
    shape.write_integer(&mut signature, Part::Scalars, 0, &Uint::ONE);
    assert_eq!(P7_SEEDED.check_signature(&signature), Err(FlagRange));
}

#[test]
fn only_a_real_coefficient_is_singular() {
    let mut key = [0; 64];
    key[0] = 2;
    assert_eq!(P7_SEEDED.check_key(&key), Err(SingularCurve));
    key[32] = 1;
    assert_eq!(P7_SEEDED.check_key(&key), Ok(()));
}

#[test]
fn a_wiped_or_undecodable_state_accepts_nothing() {
    for fill in [0, 0xff] {
        let mut progress = Progress::blank(Backend::Portable);
        progress.elements.as_flattened_mut().fill(fill);
        for format in FORMATS {
            assert!((format.finish)(&progress).is_err(), "{format:?}");
        }
    }
}

#[test]
fn an_undecodable_stored_element_is_an_error_and_not_zero() {
    for index in 0..5 {
        let mut progress = Progress::blank(Backend::Portable);
        progress.elements[index].fill(0xff);
        for format in FORMATS {
            assert_eq!((format.finish)(&progress), Err(FieldRange), "{format:?}");
        }
    }
}
