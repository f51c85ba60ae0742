//! ML-DSA (FIPS 204) and round-2 Dilithium: two profiles of one core.
//!
//! This crate defines the marker types. Keys and signatures are those of `pqseal-scheme`, and
//! most programs reach both through the `pqseal` crate. Nothing here has been audited.
#![no_std]
#![forbid(unsafe_code)]
#![cfg(any(feature = "ml-dsa", feature = "round2"))]

#[cfg(test)]
extern crate std;

mod challenge;
mod commitment;
mod hint;
mod keygen;
mod marker;
mod message;
#[cfg(feature = "ml-dsa")]
pub mod ml_dsa;
mod params;
#[cfg(feature = "round2")]
pub mod round2;
mod rounding;
mod sample;
mod secret;
mod sign;
mod small_stack;
#[cfg(test)]
mod tests;
mod vector;
mod verify;
