//! Takes the key out of a certificate or a request for one, and checks nothing else.

use pkcs8::SubjectPublicKeyInfoRef;
use pkcs8::der::asn1::AnyRef;
use pkcs8::der::{Decode, Encode, SliceReader, Tag, Tagged};
use pqseal_scheme::key_file::{BEGIN, KeyFile};
use pqseal_scheme::text::{contains, from_base64};

use super::contents::Contents;
use super::{der, text};
use crate::Secret;
use crate::failure::{Failure, Result};

/// The key of the first certificate, and how many there are. `None` if `file` has no certificate,
/// or has a key of its own.
pub fn certified_key(file: &[u8]) -> Option<Result<(Contents, usize)>> {
    let bytes = match text::as_text(file) {
        Some(text) if contains(&text, BEGIN) => return in_pem(&KeyFile::read(&text).ok()?),
        Some(text) => text::from_hex(&text).map_or_else(|| from_base64(&text), Result::ok)?,
        None => Secret::new(file.into()),
    };
    let fields = signed_fields(der::sequence(&bytes)?)?;
    Some(key_among(&fields).map(|key| (key, 1)))
}

fn in_pem(file: &KeyFile) -> Option<Result<(Contents, usize)>> {
    if file.public.is_some() || file.private.is_some() {
        return None;
    }
    let mut certificates = file.certificates();
    let first = certificates.next()?.bytes().unwrap_or_default();
    let key = key_among(&signed_fields(&first).unwrap_or_default());
    Some(key.map(|key| (key, 1 + certificates.count())))
}

/// The fields of the part that is signed. OpenSSL's trust settings may follow the certificate.
fn signed_fields(certificate: &[u8]) -> Option<Vec<AnyRef<'_>>> {
    let parts = der::fields(AnyRef::decode(&mut SliceReader::new(certificate).ok()?).ok()?)?;
    match parts[..] {
        [signed, _, signature] if signature.tag() == Tag::BitString => der::fields(signed),
        _ => None,
    }
}

fn key_among(fields: &[AnyRef<'_>]) -> Result<Contents> {
    let mut encoded = fields.iter().filter_map(|field| field.to_der().ok());
    let info = encoded.find(|der| SubjectPublicKeyInfoRef::from_der(der).is_ok());
    match info.and_then(|info| der::decode(&info)) {
        Some(key) => key.map_err(|why| Failure::new(format_args!("the certificate's key {why}"))),
        None => Err(Failure::new(
            "is a damaged certificate, or a signed object without a key",
        )),
    }
}
