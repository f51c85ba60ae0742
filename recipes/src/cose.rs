//! A COSE_Sign1 by `coset`, as around a firmware manifest: RFC 9964.

use coset::iana::{AkpKeyParameter, KeyOperation, KeyType};
use coset::{
    Algorithm, CborSerializable, CoseKey, CoseKeyBuilder, CoseSign1, CoseSign1Builder,
    HeaderBuilder, Label, MlDsaVariant, RegisteredLabel::Assigned, TaggedCborSerializable,
};
use pqseal::ml_dsa::{MlDsa44, MlDsa65, MlDsa87};
use pqseal::{
    RandomizedSigner, Signature, SignatureEncoding, SigningKey, SigningScheme, SysRng, VerifyingKey,
};

use crate::Result;

/// A scheme that has a number in COSE.
pub trait CoseScheme: SigningScheme {
    /// Which.
    const VARIANT: MlDsaVariant;
}

impl CoseScheme for MlDsa44 {
    const VARIANT: MlDsaVariant = MlDsaVariant::MlDsa44;
}

impl CoseScheme for MlDsa65 {
    const VARIANT: MlDsaVariant = MlDsaVariant::MlDsa65;
}

impl CoseScheme for MlDsa87 {
    const VARIANT: MlDsaVariant = MlDsaVariant::MlDsa87;
}

/// Wraps `payload` in a tagged COSE_Sign1, which names the key by its fingerprint.
pub fn sign<S: CoseScheme>(key: &SigningKey<S>, payload: &[u8]) -> Result<Vec<u8>> {
    let protected = HeaderBuilder::new()
        .algorithm(S::VARIANT.into())
        .key_id(key.as_ref().fingerprint().as_bytes().to_vec());
    let signed = CoseSign1Builder::new()
        .protected(protected.build())
        .payload(payload.to_vec())
        .try_create_signature(b"", |message| {
            (key.try_sign_with_rng(&mut SysRng, message)).map(|signature| signature.to_vec())
        })?;
    Ok(signed.build().to_tagged_vec()?)
}

/// Returns the payload of a COSE_Sign1, with or without its tag, if `key` signed it.
pub fn open<S: CoseScheme>(key: &VerifyingKey<S>, cbor: &[u8]) -> Result<Vec<u8>> {
    const TAG_18: u8 = 0xd2;
    let signed = match cbor.first() {
        Some(&TAG_18) => CoseSign1::from_tagged_slice(cbor)?,
        _ => CoseSign1::from_slice(cbor)?,
    };
    // `coset` leaves both of these to its caller.
    if signed.protected.header.alg != algorithm::<S>() {
        return Err("the protected header does not name the key's algorithm".into());
    }
    if !signed.protected.header.crit.is_empty() {
        return Err("the signer requires header parameters that are not read here".into());
    }
    if signed.payload.is_none() {
        return Err("the payload is detached".into());
    }
    signed.verify_signature(b"", |signature, message| {
        key.verify_with_context(message, b"", &Signature::from_slice(signature)?)
    })?;
    Ok(signed.payload.unwrap_or_default())
}

/// Writes a public key as a COSE_Key.
pub fn write_key<S: CoseScheme>(key: &VerifyingKey<S>) -> Result<Vec<u8>> {
    let written = CoseKeyBuilder::new_mldsa_pub_key(S::VARIANT, key.as_bytes().to_vec())
        .key_id(key.fingerprint().as_bytes().to_vec());
    Ok(written.build().to_vec()?)
}

/// Reads the public key in a COSE_Key.
pub fn read_key<S: CoseScheme>(cbor: &[u8]) -> Result<VerifyingKey<S>> {
    let key = CoseKey::from_slice(cbor)?;
    if key.kty != Assigned(KeyType::AKP) || key.alg != algorithm::<S>() {
        return Err(pqseal::Error::WrongAlgorithm.into());
    }
    if !key.key_ops.is_empty() && !key.key_ops.contains(&Assigned(KeyOperation::Verify)) {
        return Err("the key is not for verifying".into());
    }
    let label = Label::Int(AkpKeyParameter::Pub as i64);
    let found = key.params.iter().find(|(name, _)| *name == label);
    let bytes = found.and_then(|(_, value)| value.as_bytes());
    Ok(VerifyingKey::from_slice(
        bytes.ok_or("the COSE_Key holds no public key")?,
    )?)
}

fn algorithm<S: CoseScheme>() -> Option<Algorithm> {
    Some(Algorithm::Assigned(S::VARIANT.into()))
}
