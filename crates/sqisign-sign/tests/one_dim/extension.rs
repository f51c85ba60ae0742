//! Extension fields, odd isogenies and the pairing.

use pqseal_isogeny::extension::{
    Element, Extension, Frobenius, Pairing, TorsionBasis, find_generator_vartime,
    odd_quotient_vartime, product_of, two_power_quotient_vartime,
};
use pqseal_isogeny::{Curve, Field, Fp2, KernelError, Point, Uint};
use pqseal_sqisign_sign::one_dim::Table;
use pqseal_sqisign_verify::one_dim::signing::Base;
use pqseal_sqisign_verify::one_dim::{P4_SEEDED, ROUND1_LVL1};
use pqseal_testkit::{SeededRng, long_run};

use crate::choice::Side;
use crate::{field_of, table};

fn random(field: Base, rng: &mut SeededRng) -> Fp2<Base> {
    Fp2::decode_vartime(field, &rng.bytes(62)).unwrap()
}

fn random_element(ring: &Extension<Base>, field: Base, rng: &mut SeededRng) -> Element<Base> {
    ring.element((0..ring.degree()).map(|_| random(field, rng)).collect())
}

/// A point of y² = x³ + x that is not above (0, 0), without the part `cofactor` of its order.
fn point_on_origin(field: Base, cofactor: &Uint, rng: &mut SeededRng) -> Point<Base> {
    let curve = Curve::new(Fp2::zero(field));
    let mut xs = std::iter::repeat_with(|| random(field, rng));
    let x = xs.find(|x| curve.has_x_vartime(x) && !x.is_square_vartime());
    curve.multiply_affine_vartime(&x.unwrap(), cofactor)
}

/// The largest field of the paper, which has the 107-torsion of p4.
fn largest_field() -> (Base, Extension<Base>) {
    let field = field_of(&P4_SEEDED);
    (field, Extension::new(53, true, Fp2::small(field, 1, 1)))
}

#[test]
fn products_are_those_of_polynomials() {
    let (field, rng) = (field_of(&P4_SEEDED), &mut SeededRng::new("products"));
    for k in 1..=53 {
        let ring = Extension::new(k, k % 2 == 1, random(field, rng));
        let [a, b] = [(); 2].map(|()| random_element(&ring, field, rng));
        let mut schoolbook = vec![Fp2::zero(field); 2 * k - 1];
        for (i, &x) in a.coefficients().iter().enumerate() {
            for (sum, &y) in schoolbook[i..].iter_mut().zip(b.coefficients()) {
                *sum = *sum + x * y;
            }
        }
        assert!(&a * &b == ring.element(schoolbook), "{k}");
        assert!(&a * &a == &a * &a.clone(), "{k}");
        assert!(&(&a * &b) * &a.invert_vartime() == b, "{k}");
    }
}

#[test]
fn frobenius_is_the_power_p_in_the_largest_field() {
    let ((field, ring), rng) = (largest_field(), &mut SeededRng::new("frobenius"));
    let frobenius = Frobenius::new_vartime(&ring).unwrap();
    let [a, b] = [(); 2].map(|()| random_element(&ring, field, rng));
    assert!(frobenius.apply(&a) == a.pow_vartime(field.modulus().prime()));
    assert_eq!(
        frobenius.norm(&(&a * &b)),
        frobenius.norm(&a) * frobenius.norm(&b)
    );
    let scalar = random(field, rng);
    assert_eq!(
        frobenius.norm(&ring.element(vec![scalar])),
        scalar.pow_vartime(&Uint::new(53))
    );
}

#[test]
fn a_ring_with_zero_divisors_is_refused() {
    let field = field_of(&P4_SEEDED);
    let root = Fp2::small(field, 2, 1);
    let ring = Extension::new(6, false, root.square());
    assert!(Frobenius::new_vartime(&ring).is_none());
    let zero = Fp2::zero(field);
    let divisor = ring.element(vec![root, zero, zero, Fp2::one(field)]);
    assert!(divisor.invert_vartime() == ring.element(Vec::new()));
}

/// Returns the curve and the image of one point, after checking that the map respects doubling.
fn checked_quotient(field: Base, basis: &TorsionBasis<Base>, degree: &[u32]) -> [Fp2<Base>; 2] {
    let origin = Curve::new(Fp2::zero(field));
    let point = point_on_origin(field, &Uint::ONE, &mut SeededRng::new("image"));
    let mut points = [point, origin.double(&point, 1)];
    let kernel = basis.kernel_vartime(&origin, degree, 2, &Uint::new(1_234_567));
    let curve = odd_quotient_vartime(&origin, vec![kernel], &mut points);
    assert!(
        curve.double(&points[0], 1).same_vartime(&points[1]),
        "{degree:?}"
    );
    assert!(!points[0].same_vartime(&point));
    [curve.a(), points[0].to_affine_vartime().unwrap()]
}

