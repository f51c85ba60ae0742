//! The `pqseal` program.
#![forbid(unsafe_code)]

fn main() -> std::process::ExitCode {
    pqseal_cli::run()
}
