//! Every operation against `num-bigint`, on values that favour carries and boundaries.

use num_bigint::BigInt;
use num_integer::Integer;
use pqseal_cpu::Backend;
use pqseal_ct_bigint::subtle::{ConditionallySelectable, ConstantTimeEq};
use pqseal_ct_bigint::{
    Bounded, Choice, Divisor, Int, Modulus, ParseError, Uint, fermat_tests, limbs_for,
};
use pqseal_testkit::SeededRng;
use pqseal_testkit::lattice::random_bits;
use proptest::prelude::*;

const L: usize = limbs_for(319);
const WIDE: usize = 2 * L;
type Number = Bounded<WIDE>;

fn big<const N: usize>(x: &Int<N>) -> BigInt {
    x.to_string().parse().unwrap()
}

fn int<const N: usize>(x: &BigInt) -> Int<N> {
    x.to_string().parse().unwrap()
}

fn power(bits: u32) -> BigInt {
    BigInt::from(1) << bits
}

/// The number in [−2^bits, 2^bits) that is congruent to x.
fn wrap(x: &BigInt, bits: u32) -> BigInt {
    (x + power(bits)).mod_floor(&power(bits + 1)) - power(bits)
}

fn fitting(x: BigInt, bits: u32) -> Option<BigInt> {
    (wrap(&x, bits) == x).then_some(x)
}

fn value_of(x: &Number) -> Option<BigInt> {
    let value = x.to_int::<WIDE>().into_option().map(|x| big(&x))?;
    assert_eq!(wrap(&value, x.bits()), value, "beyond its own bound");
    Some(value)
}

fn round(x: &BigInt, d: &BigInt) -> BigInt {
    (x * 2u8 + d).div_floor(&(d * 2))
}

/// A value in [−2^319, 2^319), of any length, often with long runs of equal bits.
fn value() -> impl Strategy<Value = BigInt> {
    let word = prop_oneof![
        Just(0),
        Just(u32::MAX),
        Just(1 << 31),
        Just(1),
        any::<u32>()
    ];
    let length = prop_oneof![Just(319), 0..320u32, (1..10u32).prop_map(|k| 32 * k - 1)];
    (prop::array::uniform10(word), length).prop_map(|(words, bits)| {
        wrap(
            &words
                .iter()
                .fold(BigInt::ZERO, |sum, word| (sum << 32) + word),
            bits,
        )
    })
}

/// A value with a bound that is tight or loose.
fn bounded() -> impl Strategy<Value = (BigInt, Number)> {
    (value(), prop_oneof![Just(0), 0..200u32]).prop_map(|(x, slack)| {
        let bits = (int::<L>(&x).bit_length() + slack).min(319);
        (x.clone(), Number::new(&int::<L>(&x), bits))
    })
}

/// A value in [0, 2^704).
fn unsigned() -> impl Strategy<Value = (BigInt, Uint)> {
    (value(), prop_oneof![Just(0), 0..400u32]).prop_map(|(x, shift)| {
        let x = (x << shift).mod_floor(&power(704));
        (x.clone(), Uint::from_le_bytes(&x.to_bytes_le().1))
    })
}

fn check_gcd(a: &BigInt, b: &BigInt, [g, u, v]: [BigInt; 3]) {
    assert_eq!(g, a.gcd(b));
    assert_eq!(&u * a + &v * b, g);
    let largest = a.magnitude().max(b.magnitude()).clone().max(1u8.into());
    assert!(u.magnitude() <= &largest && v.magnitude() <= &largest);
}

