//! Polynomial rings Z_q\[X\]/(X^n + 1) for a small prime q, one module to a prime.
//!
//! Each ring has a trait of kernels that the tokens of `pqseal_cpu` implement. The portable
//! kernels are the specification, and the vector ones give the same values bit for bit.
#![no_std]

pub mod q12289;
pub mod q8380417;
#[cfg(target_arch = "x86_64")]
mod simd;

/// Whether this is built at opt-level 0, where functions need many times their usual stack.
pub const UNOPTIMISED: bool = cfg!(unoptimised);
