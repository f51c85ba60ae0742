//! Runs many checks to their end, and says what became of each.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::time::Instant;
use std::{env, thread};

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::table::Check;
use crate::task::Task;

pub fn run(task: &Task, checks: &[&Check], long: bool) -> Result<()> {
    // The tests' build has the program, which several checks need.
    cmd!(
        task,
        "cargo test -q --workspace --no-run --target-dir target"
    )
    .run()?;
    task.create_dir("target/logs")?;
    // One build seldom fills two cores. The long run has timed checks, which need them all.
    let workers = match long {
        true => 1,
        false => thread::available_parallelism()?.get(),
    };
    let (root, queue) = (&task.root, Mutex::new(checks.iter()));
    let next = || queue.lock().expect("no worker panics").next();
    let outcomes = Mutex::new(Vec::new());
    thread::scope(|scope| {
        for _ in 0..workers {
            scope.spawn(|| {
                while let Some(check) = next() {
                    let outcome = apart(root, check, long);
                    outcomes.lock().expect("no worker panics").push(outcome);
                }
            });
        }
    });
    let mut failed = 0;
    for outcome in outcomes.into_inner()? {
        let (passed, summary) = outcome?;
        failed += usize::from(!passed);
        println!("{summary}");
    }
    ensure!(failed == 0, "{failed} of {} checks failed", checks.len());
    Ok(())
}

/// Runs a check in a process of its own, so that its log is printed whole.
fn apart(root: &Path, check: &Check, long: bool) -> Result<(bool, String)> {
    let (name, start) = (check.name, Instant::now());
    let path = root.join(format!("target/logs/{name}.log"));
    let file = File::create(&path)?;
    let status = Command::new(env::current_exe()?)
        .args(["check", name])
        .args(long.then_some("--long"))
        .env("PQSEAL", root.join("target/debug/pqseal"))
        .stdin(Stdio::null())
        .stderr(file.try_clone()?)
        .stdout(file)
        .status()?;
    let log = String::from_utf8_lossy(&fs::read(path)?).into_owned();
    println!("== {name}\n{log}");

    let skipped = log.lines().filter_map(|line| line.split_once("skipped: "));
    let skipped: BTreeSet<_> = skipped.map(|(_, what)| what).collect();
    let verdict = match (status.success(), skipped.is_empty()) {
        (true, true) => "passed",
        (true, false) => "in part",
        (false, _) => "FAILED",
    };
    let mut summary = format!("{verdict:8}{:6} s  {name}", start.elapsed().as_secs());
    summary.extend(skipped.iter().map(|what| format!("\n    skipped: {what}")));
    Ok((status.success(), summary))
}
