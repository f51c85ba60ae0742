//! Faults in public parameters. Faults in secrets give invalid results instead.

use core::fmt;

/// Why public parameters were refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// p is not positive and 3 modulo 4.
    NotThreeModFour,
    /// A norm equation needs p = 7 modulo 8.
    NotSevenModEight,
    /// q is neither 1 nor a prime below 128 that is 1 modulo 4, with −q a non-square modulo p.
    UnsuitableQ,
    /// A size is zero, too small for p, or beyond what the search supports.
    UnsuitableSize,
    /// The search has too few candidates to reach the failure bound.
    BoundOutOfReach,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotThreeModFour => "p must be a prime that is 3 modulo 4",
            Self::NotSevenModEight => "the norm equations need p = 7 modulo 8",
            Self::UnsuitableQ => {
                "q must be 1, or a prime below 128 that is 1 modulo 4 and a square modulo p"
            }
            Self::UnsuitableSize => "the size is outside what this search supports for this p",
            Self::BoundOutOfReach => "the search has too few candidates for this failure bound",
        })
    }
}

impl core::error::Error for Error {}
