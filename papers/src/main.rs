//! Reproduces the papers' tables and figures, as `docs/papers.md` describes.
#![forbid(unsafe_code)]
// No single paper needs all that they share.
#![cfg_attr(not(feature = "default"), allow(unused))]

#[cfg(feature = "apres-sqi")]
mod apres_sqi;
mod clock;
#[cfg(feature = "dilithium")]
mod dilithium;
#[cfg(feature = "eaglesign")]
mod eaglesign;
#[cfg(any(feature = "lattice", feature = "quaternion"))]
mod integer;
#[cfg(feature = "lattice")]
mod lattice;
mod paper;
#[cfg(feature = "quaternion")]
mod quaternion;
mod run;
mod signing;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use paper::Choice;
use run::{Result, Run};

/// Prints a paper's figures beside ours, computed now, and draws its charts
#[derive(Parser)]
#[command(name = "papers", subcommand_value_name = "PAPER")]
#[command(subcommand_help_heading = "Papers", disable_help_subcommand = true)]
struct Options {
    #[command(subcommand)]
    paper: Papers,
    #[command(flatten)]
    run: Run,
}

#[derive(Subcommand)]
enum Papers {
    /// AprèsSQI: extra fast verification for SQIsign
    #[cfg(feature = "apres-sqi")]
    ApresSqi(Choice<apres_sqi::Results>),
    /// CRYSTALS-Dilithium, round 2
    #[cfg(feature = "dilithium")]
    Dilithium(Choice<dilithium::Results>),
    /// EagleSign, which is broken
    #[cfg(feature = "eaglesign")]
    Eaglesign(Choice<eaglesign::Results>),
    /// Constant time lattice reduction in dimension 4
    #[cfg(feature = "lattice")]
    Lattice(Choice<lattice::Results>),
    /// Constant-time quaternion routines for SQIsign
    #[cfg(feature = "quaternion")]
    Quaternion(Choice<quaternion::Results>),
}

fn reproduce(Options { paper, run }: Options) -> Result {
    match paper {
        #[cfg(feature = "apres-sqi")]
        Papers::ApresSqi(choice) => choice.reproduce(&run),
        #[cfg(feature = "dilithium")]
        Papers::Dilithium(choice) => choice.reproduce(&run),
        #[cfg(feature = "eaglesign")]
        Papers::Eaglesign(choice) => choice.reproduce(&run),
        #[cfg(feature = "lattice")]
        Papers::Lattice(choice) => choice.reproduce(&run),
        #[cfg(feature = "quaternion")]
        Papers::Quaternion(choice) => choice.reproduce(&run),
    }
}

fn main() -> ExitCode {
    match reproduce(Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("papers: {cause}");
            ExitCode::FAILURE
        }
    }
}

/// Each result checks its own answers, so running them all is the test.
#[test]
fn every_result_runs() {
    let charts = tempfile::tempdir().unwrap();
    let folder = charts.path().to_str().unwrap();
    for paper in <Options as clap::CommandFactory>::command().get_subcommands() {
        let words = ["papers", paper.get_name(), "--smoke", "--charts", folder];
        reproduce(Options::parse_from(words)).unwrap();
    }
    for chart in charts.path().read_dir().unwrap() {
        let svg = std::fs::read_to_string(chart.unwrap().path()).unwrap();
        assert!(svg.trim_end().ends_with("</svg>"));
    }
}
