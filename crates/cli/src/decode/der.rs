//! Tells what a DER object is.

use pkcs8::der::asn1::AnyRef;
use pkcs8::der::{Decode, Reader, SliceReader, Tag, Tagged};
use pkcs8::{AlgorithmIdentifierRef, PrivateKeyInfoRef, SubjectPublicKeyInfoRef};

use super::Contents;
use super::text::starts_with;
use crate::Secret;
use crate::failure::{Failure, Result, refuse};
use crate::schemes::{Entry, TABLE};

pub const CERTIFICATE: &str = "a certificate or a request for one, not a key; `openssl x509 \
                               -pubkey -noout -in FILE` prints a certificate's public key";

/// `None` if `bytes` are not one of the objects that people take for a key.
pub fn decode(bytes: &[u8]) -> Option<Result<Contents>> {
    let der = sequence(bytes)?;
    if let Ok(info) = PrivateKeyInfoRef::from_der(der) {
        let key = |scheme| Contents::Pkcs8(scheme, Secret::new(der.to_vec()));
        return Some(scheme_of(info.algorithm).map(key));
    }
    if let Ok(info) = SubjectPublicKeyInfoRef::from_der(der) {
        let raw = info.subject_public_key.as_bytes()?;
        return Some(scheme_of(info.algorithm).map(|scheme| Contents::Public(scheme, raw.into())));
    }
    let other = |what| Some(Err(Failure::new(format_args!("is {what}"))));
    match tags(der)?[..] {
        [Tag::Sequence, Tag::OctetString] => Some(Ok(Contents::Encrypted(None, der.into()))),
        [Tag::Sequence, Tag::Sequence, Tag::BitString] => other(CERTIFICATE),
        [Tag::Integer, Tag::Integer, ..] => {
            other("an RSA, DSA or ECDSA object, which pqseal does not use")
        }
        [Tag::Integer, Tag::OctetString, ..] => {
            other("an elliptic-curve (EC) key, which pqseal does not use")
        }
        _ => None,
    }
}

/// `bytes` without a final line break, if they start with the header of a SEQUENCE that long.
///
/// They may be a raw private key, on whose first bytes the parser must not branch.
fn sequence(bytes: &[u8]) -> Option<&[u8]> {
    (0..=2).find_map(|extra| {
        let (der, end) = bytes.split_at(bytes.len().checked_sub(extra)?);
        let header: &[u8] = match der.len() {
            len @ 2..=0x81 => &[0x30, len as u8 - 2],
            len @ 0x83..=0x102 => &[0x30, 0x81, (len - 3) as u8],
            len @ 0x104..=0x1_0003 => &[0x30, 0x82, ((len - 4) >> 8) as u8, (len - 4) as u8],
            _ => return None,
        };
        (starts_with(der, header) && super::is_line_break(end)).then_some(der)
    })
}

fn tags(der: &[u8]) -> Option<Vec<Tag>> {
    let mut reader = SliceReader::new(AnyRef::from_der(der).ok()?.value()).ok()?;
    let mut tags = Vec::new();
    while !reader.is_finished() {
        tags.push(AnyRef::decode(&mut reader).ok()?.tag());
    }
    Some(tags)
}

fn scheme_of(algorithm: AlgorithmIdentifierRef<'_>) -> Result<&'static Entry> {
    let oid = algorithm.oid.to_string();
    if let Some(scheme) = TABLE.iter().find(|row| row.oid == Some(&oid)) {
        if algorithm.parameters.is_some() {
            refuse!("has algorithm parameters, which RFC 9881 forbids");
        }
        return Ok(scheme);
    }
    let nist_arc = |prefix| oid.strip_prefix(prefix)?.parse::<u32>().ok();
    let kind = match &*oid {
        "1.2.840.113549.1.1.1" | "1.2.840.113549.1.1.10" => "an RSA key",
        "1.2.840.10040.4.1" => "a DSA key",
        "1.2.840.10045.2.1" => "an elliptic-curve (EC) key",
        "1.3.101.110" => "an X25519 key",
        "1.3.101.111" => "an X448 key",
        "1.3.101.112" => "an Ed25519 key",
        "1.3.101.113" => "an Ed448 key",
        _ if matches!(nist_arc("2.16.840.1.101.3.4.4."), Some(1..=3)) => "an ML-KEM key",
        _ if matches!(nist_arc("2.16.840.1.101.3.4.3."), Some(20..=31)) => "an SLH-DSA key",
        _ => "a key of another algorithm",
    };
    refuse!("is {kind} (OID {oid}), which pqseal does not use");
}
