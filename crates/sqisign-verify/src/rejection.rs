//! The checks that an input can fail.

use core::fmt;

use pqseal_isogeny::{ChainError, KernelError};

/// The first check that a key or signature failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rejection {
    /// A key, signature or output buffer has the wrong length.
    Length,
    /// A coordinate is not below p.
    FieldRange,
    /// A scalar is not below the order of its point.
    ScalarRange,
    /// A flag has a value without a meaning.
    FlagRange,
    /// A spare bit is set.
    Padding,
    /// A coefficient is ±2, so it names no elliptic curve.
    SingularCurve,
    /// The search for a point ran out of candidates.
    SamplingBound,
    /// A curve is not supersingular.
    NotSupersingular,
    /// A value that must be a square is not.
    SquareRoot,
    /// A seed names no point of the curve.
    PointOnTwist,
    /// A kernel, or the hashed point, does not have its exact order.
    KernelOrder,
    /// A step of the response undoes the one before it.
    Backtracking,
    /// The commitment curve is not in normal form.
    CommitmentForm,
    /// A curve has j = 0 or 1728 where an isomorphism must be unique.
    SpecialCurve,
    /// Two isogenies that must end on one curve do not.
    CurvesDiffer,
    /// Round 3: the matrix is not the one of ±M that a signer writes.
    MatrixForm,
    /// Round 3: a basis or a column of the matrix gives infinity or (0, 0).
    DegeneratePoint,
    /// Round 3: the kernel of the chain is not a basis of the right order on each curve.
    ChainKernel,
    /// Round 3: the chain's first step is not a gluing.
    Gluing,
    /// Round 3: a surface inside the chain is a product.
    EarlyProduct,
    /// Round 3: the kernel of the chain is not isotropic.
    NotIsotropic,
    /// Round 3: the chain does not end on a product.
    NotSplit,
    /// Round 3: a theta null point belongs to no elliptic curve.
    ThetaNull,
    /// The hash of the message is not the challenge that the signature answers.
    ChallengeDiffers,
    /// A conversion was asked for between formats of different primes.
    DifferentPrimes,
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Length => "a key or signature has the wrong length",
            Self::FieldRange => "a coordinate is not below the prime",
            Self::ScalarRange => "a scalar is out of range",
            Self::FlagRange => "a flag is out of range",
            Self::Padding => "a spare bit is set",
            Self::SingularCurve => "a curve is singular",
            Self::SamplingBound => "no suitable point was found on a curve",
            Self::NotSupersingular => "a curve is not supersingular",
            Self::SquareRoot => "a value has no square root",
            Self::PointOnTwist => "a seed names no point of its curve",
            Self::KernelOrder => "a kernel has the wrong order",
            Self::Backtracking => "the response turns back on itself",
            Self::CommitmentForm => "the commitment is not in normal form",
            Self::SpecialCurve => "a curve has extra automorphisms",
            Self::CurvesDiffer => "two isogenies do not end on the same curve",
            Self::MatrixForm => "the matrix is not normalised",
            Self::DegeneratePoint => "a point is degenerate",
            Self::ChainKernel => "the kernel of the response has the wrong orders",
            Self::Gluing => "the response does not start with a gluing",
            Self::EarlyProduct => "the response splits too early",
            Self::NotIsotropic => "the kernel of the response is not isotropic",
            Self::NotSplit => "the response does not end on a product of curves",
            Self::ThetaNull => "a theta null point belongs to no curve",
            Self::ChallengeDiffers => "the signature does not match this message and key",
            Self::DifferentPrimes => "the two formats use different primes",
        })
    }
}

impl core::error::Error for Rejection {}

/// Every rejection is a bad signature. Check the key and the signature first to tell more.
impl From<Rejection> for pqseal_scheme::Error {
    fn from(_: Rejection) -> Self {
        Self::BadSignature
    }
}

impl From<KernelError> for Rejection {
    fn from(error: KernelError) -> Self {
        match error {
            KernelError::Backtracks => Self::Backtracking,
            _ => Self::KernelOrder,
        }
    }
}

impl From<ChainError> for Rejection {
    fn from(error: ChainError) -> Self {
        match error {
            ChainError::Gluing => Self::Gluing,
            ChainError::EarlyProduct => Self::EarlyProduct,
            ChainError::NotIsotropic => Self::NotIsotropic,
            ChainError::NotSplit => Self::NotSplit,
            _ => Self::ChainKernel,
        }
    }
}

#[cfg(any(feature = "one-dim", feature = "round3"))]
pub(crate) type Checked<T = ()> = Result<T, Rejection>;

#[cfg(any(feature = "one-dim", feature = "round3"))]
#[inline]
pub(crate) fn require(condition: bool, otherwise: Rejection) -> Checked {
    if condition { Ok(()) } else { Err(otherwise) }
}

/// Borrows a large value where it was returned. `?` alone would give it a second place on the stack.
#[cfg(feature = "one-dim")]
#[inline(always)]
pub(crate) fn peek<T, E: Copy>(outcome: &Result<T, E>) -> Result<&T, E> {
    outcome.as_ref().map_err(|&error| error)
}
