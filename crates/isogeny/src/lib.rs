//! The arithmetic of SQIsign: Fp and Fp2 for primes p = c·2^f − 1, x-only Montgomery curves, and
//! chains of isogenies in one and two dimensions.
//!
//! Everything is generic over a [`Field`], which names a prime and the instructions to use. Each
//! element carries its field, so an element that uses ADX proves that the CPU has it.
//!
//! Functions are written without secret branches or indices unless their name ends in `_vartime`.
//! A `bool` or an `Option` that one returns, as `==` does, is public.
//!
//! ```
//! use pqseal_cpu::Portable;
//! use pqseal_isogeny::{Curve, Fp2, Gf, Point, primes::P248};
//!
//! let field = Gf::<P248, _>::new(Portable);
//! let z = Fp2::small(field, 3, 4);
//! assert_eq!(z * z.invert(), Fp2::one(field));
//!
//! // On y² = x³ + 6x² + x, the point with x = 1 has order 4.
//! let curve = Curve::new(Fp2::small(field, 6, 0));
//! let point = Point::affine(Fp2::one(field));
//! assert!(curve.has_order_two_vartime(&curve.double(&point, 1)));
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
pub use pqseal_ct_bigint::Uint;
