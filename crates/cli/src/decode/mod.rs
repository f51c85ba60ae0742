//! From the bytes of a key or signature file to what it holds. Nothing here touches a file.
//!
//! The form is told from the syntax alone, in the order PEM, hex, base64, binary, and the result
//! is DER or raw bytes. A file is never read a second way because the first gave a wrong length:
//! half a seed in hex would pass as a whole raw one.

mod company;
pub mod der;
pub mod foreign;
mod key;
pub mod pem;
mod secrets;
mod text;

use pqseal_scheme::key_file::BEGIN;
use pqseal_scheme::text::{contains, from_base64};

use crate::Secret;
use crate::failure::{Failure, Result, refuse};
use crate::schemes::{Entry, TABLE, names_where};
pub use company::Company;
pub use key::{Key, check_scheme, key};
pub use text::{decoded, from_hex};

const BINARY: &str = "binary";

/// What a file holds, before any key is validated.
pub enum Contents {
    Public(&'static Entry, Vec<u8>),
    /// A raw private key under a label.
    Private(&'static Entry, Secret),
    Pkcs8(&'static Entry, Secret),
    /// An EncryptedPrivateKeyInfo: of PKCS#8, or of a raw key of the scheme in the label.
    Encrypted(Option<&'static Entry>, Vec<u8>),
    /// Bytes that only their length can identify.
    Raw(Secret),
    /// One of the above, from a PEM file with more blocks.
    Accompanied(Box<Contents>, Company),
}

impl Contents {
    /// The key itself, and what it must agree with.
    pub fn parts(&self) -> (&Self, Option<&Company>) {
        match self {
            Self::Accompanied(main, company) => (main, Some(company)),
            _ => (self, None),
        }
    }

    /// The scheme that a label or an OID names.
    pub fn scheme(&self) -> Option<&'static Entry> {
        match self {
            Self::Public(scheme, _) | Self::Private(scheme, _) | Self::Pkcs8(scheme, _) => {
                Some(scheme)
            }
            Self::Encrypted(label, _) => *label,
            Self::Raw(_) => None,
            Self::Accompanied(main, _) => main.scheme(),
        }
    }
}

/// The half of a key that a command needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Public,
    Private,
}

/// Decodes a file, and names its encoding.
pub fn contents(file: &[u8], role: Role) -> Result<(Contents, &'static str)> {
    if file.is_empty() {
        refuse!("is empty");
    }
    let (bytes, encoding) = match text::as_text(file) {
        None => (Secret::new(file.to_vec()), BINARY),
        Some(text) if contains(&text, BEGIN) => return Ok((pem::decode(&text, role)?, "PEM")),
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
    let is_private_len = |len| TABLE.iter().any(|row| row.is_private_len(len));
    if !is_private_len(fitted(&bytes, is_private_len).len()) && secrets::are_in(&bytes) {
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

fn is_line_break(bytes: &[u8]) -> bool {
    matches!(bytes, b"" | b"\n" | b"\r\n")
}

/// `raw` without the line break that an editor added, if only then its length `fits`.
fn fitted(raw: &[u8], fits: impl Fn(usize) -> bool) -> &[u8] {
    let mut lengths = (raw.len().saturating_sub(2)..=raw.len()).rev();
    let len = lengths.find(|&len| fits(len) && is_line_break(&raw[len..]));
    &raw[..len.unwrap_or(raw.len())]
}

/// Each thing that has `len` bytes, as "a signature of a or b".
pub fn meanings(len: usize) -> Vec<String> {
    let of = |kind, names: Option<String>| Some(format!("a {kind} of {}", names?));
    let meanings = [
        of("public key", names_where(|row| row.public_len == len)),
        of("private key", names_where(|row| row.is_private_len(len))),
        of("signature", names_where(|row| row.signature_len == len)),
    ];
    meanings.into_iter().flatten().collect()
}

/// Says what raw bytes of an unwanted length are instead.
fn describe_len(len: usize) -> String {
    match &meanings(len)[..] {
        [] if matches!(len, 65 | 97 | 148 | 224 | 292) => {
            let kind = if len < 148 { "key" } else { "signature" };
            format!("holds {len} bytes, like a {kind} of SQIsign's round 2, which is not supported")
        }
        [] => format!("holds {len} bytes, the length of no key or signature"),
        meanings => format!("holds {len} bytes, like {}", meanings.join(", or ")),
    }
}

/// Decodes a signature file to as many bytes as a signature of `scheme` has.
pub fn signature(file: &[u8], scheme: &Entry) -> Result<Vec<u8>> {
    let Entry { name, .. } = scheme;
    let len = scheme.signature_len;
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
        refuse!("{found}; the key is {name}, whose signatures have {len} bytes");
    }
    Ok(raw.to_vec())
}
