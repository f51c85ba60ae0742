//! The `pqseal` program. In a library, all that clap derives would be compiled, used or not.
#![forbid(unsafe_code)]

mod args;
mod batch;
mod command_line;
mod commands;
mod input;
mod key_file;
mod message;
mod names;
mod operations;
mod output;
mod passphrase;
mod progress;
mod ring;
mod sig_files;
mod stdout;
mod watched;

use std::panic::resume_unwind;
use std::process::ExitCode;
use std::thread;

use pqseal_cli::{decode, encryption, failure, schemes, terminal, withheld};
use pqseal_scheme::text::Secret;

fn main() -> ExitCode {
    let parse_and_run = || command_line::parse()?.map_or(Ok(()), commands::Command::run);
    // A main thread on Windows has 1 MiB, which leaves SQIsign's signers little to spare.
    let result = match cfg!(windows) {
        true => thread::Builder::new()
            .stack_size(batch::STACK_LEN)
            .spawn(parse_and_run)
            .map_err(Into::into)
            .and_then(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic))),
        false => parse_and_run(),
    };
    let Err(failure) = result else {
        return ExitCode::SUCCESS;
    };
    if !failure.cause.is_empty() {
        terminal::note(&failure);
    }
    ExitCode::from(failure.verdict as u8)
}
