//! Runs pqseal on other targets. `docs/firmware.md` describes each check.

mod answers;
mod budgets;
mod panics;
mod probe;
mod schemes;
mod traces;
mod vectors;

use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Whether to run the slow forms of the checks.
fn long_run() -> bool {
    std::env::var_os("PQSEAL_LONG").is_some()
}

fn main() -> ExitCode {
    let mut commands: Vec<String> = std::env::args().skip(1).collect();
    if commands.is_empty() {
        commands = ["answers", "budgets", "panics", "traces"]
            .map(String::from)
            .into();
    }
    let outcome = commands
        .iter()
        .try_for_each(|command| match command.as_str() {
            "answers" => answers::check(),
            "budgets" => budgets::check(),
            "panics" => panics::check(),
            "table" => budgets::print_table(),
            "traces" => traces::check(),
            _ => Err("usage: measure [answers] [budgets] [panics] [traces] [table]".into()),
        });
    if let Err(error) = outcome {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