proptest! {
    #![proptest_config(pqseal_testkit::seeded(if pqseal_testkit::long_run() { 200_000 } else { 2000 }))]

    #[test]
    fn unsigned_arithmetic_wraps((a, x) in unsigned(), (b, y) in unsigned(), shift in 0..800u32, word in 1..=u32::MAX) {
        let same = |x: Uint, expected: BigInt| {
            let limbs = (0..Uint::LIMBS).rfold(BigInt::ZERO, |sum, i| (sum << 64) + x.limb(i));
            assert_eq!(limbs, expected.mod_floor(&power(704)));
        };
        same(Uint::from_hex_vartime(&format!("{a:x}")), a.clone());
        same(Uint::from_limbs(&core::array::from_fn(|i| x.limb(i))), a.clone());
        same(Uint::from(&Int::from(&x)), a.clone());
        same(x.plus(&y), &a + &b);
        same(x.minus(&y), &a - &b);
        same(x.times_power(word, 2), &a * word * word);
        same(x.shifted_left(shift), &a << shift);
        same(x.shifted_right(shift), &a >> shift);
        same(x.low_bits(shift), &a % power(shift));
        same(x.div_rem_vartime(word).0, &a / word);
        same(Uint::new(x.rem_word_vartime(word).into()), &a % word);
        if y != Uint::ZERO {
            same(x.rem_vartime(&y), &a % &b);
        }
        prop_assert_eq!((x.cmp(&y), x == y, x.is_below_vartime(&x)), (a.cmp(&b), a == b, false));
        prop_assert_eq!([x.ct_lt(&y).into(), x.is_below_vartime(&y)], [a < b; 2]);
        prop_assert_eq!((u64::from(x.bits_vartime()), x.bit(shift)), (a.bits(), a.bit(shift.into())));
    }

    #[test]
    fn fixed_width_arithmetic_wraps_or_widens(a in value(), b in value(), shift in 0..400u32) {
        let (x, y) = (int::<L>(&a), int::<L>(&b));
        prop_assert_eq!(big(&x.wrapping_add(&y)), wrap(&(&a + &b), 319));
        prop_assert_eq!(big(&x.wrapping_sub(&y)), wrap(&(&a - &b), 319));
        prop_assert_eq!(big(&x.wrapping_mul(&y)), wrap(&(&a * &b), 319));
        prop_assert_eq!(big(&x.wrapping_neg()), wrap(&-&a, 319));
        prop_assert_eq!(big(&x.widening_mul::<L, { WIDE + 1 }>(&y)), &a * &b);
        prop_assert_eq!(big(&x.wrapping_shl(shift)), wrap(&(&a << shift), 319));
        prop_assert_eq!(big(&x.mul_high(&y)), round(&(&a * &b), &power(320)));
        let short = y.resize::<2>();
        prop_assert_eq!(big(&x.widening_mul::<2, WIDE>(&short)), &a * big(&short));
        prop_assert_eq!(big(&short.widening_mul::<L, WIDE>(&x)), &a * big(&short));
        let digits: Vec<u16> = x.digits().collect();
        prop_assert_eq!(BigInt::from(digits[7]), (&a >> 112u8).mod_floor(&power(16)));
        prop_assert_eq!(Int::from_digits(|n| digits[n]), x);
        prop_assert_eq!(big(&x.shr_floor(shift)), &a >> shift);
        prop_assert_eq!(BigInt::from(x.low_i64()), wrap(&a, 63));
        prop_assert_eq!(bool::from(x.ct_lt(&y)), a < b);
        prop_assert_eq!(bool::from(x.ct_eq(&y)), a == b);
        prop_assert_eq!(Int::conditional_select(&x, &y, Choice::from(1)), y);
        prop_assert_eq!(u64::from(x.bit_length()), a.clone().max(!&a).bits());
        prop_assert_eq!(u64::from(x.trailing_zeros()), a.trailing_zeros().unwrap_or(0));
        prop_assert_eq!(format!("{x:#x}"), format!("{a:#x}"));
        prop_assert_eq!(Int::from_str_radix_vartime(&format!("{a:x}"), 16), Ok(x));
    }

    #[test]
    fn fixed_width_division_takes_any_sign(a in value(), b in value()) {
        let (x, y, least) = (int::<L>(&a), int::<L>(&b), -power(319));
        let refused = b == BigInt::ZERO || (b < BigInt::ZERO && (a == least || b == least));
        let pair = |q: BigInt| (int(&q), int(&(&a - &q * &b)));
        prop_assert_eq!(x.div_floor(&y).into_option(), (!refused).then(|| pair(a.div_floor(&b))));
        prop_assert_eq!(x.div_round(&y).into_option(), (!refused).then(|| pair(round(&a, &b))));
        let divides = !refused && a.is_multiple_of(&b);
        prop_assert_eq!(x.div_exact(&y).into_option(), divides.then(|| int(&(&a / &b))));
        prop_assert_eq!(x.sqrt().into_option(), (a >= BigInt::ZERO).then(|| int(&a.sqrt())));
        match x.extended_gcd(&y).into_option() {
            Some((g, u, v)) => check_gcd(&a, &b, [g, u, v].map(|x| big(&x))),
            None => prop_assert!(a == least || b == least),
        }
    }

    #[test]
    fn bounded_arithmetic_is_exact_or_invalid(
        (a, x) in bounded(), (b, y) in bounded(), bits in 0..400u32, factor in any::<i64>(),
    ) {
        prop_assert_eq!(value_of(&(x + y)), Some(&a + &b));
        prop_assert_eq!(value_of(&(x - y)), Some(&a - &b));
        prop_assert_eq!(value_of(&(x * y)), Some(&a * &b));
        prop_assert_eq!(value_of(&x.abs()), Some(a.magnitude().clone().into()));
        prop_assert_eq!(value_of(&x.fit(bits)), fitting(a.clone(), bits));
        prop_assert_eq!(value_of(&x.wrap(bits)), Some(wrap(&a, bits)));
        let room = x.bits() + bits <= Number::CAPACITY;
        prop_assert_eq!(value_of(&(x << bits)), room.then(|| &a << bits));
        prop_assert_eq!(value_of(&x.shl_secret(bits, 300)), (bits <= 300).then(|| &a << bits));
        prop_assert_eq!(value_of(&(x >> bits)), Some(&a >> bits));
        prop_assert_eq!(value_of(&x.shr_secret(bits)), Some(&a >> bits));
        prop_assert_eq!(BigInt::from(x.bits_below(bits)), wrap(&(&a << 64u8 >> bits), 63));
        prop_assert_eq!(bool::from(x.ct_lt(&y)), a < b);
        prop_assert_eq!(bool::from(x.ct_eq(&y)), a == b);
        prop_assert_eq!(bool::from(x.is_positive()), a > BigInt::ZERO);

        let mut sum = x.wrap(bits);
        sum.wrapping_add_product(&x, &y);
        sum.wrapping_sub_product(&y, &y);
        prop_assert_eq!(value_of(&sum), Some(wrap(&(&a + &a * &b - &b * &b), bits)));
        let factors = [factor >> 2, -(factor >> 9)];
        let expected = wrap(&(&a * factors[0] + &b * factors[1]), bits);
        prop_assert_eq!(value_of(&Number::wrapping_combination(factors, [&x, &y], bits)), Some(expected));

        let (mut first, mut second) = (x, y.fit(bits));
        Number::conditional_swap(&mut first, &mut second, Choice::from(1));
        prop_assert_eq!((value_of(&first), value_of(&second)), (fitting(b, bits), Some(a)));
    }

    #[test]
    fn division_respects_the_bound_on_its_quotient(
        (a, x) in bounded(), (b, y) in bounded(), (c, z) in bounded(), bits in 0..400u32,
    ) {
        // A product with a small or no remainder reaches the rare corrections.
        let near = ((x * y).fit(638) + z, &a * &b + &c);
        for (dividend, n) in [(x, a.clone()), (x * y, &a * &b), near] {
            let divisor = Divisor::new(&y);
            let positive = b > BigInt::ZERO;
            let expected = |q: fn(&BigInt, &BigInt) -> BigInt| {
                let q = positive.then(|| q(&n, &b)).and_then(|q| fitting(q, bits));
                (q.clone(), q.map(|q| &n - q * &b))
            };
            let values = |(q, r)| (value_of(&q), value_of(&r));
            let (floor, rest) = expected(BigInt::div_floor);
            prop_assert_eq!(values(divisor.floor(&dividend, bits)), (floor.clone(), rest.clone()));
            prop_assert_eq!(values(divisor.round(&dividend, bits)), expected(round));
            let exact = floor.filter(|_| rest == Some(BigInt::ZERO));
            prop_assert_eq!(value_of(&divisor.exact(&dividend, bits)), exact);
        }
    }

    #[test]
    fn roots_and_gcds_hold_for_squares_and_common_factors(
        (a, x) in bounded(), (b, y) in bounded(), (c, z) in bounded(),
    ) {
        let magnitude = BigInt::from(a.magnitude().clone());
        prop_assert_eq!(value_of(&(x * x).sqrt()), Some(magnitude.clone()));
        let below = (x * x - Number::ZERO).wrap(638) - Number::constant(1);
        if x.bits() < 319 {
            prop_assert_eq!(value_of(&below.sqrt()), (a != BigInt::ZERO).then(|| magnitude - 1));
        }
        let (z, c) = (z >> 4, c >> 4u8);
        for (x, y, a, b) in [(x, y, a.clone(), b.clone()), (x * z, y * z, a * &c, b * &c)] {
            let (g, u, v) = x.extended_gcd(&y);
            check_gcd(&a, &b, [g, u, v].map(|x| value_of(&x).unwrap()));
            prop_assert_eq!(value_of(&x.gcd(&y)), value_of(&g));
        }
    }

    #[test]
    fn residues_follow_the_integers(m in value(), a in value(), b in value(), bits in 0..70u32) {
        let valid = m.is_odd() && m > BigInt::ZERO;
        prop_assert_eq!(bool::from(Modulus::<L>::new(&int(&m)).is_valid()), valid);
        let m = m.clone().max(!m) | BigInt::from(1);
        let modulus = Modulus::<L>::new(&int(&m));
        let (x, y) = (modulus.residue(&int(&a)), modulus.residue(&int(&b)));
        let exponent = b.mod_floor(&power(bits));
        let base = (bits * 37 + 200) as u8;
        let small = modulus.pow_small(base, &int(&b), bits).into_option();
        let expected = (m < power(302)).then(|| BigInt::from(base).modpow(&exponent, &m));
        prop_assert_eq!(small.map(|x| big(&modulus.retrieve(&x))), expected);
        for (residue, expected) in [
            (modulus.add(&x, &y), &a + &b),
            (modulus.sub(&x, &y), &a - &b),
            (modulus.mul(&x, &y), &a * &b),
            (modulus.square(&x), &a * &a),
            (modulus.pow(&x, &int(&b), bits), a.modpow(&exponent, &m)),
        ] {
            prop_assert_eq!(big(&modulus.retrieve(&residue)), expected.mod_floor(&m));
        }
    }
}

