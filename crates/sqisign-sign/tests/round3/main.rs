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
    let [fixed, counted] = [Pace::Fixed, Pace::Counted]
        .map(|pace| level.check_secret_key(Backend::best(), pace, secret));
    assert_eq!(fixed, counted);
    fixed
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

fn digest(parts: impl Iterator<Item = Vec<u8>>) -> String {
    nist::digest(&hex::encode(parts.collect::<Vec<_>>().concat()))
}

/// Users store seeds, so this digest must never change.
fn seeds_give_their_released_keys(level: &Level, count: u8, expected: &str) {
    for pace in [Pace::Fixed, Pace::Counted] {
        let keys = (0..count).map(|seed| generate(level, pace, &[seed; 32]));
        assert_eq!(digest(keys), expected, "{pace:?}");
    }
}

/// If this fails, raise `SIGNER_VERSION` before you change a digest: two signers that draw the same
/// commitment and respond differently reveal the key. One seed would miss a change that shows only
/// for some inputs.
fn signatures_are_pinned(level: &Level, count: u8, expected: [&str; 2]) {
    let secrets: Vec<_> = (0..count)
        .map(|seed| generate(level, Pace::Counted, &[seed; 32]))
        .collect();
    let digests = [Pace::Fixed, Pace::Counted].map(|pace| {
        digest(
            secrets
                .iter()
                .zip(0..)
                .map(|(secret, n)| sign(level, pace, secret, &MESSAGE.repeat(n), &[n as u8; 32])),
        )
    });
    assert_eq!(digests, expected);
}

fn every_backend_signs_alike(level: &Level) {
    let secret = generate(level, Pace::Counted, &[6; 32]);
    let expected = sign(level, Pace::Counted, &secret, MESSAGE, &[0; 32]);
    for backend in Backend::available() {
        let mut signature = vec![0; expected.len()];
        let result = level.sign(
            backend,
            Pace::Counted,
            &secret,
            MESSAGE,
            &[0; 32],
            &mut signature,
        );
        assert_eq!((result, &signature), (Ok(()), &expected));
    }
}

macro_rules! levels {
    ($($module:ident: $level:ident, $seeds:expr, $file:literal, $keys:literal, $pinned:literal,
        $key_digest:literal, $signature_digests:expr;)+) => {$(
        mod $module {
            use super::{Pace, $level};

            #[test]
            fn seeds_sign_and_verify() {
                super::seeds_sign_and_verify(&$level, Pace::Fixed, $seeds);
                super::seeds_sign_and_verify(&$level, Pace::Counted, $seeds);
            }

            #[test]
            fn published_keys_load_and_sign() {
                super::published_keys_load_and_sign(&$level, $file, $keys);
            }

            #[test]
            fn seeds_give_their_released_keys() {
                super::seeds_give_their_released_keys(&$level, $pinned, $key_digest);
            }

            #[test]
            fn every_backend_signs_alike() {
                super::every_backend_signs_alike(&$level);
            }

            #[test]
            fn signatures_are_pinned() {
                super::signatures_are_pinned(&$level, $pinned, $signature_digests);
            }
        }
    )+};
}

levels! {
    level_1: LEVEL_1, [1, 1000], "270_SQIsign_p324_3", 3, 32,
        "04d9198483940f04445da7c18097508af8772286b1aba58c550e99680648c241",
        ["0b430950f6e980b663150f4a9175aa53dd3275e5bd771cc18febb214075c9a81",
         "73242b791549ec9e4cb0c79045f73c5c89375277bb6d515f269fa2cc5814346d"];
    level_3: LEVEL_3, [1, 100], "417_SQIsign_p500_27", 1, 12,
        "1c99ecd268b58e93973188bff11722fff23e6ee307f8ad9a25215ae0a1f7cb43",
        ["ee7acd0ab1b6d7619cac2e5ee294ae570bb112612a33cca0adbda9f9432b23d7",
         "6eaf01adb6ea8a7d034236624685223066b4514ef7e7cee2fb69758ac7074bf0"];
    level_5: LEVEL_5, [1, 100], "549_SQIsign_p664_17", 1, 12,
        "e749c9f86dd056e441be5b86138b226ea2582e9c452696e275115016ef3287e0",
        ["6de4150e720aedd89e2ca113bf3b4b783fa526abe568fe544555821e4adc9c27",
         "84d12cd2da7f017f1e24f2a75b9ead03870fdbd8c364b81ebca4324985f7989a"];
}

#[test]
fn both_paces_give_the_same_key() {
    let mut rng = SeededRng::new("paces");
    for level in [LEVEL_1, LEVEL_3, LEVEL_5] {
        for _ in 0..if long_run() { 100 } else { 1 } {
            let seed = rng.array();
            let [fixed, counted] =
                [Pace::Fixed, Pace::Counted].map(|pace| generate(&level, pace, &seed));
            assert_eq!(fixed, counted);
        }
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
fn a_message_that_changes_gets_no_signature() {
    let secret = generate(&LEVEL_1, Pace::Counted, &[1; 32]);
    for pace in [Pace::Fixed, Pace::Counted] {
        let refused = pqseal_testkit::until_it_sees_a_change(|message| {
            let mut signature = [7; 200];
            let result = LEVEL_1.sign(
                Backend::best(),
                pace,
                &secret,
                message,
                &[0; 32],
                &mut signature,
            );
            result.err().map(|error| (error, signature))
        });
        assert_eq!(refused, Some((Error::MessageChanged, [0; 200])));
    }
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
