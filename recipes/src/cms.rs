//! A detached signature by `cms`: RFC 9882. The content is read once, in pieces.

use std::io::{self, Read};

use cms::builder::{SignedDataBuilder, SignerInfoBuilder};
use cms::cert::CertificateChoices;
use cms::content_info::ContentInfo;
use cms::signed_data::{EncapsulatedContentInfo, SignedAttributes, SignedData, SignerInfo};
use pqseal::rand_core::UnwrapErr;
use pqseal::{OidScheme, PreHash, Prehashed, SigningKey, SysRng, ml_dsa::MlDsa44};
use x509_cert::der::asn1::{ObjectIdentifier, OctetString};
use x509_cert::der::oid::db::rfc5911::{
    ID_CONTENT_TYPE, ID_DATA, ID_MESSAGE_DIGEST, ID_SIGNED_DATA,
};
use x509_cert::der::oid::db::rfc5912::{ID_SHA_256, ID_SHA_512};
use x509_cert::der::{Any, Decode, Encode, EncodingRules};
use x509_cert::{AlgorithmIdentifier, Certificate, SubjectPublicKeyInfo};

use crate::{Result, x509};

/// Signs `content`, and returns the DER of a `.p7s` file. `certificate` is the key's.
pub fn sign<S: OidScheme>(
    key: &SigningKey<S>,
    certificate: &Certificate,
    content: impl Read,
) -> Result<Vec<u8>> {
    let certified = certificate.tbs_certificate().subject_public_key_info();
    if *certified != SubjectPublicKeyInfo::from_key(key.as_ref())? {
        return Err("the certificate is for another key".into());
    }
    // SHA-512 suits every parameter set, and every verifier must have it.
    let sha512 = AlgorithmIdentifier {
        oid: ID_SHA_512,
        parameters: None,
    };
    let digest = hash(PreHash::Sha512, content)?;
    let detached = EncapsulatedContentInfo {
        econtent_type: ID_DATA,
        econtent: None,
    };
    let signer = SignerInfoBuilder::new(
        certificate.into(),
        sha512.clone(),
        &detached,
        Some(digest.as_bytes()),
    )?;
    let signed = SignedDataBuilder::new(&detached)
        .add_digest_algorithm(sha512)?
        .add_certificate(CertificateChoices::Certificate(certificate.clone()))?
        .add_signer_info_with_rng(signer, key, &mut UnwrapErr(SysRng))?
        .build()?;
    Ok(signed.to_der()?)
}

/// Checks that the key of `trusted` signed `content`: RFC 5652, section 5.6. Whatever certificates
/// or content `signature` carries are ignored.
pub fn verify(signature: &[u8], trusted: &Certificate, content: impl Read) -> Result<()> {
    // BER, since signers that stream write indefinite lengths.
    let outer = ContentInfo::from_ber(signature)?;
    if outer.content_type != ID_SIGNED_DATA {
        return Err("the CMS is not signed data".into());
    }
    let signed: SignedData = outer.content.decode_as_encoding(EncodingRules::Ber)?;
    let key = trusted.tbs_certificate().subject_public_key_info();
    let mut found = Err("the CMS has no signer".into());
    for signer in signed.signer_infos.0.iter() {
        found = found.or_else(|_| signed_attributes(signer, key).map(|set| (signer, set)));
    }
    let (signer, attributes) = found?;

    let content_type: ObjectIdentifier = only_value(attributes, ID_CONTENT_TYPE)?.decode_as()?;
    if content_type != ID_DATA || signed.encap_content_info.econtent_type != ID_DATA {
        return Err("the content is not signed as plain data".into());
    }
    let function = match signer.digest_alg.oid {
        ID_SHA_512 => PreHash::Sha512,
        ID_SHA_256 if key.algorithm.oid.to_string() == MlDsa44::OID => PreHash::Sha256,
        _ => return Err("the digest must be SHA-512, or SHA-256 with ML-DSA-44".into()),
    };
    let digest: OctetString = only_value(attributes, ID_MESSAGE_DIGEST)?.decode_as()?;
    if digest.as_bytes() != hash(function, content)?.as_bytes() {
        return Err("the signature is for other content".into());
    }
    Ok(())
}

/// The attributes of `signer`, if `key` signed them. A signer without any is refused: else the
/// attributes of one signature could pass as the content of another.
fn signed_attributes<'a>(
    signer: &'a SignerInfo,
    key: &SubjectPublicKeyInfo,
) -> Result<&'a SignedAttributes> {
    let attributes = (signer.signed_attrs.as_ref()).ok_or("the signer has no signed attributes")?;
    let signature = signer.signature.as_bytes();
    x509::verify(
        key,
        &signer.signature_algorithm,
        &attributes.to_der()?,
        signature,
    )?;
    Ok(attributes)
}

fn only_value(attributes: &SignedAttributes, oid: ObjectIdentifier) -> Result<&Any> {
    let matching = attributes.iter().filter(|attribute| attribute.oid == oid);
    let mut values = matching.flat_map(|attribute| attribute.values.iter());
    match (values.next(), values.next()) {
        (Some(value), None) => Ok(value),
        _ => Err(format!("the attribute {oid} must have one value").into()),
    }
}

fn hash(function: PreHash, mut content: impl Read) -> io::Result<Prehashed> {
    let mut hasher = function.start();
    io::copy(&mut content, &mut hasher)?;
    Ok(hasher.finish())
}
