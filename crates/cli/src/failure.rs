//! Why a command failed, and the exit status for it.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

use pqseal::Error;
use pqseal::any::AnyError;

use crate::terminal::shown;

pub type Result<T> = std::result::Result<T, Failure>;

/// The exit statuses, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Ok = 0,
    /// The signature does not verify.
    Failed = 1,
    /// Anything else.
    Error = 2,
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub verdict: Verdict,
    /// Empty if there is nothing more to tell.
    pub cause: String,
}

impl Failure {
    pub fn new(cause: impl Display) -> Self {
        let (verdict, cause) = (Verdict::Error, cause.to_string());
        Self { verdict, cause }
    }

    /// A signature does not verify.
    pub fn failed(cause: impl Display) -> Self {
        let (verdict, cause) = (Verdict::Failed, cause.to_string());
        Self { verdict, cause }
    }

    /// Says where the failure lies.
    pub fn within(self, place: &str) -> Self {
        let cause = format!("{place}: {}", self.cause);
        Self { cause, ..self }
    }

    pub fn silent(verdict: Verdict) -> Self {
        let cause = String::new();
        Self { verdict, cause }
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::BadSignature | Error::MalformedSignature => Self::failed(error),
            _ => Self::new(error),
        }
    }
}

impl From<AnyError> for Failure {
    fn from(error: AnyError) -> Self {
        match error {
            AnyError::Failed(error) => error.into(),
            _ => Self::new(error),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::new("no such file or directory"),
            io::ErrorKind::IsADirectory => Self::new("is a directory, not a file"),
            _ => Self::new(error),
        }
    }
}

/// Names the file that a failure is about.
pub trait About<T> {
    fn about(self, path: &Path) -> Result<T>;
}

impl<T, E: Into<Failure>> About<T> for std::result::Result<T, E> {
    fn about(self, path: &Path) -> Result<T> {
        self.map_err(|error| error.into().within(&shown(path)))
    }
}

/// Returns a [`Failure`] with a formatted cause.
#[doc(hidden)]
#[macro_export]
macro_rules! refuse {
    ($($cause:tt)+) => {
        return Err($crate::failure::Failure::new(format_args!($($cause)+)))
    };
}
pub use refuse;
