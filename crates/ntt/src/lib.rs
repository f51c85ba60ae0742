//! Polynomial rings Z_q\[X\]/(X^n + 1) for a small prime q, one module to a prime.
//!
//! Each ring has a trait of kernels that the tokens of `pqseal_cpu` implement. The portable
//! kernels are the specification, and the vector ones give the same values bit for bit. Values outside
//! a kernel's stated range give a wrong result, or fail a debug assertion.
//!
//! ```
//! use pqseal_cpu::{Backend, dispatch};
//! use pqseal_ntt::q8380417::{Kernels, NttPoly, Poly, Q};
//!
//! // The square of X^128 is −1.
//! let (mut poly, mut slots) = (Poly::ZERO, NttPoly::ZERO);
//! poly.0[128] = 1;
//! dispatch!(Backend::best(), |kernels| {
//!     kernels.forward(&mut slots, &poly);
//!     kernels.dot(&mut poly, &[(&slots, &slots)]);
//! });
//! assert_eq!(poly.0[0], Q - 1);
//! ```
#![no_std]

pub mod q12289;
pub mod q8380417;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod simd;

/// Whether this is built at opt-level 0, where functions need many times their usual stack.
#[doc(hidden)]
pub const UNOPTIMISED: bool = cfg!(unoptimised);
