//! A public key.

use core::fmt;
use core::hash::{Hash, Hasher};

use pqseal_cpu::built_in_place;

use crate::ops::{Context, Key, Machine, PublicKey, Zero, public_key_bytes};
use crate::signature_value::debug_public;
use crate::{Error, Form, Plain, Prepared, Scheme, Signature, Verifier};

/// A valid public key of the scheme `S`.
///
/// ```
/// use pqseal::{Signature, Verifier, VerifyingKey, ml_dsa::MlDsa65};
///
/// # use pqseal::{Keypair, Signer};
/// # let key = pqseal::SigningKey::<MlDsa65>::from_seed(&[7; 32]);
/// # let (public, signature) = (key.verifying_key(), key.sign(b"image"));
/// # let (public, signature) = (public.as_bytes(), signature.as_bytes());
/// let key = VerifyingKey::<MlDsa65>::from_slice(public)?;
/// key.verify(b"image", &Signature::from_slice(signature)?)?;
/// # Ok::<(), pqseal::Error>(())
/// ```
pub struct VerifyingKey<S: Scheme, F: Form = Plain> {
    pub(crate) bytes: S::PublicKeyBytes,
    cache: F::Cache<S::PublicCache>,
}

/// A public key that verifies faster and takes more memory. See [`VerifyingKey::prepare`].
pub type PreparedVerifyingKey<S> = VerifyingKey<S, Prepared>;

impl<S: Scheme> VerifyingKey<S> {
    /// Reads a raw public key.
    ///
    /// # Errors
    /// [`Error::WrongLength`] or [`Error::MalformedKey`], which includes a key that is all 0x00 or
    /// all 0xff.
    pub fn from_slice(bytes: &[u8]) -> Result<Self, Error> {
        let bytes = public_key_bytes::<S>(bytes)?;
        S::check_public_key(bytes)?;
        let bytes = bytes.clone();
        Ok(Self { bytes, cache: () })
    }

    /// Does once the work that depends only on the key, for use with many signatures.
    pub fn prepare(&self) -> PreparedVerifyingKey<S> {
        built_in_place(PreparedVerifyingKey::<S>::blank, |key| {
            key.bytes.clone_from(&self.bytes);
            S::prepare_public(Machine::best(), &self.bytes, &mut key.cache);
        })
    }
}

impl<S: Scheme, F: Form> VerifyingKey<S, F> {
    /// The raw public key.
    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.as_ref()
    }

    /// Verifies a signature that was made with `context`.
    ///
    /// # Errors
    /// [`Error::BadSignature`] or [`Error::ContextTooLong`].
    pub fn verify_with_context(
        &self,
        message: &[u8],
        context: &[u8],
        signature: &Signature<S>,
    ) -> Result<(), Error> {
        let context = Context::new::<S>(context)?;
        S::verify(Machine::best(), self.key(), message, context, &signature.0)
    }

    pub(crate) fn key(&self) -> PublicKey<'_, S> {
        Key {
            bytes: &self.bytes,
            cache: F::get(&self.cache),
        }
    }

    pub(crate) const fn blank() -> Self {
        const {
            Self {
                bytes: Zero::ZERO,
                cache: Zero::ZERO,
            }
        }
    }
}

impl<S: Scheme, F: Form> Verifier<Signature<S>> for VerifyingKey<S, F> {
    fn verify(&self, message: &[u8], signature: &Signature<S>) -> signature::Result<()> {
        Ok(self.verify_with_context(message, &[], signature)?)
    }
}

impl<S: Scheme> TryFrom<&[u8]> for VerifyingKey<S> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_slice(bytes)
    }
}

impl<S: Scheme, F: Form> AsRef<[u8]> for VerifyingKey<S, F> {
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl<S: Scheme, F: Form> Clone for VerifyingKey<S, F> {
    fn clone(&self) -> Self {
        built_in_place(Self::blank, |key| {
            key.bytes.clone_from(&self.bytes);
            key.cache.clone_from(&self.cache);
        })
    }
}

impl<S: Scheme, F: Form> PartialEq for VerifyingKey<S, F> {
    fn eq(&self, other: &Self) -> bool {
        self.as_bytes() == other.as_bytes()
    }
}

impl<S: Scheme, F: Form> Eq for VerifyingKey<S, F> {}

impl<S: Scheme, F: Form> Hash for VerifyingKey<S, F> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_bytes().hash(state);
    }
}

impl<S: Scheme, F: Form> fmt::Debug for VerifyingKey<S, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_public::<S>(f, "VerifyingKey", self.as_bytes())
    }
}
