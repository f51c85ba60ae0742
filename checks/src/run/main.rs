//! Applies checks to the rows of the table: `probe CHECK[,CHECK…] [FILTER]`.
//!
//! `cargo xtask check` builds this program with the flags that each check needs, and calls it.

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[path = "."]
mod linux {
    mod markers;
    mod observer;
    mod operands;
    mod outcome;
    mod own_stack;
    mod process;
    mod replay;
    pub mod report;
    mod taint;
}

use std::process::ExitCode;

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1);
    let (checks, filter) = (arguments.next(), arguments.next());
    let (checks, filter) = (checks.unwrap_or_default(), filter.unwrap_or_default());
    let fails = |name: &&str| !linux::report::passes(name, &filter);
    ExitCode::from(u8::from(checks.split(',').filter(fails).count() > 0))
}

#[cfg(not(all(target_os = "linux", target_arch = "x86_64")))]
fn main() -> ExitCode {
    eprintln!("these checks need Linux on x86-64");
    ExitCode::FAILURE
}
