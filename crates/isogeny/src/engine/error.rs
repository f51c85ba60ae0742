//! The checks of a (2, 2)-chain.

use core::fmt;

use pqseal_cpu::declassify;

/// Why the generators give no chain between two products.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChainError {
    /// On one of the curves they are not a basis of the stated order.
    Generators,
    /// The first step does not have the shape of a gluing.
    Gluing,
    /// A surface inside the chain is a product.
    EarlyProduct,
    /// The kernel is not isotropic.
    NotIsotropic,
    /// The last surface is not a product.
    NotSplit,
}

impl fmt::Display for ChainError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Generators => "the generators are not a basis of the stated order",
            Self::Gluing => "the first step is not a gluing",
            Self::EarlyProduct => "a surface inside the chain is a product",
            Self::NotIsotropic => "the kernel is not isotropic",
            Self::NotSplit => "the last surface is not a product",
        })
    }
}

impl core::error::Error for ChainError {}

#[inline]
pub(super) fn require(condition: bool, otherwise: ChainError) -> Result<(), ChainError> {
    // Public: the caller learns which check failed.
    if declassify(condition) {
        Ok(())
    } else {
        Err(otherwise)
    }
}
