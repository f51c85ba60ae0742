//! The C interface of pqseal: a static library that needs no heap and no operating system.
//!
//! A parameter set is a constant table of functions that the caller passes by address, so the
//! linker keeps only the sets that a program names. The header is `include/pqseal.h`.
#![no_std]
// Without a set or without a job, the other has no user.
#![cfg_attr(not(feature = "default"), allow(dead_code, unused_imports))]

// Unwinding needs the standard library's runtime. A build that aborts has `panicked` in its place.
#[cfg(panic = "unwind")]
extern crate std;

mod buffers;
#[cfg(feature = "mu")]
pub mod mu;
#[cfg(panic = "abort")]
mod panicked;
pub mod sets;
#[cfg(feature = "sign")]
pub mod sign;
pub mod status;
#[cfg(feature = "stream")]
pub mod stream;
#[cfg(feature = "stream")]
pub mod stream_table;
pub mod verdict;
#[cfg(feature = "whole")]
pub mod whole;
