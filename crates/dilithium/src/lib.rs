//! ML-DSA (FIPS 204) and round-2 Dilithium: two profiles of one core.
//!
//! This crate defines the marker types. Keys and signatures are those of `pqseal-scheme`, and
//! most programs reach both through the `pqseal` crate. Nothing here has been audited.
#![no_std]
#![forbid(unsafe_code)]
#![cfg(any(feature = "ml-dsa", feature = "round2"))]

#[cfg(test)]
extern crate std;

// The algorithms.
mod keygen;
mod sign;
mod verify;

// Their steps.
mod challenge;
mod commitment;
mod encode;
mod expand;
mod guard;
mod hint;
mod message;
mod pieces;
mod rounding;
mod sampler;
mod short;
mod signature;
mod vector;
mod windows;

// What is kept, and what is computed again.
mod plan;
mod prepared;

// The sets, and their way to `pqseal-scheme`.
mod marker;
#[cfg(feature = "ml-dsa")]
pub mod ml_dsa;
mod operations;
mod params;
#[cfg(feature = "round2")]
pub mod round2;
mod set;

#[cfg(test)]
mod tests;
