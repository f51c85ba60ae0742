//! The generator of `src/round3/constants.rs`. To write that file anew:
//!
//! ```sh
//! PQSEAL_WRITE_CONSTANTS=1 cargo test -p pqseal-sqisign-sign --test round3 constants
//! ```

use std::fmt::Write;

use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use pqseal_cpu::Portable;
use pqseal_isogeny::primes::{P324, P500, P664};
use pqseal_isogeny::{Affine, Basis, Curve, Field, Fp2, Gf, Point, Prime, Uint};
use pqseal_sqisign_verify::round3::basis::fixed_points;
use pqseal_testkit::lattice::is_probable_prime;

fn big(value: &Uint) -> BigInt {
    let mut bytes = [0; 88];
    value.write_le_bytes(&mut bytes);
    BigInt::from_bytes_le(Sign::Plus, &bytes)
}

fn x_only<F: Field>(curve: &Curve<F>, [p, q]: [Affine<F>; 2]) -> Basis<F> {
    let difference = curve.sum_vartime(&p, &q.map(|(x, y)| (x, -y)));
    let [p, q, difference] = [p, q, difference].map(|point| Point::affine(point.unwrap().0));
    Basis { p, q, difference }
}

/// The matrix that takes `basis` to its `images`. Pairings give it up to sign.
fn action<F: Field>(
    curve: &Curve<F>,
    basis: [Affine<F>; 2],
    images: [Affine<F>; 2],
) -> Vec<BigInt> {
    let f = curve.field().modulus().two_power();
    let [[a, b], [c, d]] = curve.coordinates(&x_only(curve, basis), &x_only(curve, images), f);
    let [left, right] =
        [(basis[0], a), (basis[1], c)].map(|(point, k)| curve.product_vartime(&point, &k));
    let sign = if curve.sum_vartime(&left, &right) == images[0] {
        1
    } else {
        -1
    };
    [a, b, c, d]
        .iter()
        .map(|entry| (big(entry) * BigInt::from(sign)).mod_floor(&(BigInt::from(1) << f)))
        .collect()
}

/// N is the first prime above p·2^(2·lambda), and 2y + 1 is a root of −p − 4x² modulo N. The least x
/// is taken for which one power gives that root.
fn mixing_ideal(p: &BigInt, lambda: u32) -> Vec<BigInt> {
    let candidates = (1u32..).step_by(2).map(|k| (p << (2 * lambda)) + k);
    let mut rough = candidates.filter(|n| (3u32..200).all(|l| n % l != BigInt::ZERO));
    let n = rough.find(is_probable_prime).unwrap();
    let odd_part = &n >> (&n - 1u8).trailing_zeros().unwrap();
    let exponent = (odd_part + 1u8) / 2u8;
    let solve = |x: u32| {
        let square = (-p - 4 * x * x).mod_floor(&n);
        let root = square.modpow(&exponent, &n);
        let odd = if root.is_odd() { root } else { root + &n };
        (&odd * &odd % &n == square).then(|| vec![n.clone(), x.into(), odd / 2u8])
    };
    (0..).find_map(solve).unwrap()
}

fn level<P: Prime>(lambda: u32) -> String {
    let curve = Curve::new(Fp2::zero(Gf::<P, _>::new(Portable)));
    let fixed = fixed_points(&curve).unwrap();
    let basis = fixed.map(|[x, y]| Some((x, y)));
    let Basis { p, q, difference } = x_only(&curve, basis);
    let parts = [p, q, difference]
        .map(|point| [point.x.re(), point.x.im()].map(|part| big(&part.to_uint())));
    let fields = [
        ("basis", parts.concat()),
        (
            "action_i",
            action(&curve, basis, fixed.map(|[x, y]| Some((-x, y.times_i())))),
        ),
        (
            "action_j",
            action(
                &curve,
                basis,
                fixed.map(|[x, y]| Some((x.conjugate(), y.conjugate()))),
            ),
        ),
        (
            "mixing_ideal",
            mixing_ideal(&big(P::MODULUS.prime()), lambda),
        ),
    ];
    let mut text = format!(
        "\npub const P{}: Constants = Constants {{\n",
        P::MODULUS.two_power()
    );
    for (name, values) in fields {
        let lines: String = values
            .iter()
            .map(|value| format!("        \"{value:x}\",\n"))
            .collect();
        write!(text, "    {name}: [\n{lines}    ],\n").unwrap();
    }
    text + "};\n"
}

#[test]
fn the_constants_are_what_the_generator_writes() {
    let head = "//! Written by `tests/round3/constants.rs`, which says how to run it.\n\n\
                use super::parameters::Constants;\n";
    let text = [
        head,
        &level::<P324>(128),
        &level::<P500>(192),
        &level::<P664>(256),
    ]
    .concat();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/round3/constants.rs");
    if std::env::var_os("PQSEAL_WRITE_CONSTANTS").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    assert_eq!(text, std::fs::read_to_string(path).unwrap());
}
