//! A scheme as a value.

use alloc::format;
use alloc::string::String;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::str::FromStr;

use base64ct::{Base64, Encoding};
use pqseal_scheme::der::Syntax;
use pqseal_scheme::ops::Context;
use pqseal_scheme::pkcs8::ObjectIdentifier;
use pqseal_scheme::{Error, Status};
use zeroize::Zeroizing;

use super::error::AnyError;
use super::table::{Digests, Row, Sign, Signer, TABLE};

/// A scheme that a name or a file has chosen. `parse` takes its name in either case.
#[derive(Clone, Copy)]
pub struct AnyScheme(pub(super) &'static Row);

impl AnyScheme {
    /// The schemes in this build, without those that are broken or below their level.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::all_with_insecure().filter(|scheme| !scheme.status().is_insecure())
    }

    /// The schemes in this build, **also those that protect nothing**.
    pub fn all_with_insecure() -> impl Iterator<Item = Self> + Clone {
        TABLE.iter().map(Self)
    }

    /// As `parse`, **also for a scheme that protects nothing**.
    ///
    /// # Errors
    /// [`AnyError::UnknownScheme`].
    pub fn from_name_insecure(name: &str) -> Result<Self, AnyError> {
        let is_named = |scheme: &Self| scheme.name().eq_ignore_ascii_case(name);
        let found = Self::all_with_insecure().find(is_named);
        found.ok_or(AnyError::UnknownScheme)
    }

    /// The name on the command line, such as `ml-dsa-65`.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// How far the scheme can be trusted.
    pub fn status(self) -> Status {
        self.0.status
    }

    /// The object identifier in dotted form, if the scheme's keys have a form in DER.
    pub fn oid(self) -> Option<&'static str> {
        self.0.oid
    }

    /// The bytes in a public key.
    pub fn public_key_len(self) -> usize {
        self.0.public_key_len
    }

    /// The bytes in a signature.
    pub fn signature_len(self) -> usize {
        self.0.signature_len
    }

    /// The longest context in bytes; 0 if the scheme has none.
    pub fn max_context_len(self) -> usize {
        self.0.max_context_len
    }

    /// The bytes in an expanded secret key, if this build signs with the scheme.
    pub fn secret_key_len(self) -> Option<usize> {
        Some(self.signer().ok()?.secret_key_len)
    }

    /// The bytes in a short secret key, if this build signs with the scheme.
    pub fn short_key_len(self) -> Option<usize> {
        Some(self.signer().ok()?.short_key_len)
    }

    /// Whether its keys have [`start_sign`](super::AnySigningKey::start_sign).
    pub fn signs_in_pieces(self) -> bool {
        (self.signer()).is_ok_and(|signer| matches!(signer.sign, Sign::InPieces(_)))
    }

    /// Whether it also signs a digest, or mu.
    pub fn signs_digests(self) -> bool {
        self.0.digests.is_some()
    }

    /// Whether its signer takes seconds, and a time that can reveal the key.
    pub fn signs_in_variable_time(self) -> bool {
        self.0.variable_time
    }

    /// Checks that `signature` is well formed, which says nothing of who made it.
    ///
    /// # Errors
    /// [`Error::WrongLength`] or [`Error::MalformedSignature`].
    pub fn check_signature(self, signature: &[u8]) -> Result<(), Error> {
        (self.0.check_signature)(signature)
    }

    #[doc(hidden)]
    pub fn from_oid(oid: ObjectIdentifier) -> Result<Self, AnyError> {
        let has_it = |scheme: &Self| scheme.pkcs8().is_ok_and(|its| its.algorithm.oid == oid);
        Self::all().find(has_it).ok_or(AnyError::UnknownScheme)
    }

    #[doc(hidden)]
    pub fn context(self, bytes: &[u8]) -> Result<Context<'_>, Error> {
        Context::at_most(self.0.max_context_len, bytes)
    }

    pub(super) fn secure(self) -> Result<Self, AnyError> {
        match self.status().is_insecure() {
            true => Err(AnyError::Insecure(self.name(), self.status())),
            false => Ok(self),
        }
    }

    pub(super) fn lacks(self, what: &'static str) -> AnyError {
        AnyError::Unsupported(self.name(), what)
    }

    pub(super) fn signer(self) -> Result<&'static Signer, AnyError> {
        self.0.signer.as_ref().ok_or(self.lacks("signer"))
    }

    pub(super) fn digests(self) -> Result<&'static Digests, AnyError> {
        (self.0.digests.as_ref()).ok_or(self.lacks("pre-hashing or mu"))
    }

    pub(super) fn pkcs8(self) -> Result<&'static Syntax, AnyError> {
        self.0.pkcs8.as_ref().ok_or(self.lacks("OID"))
    }
}

/// Refuses a scheme that is broken or below its level.
impl FromStr for AnyScheme {
    type Err = AnyError;

    fn from_str(name: &str) -> Result<Self, AnyError> {
        Self::from_name_insecure(name)?.secure()
    }
}

impl PartialEq for AnyScheme {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for AnyScheme {}

impl Hash for AnyScheme {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl fmt::Display for AnyScheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for AnyScheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AnyScheme({self})")
    }
}

/// A block of `kind`. For a scheme without an OID, the label starts with the scheme's name.
///
/// The encoder of `pem-rfc7468` refuses the hyphens in those names, which the RFC allows.
pub fn pem_block(scheme: AnyScheme, kind: &str, body: &[u8]) -> Zeroizing<String> {
    let label = match scheme.oid() {
        Some(_) => kind.into(),
        None => format!("{} {kind}", scheme.name().to_ascii_uppercase()),
    };
    let mut text = Zeroizing::new(String::with_capacity(2 * (body.len() + label.len()) + 64));
    text.extend(["-----BEGIN ", &label, "-----\n"]);
    let mut line = Zeroizing::new([0; 64]);
    for bytes in body.chunks(48) {
        let digits = Base64::encode(bytes, &mut *line).expect("48 bytes give 64 digits");
        text.extend([digits, "\n"]);
    }
    text.extend(["-----END ", &label, "-----\n"]);
    text
}
