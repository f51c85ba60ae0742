//! Runs each fuzz target for a while.

use anyhow::{Result, ensure};
use xshell::{Cmd, cmd};

use crate::task::{Task, logged, must_fail};

pub fn check(task: &Task) -> Result<()> {
    task.copy_file("Cargo.lock", "fuzz")?;
    cmd!(task, "cargo fuzz build -s none --codegen-units 16").run()?;
    let mut targets = task.sources("fuzz/fuzz_targets")?;
    targets.retain(|name| name != "planted" && name.contains(&task.options.rows));
    ensure!(!targets.is_empty(), "no fuzz target has that name");
    let time = format!("-max_total_time={}", task.options.seconds.unwrap_or(300));
    for target in &targets {
        let log = logged(fuzzer(task, target)?.arg(&time))?;
        let last = log.lines().find(|line| line.contains("DONE"));
        println!("{target}: {}", last.unwrap_or_default());
    }
    let planted = fuzzer(task, "planted")?.args(["-seed=1", "-runs=100000"]);
    must_fail(planted, "\nplanted fault").map(drop)
}

/// It reads the valid inputs but keeps what it learns apart, so that a seed repeats its run.
fn fuzzer<'a>(task: &'a Task, target: &str) -> Result<Cmd<'a>> {
    task.remove_path("target/checks/corpus")?;
    let learnt = task.create_dir("target/checks/corpus")?;
    let valid = task.create_dir(format!("fuzz/corpus/{target}"))?;
    let findings = task.create_dir(format!("fuzz/artifacts/{target}"))?;
    let program = format!("fuzz/target/x86_64-unknown-linux-gnu/release/{target}");
    Ok(cmd!(
        task,
        "{program} -timeout=60 -artifact_prefix={findings}/ {learnt} {valid}"
    ))
}