#[test]
fn one_limb_is_a_width_like_any_other() {
    for (a, b) in (-40..40i64).flat_map(|a| (1..40i64).map(move |b| (a, b))) {
        let (x, y) = (Int::<1>::from(a), Int::<1>::from(b));
        let expected = (a.div_euclid(b).into(), a.rem_euclid(b).into());
        assert_eq!(x.div_floor(&y).unwrap(), expected);
        let (g, u, v) = x.extended_gcd(&y).unwrap();
        check_gcd(&a.into(), &b.into(), [g, u, v].map(|x| big(&x)));
        assert_eq!(y.sqrt().unwrap(), b.isqrt().into());
    }
}

#[test]
fn invalid_values_spread() {
    let (good, bad) = (Number::constant(7), Number::from_i64(8, 3));
    let results = [
        good + bad,
        good * bad,
        bad >> 1,
        bad.sqrt(),
        good.gcd(&bad),
        good.extended_gcd(&bad).1,
        Divisor::new(&bad).remainder(&good),
        good.require(Choice::from(0)),
        good << Number::CAPACITY,
    ];
    assert!(results.iter().all(|x| value_of(x).is_none()));
}

#[test]
fn a_bounded_number_prints_its_value_or_that_it_is_invalid() {
    for (value, bits) in [(0, 0), (-256, 8), (256, 9)] {
        let number = Number::new_vartime(&Int::<L>::from(value));
        assert_eq!(
            (number.to_string(), number.bits()),
            (value.to_string(), bits)
        );
    }
    assert_eq!(Number::from_i64(256, 8).to_string(), "invalid");
}

