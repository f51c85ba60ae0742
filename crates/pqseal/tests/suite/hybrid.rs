//! RFC 10073's vectors, other vendors' certificates, and that a hybrid needs both of its halves.

use std::fs;

use base64ct::{Base64, Encoding};
use pqseal::any::{AnyError, AnySigningKey, AnyVerifyingKey};
use pqseal::hybrid::{MlDsa44Ed25519, MlDsa65Ed25519};
use pqseal::ml_dsa::{MlDsa44, MlDsa65};
use pqseal::pkcs8::der::asn1::{AnyRef, BitStringRef};
use pqseal::pkcs8::der::{Decode, Reader, SliceReader};
use pqseal::{Error, Keypair, Signer, SigningKey, SigningScheme, VerifyingKey};
use pqseal_testkit::{SeededRng, vectors};

use crate::signing::MESSAGE;

fn key<S: SigningScheme>() -> SigningKey<S> {
    SigningKey::generate(&mut SeededRng::new(S::NAME))
}

/// The members of a SEQUENCE, each with its header.
fn members(der: &[u8]) -> Vec<&[u8]> {
    let mut reader = SliceReader::new(AnyRef::from_der(der).unwrap().value()).unwrap();
    std::iter::from_fn(|| reader.tlv_bytes().ok()).collect()
}

/// The key of a self-signed certificate, once the signature has verified.
fn self_signed(certificate: &[u8]) -> AnyVerifyingKey {
    let parts = members(certificate);
    let key = AnyVerifyingKey::from_der(members(parts[0])[6]).unwrap();
    let signature = BitStringRef::from_der(parts[2]).unwrap().raw_bytes();
    assert_eq!(key.verify_with_context(parts[0], b"", signature), Ok(()));
    assert!(
        key.verify_with_context(&parts[0][1..], b"", signature)
            .is_err()
    );
    key
}

#[test]
fn the_vectors_of_the_standard_pass() {
    let Some(file) = vectors::json("interop/composite/testvectors.json") else {
        return;
    };
    let bytes = |value: &serde_json::Value| Base64::decode_vec(value.as_str().unwrap()).unwrap();
    let (message, context) = (bytes(&file["m"]), bytes(&file["ctx"]));
    for level in [44, 65] {
        let mut cases = file["tests"].as_array().unwrap().iter();
        let id = format!("id-MLDSA{level}-Ed25519-SHA512");
        let case = cases.find(|case| case["tcId"] == *id).unwrap();
        let private = AnySigningKey::from_der(&bytes(&case["sk_pkcs8"])).unwrap();
        assert_eq!(private.scheme().name(), format!("ml-dsa-{level}-ed25519"));
        assert_eq!(private.short_key().unwrap(), bytes(&case["sk"]));
        assert_eq!(*private.to_der().unwrap(), bytes(&case["sk_pkcs8"]));
        let public = private.verifying_key();
        assert_eq!(public.as_bytes(), bytes(&case["pk"]));
        assert_eq!(self_signed(&bytes(&case["x5c"])), public);
        for (name, right, wrong) in [
            ("s", &[][..], &context[..]),
            ("sWithContext", &context, &[]),
        ] {
            let theirs = bytes(&case[name]);
            assert_eq!(public.verify_with_context(&message, right, &theirs), Ok(()));
            assert_eq!(
                public.verify_with_context(&message, wrong, &theirs),
                Err(Error::BadSignature)
            );
            // Their ML-DSA half is hedged, but Ed25519 is deterministic.
            let ours = private.sign_with_context(&message, right).unwrap();
            assert_eq!(ours.last_chunk::<64>(), theirs.last_chunk());
        }
    }
}

#[test]
fn the_certificates_of_other_vendors_verify() {
    let Some(folder) = vectors::path("interop/composite") else {
        return;
    };
    let mut count = 0;
    for vendor in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        for level in [44, 65] {
            if let Ok(der) = fs::read(
                vendor
                    .path()
                    .join(format!("MLDSA{level}-Ed25519-SHA512.der")),
            ) {
                assert_eq!(
                    self_signed(&der).scheme().name(),
                    format!("ml-dsa-{level}-ed25519")
                );
                count += 1;
            }
        }
    }
    assert!(count >= 12, "{count}");
}

