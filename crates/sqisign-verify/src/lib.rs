//! Verification of SQIsign signatures, without an allocator.
//!
//! Every input is public, so this crate uses variable-time arithmetic. Nothing here has been
//! audited. Most programs use it through the `pqseal` crate.
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "one-dim")]
pub mod one_dim;
mod rejection;
#[cfg(feature = "round3")]
pub mod round3;

pub use rejection::Rejection;
