//! The arithmetic of SQIsign: Fp and Fp2 for primes p = c·2^f − 1, x-only Montgomery curves, and
//! chains of isogenies in one and two dimensions.
//!
//! | for | use |
//! |---|---|
//! | a prime | one of [`primes`], or your own [`Prime`] |
//! | its fields | [`Gf`], [`Fp`], [`Fp2`] |
//! | multiples of points | [`Curve`], [`Point`], [`Basis`] |
//! | isogenies of degree 2^n and 3^n | [`Curve::quotient_vartime`], [`Curve::three_quotient`] |
//! | other degrees, and kernels outside Fp2 | the module `extension`, with the feature of that name |
//! | chains in two dimensions | [`Engine`] |
//!
//! Everything is generic over a [`Field`], which names a prime and the instructions to use. Those
//! are a token from the crate `pqseal-cpu`: `Portable` runs anywhere, and on x86-64
//! `Backend::best().adx()` gives a faster one if the CPU has it.
//!
//! Functions are written without secret branches or indices unless their name ends in `_vartime`.
//! A `bool` or an `Option` that one returns, as `==` does, is public. Nothing here has been audited.
//!
//! # From your own prime to an isogeny, and back
//!
//! ```
//! use pqseal_cpu::Portable;
//! use pqseal_isogeny::{Curve, Fp2, Gf, KernelError, Modulus, Point, Prime, Uint};
//!
//! /// p = 3·2^94 − 1. Nothing checks that it is prime.
//! #[derive(Clone, Copy, Debug)]
//! struct P94;
//!
//! impl Prime for P94 {
//!     const MODULUS: &'static Modulus = &Modulus::new(Uint::new(3), 94);
//!     // The fewest words that hold 4p, which has 98 bits.
//!     type Words64 = [u64; 2];
//!     type Words32 = [u32; 4];
//! }
//!
//! let field = Gf::<P94, _>::new(Portable);
//! let number = |n| Fp2::small(field, n, 0);
//! let j_invariant = |curve: &Curve<_>| {
//!     let t = curve.a().square() - number(3);
//!     number(256) * t.square() * t * curve.discriminant().invert()
//! };
//!
//! // y² = x³ + 6x² + x has (p + 1)² points, so 3 times a point has an order dividing 2^94.
//! let start = Curve::new(number(6));
//! let foot = |point: &Point<_>| start.double(point, 93);
//! let mut full_order = (1..)
//!     .map(|n| start.triple(&Point::affine(Fp2::small(field, n, 1)), 1))
//!     .filter(|point| start.has_order_two_vartime(&foot(point)));
//!
//! // A basis, whose first point is not above (0, 0).
//! let p = full_order.find(|p| !foot(p).x.is_zero_vartime()).unwrap();
//! let q = full_order.find(|q| !foot(q).same_vartime(&foot(&p))).unwrap();
//!
//! // The isogeny of degree 2^94 with the kernel P, which carries Q along.
//! let mut images = [q];
//! let there = start.quotient_vartime(&p, 94, 0, &mut images, false)?;
//! let end = there.codomain.to_curve();
//! assert_ne!(j_invariant(&end), j_invariant(&start));
//!
//! // The image of Q generates the dual. That leads back, which the last argument must allow.
//! let back = |allowed| end.quotient_vartime(&images[0], 94, 0, &mut [], allowed);
//! assert_eq!(back(false).err(), Some(KernelError::Backtracks));
//! assert_eq!(j_invariant(&back(true)?.codomain.to_curve()), number(287_496));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![no_std]

#[cfg(feature = "extension")]
extern crate alloc;

mod choice;
mod curve;
mod engine;
#[cfg(feature = "extension")]
pub mod extension;
mod field;
mod logarithm;
mod strategy;

#[doc(hidden)]
pub use curve::Multiplier;
pub use curve::{Affine, Basis, Codomain, Curve, KernelError, Point, Quotient};
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[doc(hidden)]
pub use engine::{Avx2Engine, Avx2Prime, Ifma, IfmaPrime};
pub use engine::{ChainError, Engine, Factor, Scalar, ThetaNull};
#[cfg(feature = "testing")]
pub use field::Portable32;
#[doc(hidden)]
pub use field::{AnyPrime, Word, Words};
pub use field::{Backend, Field, Fp, Fp2, Gf, Loose, Modulus, Prime, primes};
#[doc(hidden)]
pub use logarithm::{logarithm_vartime, smooth_order};
pub use pqseal_ct_bigint::Uint;