/// In Fp2 a kernel takes Vélu's formulas or their square-root form. Written as an element of a
/// larger field, it takes the kernel polynomial.
#[test]
fn every_formula_gives_the_same_isogeny() {
    let field = field_of(&ROUND1_LVL1);
    let table = Table::of(field.modulus()).unwrap();
    let quadratic = table.groups.iter().find(|group| group.degree == 2).unwrap();
    for index in 0..2 {
        let (x, order) = (
            table.groups[index].generator(field).unwrap(),
            table.order_of(index),
        );
        let embedded = quadratic
            .extension(field)
            .element(x.coefficients().to_vec());
        let [near, far] = [x, embedded].map(|x| TorsionBasis::new(&x, &order));
        for degree in [&order[..], &order[order.len() - 1..]] {
            assert_eq!(
                checked_quotient(field, &near, degree),
                checked_quotient(field, &far, degree)
            );
        }
    }
}

#[test]
fn irrational_kernels_give_isogenies_over_fp2() {
    let (field, ring) = largest_field();
    let table = Table::of(field.modulus()).unwrap();
    for (index, group) in table.groups.iter().enumerate() {
        let (x, order) = (group.generator(field).unwrap(), table.order_of(index));
        checked_quotient(field, &TorsionBasis::new(&x, &order), &order);
    }
    if long_run() {
        let p = table::big(field.modulus().prime());
        let sides = [false, true].map(|twist| Side { degree: 53, twist });
        let has_107 = |side: &Side| side.exponent(&p) % 107u32 == 0.into();
        let side = sides.into_iter().find(has_107).unwrap();
        let cofactor = (side.exponent(&p) / 107u32).to_bytes_le().1;
        let frobenius = Frobenius::new_vartime(&ring).unwrap();
        let (x, _) = find_generator_vartime(&frobenius, side.twist, &cofactor, &[107]).unwrap();
        checked_quotient(field, &TorsionBasis::new(&x, &[107]), &[107]);
    }
}

#[test]
fn a_block_ends_on_the_model_of_the_verifier() {
    let (field, rng) = (field_of(&P4_SEEDED), &mut SeededRng::new("block"));
    let origin = Curve::new(Fp2::zero(field));
    for steps in [2, 3, 128, 245] {
        let cofactor = field.modulus().cofactor().shifted_left(246 - steps);
        let kernel = point_on_origin(field, &cofactor, rng);
        let [mut ours, mut theirs] = [[point_on_origin(field, &Uint::ONE, rng)]; 2];
        let walk = |kernel: &_, steps, carried: &mut [_]| {
            two_power_quotient_vartime(&origin, kernel, steps, carried, &mut []).map(|end| end.a())
        };
        let expected = origin
            .quotient(&kernel, steps, 0, &mut theirs)
            .codomain
            .to_curve();
        assert_eq!(walk(&kernel, steps, &mut ours), Ok(expected.a()));
        assert!(ours[0].same_vartime(&theirs[0]));
        for wrong in [0, steps - 1, steps + 1] {
            assert_eq!(walk(&kernel, wrong, &mut []), Err(KernelError::WrongOrder));
        }
        let above_origin = Point::affine(Fp2::one(field));
        assert_eq!(
            walk(&above_origin, 2, &mut []),
            Err(KernelError::Backtracks)
        );
    }
}

#[test]
fn the_pairing_finds_a_coordinate() {
    let (field, rng) = (field_of(&ROUND1_LVL1), &mut SeededRng::new("pairing"));
    let curve = Curve::new(Fp2::zero(field));
    let cofactor = product_of(&[23, 59, 101, 109, 197, 491, 743, 1913].repeat(2));
    let whole = point_on_origin(field, &cofactor, rng);
    for (twos, threes) in [(75, 36), (75, 0), (0, 36), (20, 3)] {
        let pairing = Pairing { twos, threes };
        let point = curve.triple(&curve.double(&whole, 75 - twos), 36 - threes);
        let p = curve.lift_vartime(&point).unwrap();
        let q = p.map(|(x, y)| (-x, y.times_i()));
        let n = Uint::from_le_bytes(&rng.bytes(32)).rem_vartime(&pairing.order());
        let sum = curve.sum_vartime(&p, &curve.product_vartime(&q, &n));
        let [base, value] = [q, sum].map(|r| pairing.weil_vartime(&curve, &p, &r).unwrap());
        assert_eq!(pairing.logarithm_vartime(&base, &value), Some(n));
        assert_eq!(pairing.logarithm_vartime(&base, &random(field, rng)), None);
        assert_eq!(pairing.weil_vartime(&curve, &p, &p), None);
    }
}
