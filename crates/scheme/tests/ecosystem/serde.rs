//! Public keys and signatures in a format for people, JSON, and in a binary one, CBOR.

use std::sync::LazyLock;

use ciborium::Value as Cbor;
use pqseal::ml_dsa::{MlDsa44, MlDsa87};
use pqseal::{Keypair, PreparedVerifyingKey, Signature, Signer, SigningKey, VerifyingKey};
use proptest::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::json;

fn to_cbor(value: &impl serde::Serialize) -> Vec<u8> {
    let mut encoded = Vec::new();
    ciborium::into_writer(value, &mut encoded).unwrap();
    encoded
}

fn from_cbor<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let encoded = to_cbor(&Cbor::Bytes(bytes.into()));
    ciborium::from_reader(&encoded[..]).map_err(|error| error.to_string())
}

fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    serde_json::from_value(json!(text)).map_err(|error| error.to_string())
}

#[test]
fn the_form_is_the_raw_bytes_or_their_hex() {
    fn check<T: serde::Serialize + DeserializeOwned + AsRef<[u8]> + PartialEq>(value: T) {
        let (bytes, digits) = (value.as_ref(), hex::encode(&value));
        assert_eq!(json!(value), json!(digits));
        assert_eq!(to_cbor(&value), to_cbor(&Cbor::Bytes(bytes.into())));
        for read in [
            from_cbor::<T>(bytes),
            from_json(&digits),
            from_json(&digits.to_uppercase()),
        ] {
            assert!(read.unwrap() == value);
        }
    }
    // Its signature is longer than the buffer that `ciborium` lends from.
    let key = SigningKey::<MlDsa87>::from_seed(&[7; 32]);
    check(key.sign(b"image"));
    check(key.verifying_key());
    check::<PreparedVerifyingKey<_>>(key.verifying_key().prepare());
}

#[test]
fn an_error_names_the_cause_and_not_the_text() {
    let not_hex = "the public key is not pairs of hexadecimal digits";
    for (text, cause) in [
        ("".into(), "the public key has 0 bytes, but must have 1312"),
        (
            "ab".repeat(1952),
            "the public key has 1952 bytes, but must have 1312",
        ),
        ("abc".into(), not_hex),
        ("é".repeat(1312), not_hex),
        ("-----BEGIN PRIVATE KEY------".into(), not_hex),
        ("00".repeat(1312), &pqseal::Error::MalformedKey.to_string()),
    ] {
        assert_eq!(from_json::<VerifyingKey<MlDsa44>>(&text), Err(cause.into()));
    }
}

proptest! {
    #![proptest_config(pqseal_testkit::seeded(200))]

    #[test]
    fn reading_agrees_with_from_slice(
        at in 2300..2420usize,
        byte: u8,
        len in prop_oneof![Just(2420), Just(1312), 0..2500usize],
    ) {
        static SIGNATURE: LazyLock<Signature<MlDsa44>> =
            LazyLock::new(|| SigningKey::from_seed(&[7; 32]).sign(b"image"));
        // The end holds the hint, the only part that can be malformed.
        let mut bytes = SIGNATURE.as_bytes().to_vec();
        bytes[at] = byte;
        bytes.resize(len, byte);
        let digits = hex::encode(&bytes);

        let expected = Signature::<MlDsa44>::from_slice(&bytes).map_err(|e| e.to_string());
        prop_assert_eq!(from_cbor(&bytes).ok(), expected.clone().ok());
        prop_assert_eq!(from_json(&digits), expected);
        let expected = VerifyingKey::<MlDsa44>::from_slice(&bytes).map_err(|e| e.to_string());
        prop_assert_eq!(from_cbor(&bytes).ok(), expected.clone().ok());
        prop_assert_eq!(from_json(&digits), expected);
    }

    #[test]
    fn one_foreign_character_is_refused(at in 0..2620usize, foreign: char) {
        prop_assume!(!foreign.is_ascii_hexdigit());
        let mut text = "a".repeat(2624);
        text.replace_range(at..at + foreign.len_utf8(), foreign.encode_utf8(&mut [0; 4]));
        prop_assert!(from_json::<VerifyingKey<MlDsa44>>(&text).is_err());
    }
}
