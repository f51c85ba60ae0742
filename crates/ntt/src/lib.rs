//! Polynomial rings Z_q\[X\]/(X^n + 1) for a small prime q, one module to a prime.
//!
//! Each ring has a trait of kernels that a [`Backend`](pqseal_cpu::Backend) and its tokens implement. The
//! portable kernels are the specification, and the tuned ones give the same values bit for bit. Values
//! outside a kernel's stated range give a wrong result, or fail a debug assertion.
//!
//! ```
//! use pqseal_cpu::Backend;
//! use pqseal_ntt::q8380417::{Kernels, NttPoly, Poly, Q};
//!
//! // The square of X^128 is −1.
//! let (mut poly, mut slots) = (Poly::ZERO, NttPoly::ZERO);
//! poly.0[128] = 1;
//! let cpu = Backend::best();
//! cpu.forward(&mut slots, &poly);
//! cpu.dot(&mut poly, &[(&slots, &slots)]);
//! assert_eq!(poly.0[0], Q - 1);
//! ```
#![cfg_attr(not(test), no_std)]

pub mod q12289;
pub mod q8380417;
#[cfg(any(
    all(target_arch = "x86_64", target_feature = "sse2"),
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128"),
    test
))]
mod simd;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86;

/// Whether this is built at opt-level 0, where functions need many times their usual stack.
#[doc(hidden)]
pub const UNOPTIMISED: bool = cfg!(unoptimised);

/// Whether this is built at opt-level s.
#[doc(hidden)]
pub const FOR_SIZE: bool = cfg!(for_size);
