//! Runs one constant-time routine on each line of standard input; see `docs/quaternion.md`.
//!
//! Parsing, printing, the checks of the input and the diagnosis of errors take variable time.

mod program;

use std::process::ExitCode;

use clap::Parser;
use pqseal_lines::Program;

fn main() -> ExitCode {
    program::Solve::parse().main()
}
