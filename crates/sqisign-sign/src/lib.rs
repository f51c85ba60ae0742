//! Key generation and signing for SQIsign: `round3` in constant time, and `one_dim`, for research,
//! in variable time. Each has a feature of its name.
//!
//! Nothing here has been audited. Most programs use it through the `pqseal` crate.
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "one-dim")]
extern crate alloc;

#[cfg(any(feature = "one-dim", feature = "round3"))]
mod message;
#[cfg(feature = "one-dim")]
pub mod one_dim;
#[cfg(feature = "round3")]
pub mod round3;
