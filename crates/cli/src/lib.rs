//! The `pqseal` program: post-quantum keys and file signatures from the shell.
//!
//! Install it with `cargo install`, and start with `pqseal --help`. This library target serves the
//! program's own tests and promises nothing: Rust programs use the `pqseal` crate.
#![forbid(unsafe_code)]

mod args;
mod batch;
mod commands;
#[doc(hidden)]
pub mod decode;
mod encode;
mod encryption;
#[doc(hidden)]
pub mod failure;
mod input;
mod load;
mod message;
mod output;
mod passphrase;
mod progress;
#[doc(hidden)]
pub mod schemes;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

/// Bytes that may be secret. Allocate them once: a vector that grows leaves a copy behind.
type Secret = zeroize::Zeroizing<Vec<u8>>;

#[doc(hidden)]
pub fn run() -> ExitCode {
    match commands::Command::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            failure.report();
            ExitCode::from(failure.verdict as u8)
        }
    }
}
