//! The heavy steps of two-dimensional SQIsign, one element at a time or in vectors.
//!
//! A theta point is four elements of Fp2, and so are two points of a curve. The code in `gluing`
//! and `theta` is written once on such groups of four, which a [`Lanes`] holds.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx2;
mod cargo;
mod factor;
mod gluing;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod ifma;
mod pairing;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod pairs;
mod scalar;
mod theta;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod vector;

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub use avx2::{Avx2Engine, Avx2Prime};
pub use factor::Factor;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub use ifma::{Ifma, IfmaPrime};
pub use scalar::Scalar;
pub use theta::ChainError;

use crate::{Basis, Curve, Field, Fp2, KernelError, Point, Uint};

/// A theta null point (a : b) of an elliptic curve.
pub type ThetaNull<F> = [Fp2<F>; 2];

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

/// Arithmetic on four elements of Fp2 at once, in place.
///
/// A *loose* value is a sum or difference of up to four *reduced* ones; without signs, they are at most
/// 8p and below 2p. Products take loose values and give reduced ones. Sums and differences take reduced values, but [`Self::add`] takes any whose sum is
/// loose.
pub(crate) trait Lanes: Engine {
    type Quad: Copy;

    fn load(self, values: &[Fp2<Self::Field>; 4]) -> Self::Quad;
    fn element(self, quad: &Self::Quad, index: u8) -> Fp2<Self::Field>;
    fn zero(self) -> Self::Quad;

    /// Picks from the eight elements of `a` and then `b`.
    fn gather(self, a: &Self::Quad, b: &Self::Quad, picks: [u8; 4]) -> Self::Quad;

    /// Element i of `b` if the secret bit i of `which` is set, and otherwise that of `a`.
    fn select(self, a: &Self::Quad, b: &Self::Quad, which: u8) -> Self::Quad;

    /// Multiplies at least the first `count` elements.
    fn mul_first(self, count: usize, a: &mut Self::Quad, b: &Self::Quad);
    fn square_first(self, count: usize, a: &mut Self::Quad);
    fn add(self, a: &mut Self::Quad, b: &Self::Quad);
    fn sub(self, a: &mut Self::Quad, b: &Self::Quad);

    /// (x + y + z + t, x − y + z − t, x + y − z − t, x − y − z + t).
    fn hadamard(self, a: &mut Self::Quad);

    /// Bit i is set if element i, which may be loose, is zero. Only for i below `count`.
    fn zeros(self, count: usize, a: &Self::Quad) -> u8;

    fn store(self, quad: &Self::Quad) -> [Fp2<Self::Field>; 4] {
        [0, 1, 2, 3].map(|index| self.element(quad, index))
    }

    #[inline(always)]
    fn mul(self, a: &mut Self::Quad, b: &Self::Quad) {
        self.mul_first(4, a, b);
    }

    #[inline(always)]
    fn square(self, a: &mut Self::Quad) {
        self.square_first(4, a);
    }

    /// The first `count` products of what `left` and `right` pick from `a` and `b`.
    #[inline(always)]
    fn products(
        self,
        count: usize,
        a: &Self::Quad,
        b: &Self::Quad,
        left: [u8; 4],
        right: [u8; 4],
    ) -> Self::Quad {
        let mut product = self.gather(a, b, left);
        self.mul_first(count, &mut product, &self.gather(a, b, right));
        product
    }

    /// (1/x : 1/y : 1/z : 1/t), without a division.
    #[inline(never)]
    fn reciprocal(self, a: &Self::Quad) -> Self::Quad {
        let halves = self.products(2, a, a, [0, 2, 0, 0], [1, 3, 0, 0]);
        self.products(4, a, &halves, [1, 0, 3, 2], [5, 5, 4, 4])
    }
}
