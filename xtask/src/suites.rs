//! The suites that Cargo runs, beyond `cargo test --workspace`.

use anyhow::Result;
use xshell::cmd;

use crate::task::Task;

/// The profile has overflow checks, on which the proofs rest.
pub fn prove(task: &Task, filter: Option<String>) -> Result<()> {
    let run = cmd!(
        task,
        "cargo run -q --locked --profile test -p pqseal-proofs"
    );
    Ok(run
        .args(["--target-dir", "target/proofs", "--"])
        .args(filter)
        .run()?)
}

pub fn exhaustive(task: &Task) -> Result<()> {
    let tests = cmd!(
        task,
        "cargo test --workspace --tests --no-fail-fast -- --include-ignored --skip planted_"
    );
    Ok(tests.env("PQSEAL_LONG", "1").run()?)
}

pub fn peers(task: &Task) -> Result<()> {
    Ok(cmd!(task, "cargo test-peers").run()?)
}

pub fn recipes(task: &Task) -> Result<()> {
    let _folder = task.push_dir("recipes");
    // Clippy compiles them, so that their dependencies are built once.
    let _clippy = task.push_env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver");
    let _strict = task.push_env("CLIPPY_ARGS", "-Dwarnings");
    cmd!(task, "cargo fmt --check").run()?;
    cmd!(task, "cargo test -q").run()?;
    for example in task.sources("examples")? {
        cmd!(task, "cargo run -q --example {example}")
            .ignore_stdout()
            .run()?;
    }
    Ok(())
}
