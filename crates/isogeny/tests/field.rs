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

fn agrees_with_the_oracle<F: Field>(field: F) {
    let p = *field.modulus().prime();
    let params = FixedMontyParams::new_vartime(Odd::new(big(&p)).unwrap());
    let oracle = |x: Fp<F>| Oracle::new(&big(&x.to_uint()), &params);
    let pair = |z: Fp2<F>| [oracle(z.re()), oracle(z.im())];
    let product = |[a, b]: [Oracle; 2], [c, d]: [Oracle; 2]| [a * c - b * d, a * d + b * c];
    let is_square = |x: Oracle| x.pow_vartime(&big(&p.shifted_right(1))) == Oracle::one(&params);
    // Dividing by R puts the extreme values in the words themselves.
    let radix = (0..size_of::<F::Words>() * 8).fold(Fp::one(field), |x, _| x + x);
    let inputs = (
        prop::array::uniform4(residue(p)),
        any::<bool>(),
        0..600u32,
        0..600u32,
    );
    let mut runner = TestRunner::new(seeded(if long_run() { 2000 } else { 48 }));
    let result = runner.run(&inputs, |(values, raw, m, n)| {
        prop_assert_eq!(Fp::new(field, &values[0]).to_uint(), values[0]);
        let scale = if raw {
            radix.invert_vartime()
        } else {
            Fp::one(field)
        };
        let [a, b, c, d] = values.map(|value| Fp::new(field, &value) * scale);
        prop_assert_eq!(oracle(a + b), oracle(a) + oracle(b));
        prop_assert_eq!(oracle(a - b), oracle(a) - oracle(b));
        prop_assert_eq!(oracle(a * b), oracle(a) * oracle(b));
        prop_assert_eq!(a.is_square_vartime(), is_square(oracle(a)));
        prop_assert_eq!(a.is_square_vartime(), bool::from(a.is_square()));
        let small = Fp::new(field, &Uint::new((m * n).into()));
        prop_assert_eq!(
            field.modulus().is_square_vartime(m * n),
            small.is_square_vartime()
        );

        let (x, y, one) = (Fp2::new(a, b), Fp2::new(c, d), Fp2::one(field));
        prop_assert_eq!(pair(x * y), product(pair(x), pair(y)));
        prop_assert_eq!(pair(x.square()), product(pair(x), pair(x)));
        // Adding the negative of zero leaves a value as unreduced as it can be.
        let zero = (x - one) + (one - x);
        let (x, y) = (x + zero, y - zero);
        prop_assert_eq!(
            pair(x.plus(&y).times(&x.minus(&y))),
            product(pair(x + y), pair(x - y))
        );
        prop_assert_eq!(x.minus(&y).square(), (x - y).square());
        prop_assert_eq!(x.plus(&x).square(), x.square().times_small(4, 0));
        let [m_wide, n_wide] = [m, n].map(|k| Fp::new(field, &Uint::new(k.into())));
        prop_assert_eq!(x.times_small(m, n), x * Fp2::new(m_wide, n_wide));

        prop_assert_eq!(x * x.invert(), if x.is_zero_vartime() { x } else { one });
        prop_assert_eq!(x.invert_vartime(), x.invert());
        let (mut batch, mut public_batch) = ([x, y, x * y], [x, y, x * y]);
        Fp2::invert_all(&mut batch);
        Fp2::invert_all_vartime(&mut public_batch);
        prop_assert_eq!(batch, public_batch);
        prop_assert_eq!(batch, [y, x, one].map(|z| z * (x * y).invert_vartime()));

        for z in [x, x.square(), Fp2::new(a, Fp::zero(field))] {
            let (root, found) = z.sqrt();
            prop_assert_eq!(
                bool::from(found),
                z.is_square_vartime() || z.is_zero_vartime()
            );
            prop_assert_eq!(bool::from(found), root.square() == z);
        }
        let mut bytes = vec![0; 2 * field.modulus().bits().div_ceil(8) as usize];
        x.encode(&mut bytes);
        prop_assert_eq!(Fp2::decode_vartime(field, &bytes), Some(x));
        let half = bytes.len() / 2;
        p.write_le_bytes(&mut bytes[half * usize::from(raw)..][..half]);
        prop_assert_eq!(Fp2::decode_vartime(field, &bytes), None);
        Ok(())
    });
    result.unwrap();
}

fn on_every_backend<P: Prime>() {
    agrees_with_the_oracle(Gf::<P, _>::new(Portable));
    agrees_with_the_oracle(Gf::<P, _>::new(Portable32));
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