#[test]
fn parsing_names_the_fault() {
    for text in ["", "-", "+1", "1 ", "--1", "0x1", "1é"] {
        assert_eq!(text.parse::<Int<L>>(), Err(ParseError::NotANumber));
    }
    for large in [power(319), -power(319) - 1, power(320), power(4000)] {
        assert_eq!(
            large.to_string().parse::<Int<L>>(),
            Err(ParseError::TooLarge)
        );
    }
    assert_eq!(big(&int::<L>(&-power(319))), -power(319));
    assert_eq!("-0".parse(), Ok(Int::<L>::ZERO));
}

#[test]
fn a_look_up_gives_its_row_or_zeros() {
    let table = [[-1, 2], [3, i64::MIN], [5, 6]].map(|row| row.map(Int::<3>::from));
    for index in [0, 1, 2, 3, usize::MAX] {
        let expected = table.get(index).unwrap_or(&[Int::ZERO; 2]);
        assert_eq!(&Int::look_up(&table, index), expected);
    }
}

/// Primes, composites that pass, and numbers of any kind, up to the most bits that `N` limbs allow.
fn fermat_tests_agree<const N: usize>() {
    let (rng, most) = (&mut SeededRng::new("fermat"), Int::<N>::BITS - 18);
    let passes = |n: &BigInt| {
        *n > BigInt::from(1) && n.is_odd() && BigInt::from(2).modpow(&(n - 1), n) == 1.into()
    };
    let passing_below = |n: BigInt| (1..).map(|k| &n - k).find(passes).unwrap();
    for bits in [3, 12, most / 2, most] {
        let numbers = [
            passing_below(power(bits)),
            passing_below(power(bits - 1) + random_bits(rng, bits - 1)),
            passing_below(power(bits + 1)),
            power(bits) - 1,
            random_bits(rng, bits),
            random_bits(rng, bits) | BigInt::from(1),
        ];
        for small in [[0, 1], [2, 3], [-3, 5], [341, 2047]] {
            let numbers: Vec<BigInt> = numbers
                .iter()
                .cloned()
                .chain(small.map(BigInt::from))
                .collect();
            let expected: Vec<_> = numbers
                .iter()
                .map(|n| *n < power(bits) && passes(n))
                .collect();
            for backend in Backend::available() {
                let verdicts = fermat_tests(
                    backend,
                    &std::array::from_fn(|k| int::<N>(&numbers[k])),
                    bits,
                );
                assert_eq!(verdicts.map(bool::from), expected[..], "{backend:?} {bits}");
            }
        }
    }
}

