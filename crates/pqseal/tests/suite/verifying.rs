//! What holds for every verifier.

use pqseal::{Error, Part, Scheme, Signature, SignatureEncoding, Verifier, VerifyingKey};
use pqseal_testkit::{SeededRng, long_run};

use crate::Sample;

pub fn wrong_length<T>(part: Part, expected: usize, actual: usize) -> Result<T, Error> {
    Err(Error::WrongLength {
        part,
        expected,
        actual,
    })
}

/// Whether the inputs verify. All entry points must agree.
fn accepts<S: Scheme>(public: &[u8], message: &[u8], signature: &[u8]) -> bool {
    let verdict = pqseal::verify::<S>(public, message, signature).is_ok();
    let streamed = pqseal::start_verify::<S>(public, signature, b"").and_then(|mut check| {
        check.update(message);
        check.finish()
    });
    assert_eq!(streamed.is_ok(), verdict);
    match (
        VerifyingKey::<S>::from_slice(public),
        Signature::from_slice(signature),
    ) {
        (Ok(key), Ok(signature)) => {
            assert_eq!(key.verify(message, &signature).is_ok(), verdict);
            assert_eq!(key.prepare().verify(message, &signature).is_ok(), verdict);
        }
        _ => assert!(!verdict),
    }
    verdict
}

pub(crate) fn every_entry_point_accepts_a_valid_signature<S: Scheme>(samples: &[Sample; 2]) {
    for sample in samples {
        assert!(accepts::<S>(
            &sample.public,
            &sample.message,
            &sample.signature
        ));
    }
}

pub(crate) fn another_key_message_or_signature_is_refused<S: Scheme>([a, b]: &[Sample; 2]) {
    assert!(!accepts::<S>(&b.public, &a.message, &a.signature));
    assert!(!accepts::<S>(&a.public, &a.message, &b.signature));
    let longer = [&a.message[..], &[0]].concat();
    assert!(!accepts::<S>(&a.public, &longer, &a.signature));
    let verdict = pqseal::verify::<S>(&a.public, &a.message[1..], &a.signature);
    assert_eq!(verdict, Err(Error::BadSignature));
    let key = VerifyingKey::<S>::from_slice(&a.public).unwrap();
    let verdict = key.verify(&longer, &Signature::from_slice(&a.signature).unwrap());
    assert_eq!(verdict.map_err(Error::from), Err(Error::BadSignature));
}

pub(crate) fn every_wrong_length_is_named<S: Scheme>([a, _]: &[Sample; 2]) {
    let (public, signature) = (
        [&a.public[..], &[0]].concat(),
        [&a.signature[..], &[0]].concat(),
    );
    for len in (0..=public.len()).filter(|&len| len != S::PUBLIC_KEY_LEN) {
        let error = wrong_length(Part::PublicKey, S::PUBLIC_KEY_LEN, len);
        assert_eq!(
            VerifyingKey::<S>::from_slice(&public[..len]).map(drop),
            error
        );
        assert_eq!(
            pqseal::verify::<S>(&public[..len], &a.message, &a.signature),
            error
        );
        assert_eq!(
            pqseal::start_verify::<S>(&public[..len], &a.signature, b"").map(drop),
            error
        );
    }
    for len in (0..=signature.len()).filter(|&len| len != S::SIGNATURE_LEN) {
        let error = wrong_length(Part::Signature, S::SIGNATURE_LEN, len);
        assert_eq!(
            Signature::<S>::from_slice(&signature[..len]).map(drop),
            error
        );
        assert_eq!(
            pqseal::verify::<S>(&a.public, &a.message, &signature[..len]),
            error
        );
        assert_eq!(
            pqseal::start_verify::<S>(&a.public, &signature[..len], b"").map(drop),
            error
        );
    }
}

pub(crate) fn encodings_read_back_equal<S: Scheme>([a, b]: &[Sample; 2]) {
    let key = VerifyingKey::<S>::from_slice(&a.public).unwrap();
    assert_eq!(key.as_bytes(), a.public);
    assert_eq!(key.prepare().as_bytes(), a.public);
    assert_ne!(key, VerifyingKey::from_slice(&b.public).unwrap());
    let signature = Signature::<S>::from_slice(&a.signature).unwrap();
    assert_eq!(signature.as_bytes(), a.signature);
    assert_eq!(signature.encoded_len(), a.signature.len());
    assert_eq!(
        Signature::try_from(&signature.to_bytes()[..]),
        Ok(signature)
    );
}

