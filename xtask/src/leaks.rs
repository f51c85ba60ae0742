//! The builds of the program in `checks/`, and the techniques of `docs/checks.md` on each.

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::task::{Task, outcome};

/// A name ends in its opt-level. CI takes the first two.
pub const BUILDS: [&str; 8] = ["3", "lto-s", "s", "lto-3", "lto-z", "low-s", "low-3", "0"];

pub const ALL: &[&str] = &[
    "taint", "trace", "division", "wipe", "drop", "operands", "stack",
];

/// Turns on the marks of `classify` and `declassify`.
pub const MARKED: &str = "--cfg pqseal_taint";

/// A stable compiler that is newer than the pinned one.
const NEWER: &str = "1.100.0";

pub fn probe(task: &Task, techniques: &[&str]) -> Result<()> {
    let usual = &BUILDS[..if task.options.long { BUILDS.len() } else { 2 }];
    probe_builds(task, techniques, usual)
}

pub fn newer(task: &Task) -> Result<()> {
    cmd!(
        task,
        "rustup toolchain install {NEWER} --profile minimal --no-self-update"
    )
    .run()?;
    let _toolchain = task.push_env("RUSTUP_TOOLCHAIN", NEWER);
    probe_builds(
        task,
        &["taint", "division", "wipe", "operands"],
        &BUILDS[..2],
    )
}

fn probe_builds(task: &Task, techniques: &[&str], usual: &[&str]) -> Result<()> {
    let asked: Vec<_> = task.options.builds.iter().map(String::as_str).collect();
    // Elsewhere Valgrind runs each row that can be traced, and one build is enough to compare the two.
    let traces_all = task.options.long && has_cpu_flag(task, "avx512f")?;
    for &name in if asked.is_empty() { usual } else { &asked } {
        let applies = |technique: &&str| match *technique {
            "stack" => true,
            // Assertions branch on secrets.
            _ if name == "0" => false,
            // Its iterators divide public lengths, which only `operands` can tell from secrets.
            "division" => name != "lto-z",
            "trace" => name == "3" || traces_all || techniques.len() == 1,
            _ => true,
        };
        let techniques: Vec<_> = techniques.iter().copied().filter(applies).collect();
        ensure!(
            !techniques.is_empty() || asked.is_empty(),
            "build {name} is for `stack` only"
        );
        if !techniques.is_empty() {
            examine(task, name, &techniques)?;
        }
    }
    Ok(())
}

fn has_cpu_flag(task: &Task, flag: &str) -> Result<bool> {
    let info = task.read_file("/proc/cpuinfo")?;
    Ok(info.split_whitespace().any(|word| word == flag))
}

fn examine(task: &Task, name: &str, techniques: &[&str]) -> Result<()> {
    let (program, rows) = (build(task, name)?, &task.options.rows);
    if techniques.contains(&"taint") {
        taint(task, name, &program)?;
    }
    // One process disassembles itself once. Replays patch its code, so the stack has another.
    let (stack, code) = (techniques.iter().copied())
        .filter(|&technique| technique != "taint")
        .partition::<Vec<_>, _>(|&technique| technique == "stack");
    // The C library would copy and clear with `rep`, which takes one step for each byte.
    let without_rep = "glibc.cpu.x86_rep_stosb_threshold=99999999:\
                       glibc.cpu.x86_rep_movsb_threshold=99999999";
    for list in [code.join(","), stack.join(",")] {
        if !list.is_empty() {
            let run = cmd!(task, "{program} {list} {rows}");
            run.env("GLIBC_TUNABLES", without_rep).run()?;
        }
    }
    Ok(())
}

/// Returns the path of the program.
fn build(task: &Task, name: &str) -> Result<String> {
    let level = &name[name.len() - 1..];
    let features = match name {
        "0" => "sqisign",
        // SQIsign's signer has no memory plans. At `z` it divides too often to stop at each.
        "low-s" | "low-3" | "lto-z" => "",
        _ if name == "3" || task.options.long => "sqisign-sign",
        _ => "",
    };
    let mut flags = MARKED.to_string();
    if name.starts_with("low-") {
        flags += " --cfg pqseal_low_memory";
    }
    let folder = format!("target/checks/{name}");
    let mut cargo = cmd!(
        task,
        "cargo build -q --release -p pqseal-checks --features={features}"
    )
    .args(["--target-dir", &folder])
    .env("RUSTFLAGS", flags)
    .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", level)
    .env(
        "CARGO_PROFILE_RELEASE_DEBUG_ASSERTIONS",
        (name == "0").to_string(),
    );
    cargo = match name.starts_with("lto-") {
        true => cargo.env("CARGO_PROFILE_RELEASE_LTO", "fat"),
        // Cargo's default, and so most users'.
        false => cargo.env("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "16"),
    };
    cargo.run()?;
    Ok(format!("{folder}/release/probe"))
}

pub const VALGRIND: [&str; 3] = ["-q", "--error-limit=no", "--max-stackframe=4000000"];

fn taint(task: &Task, name: &str, program: &str) -> Result<()> {
    let (rows, log) = (
        &task.options.rows,
        format!("target/checks/{name}/valgrind.log"),
    );
    let run = cmd!(
        task,
        "valgrind {VALGRIND...} --log-file={log} {program} taint {rows}"
    );
    let (passed, summary) = outcome(run)?;
    print!("{summary}");
    if !passed {
        let reports = task.read_file(&log)?;
        reports.lines().take(80).for_each(|line| println!("{line}"));
    }
    ensure!(passed, "the taint check failed: see {log}");
    // Valgrind hides features from the program, which then quietly takes another backend.
    let is_due = has_cpu_flag(task, "avx2")? && rows.is_empty();
    ensure!(
        !is_due || summary.contains("avx2"),
        "the AVX2 backend did not run"
    );
    Ok(())
}

pub fn timing(task: &Task) -> Result<()> {
    let seconds = task.options.seconds.unwrap_or(10).to_string();
    let run = cmd!(
        task,
        "cargo run -q --profile bench -p pqseal-benches --features timing --example timing"
    );
    Ok(run.args(["--", &seconds, &task.options.rows]).run()?)
}