#[test]
fn every_backend_makes_fermats_test() {
    fermat_tests_agree::<{ limbs_for(63) }>();
    fermat_tests_agree::<L>();
    // The longest that AVX2 takes.
    fermat_tests_agree::<{ limbs_for(895) }>();
}

proptest! {
    #![proptest_config(pqseal_testkit::seeded(500))]

    #[test]
    fn words_multiply_and_divide(a in value(), b in value(), [x, y] in [-1i64 << 61..1 << 61, -1i64 << 61..1 << 61], odd: u32) {
        let (odd, terms) = (odd | 1, [&a, &b].map(int::<L>));
        let sum = Int::wrapping_combination([x, y], terms.each_ref());
        prop_assert_eq!(big(&sum), wrap(&(&a * x + &b * y), 319));
        prop_assert_eq!(wrap(&(big(&terms[0].wrapping_div_odd(odd)) * odd), 319), a);
    }

    #[test]
    fn digits_make_their_number(digits in prop::collection::vec(any::<u64>(), 0..12)) {
        let mut next = digits.iter().copied();
        let number = Number::from_u64_digits(digits.len() as u32, || next.next().unwrap());
        let expected = digits.iter().rfold(BigInt::ZERO, |sum, digit| (sum << 64) + digit);
        prop_assert_eq!(value_of(&number), (digits.len() < 10).then_some(expected));
    }
}
