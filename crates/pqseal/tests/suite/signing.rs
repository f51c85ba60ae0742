//! What holds for every signer.

use pqseal::{Error, Part};
use pqseal_cpu::Machine;
use pqseal_testkit::SeededRng;

use crate::Sample;
use crate::generator::Generator;
use crate::typed::{Forms, Secret, Signed, Signer};
use crate::verifying::wrong_length;

pub const MESSAGE: &[u8] = b"a firmware image";

pub fn key(s: &Signer) -> Forms<dyn Secret> {
    (s.try_generate)(&mut Generator::new(s.verifier.name)).unwrap()
}

/// Two samples under different keys.
pub fn samples(s: &Signer) -> [Sample; 2] {
    [1, 2].map(|n| {
        let (key, message) = ((s.from_seed)(&[n; 32]).unwrap().plain, vec![n; 300]);
        Sample {
            public: key.public().into(),
            signature: key.try_sign(&message).unwrap(),
            message,
        }
    })
}

fn sign_into(s: &Signer, secret: &[u8], context: &[u8], random: &[u8]) -> Signed {
    let mut out = vec![0xA5; s.verifier.signature_len];
    (s.sign_into)(secret, MESSAGE, context, random, &mut out).map(|()| out)
}

pub fn verifies(s: &Signer, key: &dyn Secret, message: &[u8], signature: &[u8]) -> bool {
    let public = (s.verifier.key)(key.public()).unwrap().plain;
    let signature = (s.verifier.signature)(signature).unwrap();
    public.verify(message, &*signature).is_ok()
}

pub fn every_way_to_sign_agrees(s: &Signer) {
    let Forms { plain, prepared } = key(s);
    let signature = plain.try_sign(MESSAGE).unwrap();
    for other in [
        plain.cloned().try_sign(MESSAGE),
        prepared.try_sign(MESSAGE),
        prepared.cloned().try_sign(MESSAGE),
        plain.sign_with_context(MESSAGE, b""),
        sign_into(s, plain.as_bytes(), b"", &[0; 32]),
    ] {
        assert_eq!(other.unwrap(), signature);
    }
    assert!(verifies(s, &*plain, b"", &plain.try_sign(b"").unwrap()));
}

pub fn hedged_signatures_differ_and_verify(s: &Signer) {
    let Forms { plain, prepared } = key(s);
    let sign = |key: &dyn Secret, label| {
        let rng = &mut Generator::new(label);
        key.try_sign_with_rng(rng, MESSAGE).unwrap()
    };
    let hedged = sign(&*plain, "hedge");
    assert!(verifies(s, &*plain, MESSAGE, &hedged));
    assert_ne!(hedged, plain.try_sign(MESSAGE).unwrap());
    assert_ne!(hedged, sign(&*plain, "other"));
    assert_eq!(hedged, sign(&*prepared, "hedge"));
    let random = SeededRng::new("hedge").bytes(32);
    assert_eq!(sign_into(s, plain.as_bytes(), b"", &random), Ok(hedged));
}

pub fn secret_keys_read_back_equal(s: &Signer) {
    let key = key(s).plain;
    let expanded = (s.from_slice)(key.as_bytes()).unwrap().plain;
    let short = (s.from_short_key)(key.short_key().unwrap()).unwrap().plain;
    let signature = key.try_sign(MESSAGE).unwrap();
    for copy in [&expanded, &short] {
        assert_eq!(copy.equals(&*key), [true; 2]);
        assert_eq!(copy.public(), key.public());
        assert_eq!(copy.try_sign(MESSAGE).unwrap(), signature);
    }
    assert_eq!(expanded.short_key(), None);
    assert_eq!(short.short_key(), key.short_key());
    let other = (s.from_seed)(&[0; 32]).unwrap().plain;
    assert_eq!(other.equals(&*key), [false; 2]);
}

pub fn a_damaged_secret_key_neither_loads_nor_signs(s: &Signer) {
    let mut secret = key(s).plain.as_bytes().to_vec();
    secret[1] ^= 1;
    assert_eq!((s.from_slice)(&secret).err(), Some(Error::MalformedKey));
    let signed = sign_into(s, &secret, b"", &[0; 32]);
    assert_eq!(signed, Err(Error::MalformedKey));
}

