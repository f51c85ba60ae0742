//! `cargo xtask`: the one way to run the checks, the proofs and the reports.

mod aarch64;
mod adopt;
mod bootloader;
mod c_library;
mod cpus;
mod cycles;
mod firmware;
mod fuzz;
mod kernel;
mod leaks;
mod lint;
mod many_files;
mod report;
mod runner;
mod semver;
mod shipped;
mod suites;
mod table;
mod task;
mod web;

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;

use table::{CHECKS, Check, When};
use task::{Options, Task};

/// Runs the checks, the proofs and the reports of pqseal. Most need Linux on x86-64, and the tools
/// that `.ci/install` installs.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// rustfmt, clippy, `cargo check` and `cargo doc` on the workspace and the fuzzers
    Lint,
    /// The proofs of docs/proofs.md
    Prove {
        /// Only those whose name contains this
        filter: Option<String>,
    },
    /// Some checks; `check --help` lists them
    Check {
        #[arg(required = true, value_name = "CHECK", value_parser = table::parser())]
        checks: Vec<&'static Check>,
        #[command(flatten)]
        options: Options,
    },
    /// The checks that every change must pass, beside the lints and the tests
    Ci,
    /// The same in their long forms, and the slow and the timed checks. It takes hours
    Long,
    /// Measures again, and rewrites docs/figures. It wants an idle machine
    Report {
        /// By default, all
        #[arg(value_name = "PAGE", value_parser = report::PAGES)]
        pages: Vec<String>,
    },
}

fn main() -> ExitCode {
    let failure = run(Command::parse()).inspect_err(|error| eprintln!("error: {error:#}"));
    ExitCode::from(u8::from(failure.is_err()))
}

fn run(command: Command) -> Result<()> {
    let plain = || Task::new(Options::default());
    match command {
        Command::Lint => lint::workspace(&plain()?),
        Command::Prove { filter } => suites::prove(&plain()?, filter),
        Command::Check { checks, options } => {
            let task = Task::new(options)?;
            let run = |check: &&Check| (check.run)(&task).context(format!("{} failed", check.name));
            checks.iter().try_for_each(run)
        }
        Command::Ci => runner::run(&plain()?, &due(&[When::Ci]), false),
        Command::Long => runner::run(&plain()?, &due(&[When::Ci, When::Long]), true),
        Command::Report { pages } => report::rewrite(&plain()?, &pages),
    }
}

fn due(times: &[When]) -> Vec<&'static Check> {
    let is_due = |check: &&Check| times.contains(&check.when);
    CHECKS.iter().filter(is_due).collect()
}
