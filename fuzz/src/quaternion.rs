//! The target `quaternion`: no panic, and no valid result that is wrong.

use std::array::from_fn;
use std::sync::LazyLock;

use pqseal_quaternion::{
    Algebra, Bounded, Element, FailureBound, Ideal, Int, Qlapoti, RepresentInteger, cornacchia,
    hermite_form, width,
};
use pqseal_testkit::lattice::{self as exact, BigInt, convert};

use crate::lattice::{L, encode, integer};
use crate::table::{Table, take_array};

/// Searches often fail at this bound, and are quick.
const BOUND: FailureBound = FailureBound::from_bits(1);
const QS: [u16; 3] = [1, 5, 17];

static P: LazyLock<BigInt> = LazyLock::new(|| (BigInt::from(5) << 248) - 1);
static ALGEBRA: LazyLock<Algebra<L>> = LazyLock::new(|| Algebra::new(&convert(&*P)).unwrap());

fn bounded(x: &BigInt, bits: u32) -> Bounded<L> {
    Bounded::new(&convert::<Int<L>>(x), bits)
}

fn values<const N: usize>(numbers: &[Bounded<L>; N]) -> Option<[BigInt; N]> {
    let valid = numbers.iter().all(|x| x.is_valid().into());
    valid.then(|| {
        numbers
            .each_ref()
            .map(|x| convert(&x.to_int_wrapping::<L>()))
    })
}

fn hermite(mut input: &[u8]) {
    const BITS: u32 = 70;
    let m = integer(&mut input, 9);
    let mut rows: Vec<[BigInt; 4]> = Vec::new();
    while !input.is_empty() && rows.len() < 9 {
        rows.push(from_fn(|_| integer(&mut input, 9)));
    }
    let generators: Vec<_> = rows
        .iter()
        .map(|row| row.each_ref().map(|x| bounded(x, BITS)))
        .collect();
    let found = hermite_form(&generators, &bounded(&m, BITS)).map(|row| values(&row));
    let fits = |x: &BigInt| x.clone().max(!x).bits() <= BITS.into();
    let accepted = m > BigInt::ZERO && fits(&m) && rows.as_flattened().iter().all(fits);
    rows.extend((0..4).map(|r| from_fn(|j| &m * u8::from(j == r))));
    assert_eq!(
        found,
        if accepted {
            exact::hermite_form(rows).map(Some)
        } else {
            Default::default()
        }
    );
}

fn two_squares(mut input: &[u8]) {
    let (q, n) = (
        u16::from(take_array::<1>(&mut input)[0]),
        integer(&mut input, 9),
    );
    let found = cornacchia::<L, { width(70) }>(q, &bounded(&n, 70), FailureBound::from_bits(32));
    match values(&found) {
        Some([x, y]) => {
            assert!(x >= BigInt::ZERO && y >= BigInt::ZERO && &x * &x + &y * &y * q == n)
        }
        None => assert!(
            !(q == 1
                && &n % 4 == 1.into()
                && n.bits() <= 70
                && n.bits() > 50
                && exact::is_probable_prime(&n))
        ),
    }
}

fn represent(mut input: &[u8]) {
    static PLANS: LazyLock<[RepresentInteger<L>; 3]> =
        LazyLock::new(|| QS.map(|q| RepresentInteger::new(&ALGEBRA, q, 278, BOUND).unwrap()));
    let (which, m) = (
        usize::from(take_array::<1>(&mut input)[0]) % 3,
        integer(&mut input, 35),
    );
    let found = PLANS[which].solve::<{ width(278) }>(&bounded(&m, 280));
    assert!(
        values(&found.coordinates).is_none_or(|found| exact::represents(&found, &P, QS[which], &m))
    );
}

/// In the ideal O0·α + O0·n.
fn qlapoti(mut input: &[u8]) {
    let ([x, y, z], [shift]) = (from_fn(|_| integer(&mut input, 18)), take_array(&mut input));
    // Dividing out a prime factor would take a search, so n is the whole norm or a power of 2.
    let alpha = [x, y, z % 256, 1.into()];
    let n = if shift == 0 {
        exact::norm(&alpha, &P)
    } else {
        BigInt::from(1) << shift
    };
    let generator = Element {
        numerator: alpha.each_ref().map(|x| bounded(x, 144)),
        denominator: Bounded::constant(1),
    };
    let ideal = Ideal::new(&ALGEBRA.standard_order(), &[generator], &bounded(&n, 280));
    let betas = Qlapoti::new(&ALGEBRA, 246, BOUND)
        .unwrap()
        .solve::<{ width(160) }>(&ideal);
    if let [Some(first), Some(second)] = betas.map(|beta| values(&beta.numerator)) {
        let (lattice, [norm]) = (ideal.lattice(), values(&[ideal.norm()]).unwrap());
        let [denominator] = values(&[*lattice.denominator()]).unwrap();
        let doubled = lattice
            .basis()
            .map(|row| values(&row).unwrap().map(|x| x * 2 / &denominator));
        assert!(exact::splits_power(
            &[first, second],
            &doubled,
            &norm,
            &P,
            246
        ));
    }
}

/// x, y and z that give α a norm divisible by 2^130, with that shift.
fn qlapoti_seed() -> Vec<u8> {
    let (y, mut x) = (BigInt::from(3).pow(80) * 4u8, BigInt::from(1));
    for bit in 3..130 {
        if exact::norm(&[x.clone(), y.clone(), 0.into(), 1.into()], &P).bit(bit) {
            x += BigInt::from(1) << (bit - 1);
        }
    }
    [encode(&[x, y, 0.into()]), vec![130]].concat()
}

pub fn add(table: &mut Table) {
    let rows = || {
        vec![encode(
            &[360, 12, 0, 7, 30, 45, 8, 0, 100, 3, 3, 9, 24].map(BigInt::from),
        )]
    };
    table.case("quaternion", rows, hermite);
    let prime = |q: u8| [vec![q], encode(&[(BigInt::from(1) << 64) + 13])].concat();
    table.case("quaternion", move || [1, 5].map(prime).into(), two_squares);
    let target = |which: u8| [vec![which], encode(&[BigInt::from(3).pow(175)])].concat();
    table.case(
        "quaternion",
        move || [0, 1, 2].map(target).into(),
        represent,
    );
    table.case("quaternion", || vec![qlapoti_seed()], qlapoti);
}
