//! What holds for every verifier.

use pqseal::{Error, Part};
use pqseal_testkit::{SeededRng, long_run};

use crate::Sample;
use crate::typed::Verifier;

pub fn wrong_length(part: Part, expected: usize, actual: usize) -> Option<Error> {
    Some(Error::WrongLength {
        part,
        expected,
        actual,
    })
}

/// Whether the inputs verify. All entry points must agree.
fn accepts(v: &Verifier, public: &[u8], message: &[u8], signature: &[u8]) -> bool {
    let verdict = (v.verify)(public, message, signature).is_ok();
    let started = (v.start_verify)(public, signature, b"");
    let streamed = started.and_then(|finish| finish([message, b""]));
    assert_eq!(streamed.is_ok(), verdict);
    match ((v.key)(public), (v.signature)(signature)) {
        (Ok(key), Ok(signature)) => {
            assert_eq!(key.plain.verify(message, &*signature).is_ok(), verdict);
            assert_eq!(key.prepared.verify(message, &*signature).is_ok(), verdict);
        }
        _ => assert!(!verdict),
    }
    verdict
}

pub fn every_entry_point_accepts_a_valid_signature(v: &Verifier, samples: &[Sample; 2]) {
    for a in samples {
        assert!(accepts(v, &a.public, &a.message, &a.signature));
    }
}

pub fn another_key_message_or_signature_is_refused(v: &Verifier, [a, b]: &[Sample; 2]) {
    assert!(!accepts(v, &b.public, &a.message, &a.signature));
    assert!(!accepts(v, &a.public, &a.message, &b.signature));
    let longer = [&a.message[..], &[0]].concat();
    assert!(!accepts(v, &a.public, &longer, &a.signature));
    let verdict = (v.verify)(&a.public, &a.message[1..], &a.signature);
    assert_eq!(verdict, Err(Error::BadSignature));
    let key = (v.key)(&a.public).unwrap().plain;
    let verdict = key.verify(&longer, &*(v.signature)(&a.signature).unwrap());
    assert_eq!(verdict.map_err(Error::from), Err(Error::BadSignature));
}

pub fn every_wrong_length_is_named(v: &Verifier, [a, _]: &[Sample; 2]) {
    let [public, signature] = [&a.public, &a.signature].map(|bytes| [bytes, &[0][..]].concat());
    for len in (0..=public.len()).filter(|&len| len != v.public_len) {
        let (public, error) = (
            &public[..len],
            wrong_length(Part::PublicKey, v.public_len, len),
        );
        assert_eq!((v.key)(public).err(), error);
        assert_eq!((v.verify)(public, &a.message, &a.signature).err(), error);
        assert_eq!((v.start_verify)(public, &a.signature, b"").err(), error);
    }
    for len in (0..=signature.len()).filter(|&len| len != v.signature_len) {
        let signature = &signature[..len];
        let error = wrong_length(Part::Signature, v.signature_len, len);
        assert_eq!((v.signature)(signature).err(), error);
        assert_eq!((v.verify)(&a.public, &a.message, signature).err(), error);
        assert_eq!((v.start_verify)(&a.public, signature, b"").err(), error);
    }
}

pub fn encodings_read_back_equal(v: &Verifier, [a, b]: &[Sample; 2]) {
    let key = (v.key)(&a.public).unwrap();
    assert_eq!((*key.plain).as_ref(), a.public);
    assert_eq!((*key.prepared).as_ref(), a.public);
    assert!(!key.plain.equals(&*(v.key)(&b.public).unwrap().plain));
    let signature = (v.signature)(&a.signature).unwrap();
    assert_eq!((*signature).as_ref(), a.signature);
    assert_eq!(signature.encoded_len(), a.signature.len());
    assert!(signature.reads_back());
}

pub fn any_split_of_the_message_verifies(v: &Verifier, [a, _]: &[Sample; 2]) {
    let key = (v.key)(&a.public).unwrap().prepared;
    let signature = (v.signature)(&a.signature).unwrap();
    let finish = key.start_verify(&*signature, b"").unwrap();
    for split in 0..=a.message.len() {
        let verdict = finish(a.message.split_at(split).into());
        assert_eq!(verdict, Ok(()), "split at {split}");
    }
}

pub fn a_long_context_is_refused(v: &Verifier, [a, _]: &[Sample; 2]) {
    let (key, max) = ((v.key)(&a.public).unwrap().plain, v.max_context_len);
    let signature = &*(v.signature)(&a.signature).unwrap();
    for actual in [max + 1, 257, 512] {
        let context = &vec![0; actual];
        for error in [
            key.verify_with_context(&a.message, context, signature)
                .err(),
            key.start_verify(signature, context).err(),
            (v.start_verify)(&a.public, &a.signature, context).err(),
        ] {
            assert_eq!(error, Some(Error::ContextTooLong { max, actual }));
        }
    }
}

pub fn any_alignment_verifies(v: &Verifier, [a, _]: &[Sample; 2]) {
    for offset in 1..8 {
        let shifted = |bytes: &[u8]| [&[0; 8][..offset], bytes].concat();
        let (public, signature) = (shifted(&a.public), shifted(&a.signature));
        let verdict = (v.verify)(&public[offset..], &a.message, &signature[offset..]);
        assert_eq!(verdict, Ok(()));
    }
}

pub fn a_blank_key_is_malformed(v: &Verifier, [a, _]: &[Sample; 2]) {
    for fill in [0x00, 0xff] {
        let blank = vec![fill; v.public_len];
        for error in [
            (v.key)(&blank).err(),
            (v.verify)(&blank, &a.message, &a.signature).err(),
            (v.start_verify)(&blank, &a.signature, b"").err(),
        ] {
            assert_eq!(error, Some(Error::MalformedKey));
        }
    }
}

pub fn noise_is_refused_without_a_panic(v: &Verifier, [a, _]: &[Sample; 2]) {
    let mut rng = SeededRng::new(v.name);
    let mut noise = |len| [vec![0; len], vec![255; len], rng.bytes(len), rng.bytes(len)];
    for public in noise(v.public_len) {
        assert!(!accepts(v, &public, &a.message, &a.signature));
    }
    for signature in noise(v.signature_len) {
        assert!(!accepts(v, &a.public, &a.message, &signature));
    }
}

pub fn every_bit_flip_in_a_signature_is_refused(v: &Verifier, [a, _]: &[Sample; 2]) {
    let key = (v.key)(&a.public).unwrap().prepared;
    // The ends hold the challenge and the hints, which have the most rules.
    let near_an_end = |bit: usize| !(64..v.signature_len - 170).contains(&(bit / 8));
    let is_tried = |&bit: &usize| long_run() || near_an_end(bit) || bit % 23 == 0;
    for bit in (0..8 * v.signature_len).filter(is_tried) {
        let mut damaged = a.signature.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        let verdict = (v.signature)(&damaged)
            .and_then(|signature| key.verify_with_context(&a.message, b"", &*signature));
        assert!(verdict.is_err(), "bit {bit}");
    }
}
