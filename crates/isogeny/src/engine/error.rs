//! The checks of a (2, 2)-chain.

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

#[inline]
pub(super) fn require(condition: bool, otherwise: ChainError) -> Result<(), ChainError> {
    // Public: the caller learns which check failed.
    if declassify(condition) {
        Ok(())
    } else {
        Err(otherwise)
    }
}
