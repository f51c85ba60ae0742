//! A public key of any scheme.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

use pqseal_scheme::der::{FITS, public_key_info};
use pqseal_scheme::key_file::PUBLIC;
use pqseal_scheme::pkcs8::SubjectPublicKeyInfoRef;
use pqseal_scheme::pkcs8::der::{Decode, Encode};
use pqseal_scheme::{Error, Fingerprint, Prehashed};

use super::erased::{HashingMu, Prepared, Verifying};
use super::error::AnyError;
use super::scheme::{AnyScheme, pem_block};

/// A valid public key, which is prepared for use with many signatures.
pub struct AnyVerifyingKey {
    scheme: AnyScheme,
    fingerprint: Fingerprint,
    pub(super) prepared: Prepared,
}

impl AnyVerifyingKey {
    /// Reads a raw public key.
    ///
    /// # Errors
    /// [`Error::WrongLength`] or [`Error::MalformedKey`].
    pub fn from_slice(scheme: AnyScheme, bytes: &[u8]) -> Result<Self, Error> {
        let algorithm = scheme.0.pkcs8.map(|syntax| syntax.algorithm);
        Ok(Self {
            scheme,
            prepared: (scheme.0.load)(bytes)?,
            fingerprint: Fingerprint::new(scheme.name(), algorithm, bytes),
        })
    }

    /// Reads a SubjectPublicKeyInfo.
    ///
    /// # Errors
    /// [`AnyError::UnknownScheme`], or what is wrong with the key.
    pub fn from_der(der: &[u8]) -> Result<Self, AnyError> {
        let info = SubjectPublicKeyInfoRef::from_der(der).or(Err(Error::MalformedEncoding))?;
        let scheme = AnyScheme::from_oid(info.algorithm.oid)?;
        let bytes = scheme.pkcs8()?.read_public(info)?;
        Ok(Self::from_slice(scheme, bytes)?)
    }

    /// The key's scheme.
    pub fn scheme(&self) -> AnyScheme {
        self.scheme
    }

    /// The raw public key.
    pub fn as_bytes(&self) -> &[u8] {
        &self.prepared.bytes
    }

    /// That of [`VerifyingKey::fingerprint`](crate::VerifyingKey::fingerprint) and of the program.
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    /// Writes a SubjectPublicKeyInfo.
    ///
    /// # Errors
    /// [`AnyError::Unsupported`] for a scheme without an OID.
    pub fn to_der(&self) -> Result<Vec<u8>, AnyError> {
        let info = public_key_info(self.scheme.pkcs8()?.algorithm, self.as_bytes());
        Ok(info.to_der().expect(FITS))
    }

    /// Writes the block of the program's `.pub` files: `PUBLIC KEY`, or for a scheme without an OID
    /// the raw key under a label such as `SQISIGN-1 PUBLIC KEY`.
    pub fn to_pem(&self) -> String {
        let der = self.to_der();
        let body = der.as_deref().unwrap_or(self.as_bytes());
        pem_block(self.scheme, PUBLIC, body).as_str().into()
    }

    /// Verifies a signature that was made with `context`, which may be empty.
    ///
    /// # Errors
    /// [`Error::BadSignature`], [`Error::MalformedSignature`], [`Error::WrongLength`] or
    /// [`Error::ContextTooLong`].
    pub fn verify_with_context(
        &self,
        message: &[u8],
        context: &[u8],
        signature: &[u8],
    ) -> Result<(), Error> {
        let mut check = self.start_verify(signature, context)?;
        check.update(message);
        check.finish()
    }

    /// Starts to verify a message that comes in pieces.
    ///
    /// # Errors
    /// Those of [`verify_with_context`](Self::verify_with_context) that show without the message.
    pub fn start_verify<'a>(
        &'a self,
        signature: &'a [u8],
        context: &[u8],
    ) -> Result<AnyVerification<'a>, Error> {
        self.scheme.check_signature(signature)?;
        let context = self.scheme.context(context)?;
        (self.scheme.0.start_verify)(&self.prepared, signature, context).map(AnyVerification)
    }

    /// Verifies the signature of a digest.
    ///
    /// # Errors
    /// [`AnyError::Unsupported`], or as [`verify_with_context`](Self::verify_with_context).
    pub fn verify_prehashed(
        &self,
        digest: &Prehashed,
        context: &[u8],
        signature: &[u8],
    ) -> Result<(), AnyError> {
        let verify = self.scheme.digests()?.verify;
        Ok(verify(&self.prepared, digest, context, signature)?)
    }

    /// Starts to compute mu for this key and `context`.
    ///
    /// # Errors
    /// [`AnyError::Unsupported`] or [`Error::ContextTooLong`].
    pub fn start_mu(&self, context: &[u8]) -> Result<AnyMuHasher, AnyError> {
        let start = self.scheme.digests()?.start_mu;
        let context = self.scheme.context(context)?;
        Ok(AnyMuHasher(start(&self.prepared, context)))
    }
}

impl Clone for AnyVerifyingKey {
    fn clone(&self) -> Self {
        Self::from_slice(self.scheme, self.as_bytes()).expect("the key is valid")
    }
}

impl PartialEq for AnyVerifyingKey {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}

impl Eq for AnyVerifyingKey {}

impl Hash for AnyVerifyingKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.fingerprint.hash(state);
    }
}

impl fmt::Debug for AnyVerifyingKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AnyVerifyingKey<{}>({})", self.scheme, self.fingerprint)
    }
}

/// A verification that is reading its message. It borrows the key and the signature.
#[must_use = "nothing is verified until `finish`"]
pub struct AnyVerification<'a>(Verifying<'a>);

impl AnyVerification<'_> {
    /// Takes the next piece of the message, which is not to be trusted before `finish` succeeds.
    pub fn update(&mut self, chunk: &[u8]) {
        self.0.update(chunk);
    }

    /// Gives the verdict.
    ///
    /// # Errors
    /// [`Error::BadSignature`] or [`Error::MalformedSignature`].
    pub fn finish(self) -> Result<(), Error> {
        self.0.finish(&())
    }
}

/// Computes mu, the hash of a public key, a context and a message.
pub struct AnyMuHasher(HashingMu);

impl AnyMuHasher {
    /// Takes the next piece of the message.
    pub fn update(&mut self, chunk: &[u8]) {
        self.0.update(chunk);
    }

    /// Returns mu.
    pub fn finish(self) -> [u8; 64] {
        self.0.finish(&())
    }
}
