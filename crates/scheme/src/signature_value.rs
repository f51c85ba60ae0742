//! A signature.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::Deref;

use crate::ops::{Bytes, Zero};
use crate::{Error, Part, Scheme, SignatureEncoding};

/// A well-formed signature of the scheme `S`.
///
/// ```
/// use pqseal::{Error, Signature, ml_dsa::MlDsa65};
///
/// let short = Signature::<MlDsa65>::from_slice(&[0; 64]);
/// assert!(matches!(short, Err(Error::WrongLength { expected: 3309, .. })));
/// ```
#[derive(Clone)]
pub struct Signature<S: Scheme>(pub(crate) S::SignatureBytes);

impl<S: Scheme> Signature<S> {
    /// Reads a signature.
    ///
    /// # Errors
    /// [`Error::WrongLength`] or [`Error::MalformedSignature`].
    pub fn from_slice(bytes: &[u8]) -> Result<Self, Error> {
        let bytes = S::SignatureBytes::exactly(bytes, Part::Signature)?;
        S::check_signature(bytes)?;
        Ok(Self(bytes.clone()))
    }

    /// The encoded signature.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_ref()
    }

    pub(crate) fn written_by<E>(
        sign: impl FnOnce(&mut S::SignatureBytes) -> Result<(), E>,
    ) -> Result<Self, E> {
        pqseal_cpu::try_built_in_place(|| Self(Zero::ZERO), |signature| sign(&mut signature.0))
    }
}

impl<S: Scheme> SignatureEncoding for Signature<S> {
    type Repr = SignatureBytes<S>;

    fn encoded_len(&self) -> usize {
        S::SIGNATURE_LEN
    }
}

impl<S: Scheme> TryFrom<&[u8]> for Signature<S> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_slice(bytes)
    }
}

impl<S: Scheme> AsRef<[u8]> for Signature<S> {
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl<S: Scheme> PartialEq for Signature<S> {
    fn eq(&self, other: &Self) -> bool {
        self.as_bytes() == other.as_bytes()
    }
}

impl<S: Scheme> Eq for Signature<S> {}

impl<S: Scheme> Hash for Signature<S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_bytes().hash(state);
    }
}

impl<S: Scheme> fmt::Debug for Signature<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_public::<S>(f, "Signature", self.as_bytes())
    }
}

/// What [`SignatureEncoding::to_bytes`] returns. It dereferences to `[u8]`.
#[derive(Clone, Debug)]
pub struct SignatureBytes<S: Scheme>(Signature<S>);

impl<S: Scheme> From<Signature<S>> for SignatureBytes<S> {
    fn from(signature: Signature<S>) -> Self {
        Self(signature)
    }
}

impl<S: Scheme> Deref for SignatureBytes<S> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

impl<S: Scheme> AsRef<[u8]> for SignatureBytes<S> {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl<S: Scheme, T: AsRef<[u8]> + ?Sized> PartialEq<T> for SignatureBytes<S> {
    fn eq(&self, other: &T) -> bool {
        **self == *other.as_ref()
    }
}

pub(crate) fn debug_public<S: Scheme>(
    f: &mut fmt::Formatter<'_>,
    kind: &str,
    bytes: &[u8],
) -> fmt::Result {
    write!(f, "{kind}<{}>(", S::NAME)?;
    bytes.iter().try_for_each(|byte| write!(f, "{byte:02x}"))?;
    f.write_str(")")
}
