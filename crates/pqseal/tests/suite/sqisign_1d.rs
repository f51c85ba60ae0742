//! One-dimensional SQIsign. Its signer is slow, so the samples are made without it.

use pqseal::sqisign_1d::{Format, P1973Seeded, Round1Lvl1, convert};
use pqseal::{Keypair, Signer, SigningKey, Verifier};
use pqseal_sqisign_verify::one_dim::testing::key_last;

use crate::Sample;

pub(crate) fn samples(format: &'static Format) -> [Sample; 2] {
    [1, 2].map(|n| {
        let (mut public, mut signature) =
            (vec![0; format.key_len()], vec![0; format.signature_len()]);
        let message = vec![n; 9];
        key_last(format, &[n], &message, &mut public, &mut signature).unwrap();
        Sample {
            public,
            message,
            signature,
        }
    })
}

#[test]
fn a_signature_of_ours_converts_to_a_format_with_the_same_keys() {
    let key = SigningKey::<Round1Lvl1>::from_seed(&[1; 32]);
    let (public, signature) = (key.verifying_key(), key.sign(b"firmware"));
    let (public, signature) = convert::<_, P1973Seeded>(&public, b"firmware", &signature).unwrap();
    let same = SigningKey::<P1973Seeded>::from_slice(key.as_bytes()).unwrap();
    assert_eq!(same.verifying_key(), public);
    assert!(public.verify(b"firmware", &signature).is_ok());
}

#[test]
fn in_a_long_run_the_signer_passes_the_tests_of_every_signer() {
    use crate::signing::*;

    let tests = [
        every_way_to_sign_agrees,
        hedged_signatures_differ_and_verify,
        secret_keys_read_back_equal,
        every_wrong_secret_length_is_named,
        a_context_is_bound_or_refused,
        a_failing_generator_is_an_error,
        debug_shows_no_secret,
        every_backend_gives_the_same_bytes,
    ];
    if pqseal_testkit::long_run() {
        let signer = crate::typed::Signer::of::<Round1Lvl1>();
        tests.iter().for_each(|test| test(&signer));
    }
}
