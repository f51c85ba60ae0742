//! Tells what a DER object is.
//!
//! The bytes may be a raw private key, on which the parser must not branch. So they reach it only
//! after a test in constant time that random bytes pass once in 2^16 times at most.

use pkcs8::der::asn1::AnyRef;
use pkcs8::der::{Decode, Header, Reader, SliceReader, Tag, Tagged};
use pkcs8::{AlgorithmIdentifierRef, SubjectPublicKeyInfoRef};
use pqseal::any::AnyScheme;
use pqseal_scheme::der::private_key_info;
use pqseal_scheme::text::{Class, all_within, contains, starts_with};

use super::contents::Contents;
use super::foreign;
use super::lengths::is_line_break;
use super::secrets::{self, NIST_OID, PKIX_OID};
use crate::Secret;
use crate::failure::{Failure, Result, refuse};

/// How the OIDs of PKCS start, with their tag and length.
const PKCS_OID: &[u8] = b"\x06\x09\x2a\x86\x48\x86\xf7\x0d";

/// `None` if `bytes` are not one of the objects that people take for a key.
pub fn decode(bytes: &[u8]) -> Option<Result<Contents>> {
    if !starts_like_a_key(bytes) {
        return identify(sequence(bytes)?);
    }
    Some(first_object(bytes).and_then(|der| match identify(der) {
        Some(contents) => contents,
        None => refuse!("is DER, but no key in SubjectPublicKeyInfo or PKCS#8"),
    }))
}

fn starts_like_a_key(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(24)];
    let has = |oid| contains(start, oid);
    (has(NIST_OID) || has(PKIX_OID) || has(PKCS_OID)) && starts_with(start, &[0x30])
}

/// The object at the start of `bytes`, which only padding or copies of it may follow.
fn first_object(bytes: &[u8]) -> Result<&[u8]> {
    let len = SliceReader::new(bytes).and_then(|mut reader| {
        let header = Header::decode(&mut reader)?;
        usize::try_from((reader.position() + header.length())?)
    });
    let Ok(len) = len else {
        refuse!("is {}", foreign::of_ber(bytes));
    };
    let Some((der, rest)) = bytes.split_at_checked(len) else {
        let found = bytes.len();
        refuse!("has a damaged key: its DER is cut short, at {found} of {len} bytes");
    };
    const PADDING: &Class = &[[0, 0], *b"\t\r", *b"  ", [0xff, 0xff]];
    let is_harmless = |part| starts_with(part, der) || all_within(part, PADDING);
    if !rest.chunks(len).all(is_harmless) {
        let extra = rest.len();
        refuse!("has {extra} more bytes after its DER; put each key in a file of its own");
    }
    Ok(der)
}

fn identify(der: &[u8]) -> Option<Result<Contents>> {
    if let Ok(info) = private_key_info(der) {
        let key = |scheme| Contents::Pkcs8(scheme, Secret::new(der.to_vec()));
        return Some(scheme_of(info.algorithm).map(key));
    }
    if let Ok(info) = SubjectPublicKeyInfoRef::from_der(der) {
        let raw = info.subject_public_key.as_bytes()?;
        return Some(scheme_of(info.algorithm).and_then(|scheme| secrets::public(scheme, raw)));
    }
    let fields = fields(AnyRef::from_der(der).ok()?)?;
    let what = match fields.iter().map(Tagged::tag).collect::<Vec<_>>()[..] {
        [Tag::Sequence, Tag::OctetString] => {
            return Some(Ok(Contents::Encrypted(None, der.into())));
        }
        [Tag::Sequence, Tag::Sequence, Tag::BitString] => foreign::CERTIFICATE,
        [Tag::Integer, Tag::Sequence, ..] if fields[0].value() == [3] => foreign::PKCS12,
        [Tag::ObjectIdentifier, Tag::ContextSpecific { .. }] => foreign::CMS,
        [Tag::Integer, Tag::Integer, ..] => "an RSA, DSA or ECDSA object, which is not supported",
        [Tag::Integer, Tag::OctetString, ..] => {
            "an elliptic-curve (EC) key, which is not supported"
        }
        _ => return None,
    };
    Some(Err(Failure::new(format_args!("is {what}"))))
}

/// `bytes` without a final line break, if they start with the header of a SEQUENCE that long.
pub fn sequence(bytes: &[u8]) -> Option<&[u8]> {
    (0..=2).find_map(|extra| {
        let (der, end) = bytes.split_at(bytes.len().checked_sub(extra)?);
        let header: &[u8] = match der.len() {
            len @ 2..=0x81 => &[0x30, len as u8 - 2],
            len @ 0x83..=0x102 => &[0x30, 0x81, (len - 3) as u8],
            len @ 0x104..=0x1_0003 => &[0x30, 0x82, ((len - 4) >> 8) as u8, (len - 4) as u8],
            _ => return None,
        };
        (starts_with(der, header) && is_line_break(end)).then_some(der)
    })
}

/// The members of a SEQUENCE.
pub fn fields(sequence: AnyRef<'_>) -> Option<Vec<AnyRef<'_>>> {
    sequence.tag().assert_eq(Tag::Sequence).ok()?;
    let mut reader = SliceReader::new(sequence.value()).ok()?;
    let mut fields = Vec::new();
    while !reader.is_finished() {
        fields.push(AnyRef::decode(&mut reader).ok()?);
    }
    Some(fields)
}

fn scheme_of(algorithm: AlgorithmIdentifierRef<'_>) -> Result<AnyScheme> {
    let oid = algorithm.oid;
    if let Ok(scheme) = AnyScheme::from_oid(oid) {
        if algorithm.parameters.is_some() {
            refuse!("has algorithm parameters, which RFC 9881 forbids");
        }
        return Ok(scheme);
    }
    let kind = foreign::of_oid(oid).unwrap_or("a key of another algorithm");
    refuse!("is {kind} (OID {oid}), which is not supported");
}
