//! Tells the form of a file.
//!
//! The form is told from the syntax alone, in the order PEM, hex, base64, binary, and the result
//! is DER or raw bytes. A file is never read a second way because the first gave a wrong length:
//! half a seed in hex would pass as a whole raw one.

use pqseal::any::AnyScheme;
use pqseal_scheme::key_file::BEGIN;
use pqseal_scheme::text::{contains, from_base64};

use super::contents::{Contents, Role};
use super::lengths::{describe_len, fitted, meanings};
use super::text::{self, from_hex};
use super::{der, foreign, jwk, pem, secrets};
use crate::Secret;
use crate::failure::{Failure, Result, refuse};
use crate::schemes::is_any_private_len;

const BINARY: &str = "binary";

/// Decodes a file, and names its encoding.
pub fn contents(file: &[u8], role: Role) -> Result<(Contents, &'static str)> {
    if file.is_empty() {
        refuse!("is empty");
    }
    let (bytes, encoding) = match text::as_text(file) {
        None if contains(file, jwk::MARK) => {
            return Ok((jwk::decode(&text::decoded(file).0)?, "JWK"));
        }
        None => (Secret::new(file.to_vec()), BINARY),
        Some(text) if contains(&text, BEGIN) => return Ok((pem::decode(&text, role)?, "PEM")),
        Some(text) if contains(&text, jwk::MARK) => return Ok((jwk::decode(&text)?, "JWK")),
        Some(text) => from_digits(&text)?,
    };
    let contents = der::decode(&bytes).unwrap_or_else(|| unlabelled(bytes, encoding))?;
    Ok((contents, encoding))
}

fn unlabelled(bytes: Secret, encoding: &str) -> Result<Contents> {
    if contains(&bytes, BEGIN) {
        refuse!("is a PEM file in {encoding}; decode it first");
    }
    let is_known_len = |len| !meanings(len).is_empty();
    if !is_known_len(fitted(&bytes, is_known_len).len()) {
        if encoding == BINARY && text::is_mostly_text(&bytes) {
            return Err(of_other_text(&bytes));
        }
        if foreign::is_cose_key(&bytes) {
            refuse!("is a COSE key, which is not supported");
        }
    }
    if !is_any_private_len(fitted(&bytes, is_any_private_len).len()) && secrets::are_in(&bytes) {
        refuse!(
            "holds bytes of a private key, but none has {} bytes; give the seed alone, or the \
             whole expanded key alone",
            bytes.len()
        );
    }
    Ok(Contents::Raw(bytes))
}

fn from_digits(text: &[u8]) -> Result<(Secret, &'static str)> {
    if text.trim_ascii().is_empty() {
        refuse!("is empty but for blanks");
    }
    if let Some(bytes) = from_hex(text) {
        return Ok((bytes?, "hex"));
    }
    match from_base64(text) {
        Some(bytes) if foreign::of_text(text).is_none() => Ok((bytes, "base64")),
        _ => Err(of_other_text(text)),
    }
}

fn of_other_text(text: &[u8]) -> Failure {
    Failure::new(match foreign::of_text(text) {
        Some(kind) => format!("is {kind}, which is not supported"),
        None => "is text, but not valid PEM, hex or base64".into(),
    })
}

/// Decodes a signature file to as many bytes as a signature of `scheme` has.
pub fn signature(file: &[u8], scheme: AnyScheme) -> Result<Vec<u8>> {
    let len = scheme.signature_len();
    // Any text form of the signature would be longer.
    if file.len() == len && !contains(file, BEGIN) {
        return Ok(file.to_vec());
    }
    let (contents, _) = contents(file, Role::Private)?;
    let raw = match contents.parts().0 {
        Contents::Raw(raw) => raw,
        Contents::Public(..) => refuse!("is a public key, not a signature"),
        _ => refuse!("is a private key, not a signature"),
    };
    let raw = fitted(raw, |found| found == len);
    if raw.len() != len {
        let found = describe_len(raw.len());
        refuse!("{found}; the key is {scheme}, whose signatures have {len} bytes");
    }
    Ok(raw.to_vec())
}
