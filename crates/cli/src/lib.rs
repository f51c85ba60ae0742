//! The `pqseal` program: post-quantum keys and file signatures from the shell.
//!
//! Install it with `cargo install`, and start with `pqseal --help`. This library target serves the
//! program's own tests and promises nothing: Rust programs use the `pqseal` crate.
#![forbid(unsafe_code)]

mod args;
mod batch;
mod command_line;
mod commands;
#[doc(hidden)]
pub mod decode;
#[doc(hidden)]
pub mod encryption;
#[doc(hidden)]
pub mod failure;
mod input;
mod key_file;
mod load;
mod message;
mod names;
mod operations;
mod output;
mod passphrase;
mod progress;
mod ring;
#[doc(hidden)]
pub mod schemes;
mod sig_files;
mod stdout;
mod terminal;
mod watched;
mod withheld;

use std::panic::resume_unwind;
use std::process::ExitCode;
use std::thread;

use pqseal_scheme::text::Secret;

#[doc(hidden)]
pub fn run() -> ExitCode {
    let parse_and_run = || command_line::parse()?.map_or(Ok(()), commands::Command::run);
    // A main thread on Windows has 1 MiB, less than is wiped after a key is loaded.
    let result = match cfg!(windows) {
        true => thread::Builder::new()
            .stack_size(batch::STACK_LEN)
            .spawn(parse_and_run)
            .map_err(Into::into)
            .and_then(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic))),
        false => parse_and_run(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            failure.report();
            ExitCode::from(failure.verdict as u8)
        }
    }
}
