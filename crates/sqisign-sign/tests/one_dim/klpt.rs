//! The norm equations, judged with plain big integers.

use num_bigint::BigInt;
use num_integer::Integer as _;
use pqseal_quaternion::klpt::{CyclicIdeal, Integer, Quaternion, StandardOrder};
use pqseal_sqisign_verify::one_dim::signing::Degrees;
use pqseal_testkit::SeededRng;
use pqseal_testkit::lattice::{self as exact, random_signed};

use crate::{FORMATS, table};

pub fn ours(value: &BigInt) -> Integer {
    Integer::from_le_bytes(&value.to_signed_bytes_le(), true)
}

fn big(value: &Integer) -> BigInt {
    let mut bytes = [0; 340];
    value.write_le_bytes(&mut bytes);
    BigInt::from_signed_bytes_le(&bytes)
}

fn doubled(element: &Quaternion) -> [BigInt; 4] {
    element.doubled().each_ref().map(big)
}

fn setting() -> (BigInt, StandardOrder) {
    let p = table::big(Degrees::of(FORMATS[2]).modulus.prime());
    let order = StandardOrder::new(ours(&p)).unwrap();
    (p, order)
}

/// For an odd prime norm, x is in the ideal exactly if x times the generator's conjugate is 0.
fn contains(order: &StandardOrder, ideal: &CyclicIdeal, element: &Quaternion) -> bool {
    let product = order.mul(element, &ideal.generator.conjugate());
    doubled(&product)
        .iter()
        .all(|x| x.is_multiple_of(&big(&ideal.norm)))
}

#[test]
fn integers_agree_with_big_integers() {
    let rng = &mut SeededRng::new("integers");
    for bits in [1, 2, 63, 64, 65, 128, 700, 1300] {
        for other in [1, 63, 64, 200, 1300] {
            let (a, b) = (random_signed(rng, bits), random_signed(rng, other));
            let (x, y, m) = (ours(&a), ours(&b), &b * &b + 1);
            let results = [x + y, x - y, x * y, x % ours(&m), x << other, x >> other];
            let expected = [
                &a + &b,
                &a - &b,
                &a * &b,
                a.mod_floor(&m),
                &a << other,
                &a >> other,
            ];
            assert_eq!(results.each_ref().map(big), expected);
            assert_eq!(x.partial_cmp(&y), a.partial_cmp(&b));
        }
    }
}

#[test]
fn an_overflow_or_a_zero_divisor_has_no_value() {
    let large = Integer::from(1) << 2000;
    for broken in [large * large, large % Integer::ZERO] {
        assert_eq!((broken * Integer::ZERO).partial_cmp(&Integer::ZERO), None);
    }
}

#[test]
fn a_prime_that_does_not_suit_is_refused() {
    for p in [13.into(), 19.into(), (Integer::from(1) << 521) - 1.into()] {
        assert!(StandardOrder::new(p).is_err());
    }
}

#[test]
fn the_key_equation_gives_a_cyclic_element_of_the_ideal() {
    let ((p, order), rng) = (setting(), &mut SeededRng::new("key"));
    for _ in 0..8 {
        let ideal = order.random_prime_ideal_vartime(64, rng).unwrap();
        let norm = big(&ideal.norm);
        assert!(exact::is_probable_prime(&norm) && norm.bits() == 64);
        let nu = order.key_klpt_vartime(&ideal, 660, 75, rng).unwrap();
        assert_eq!(exact::norm(&doubled(&nu), &p), norm << 662);
        assert!(contains(&order, &ideal, &nu) && !nu.is_even());
        assert!(!contains(&order, &ideal, &nu.conjugate()));
        assert!(order.key_klpt_vartime(&ideal, 500, 75, rng).is_none());
    }
}

#[test]
fn an_eichler_element_has_its_norm_and_an_odd_trace() {
    let ((p, order), rng) = (setting(), &mut SeededRng::new("eichler"));
    let large = order.random_prime_ideal_vartime(160, rng).unwrap();
    let ideal = large
        .reduce_vartime(&order)
        .unwrap()
        .prime_equivalent_vartime(rng)
        .unwrap();
    assert!(ideal.norm.bits() < 136 && contains(&order, &large, &ideal.generator.conjugate()));
    assert_eq!(order.norm(&ideal.generator), large.norm * ideal.norm);

    let mut found = 0;
    for n in 0..16 {
        let norm = (BigInt::from(1) << 680) + 2 * n + 1;
        let Some(theta) = order.eichler_element_vartime(&ideal, ours(&norm), rng) else {
            continue;
        };
        assert_eq!(exact::norm(&doubled(&theta), &p), norm * 4);
        assert!(theta.doubled()[0].is_odd());
        // Z + the ideal is the part of O0 that keeps the ideal from the right.
        assert!(contains(
            &order,
            &ideal,
            &order.mul(&ideal.generator, &theta)
        ));
        found += 1;
    }
    assert!((3..14).contains(&found), "half of all norms are possible");
}
