//! Fingerprints are stored in people's logs and scripts, so their definition must not move.

use pqseal::dilithium_r2::Dilithium2;
use pqseal::{Keypair, PreHash, Scheme, SigningKey, VerifyingKey, ml_dsa::MlDsa65};

#[test]
fn the_fingerprint_of_a_standard_key_is_the_one_that_openssl_gives() {
    let pem = include_str!("../../../cli/tests/stored/ml-dsa-65.pub");
    let key = VerifyingKey::<MlDsa65>::from_pem(pem).unwrap();
    // openssl pkey -pubin -outform DER | sha256sum
    let expected = "SHA256:ea9ab7d1a5f419eaed3e65d074b952bde4d7825cb2d2454ae1c5517272ae0b75";
    assert_eq!(key.fingerprint().to_string(), expected);
    assert_eq!(key.prepare().fingerprint(), key.fingerprint());
}

#[test]
fn a_key_without_an_oid_is_hashed_with_the_name_of_its_scheme() {
    let key = SigningKey::<Dilithium2>::from_seed(&[7; 32]).verifying_key();
    let named = [Dilithium2::NAME.as_bytes(), &[0], key.as_bytes()].concat();
    let expected = PreHash::Sha256.digest(&named);
    assert_eq!(key.fingerprint().as_bytes(), expected.as_bytes());
}
