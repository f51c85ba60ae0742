//! Derives the torsion that the one-dimensional signer uses on a prime, and prints its table.
//!
//! ```sh
//! cargo run --release -p pqseal-sqisign-sign --example apres_tables -- p7-unseeded > p7.rs
//! ```

mod choice;
mod table;

use std::process::ExitCode;

use clap::Parser;
use pqseal_sqisign_verify::one_dim::FORMATS;
use pqseal_sqisign_verify::one_dim::signing::Degrees;

/// Prints the signer's table for the prime of a format
#[derive(Parser)]
struct Args {
    /// Any format on the prime, such as p7-unseeded
    format: String,
}

fn main() -> ExitCode {
    let name = Args::parse().format;
    let format = FORMATS.iter().find(|format| format.name() == name);
    let degrees = format.map(|format| Degrees::of(format));
    match degrees
        .ok_or("there is no such format")
        .and_then(|degrees| table::generate(&degrees))
    {
        Ok(text) => {
            print!("{text}");
            ExitCode::SUCCESS
        }
        Err(cause) => {
            eprintln!("{name}: {cause}");
            ExitCode::FAILURE
        }
    }
}
