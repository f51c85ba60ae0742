//! What can go wrong beyond the failures of a scheme that is known.

use core::fmt;

use pqseal_scheme::{Error, Status};

/// The cause of a failure. `?` converts it to [`Error`], which tells less.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnyError {
    /// No scheme in this build has that name, label or OID.
    UnknownScheme,
    /// The scheme of this name protects nothing, and the call has no `insecure` in its name.
    Insecure(&'static str, Status),
    /// The scheme of this name lacks what the second string names, in this build or in any.
    Unsupported(&'static str, &'static str),
    /// A new signature did not verify. One that a fault has damaged can reveal the key.
    Withheld,
    /// What the scheme's own types would report.
    Failed(Error),
}

impl fmt::Display for AnyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownScheme => f.write_str("the scheme is unknown, or its feature is off"),
            Self::Insecure(name, status) => write!(f, "{name} is insecure ({status})"),
            Self::Unsupported(name, what) => write!(f, "{name} has no {what}"),
            Self::Withheld => f.write_str(
                "the new signature does not verify and was withheld: suspect the hardware",
            ),
            Self::Failed(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for AnyError {}

impl From<Error> for AnyError {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<AnyError> for Error {
    fn from(error: AnyError) -> Self {
        match error {
            AnyError::Failed(error) => error,
            AnyError::Withheld => Self::Unspecified,
            _ => Self::WrongAlgorithm,
        }
    }
}
