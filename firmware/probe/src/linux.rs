//! Linux: the cases are in the file that the argument names.

use std::process::ExitCode;

use crate::jobs::{Case, Job};

pub fn run(job: Job, case: &Case, output: &mut [u8]) -> bool {
    job(case, output)
}

pub fn main() -> ExitCode {
    let file = std::fs::read(std::env::args().nth(1).expect("a file of cases")).unwrap();
    crate::run_all(&file).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
