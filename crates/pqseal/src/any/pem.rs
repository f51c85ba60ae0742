//! Reads PEM by the rules of the typed keys, and also under the labels that name a scheme.

use pqseal_scheme::Error;
use pqseal_scheme::key_file::{Block, ENCRYPTED, KeyFile, PRIVATE, PUBLIC};
use pqseal_scheme::text::Secret;

use super::error::AnyError;
use super::scheme::AnyScheme;
use super::signing_key::AnySigningKey;
use super::verifying_key::AnyVerifyingKey;

/// Passes or refuses the scheme in a label, before any of its code has run.
type Admit = fn(AnyScheme) -> Result<AnyScheme, AnyError>;

/// The scheme of a raw key, or `None` for DER, and the bytes.
fn open(block: &Block, kind: &str, admit: Admit) -> Result<(Option<AnyScheme>, Secret), AnyError> {
    if block.label.ends_with(ENCRYPTED) {
        return Err(Error::EncryptedKey.into());
    }
    let scheme = match block.label.strip_suffix(kind).map(str::trim_end) {
        Some("") | None => None,
        Some(name) => Some(admit(AnyScheme::from_name_insecure(name)?)?),
    };
    Ok((scheme, block.bytes().ok_or(Error::MalformedEncoding)?))
}

/// The halves that are not encrypted, which must agree with each other and with any certificates.
fn halves(
    pem: &str,
    kind: &str,
    admit: Admit,
) -> Result<(Option<AnyVerifyingKey>, Option<AnySigningKey>), AnyError> {
    let file = KeyFile::read(pem.as_bytes()).map_err(Error::from)?;
    let read_public = |block| match open(block, PUBLIC, admit)? {
        (Some(scheme), raw) => Ok(AnyVerifyingKey::from_slice(scheme, &raw)?),
        (None, der) => AnyVerifyingKey::from_der(&der),
    };
    let read_private = |block| match open(block, PRIVATE, admit)? {
        (Some(scheme), raw) => AnySigningKey::from_slice(scheme, &raw),
        (None, der) => AnySigningKey::from_der(&der),
    };
    let is_needed = |block: &&Block| kind == PRIVATE || !block.label.ends_with(ENCRYPTED);
    let public = file.public.as_ref().map(read_public).transpose()?;
    let private = file.private.as_ref().filter(is_needed);
    let private = private.map(read_private).transpose()?;
    let derived = private.as_ref().map(|key| &key.public);
    let certified = file.certified();
    let mut keys = public.iter().chain(derived);
    match keys.next() {
        Some(key) if keys.any(|other| other != key) || certified.excludes(key.as_bytes()) => {
            Err(Error::DifferentKeys.into())
        }
        _ => Ok((public, private)),
    }
}

const MISSING: AnyError = AnyError::Failed(Error::MalformedEncoding);

impl AnyVerifyingKey {
    /// Reads what [`to_pem`](Self::to_pem) writes, with lines of any width and any text around it.
    ///
    /// # Errors
    /// [`AnyError::UnknownScheme`], [`AnyError::Insecure`], what is wrong with the key, or
    /// [`Error::DifferentKeys`] if the text also has a half or a certificate of another key.
    pub fn from_pem(pem: &str) -> Result<Self, AnyError> {
        halves(pem, PUBLIC, AnyScheme::secure)?.0.ok_or(MISSING)
    }

    /// As [`from_pem`](Self::from_pem), **also for a scheme that protects nothing**.
    ///
    /// # Errors
    /// The others of `from_pem`.
    pub fn from_pem_insecure(pem: &str) -> Result<Self, AnyError> {
        halves(pem, PUBLIC, Ok)?.0.ok_or(MISSING)
    }
}

impl AnySigningKey {
    /// Reads what [`to_pem`](Self::to_pem) writes, with lines of any width and any text around it.
    ///
    /// # Errors
    /// As [`AnyVerifyingKey::from_pem`], [`AnyError::Unsupported`] or [`Error::EncryptedKey`].
    pub fn from_pem(pem: &str) -> Result<Self, AnyError> {
        halves(pem, PRIVATE, AnyScheme::secure)?.1.ok_or(MISSING)
    }

    /// As [`from_pem`](Self::from_pem), **also for a scheme that protects nothing**.
    ///
    /// # Errors
    /// The others of `from_pem`.
    pub fn from_pem_insecure(pem: &str) -> Result<Self, AnyError> {
        halves(pem, PRIVATE, Ok)?.1.ok_or(MISSING)
    }
}
