//! **EagleSign is broken. Do not use it to protect anything.** Anyone who sees a few hundred
//! signatures, on any messages, can compute the private key (Pulles and Tibouchi, SCN 2024), and
//! fewer are not safe either. This crate is for research and teaching. Use ML-DSA instead.
//!
//! This is the scheme that was submitted to NIST in 2023. Its levels are names, not claims of
//! security. Levels 3 and 5 equal the authors' code byte for byte; they published none for the
//! other two. The example `recover_key` shows the attack on a key that it makes itself.
//!
//! The crate defines the marker types. Keys and signatures are those of `pqseal-scheme`, and most
//! programs reach both through the `pqseal` crate. Nothing here has been audited.
#![no_std]
#![forbid(unsafe_code)]

#[cfg(test)]
mod faults;
mod keygen;
mod level;
mod sample;
mod scheme;
mod sign;
#[cfg(test)]
mod strictness;
mod verify;

#[cfg(feature = "internals")]
pub use scheme::Internals;
pub use scheme::{EagleSign2, EagleSign3, EagleSign3Plus, EagleSign5};
