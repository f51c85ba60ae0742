//! Applies checks to the rows of the table: `probe CHECK[,CHECK…] [FILTER]`.
//!
//! `checks/run` builds this program with the flags that each check needs, and calls it.

use std::process::ExitCode;

core::cfg_select! {
    all(target_os = "linux", target_arch = "x86_64") => {
        mod division;
        mod listing;
        mod observer;
        mod own_stack;
        mod replay;
        mod report;
        mod taint;

        fn main() -> ExitCode {
            let mut arguments = std::env::args().skip(1);
            let (checks, filter) = (arguments.next(), arguments.next());
            let (checks, filter) = (checks.unwrap_or_default(), filter.unwrap_or_default());
            let failures = checks.split(',').filter(|name| !report::passes(name, &filter));
            ExitCode::from(u8::from(failures.count() > 0))
        }
    }
    _ => {
        fn main() -> ExitCode {
            eprintln!("these checks need Linux on x86-64");
            ExitCode::FAILURE
        }
    }
}
