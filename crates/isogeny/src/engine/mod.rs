//! The heavy steps of two-dimensional SQIsign, one element at a time or in vectors.
//!
//! A theta point is four elements of Fp2, and so are two points of a curve. The code in `gluing`
//! and `theta` is written once on such groups of four, which a [`Lanes`] holds.
//!
//! Algorithms are numbered as in the round-3 specification of SQIsign. We compute what they compute,
//! but not always by their steps.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx2;
mod cargo;
mod error;
mod factor;
mod gluing;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod ifma;
mod lanes;
mod pairing;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod pairs;
mod scalar;
mod stack;
mod theta;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod vector;

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub use avx2::{Avx2Engine, Avx2Prime};
pub use error::ChainError;
pub use factor::{Factor, ThetaNull};
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub use ifma::{Ifma, IfmaPrime};
use lanes::Lanes;
pub use scalar::Scalar;

use crate::{Basis, Curve, Field, KernelError, Point, Uint};

/// A field, and the fastest way that a CPU has to do these steps in it. Only this crate implements it.
pub trait Engine: Copy {
    /// The field of arguments and results.
    type Field: Field;

    /// That field.
    fn field(self) -> Self::Field;

    /// Multiplies both points by 2^times.
    #[doc(hidden)]
    fn double_both(
        self,
        curve: &Curve<Self::Field>,
        points: &mut [Point<Self::Field>; 2],
        times: u32,
    );

    /// [`Curve::combine_vartime`] for two pairs of scalars.
    #[doc(hidden)]
    fn combine_both_vartime(
        self,
        curve: &Curve<Self::Field>,
        basis: &Basis<Self::Field>,
        scalars: &[[Uint; 2]; 2],
    ) -> [Point<Self::Field>; 2];

    /// [`Curve::combine`] for two pairs of scalars.
    #[doc(hidden)]
    fn combine_both(
        self,
        curve: &Curve<Self::Field>,
        basis: &Basis<Self::Field>,
        scalars: &[[Uint; 2]; 2],
        bits: u32,
    ) -> [Point<Self::Field>; 2];

    /// [`Curve::coordinates`].
    #[doc(hidden)]
    fn coordinates(
        self,
        curve: &Curve<Self::Field>,
        basis: &Basis<Self::Field>,
        points: &Basis<Self::Field>,
        bits: u32,
    ) -> [[Uint; 2]; 2];

    /// The quotient by 4 · `generator`, which must have order 4^(steps + 1) and must not be above
    /// (0, 0). The image of the generator serves as the theta null point.
    #[doc(hidden)]
    fn quotient_null_vartime(
        self,
        curve: &Curve<Self::Field>,
        generator: &Point<Self::Field>,
        steps: u32,
    ) -> Result<ThetaNull<Self::Field>, KernelError>;

    /// The chain of n ≥ 3 (2, 2)-isogenies from the product of `curves`, which must end on another
    /// product. Returns the two factors.
    ///
    /// Each generator is a point on each curve, of order 2^(n + 2), and the kernel is four times
    /// their group. The time depends on nothing but n and on which check fails.
    ///
    /// # Errors
    /// The first check that the chain fails.
    fn split_chain(
        self,
        curves: [&Curve<Self::Field>; 2],
        generators: &[[Point<Self::Field>; 2]; 2],
        n: u32,
    ) -> Result<[ThetaNull<Self::Field>; 2], ChainError>;

    /// [`split_chain`](Self::split_chain), which also maps (P, 0) for the first three `points` of the
    /// first curve, or for as many as there are.
    ///
    /// # Errors
    /// The first check that the chain fails.
    fn split_chain_carrying(
        self,
        curves: [&Curve<Self::Field>; 2],
        generators: &[[Point<Self::Field>; 2]; 2],
        n: u32,
        points: &[Point<Self::Field>],
    ) -> Result<[Factor<Self::Field>; 2], ChainError>;
}
