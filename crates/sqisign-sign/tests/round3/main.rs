//! Round-3 keys and signatures, judged by the verifier and by the published secret keys.
#![cfg(feature = "round3")]

mod constants;

use std::collections::HashSet;

use pqseal_scheme::{Error, Part};
use pqseal_sqisign_sign::round3::{Backend, LEVEL_1, LEVEL_3, LEVEL_5, Level, Pace};
use pqseal_testkit::{SeededRng, long_run, nist, vectors};

const MESSAGE: &[u8] = b"a firmware image";

fn generate(level: &Level, pace: Pace, seed: &[u8; 32]) -> Vec<u8> {
    let mut secret = vec![0; level.secret_key_len()];
    level
        .generate(Backend::best(), pace, seed, &mut secret)
        .unwrap();
    secret
}

fn check(level: &Level, secret: &[u8]) -> Result<(), Error> {
    level.check_secret_key(Backend::best(), Pace::Counted, secret)
}

fn public<'a>(level: &Level, secret: &'a [u8]) -> &'a [u8] {
    &secret[..level.verifier().key_len()]
}

/// A signature that the verifier has accepted.
fn sign(level: &Level, pace: Pace, secret: &[u8], message: &[u8], random: &[u8; 32]) -> Vec<u8> {
    let mut signature = vec![0; level.verifier().signature_len()];
    level
        .sign(
            Backend::best(),
            pace,
            secret,
            message,
            random,
            &mut signature,
        )
        .unwrap();
    assert_eq!(
        level
            .verifier()
            .verify(public(level, secret), message, &signature),
        Ok(())
    );
    signature
}

fn seeds_sign_and_verify(level: &Level, pace: Pace, [quick, long]: [usize; 2]) {
    let mut rng = SeededRng::new(format!("{level:?} {pace:?}"));
    for n in 0..if long_run() { long } else { quick } {
        let secret = generate(level, pace, &rng.array());
        sign(level, pace, &secret, &rng.bytes(n % 200), &rng.array());
    }
}

fn published_keys_load_and_sign(level: &Level, file: &str, quick: usize) {
    let Some(text) = vectors::text(&format!("sqisign-3/vectors/PQCsignKAT_{file}.rsp.gz")) else {
        return;
    };
    let keys: Vec<_> = text
        .lines()
        .filter_map(|line| line.strip_prefix("sk = "))
        .collect();
    assert_eq!(keys.len(), 100);
    for digits in &keys[..if long_run() { 100 } else { quick }] {
        let secret = hex::decode(digits).unwrap();
        assert_eq!(check(level, &secret), Ok(()));
        sign(level, Pace::Counted, &secret, MESSAGE, &[0; 32]);
    }
}

/// If this fails, raise `SIGNER_VERSION` before you change the digest: two signers that draw the same
/// commitment and respond differently reveal the key.
fn the_output_is_pinned(level: &Level, pace: Pace, digest: &str) {
    let secret = generate(level, pace, &[1; 32]);
    let signature = sign(level, pace, &secret, MESSAGE, &[0; 32]);
    assert_eq!(
        nist::digest(&hex::encode([secret, signature].concat())),
        digest
    );
}

macro_rules! levels {
    ($($module:ident: $level:ident, $seeds:expr, $file:literal, $keys:literal, $digest:literal;)+) => {$(
        mod $module {
            use super::{Pace, $level};

            #[test]
            fn seeds_sign_and_verify() {
                super::seeds_sign_and_verify(&$level, Pace::Counted, $seeds);
            }

            #[test]
            fn published_keys_load_and_sign() {
                super::published_keys_load_and_sign(&$level, $file, $keys);
            }

            #[test]
            fn the_output_is_pinned() {
                super::the_output_is_pinned(&$level, Pace::Counted, $digest);
            }
        }
    )+};
}

levels! {
    level_1: LEVEL_1, [8, 1000], "270_SQIsign_p324_3", 3, "5ba663ebbbf8c54e58dbb5a7f86c34ab7c1b1369964c6c6ff830c71655e929a8";
    level_3: LEVEL_3, [1, 100], "417_SQIsign_p500_27", 1, "b54ff4a17b1141ca0423e932fc196ea6803818f2cf23e536c3f99b829078e93c";
    level_5: LEVEL_5, [1, 100], "549_SQIsign_p664_17", 1, "4f0060c385f1d43eaf2dd39c20d1082282114be59568b234cae7d92d66166e61";
}

#[test]
fn the_fixed_pace_signs_and_is_pinned() {
    seeds_sign_and_verify(&LEVEL_1, Pace::Fixed, [1, 50]);
    the_output_is_pinned(
        &LEVEL_1,
        Pace::Fixed,
        "32b13dc9d239fbda7394d9ec74925a48e62a01c80655a05827fb573d93a036ff",
    );
}

