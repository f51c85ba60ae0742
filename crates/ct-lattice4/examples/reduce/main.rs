//! Reduces the lattices on standard input, for use from Sage, PARI or a shell; see `docs/lattice.md`.
//!
//! Only the reduction takes constant time; parsing, printing and the diagnosis of errors do not.

mod program;

use std::process::ExitCode;

use clap::Parser;
use pqseal_lines::Program;

fn main() -> ExitCode {
    program::Reduce::parse().main()
}