pub fn every_wrong_secret_length_is_named(s: &Signer) {
    let secret = [key(s).plain.as_bytes(), &[0]].concat();
    for len in 0..=secret.len() {
        if len != s.secret_len {
            let error = wrong_length(Part::SecretKey, s.secret_len, len);
            assert_eq!((s.from_slice)(&secret[..len]).err(), error);
            assert_eq!(sign_into(s, &secret[..len], b"", &[0; 32]).err(), error);
        }
        if len != s.short_len {
            let error = wrong_length(Part::ShortKey, s.short_len, len);
            assert_eq!((s.from_short_key)(&secret[..len]).err(), error);
        }
    }
    let (secret, expected) = (&secret[..s.secret_len], s.verifier.signature_len);
    let signed = sign_into(s, secret, b"", &[0; 31]);
    assert_eq!(signed.err(), wrong_length(Part::RandomBytes, 32, 31));
    for len in [0, expected - 1, expected + 1] {
        let signed = (s.sign_into)(secret, MESSAGE, b"", &[0; 32], &mut vec![0; len]);
        assert_eq!(signed.err(), wrong_length(Part::Output, expected, len));
    }
}

pub fn a_context_is_bound_or_refused(s: &Signer) {
    let (key, max, context) = (key(s).plain, s.verifier.max_context_len, [7; 512]);
    let signature = key.sign_with_context(MESSAGE, &context[..max]).unwrap();
    let borrowed = sign_into(s, key.as_bytes(), &context[..max], &[0; 32]);
    assert_eq!(borrowed.unwrap(), signature);
    let public = (s.verifier.key)(key.public()).unwrap().plain;
    let signature = (s.verifier.signature)(&signature).unwrap();
    for len in 0..=max {
        let verdict = public.verify_with_context(MESSAGE, &context[..len], &*signature);
        assert_eq!(verdict.is_ok(), len == max);
    }
    for actual in [max + 1, 257, 512] {
        let (context, rng) = (&context[..actual], &mut Generator::new("context"));
        for signed in [
            key.sign_with_context(MESSAGE, context),
            key.sign_with_rng_and_context(rng, MESSAGE, context),
            sign_into(s, key.as_bytes(), context, &[0; 32]),
        ] {
            assert_eq!(signed, Err(Error::ContextTooLong { max, actual }));
        }
    }
}

pub fn a_failing_generator_is_an_error(s: &Signer) {
    let (key, failing) = (key(s).plain, || Generator::failing_after(0));
    for error in [
        (s.try_generate)(&mut failing()).err(),
        (key.sign_with_rng_and_context(&mut failing(), MESSAGE, b"")).err(),
        key.try_sign_with_rng(&mut failing(), MESSAGE).err(),
    ] {
        assert_eq!(error, Some(Error::RandomSource));
    }
    // Each makes exactly one call, so there is no later failure to miss.
    let mut rng = Generator::failing_after(2);
    assert!((s.try_generate)(&mut rng).is_ok());
    assert!(key.try_sign_with_rng(&mut rng, MESSAGE).is_ok());
    assert!(key.try_sign_with_rng(&mut rng, MESSAGE).is_err());
}

pub fn debug_shows_no_secret(s: &Signer) {
    let shown = |key: Forms<dyn Secret>| format!("{0:?} {0:#x?} {1:?}", key.plain, key.prepared);
    let text = shown(key(s));
    assert_eq!(text, shown((s.from_seed)(&[0; 32]).unwrap()));
    assert!(text.contains(s.verifier.name));
}

pub fn every_backend_gives_the_same_bytes(s: &Signer) {
    let key = (s.from_seed)(&[3; 32]).unwrap().plain;
    let signature = key.try_sign(MESSAGE).unwrap();
    for machine in Machine::all() {
        for pair in (s.on_machine)(machine, &[3; 32], key.as_bytes()) {
            assert_eq!(pair.halves(), [key.as_bytes(), key.public()]);
            assert_eq!(pair.sign(MESSAGE), signature);
            assert_eq!(pair.verify(MESSAGE, &signature), Ok(()));
        }
    }
}
