//! Why an operation failed.

use core::fmt;

/// The cause of a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// A byte string is not as long as this scheme needs.
    WrongLength {
        /// Which one.
        part: Part,
        /// The length that it must have.
        expected: usize,
        /// The length that it has.
        actual: usize,
    },
    /// A key has a value out of range, or parts that do not belong together; or its public half is
    /// blank: all 0x00 or all 0xff.
    MalformedKey,
    /// A signature is not an encoding that a signer can produce.
    MalformedSignature,
    /// The signature is not for this message, context and key.
    BadSignature,
    /// The context is longer than the scheme allows.
    ContextTooLong {
        /// The limit, which is 0 for a scheme without contexts.
        max: usize,
        /// The length of the context.
        actual: usize,
    },
    /// The random generator failed.
    RandomSource,
    /// A search that almost always succeeds reached its limit.
    RetriesExhausted,
    /// The DER or PEM is damaged, or holds another kind of object.
    MalformedEncoding,
    /// The key belongs to another algorithm or parameter set.
    WrongAlgorithm,
    /// This encoding needs the seed, and the key was imported without it.
    MissingSeed,
    /// The PEM text holds two different keys, or the halves of different keys.
    DifferentKeys,
    /// The private key is encrypted.
    EncryptedKey,
    /// A signer that reads the message twice saw it change, as a mapped file can.
    MessageChanged,
    /// A signer's own check failed: a bit flipped in the hardware, or borrowed bytes changed during
    /// the call. The signature is withheld, since it could reveal the key.
    FaultDetected,
    /// The function that reads a signature from storage failed.
    Unreadable,
    /// A method of a `signature` trait failed. Its error carries the cause only with the feature
    /// `pem`, which brings an allocator; our own methods always name it.
    Unspecified,
}

/// The byte string that [`Error::WrongLength`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Part {
    /// A public key.
    PublicKey,
    /// An expanded secret key.
    SecretKey,
    /// The short form of a secret key.
    ShortKey,
    /// A signature.
    Signature,
    /// The digest of a pre-hashed message.
    Digest,
    /// The random bytes of a hedged signature.
    RandomBytes,
    /// The buffer for a result.
    Output,
}

pub(crate) fn wrong_length(part: Part, expected: usize, actual: usize) -> Error {
    Error::WrongLength {
        part,
        expected,
        actual,
    }
}

/// For a length that is not part of a type.
#[doc(hidden)]
#[inline]
pub fn require_len(bytes: &[u8], expected: usize, part: Part) -> Result<(), Error> {
    let error = wrong_length(part, expected, bytes.len());
    (bytes.len() == expected).then_some(()).ok_or(error)
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::PublicKey => "public key",
            Self::SecretKey => "secret key",
            Self::ShortKey => "short secret key",
            Self::Signature => "signature",
            Self::Digest => "digest",
            Self::RandomBytes => "random input",
            Self::Output => "output buffer",
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::WrongLength {
                part,
                expected,
                actual,
            } => {
                return write!(f, "the {part} has {actual} bytes, but must have {expected}");
            }
            Self::ContextTooLong { max: 0, .. } => "this scheme takes no context",
            Self::ContextTooLong { max, actual } => {
                return write!(f, "the context has {actual} bytes, but the limit is {max}");
            }
            Self::MalformedKey => {
                "the key is malformed: it is blank, a value is out of range or its parts do not match"
            }
            Self::MalformedSignature => "the signature is malformed",
            Self::BadSignature => "the signature does not match this message, context and key",
            Self::RandomSource => "the random generator failed",
            Self::RetriesExhausted => "the limit on attempts was reached",
            Self::MalformedEncoding => "the DER or PEM is damaged or is not this kind of key",
            Self::WrongAlgorithm => "the key is for another algorithm or parameter set",
            Self::DifferentKeys => "the text holds more than one key, or halves of different keys",
            Self::EncryptedKey => "the private key is encrypted: decrypt it first",
            Self::MissingSeed => "the key was imported without its seed",
            Self::MessageChanged => "the message changed while it was being signed",
            Self::FaultDetected => "a value changed in memory while signing: suspect the hardware",
            Self::Unreadable => "the signature could not be read",
            Self::Unspecified => "signing or verification failed",
        })
    }
}

impl core::error::Error for Error {}

impl From<Error> for signature::Error {
    #[cfg(feature = "pem")]
    fn from(cause: Error) -> Self {
        Self::from_source(cause)
    }

    #[cfg(not(feature = "pem"))]
    fn from(_: Error) -> Self {
        Self::new()
    }
}

/// The cause that the trait's error carries, or else [`Error::Unspecified`].
impl From<signature::Error> for Error {
    fn from(error: signature::Error) -> Self {
        let cause = core::error::Error::source(&error).and_then(|source| source.downcast_ref());
        cause.copied().unwrap_or(Self::Unspecified)
    }
}
