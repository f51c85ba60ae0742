//! The microcontrollers: lints, the demo, known answers, budgets, panics and traces.

use anyhow::Result;
use xshell::cmd;

use crate::task::{CORTEX_M4, Task};

pub fn check(task: &Task) -> Result<()> {
    task.program()?;
    // The kernels for Thumb-2 are in modules that no other build sees.
    task.clippy(&format!(
        "-p pqseal-cpu -p pqseal-xof -p pqseal-ntt -p pqseal-isogeny \
         --target {CORTEX_M4} --target-dir firmware/target/kernels"
    ))?;
    let modules = [
        "xof/src/armv7em",
        "ntt/src/q8380417/armv7em/mod",
        "isogeny/src/field/umaal/mod",
    ];
    let modules = modules.map(|module| format!("crates/{module}.rs"));
    cmd!(task, "rustfmt --check --edition 2024 {modules...}").run()?;

    let _folder = task.push_dir("firmware");
    cmd!(task, "cargo fmt --all --check").run()?;
    task.clippy("-p demo -p measure")?;
    let probe = format!("-p probe --target {CORTEX_M4}");
    task.clippy(&format!(
        "{probe} --features ml-dsa,dilithium-r2,eaglesign,sqisign,sqisign-1d"
    ))?;
    for flag in ["pqseal_taint", "pqseal_watchdog"] {
        let flags = format!("--config=target.{CORTEX_M4}.rustflags=['--cfg={flag}']");
        task.clippy(&format!("{probe} --target-dir target/{flag} {flags}"))?;
    }
    for target in [
        "riscv32imac-unknown-none-elf",
        "aarch64-unknown-linux-gnu",
        "wasm32-unknown-unknown",
    ] {
        task.clippy(&format!("-p probe --target {target}"))?;
    }

    cmd!(task, "cargo run -q --locked").run()?;
    let traces = task.options.long.then_some("traces");
    Ok(cmd!(
        task,
        "cargo run -q --locked -p measure -- answers budgets panics {traces...}"
    )
    .run()?)
}