pub(crate) fn any_split_of_the_message_verifies<S: Scheme>([a, _]: &[Sample; 2]) {
    let key = VerifyingKey::<S>::from_slice(&a.public).unwrap().prepare();
    let signature = Signature::from_slice(&a.signature).unwrap();
    let started = key.start_verify(&signature, b"").unwrap();
    for split in 0..=a.message.len() {
        let mut check = started.clone();
        check.update(&a.message[..split]);
        check.update(&a.message[split..]);
        assert_eq!(check.finish(), Ok(()), "split at {split}");
    }
}

pub(crate) fn a_long_context_is_refused<S: Scheme>([a, _]: &[Sample; 2]) {
    let key = VerifyingKey::<S>::from_slice(&a.public).unwrap();
    let signature = Signature::from_slice(&a.signature).unwrap();
    for actual in [S::MAX_CONTEXT_LEN + 1, 257, 512] {
        let context = vec![0; actual];
        let error = Err(Error::ContextTooLong {
            max: S::MAX_CONTEXT_LEN,
            actual,
        });
        assert_eq!(
            key.verify_with_context(&a.message, &context, &signature),
            error
        );
        assert_eq!(key.start_verify(&signature, &context).map(drop), error);
        assert_eq!(
            pqseal::start_verify::<S>(&a.public, &a.signature, &context).map(drop),
            error
        );
    }
}

pub(crate) fn any_alignment_verifies<S: Scheme>([a, _]: &[Sample; 2]) {
    for offset in 1..8 {
        let shifted = |bytes: &[u8]| [&[0; 8][..offset], bytes].concat();
        let (public, signature) = (shifted(&a.public), shifted(&a.signature));
        assert_eq!(
            pqseal::verify::<S>(&public[offset..], &a.message, &signature[offset..]),
            Ok(())
        );
    }
}

pub(crate) fn a_blank_key_is_malformed<S: Scheme>([a, _]: &[Sample; 2]) {
    for fill in [0x00, 0xff] {
        let blank = vec![fill; S::PUBLIC_KEY_LEN];
        for verdict in [
            VerifyingKey::<S>::from_slice(&blank).map(drop),
            pqseal::verify::<S>(&blank, &a.message, &a.signature),
            pqseal::start_verify::<S>(&blank, &a.signature, b"").map(drop),
        ] {
            assert_eq!(verdict, Err(Error::MalformedKey));
        }
    }
}

pub(crate) fn noise_is_refused_without_a_panic<S: Scheme>([a, _]: &[Sample; 2]) {
    let mut rng = SeededRng::new(S::NAME);
    let mut noise = |len| [vec![0; len], vec![255; len], rng.bytes(len), rng.bytes(len)];
    for public in noise(S::PUBLIC_KEY_LEN) {
        assert!(!accepts::<S>(&public, &a.message, &a.signature));
    }
    for signature in noise(S::SIGNATURE_LEN) {
        assert!(!accepts::<S>(&a.public, &a.message, &signature));
    }
}

pub(crate) fn every_bit_flip_in_a_signature_is_refused<S: Scheme>([a, _]: &[Sample; 2]) {
    let key = VerifyingKey::<S>::from_slice(&a.public).unwrap().prepare();
    // The ends hold the challenge and the hints, which have the most rules.
    let near_an_end = |bit: usize| !(64..S::SIGNATURE_LEN - 170).contains(&(bit / 8));
    for bit in
        (0..8 * S::SIGNATURE_LEN).filter(|&bit| long_run() || near_an_end(bit) || bit % 23 == 0)
    {
        let mut damaged = a.signature.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        let verdict = Signature::from_slice(&damaged)
            .and_then(|signature| key.verify_with_context(&a.message, b"", &signature));
        assert!(verdict.is_err(), "bit {bit}");
    }
}
