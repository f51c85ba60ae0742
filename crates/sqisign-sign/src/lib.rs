//! Key generation and signing for SQIsign.
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "one-dim")]
extern crate alloc;

#[cfg(feature = "one-dim")]
pub mod one_dim;
#[cfg(feature = "round3")]
pub mod round3;
#[cfg(any(feature = "one-dim", feature = "round3"))]
mod stream;
