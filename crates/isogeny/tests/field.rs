//! Every prime on every backend, against crypto-bigint.

use crypto_bigint::modular::{FixedMontyForm, FixedMontyParams};
use crypto_bigint::{Odd, U704};
use pqseal_cpu::Portable;
use pqseal_isogeny::primes::*;
use pqseal_isogeny::{AnyPrime, Field, Fp, Fp2, Gf, Portable32, Prime, Uint};
use pqseal_testkit::{long_run, seeded};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

type Oracle = FixedMontyForm<{ U704::LIMBS }>;

fn big(value: &Uint) -> U704 {
    let mut bytes = [0; 88];
    value.write_le_bytes(&mut bytes);
    U704::from_le_slice(&bytes)
}

/// Integers below p. A quarter are next to 0 or p, and a quarter have long runs of equal bits.
fn residue(p: Uint) -> impl Strategy<Value = Uint> {
    let from = |bytes: BoxedStrategy<u8>| {
        prop::collection::vec(bytes, 88).prop_map(move |b| Uint::from_le_bytes(&b).rem_vartime(&p))
    };
    prop_oneof![
        1 => (0..3u64).prop_map(Uint::new),
        1 => (1..4u64).prop_map(move |n| p.minus(&Uint::new(n))),
        2 => from(prop_oneof![20 => Just(0), 1 => Just(255)].boxed()),
        4 => from(any::<u8>().boxed()),
    ]
}

/// Four residues, whether to use them as Montgomery forms, and two small integers.
type Input = ([Uint; 4], bool, u32, u32);
type Complex = [Oracle; 2];

fn for_inputs(p: Uint, check: &dyn Fn(&FixedMontyParams<{ U704::LIMBS }>, Input)) {
    let params = FixedMontyParams::new_vartime(Odd::new(big(&p)).unwrap());
    let inputs = (
        prop::array::uniform4(residue(p)),
        any::<bool>(),
        0..600u32,
        0..600u32,
    );
    let mut runner = TestRunner::new(seeded(if long_run() { 2000 } else { 48 }));
    let result = runner.run(&inputs, |input| {
        check(&params, input);
        Ok(())
    });
    result.unwrap();
}

#[inline(never)]
fn product([a, b]: Complex, [c, d]: Complex) -> Complex {
    [a * c - b * d, a * d + b * c]
}

#[inline(never)]
fn sum_and_difference([a, b]: Complex, [c, d]: Complex) -> [Complex; 2] {
    [[a + c, b + d], [a - c, b - d]]
}

#[inline(never)]
fn is_square(x: Oracle, p: &Uint) -> bool {
    x.pow_vartime(&big(&p.shifted_right(1))) == Oracle::one(x.params())
}

#[inline(never)]
fn oracle(parts: [Uint; 2], params: &FixedMontyParams<{ U704::LIMBS }>) -> Complex {
    parts.map(|part| Oracle::new(&big(&part), params))
}

fn agrees_with_the_oracle<F: Field>(field: F) {
    let (p, one) = (*field.modulus().prime(), Fp2::one(field));
    // Dividing by R puts the extreme values in the words themselves.
    let radix = one
        .times_small(2, 0)
        .pow_vartime(&Uint::new(size_of::<F::Words>() as u64 * 8));
    for_inputs(p, &|params, ([a, b, c, d], raw, m, n)| {
        let pair = |z: Fp2<F>| oracle([z.re().to_uint(), z.im().to_uint()], params);
        let new = |re: Uint, im: Uint| Fp2::new(Fp::new(field, &re), Fp::new(field, &im));
        assert!(pair(new(a, b)) == oracle([a, b], params));
        let scale = if raw { radix.invert_vartime() } else { one };
        let (x, y) = (new(a, b) * scale, new(c, d) * scale);

        let [sum, difference] = sum_and_difference(pair(x), pair(y));
        assert!(pair(x + y) == sum && pair(x - y) == difference);
        assert!(pair(x * y) == product(pair(x), pair(y)));
        assert!(pair(x.square()) == product(pair(x), pair(x)));
        assert!(pair(x.plus(&y).times(&x.minus(&y))) == product(sum, difference));
        assert!(pair(x.plus_minus(&y)[1].square()) == product(difference, difference));
        assert!(pair(x.plus(&y).square()) == product(sum, sum));
        let small = new(Uint::new(m.into()), Uint::new(n.into()));
        assert!(x.times_small(m, n) == x * small);

        assert!(x.re().is_square_vartime() == is_square(pair(x)[0], &p));
        assert!(x.is_square_vartime() == bool::from(x.is_square()));
        assert!(field.modulus().is_square_vartime(m * m + n * n) == small.is_square_vartime());
        for z in [x, x.square(), x + x.conjugate()] {
            let (root, found) = z.sqrt();
            assert!(bool::from(found) == (z.is_square_vartime() || z.is_zero_vartime()));
            assert!(bool::from(found) == (root.square() == z));
        }

        assert!(x * x.invert() == if x.is_zero_vartime() { x } else { one });
        assert!(x.invert_vartime() == x.invert());
        let (mut batch, mut public_batch) = ([x, y, x * y], [x, y, x * y]);
        Fp2::invert_all(&mut batch);
        Fp2::invert_all_vartime(&mut public_batch);
        let inverse = (x * y).invert_vartime();
        assert!(batch == public_batch && batch == [y * inverse, x * inverse, inverse]);

        let half = field.modulus().bits().div_ceil(8) as usize;
        let bytes = &mut [0; 176][..2 * half];
        x.encode(bytes);
        assert!(Fp2::decode_vartime(field, bytes) == Some(x));
        p.write_le_bytes(&mut bytes[half * usize::from(raw)..][..half]);
        assert!(Fp2::decode_vartime(field, bytes).is_none());
    });
}

fn on_every_backend<P: Prime>() {
    agrees_with_the_oracle(Gf::<P, _>::new(Portable));
    agrees_with_the_oracle(Gf::<P, _>::new(Portable32));
    #[cfg(target_arch = "aarch64")]
    if let pqseal_cpu::Backend::Neon(token) = pqseal_cpu::Backend::best() {
        agrees_with_the_oracle(Gf::<P, _>::new(token));
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(adx) = pqseal_cpu::Adx::detect() {
        agrees_with_the_oracle(Gf::<P, _>::new(adx));
    }
}

macro_rules! tests {
    ($($name:ident: $prime:ty,)+) => {$(
        #[test]
        fn $name() {
            on_every_backend::<$prime>();
        }
    )+};
}

tests! {
    p1973_agrees_with_the_oracle: P1973,
    p47441_agrees_with_the_oracle: P47441,
    p318233_agrees_with_the_oracle: P318233,
    p7_agrees_with_the_oracle: P7,
    p4_agrees_with_the_oracle: P4,
    p248_agrees_with_the_oracle: P248,
    p324_agrees_with_the_oracle: P324,
    p500_agrees_with_the_oracle: P500,
    p664_agrees_with_the_oracle: P664,
}

#[test]
fn a_prime_chosen_at_run_time_must_have_the_right_length() {
    agrees_with_the_oracle(AnyPrime::<P248, _>::new(P1973::MODULUS, Portable).unwrap());
    assert!(AnyPrime::<P248, _>::new(P324::MODULUS, Portable).is_none());
}