fn needs_both<S: SigningScheme, M: SigningScheme>(label: &[u8]) {
    let (key, at) = (key::<S>(), M::SIGNATURE_LEN);
    let (public, valid, other) = (key.verifying_key(), key.sign(MESSAGE), key.sign(b"other"));
    let (public, valid, other) = (public.as_bytes(), valid.as_bytes(), other.as_bytes());
    for (first, second) in [(valid, other), (other, valid)] {
        let mixed = [&first[..at], &second[at..]].concat();
        assert_eq!(
            pqseal::verify::<S>(public, MESSAGE, &mixed),
            Err(Error::BadSignature)
        );
    }

    let (ml_dsa, ed25519) = public.split_at(M::PUBLIC_KEY_LEN);
    let digest = pqseal::PreHash::Sha512.digest(MESSAGE);
    let signed = [
        b"CompositeAlgorithmSignatures2025",
        label,
        &[0],
        digest.as_bytes(),
    ]
    .concat();
    let ml_dsa = VerifyingKey::<M>::from_slice(ml_dsa).unwrap();
    let first = &valid[..at].try_into().unwrap();
    assert!(ml_dsa.verify_with_context(&signed, label, first).is_ok());
    for (message, context) in [(MESSAGE, &[][..]), (MESSAGE, label), (&signed, &[])] {
        assert!(ml_dsa.verify_with_context(message, context, first).is_err());
    }
    let ed25519 = ed25519_dalek::VerifyingKey::try_from(ed25519).unwrap();
    let second = &valid[at..].try_into().unwrap();
    assert!(ed25519.verify_strict(&signed, second).is_ok());
    assert!(ed25519.verify_strict(MESSAGE, second).is_err());
}

#[test]
fn both_halves_must_verify_and_neither_is_a_plain_signature() {
    needs_both::<MlDsa44Ed25519, MlDsa44>(b"COMPSIG-MLDSA44-Ed25519-SHA512");
    needs_both::<MlDsa65Ed25519, MlDsa65>(b"COMPSIG-MLDSA65-Ed25519-SHA512");
}

#[test]
fn a_key_with_a_half_that_anyone_can_sign_for_is_malformed() {
    let key = key::<MlDsa44Ed25519>();
    let (public, signature) = (key.verifying_key(), key.sign(MESSAGE));
    let (ml_dsa, ed25519) = public.as_bytes().split_at(1312);
    let point = |y| [&[y][..], &[0; 31]].concat();
    // Of order 4, neutral, and not on the curve.
    let weak = [0, 1, 2].map(|y| [ml_dsa, &point(y)].concat());
    let blank = [0x00, 0xff].map(|fill| [&[fill; 1312], ed25519].concat());
    for public in weak.iter().chain(&blank) {
        let verdict = pqseal::verify::<MlDsa44Ed25519>(public, MESSAGE, signature.as_bytes());
        assert_eq!(verdict, Err(Error::MalformedKey));
        assert_eq!(
            VerifyingKey::<MlDsa44Ed25519>::from_slice(public),
            Err(Error::MalformedKey)
        );
    }
}

#[test]
fn an_ed25519_seed_beside_another_public_key_is_malformed() {
    let key = key::<MlDsa44Ed25519>();
    for from_end in [1, 33] {
        let mut secret = key.as_bytes().to_vec();
        secret[key.as_bytes().len() - from_end] ^= 0x80;
        assert_eq!(
            SigningKey::<MlDsa44Ed25519>::from_slice(&secret),
            Err(Error::MalformedKey)
        );
    }
    let expanded = AnySigningKey::from_slice("ml-dsa-44-ed25519".parse().unwrap(), key.as_bytes());
    assert_eq!(
        expanded.unwrap().to_der().map(drop),
        Err(AnyError::Failed(Error::MissingSeed))
    );
}

#[test]
fn one_seed_gives_no_two_schemes_the_same_half() {
    let short = SigningKey::<MlDsa44Ed25519>::from_seed(&[1; 32])
        .short_key()
        .unwrap()
        .to_vec();
    let other = SigningKey::<MlDsa65Ed25519>::from_seed(&[1; 32])
        .short_key()
        .unwrap()
        .to_vec();
    let mut seeds: Vec<_> = short
        .chunks(32)
        .chain(other.chunks(32))
        .chain([&[1; 32][..]])
        .collect();
    seeds.sort_unstable();
    seeds.dedup();
    assert_eq!(seeds.len(), 5);
}

#[test]
fn typed_keys_have_the_files_of_any() {
    let key = key::<MlDsa65Ed25519>();
    let pem = key.to_pem(pqseal::Pkcs8Form::Seed).unwrap();
    let any = AnySigningKey::from_pem(&pem).unwrap();
    assert_eq!(any.as_bytes(), key.as_bytes());
    assert_eq!(any.verifying_key().to_pem(), key.verifying_key().to_pem());
    assert_eq!(SigningKey::from_pem(&pem), Ok(key));
    let other = SigningKey::<MlDsa44Ed25519>::from_pem(&pem);
    assert_eq!(other, Err(Error::WrongAlgorithm));
}