#[test]
fn both_paces_give_the_same_key() {
    for seed in 0..if long_run() { 50 } else { 3 } {
        let [fixed, counted] =
            [Pace::Fixed, Pace::Counted].map(|pace| generate(&LEVEL_1, pace, &[seed; 32]));
        assert_eq!(fixed, counted);
    }
}

#[test]
fn no_commitment_gets_two_responses() {
    let keys = [1, 2].map(|seed| generate(&LEVEL_1, Pace::Counted, &[seed; 32]));
    // Each differs from the first in one input. The random bytes repeat, as a broken generator's do.
    let cases = [
        (Pace::Counted, &keys[0], MESSAGE, [9; 32]),
        (Pace::Fixed, &keys[0], MESSAGE, [9; 32]),
        (Pace::Counted, &keys[1], MESSAGE, [9; 32]),
        (Pace::Counted, &keys[0], b"a firmware imagf", [9; 32]),
        (Pace::Counted, &keys[0], b"a firmware image\0", [9; 32]),
        (Pace::Counted, &keys[0], MESSAGE, [0; 32]),
    ];
    let signatures =
        cases.map(|(pace, secret, message, random)| sign(&LEVEL_1, pace, secret, message, &random));
    let mut commitments = HashSet::new();
    for ((_, secret, ..), signature) in cases.iter().zip(&signatures) {
        let mut coefficient = [0; 82];
        LEVEL_1
            .verifier()
            .commitment(public(&LEVEL_1, secret), signature, &mut coefficient)
            .unwrap();
        assert!(commitments.insert(coefficient));
    }
    assert_eq!(
        sign(&LEVEL_1, Pace::Counted, &keys[0], MESSAGE, &[9; 32]),
        signatures[0]
    );
}

#[test]
fn a_damaged_secret_key_is_refused() {
    let secret = generate(&LEVEL_1, Pace::Counted, &[4; 32]);
    assert_eq!(check(&LEVEL_1, &secret), Ok(()));
    // The first and last byte of each field.
    let ends = [41, 82, 83, 124, 165, 206, 222, 238, 254, 270];
    for index in ends.into_iter().flat_map(|end| [end % 270, end - 1]) {
        let mut damaged = secret.clone();
        damaged[index] ^= 2;
        assert_eq!(
            check(&LEVEL_1, &damaged),
            Err(Error::MalformedKey),
            "{index}"
        );
    }

    // The same ideal with x + N for x; O0 itself, on which every search fails; another key's ideal.
    let integer = |at: usize| num_bigint::BigUint::from_bytes_le(&secret[at..at + 41]);
    let other = generate(&LEVEL_1, Pace::Counted, &[5; 32]);
    let order = [&[1][..], &[0; 122]].concat();
    for (at, bytes) in [
        (124, &(integer(83) + integer(124)).to_bytes_le()[..]),
        (83, &order),
        (83, &other[83..206]),
    ] {
        let mut damaged = secret.clone();
        damaged[at..][..bytes.len()].copy_from_slice(bytes);
        assert_eq!(check(&LEVEL_1, &damaged), Err(Error::MalformedKey));
    }
    for byte in [0, 0xff] {
        assert_eq!(check(&LEVEL_1, &[byte; 270]), Err(Error::MalformedKey));
    }
}

#[test]
fn signing_with_an_unchecked_bad_key_ends_with_an_error_and_no_output() {
    let mut signature = [7; 200];
    let result = LEVEL_1.sign(
        Backend::best(),
        Pace::Counted,
        &[0; 270],
        MESSAGE,
        &[0; 32],
        &mut signature,
    );
    assert_eq!(
        (result, signature),
        (Err(Error::RetriesExhausted), [0; 200])
    );
}

#[test]
fn wrong_lengths_are_named() {
    let (backend, pace, zeros) = (Backend::best(), Pace::Counted, &[0; 32]);
    let wrong = |part, expected, actual| {
        Err(Error::WrongLength {
            part,
            expected,
            actual,
        })
    };
    assert_eq!(
        LEVEL_1.generate(backend, pace, zeros, &mut [0; 271]),
        wrong(Part::Output, 270, 271)
    );
    assert_eq!(
        LEVEL_1.public_key(&[], &mut [0; 83]),
        wrong(Part::SecretKey, 270, 0)
    );
    assert_eq!(
        LEVEL_1.public_key(&[0; 270], &mut []),
        wrong(Part::Output, 83, 0)
    );
    assert_eq!(check(&LEVEL_3, &[0; 270]), wrong(Part::SecretKey, 417, 270));
    assert_eq!(
        LEVEL_5.sign(backend, pace, &[], b"", zeros, &mut [0; 406]),
        wrong(Part::SecretKey, 549, 0)
    );
    assert_eq!(
        LEVEL_1.sign(backend, pace, &[0; 270], b"", zeros, &mut []),
        wrong(Part::Output, 200, 0)
    );
}
