//! Round-3 SQIsign. Levels III and V sign slowly, so their samples are from the outside vectors.

use pqseal::sqisign::SqiSign1;
use pqseal::{Error, Keypair, Signer, SigningKey, Verifier};
use pqseal_testkit::vectors::sqisign_known_answers;
use pqseal_testkit::{SeededRng, long_run};

use crate::generator::Generator;
use crate::signing::MESSAGE;
use crate::{Sample, signing, typed};

pub(crate) fn samples(name: &str) -> Option<[Sample; 2]> {
    let mut cases = sqisign_known_answers(name).into_iter();
    let mut next = || {
        cases.next().map(|[public, message, signature]| Sample {
            public,
            message,
            signature,
        })
    };
    Some([next()?, next()?])
}

pub fn a_key_reads_back_and_signs(s: &typed::Signer) {
    let key = (s.from_slice)(signing::key(s).plain.as_bytes());
    let key = &*key.unwrap().plain;
    let signature = key.try_sign(MESSAGE).unwrap();
    assert!(signing::verifies(s, key, MESSAGE, &signature));
    if long_run() {
        signing::every_way_to_sign_agrees(s);
        signing::hedged_signatures_differ_and_verify(s);
        signing::secret_keys_read_back_equal(s);
        signing::every_wrong_secret_length_is_named(s);
        signing::a_context_is_bound_or_refused(s);
        signing::every_backend_gives_the_same_bytes(s);
    }
}

#[test]
fn variable_time_gives_the_same_key_and_other_signatures() {
    let key = SigningKey::<SqiSign1>::from_seed_vartime(&[1; 32]);
    assert_eq!(
        key,
        SigningKey::from_short_key(key.short_key().unwrap()).unwrap()
    );
    let mut bytes = key.as_bytes().to_vec();
    assert_eq!(SigningKey::from_slice_vartime(&bytes).as_ref(), Ok(&key));
    bytes[100] ^= 1;
    assert_eq!(
        SigningKey::<SqiSign1>::from_slice_vartime(&bytes),
        Err(Error::MalformedKey)
    );

    let plain = key.sign_vartime(MESSAGE);
    let hedged = key
        .try_sign_with_rng_vartime(&mut SeededRng::new("hedge"), MESSAGE)
        .unwrap();
    for signature in [&plain, &hedged] {
        assert!(key.verifying_key().verify(MESSAGE, signature).is_ok());
    }
    assert_ne!(plain, hedged);
    assert_ne!(plain, key.sign(MESSAGE));
    assert_eq!(
        key.try_sign_with_rng_vartime(&mut Generator::failing_after(0), MESSAGE),
        Err(Error::RandomSource)
    );
}
