//! The AArch64 code, under QEMU.

use anyhow::Result;
use xshell::{Cmd, cmd};

use crate::leaks::MARKED;
use crate::task::{Task, count_tests};

const TARGET: &str = "aarch64-unknown-linux-gnu";
const PLAIN: &str = "target/aarch64/plain";
const LIBRARIES: &str = "/usr/aarch64-linux-gnu";

fn cargo<'a>(task: &'a Task, command: &str, folder: &str) -> Cmd<'a> {
    cmd!(
        task,
        "cargo {command} --target {TARGET} --target-dir {folder}"
    )
    .env(
        "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER",
        "aarch64-linux-gnu-gcc",
    )
    .env(
        "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER",
        "qemu-aarch64",
    )
    .env("QEMU_LD_PREFIX", LIBRARIES)
}

pub fn all(task: &Task) -> Result<()> {
    task.clippy(&format!(
        "-p pqseal-checks-aarch64 -p pqseal-cpu -p pqseal-xof -p pqseal-ntt -p pqseal-isogeny \
         --features every-set --target {TARGET} --target-dir {PLAIN}"
    ))?;
    answers(task)?;
    leaks(task)?;
    counts(task)
}

pub fn answers(task: &Task) -> Result<()> {
    let test = |cpu: &str, best_backend: &str, arguments: &str| {
        let packages = ["cpu", "xof", "ntt", "dilithium"].map(|name| format!("-ppqseal-{name}"));
        let test = cargo(task, "test", PLAIN).args(packages);
        let test = test.args(arguments.split_whitespace());
        // The long forms of the tests themselves would take days.
        let test = test.env_remove("PQSEAL_LONG").env("QEMU_CPU", cpu);
        count_tests(cpu, test.env("PQSEAL_BEST_BACKEND", best_backend))
    };
    if task.options.long {
        test("max", "neon-mixed", "--tests")?;
        test("neoverse-n1", "neon", "--tests")?;
        let field = cargo(task, "test", PLAIN).args(["-ppqseal-isogeny", "--test=field"]);
        count_tests("the fields", field)?;
    } else {
        // The first CPU runs every backend, and the other must not meet an instruction that it lacks.
        let quick = "--test=aarch64 --test=oracle --test=accumulated --test=acvp --";
        let one_set = "--skip=every_split --skip=ml_dsa_44 --skip=ml_dsa_87";
        test("max", "neon-mixed", &format!("{quick} {one_set}"))?;
        test(
            "neoverse-n1",
            "neon",
            &format!("{quick} sha3_is dit streams single_bytes"),
        )?;
        let rings = cargo(task, "test", PLAIN).args(["-ppqseal-ntt", "--lib"]);
        count_tests("the rings", rings.env("QEMU_CPU", "max"))?;
    }
    test(
        "cortex-a72",
        "neon",
        "--test=aarch64 --test=oracle -- --skip=every_split",
    )?;
    // 0x61 in the top byte is Apple.
    test("max,midr=0x610f0000", "neon-sha3", "--test=aarch64")
}

/// Builds the program of `checks/aarch64` in the folder `name`, and returns its path.
pub fn build(task: &Task, name: &str, flags: &str) -> Result<String> {
    let folder = format!("target/aarch64/{name}");
    let flags: Vec<_> = flags.split_whitespace().collect();
    cargo(task, "build", &folder)
        .args(["-q", "--profile=bench", "-ppqseal-checks-aarch64"])
        .args(task.options.long.then_some("--features=every-set"))
        .arg(format!("--config=target.{TARGET}.rustflags={flags:?}"))
        .run()?;
    Ok(format!("{folder}/{TARGET}/release/aarch64"))
}

/// Runs one job of that program under the plugin that counts and traces.
fn metered(task: &Task, program: &str, cpu: &str, job: &str) -> Result<()> {
    cmd!(
        task,
        "cargo build -q --release -p pqseal-meter --target-dir {PLAIN}"
    )
    .run()?;
    let plugin = format!("{PLAIN}/release/libpqseal_meter.so");
    Ok(cmd!(
        task,
        "qemu-aarch64 -L {LIBRARIES} -cpu {cpu} -plugin {plugin} {program} {job}"
    )
    .run()?)
}

pub fn leaks(task: &Task) -> Result<()> {
    metered(task, &build(task, "taint", MARKED)?, "max", "leaks")
}

pub fn counts(task: &Task) -> Result<()> {
    let program = build(task, "plain", "")?;
    metered(task, &program, "max", "counts")?;
    metered(task, &program, "max", "fields")
}

pub fn peers(task: &Task) -> Result<()> {
    let program = build(task, "peers", "--cfg pqseal_peers")?;
    metered(task, &program, "neoverse-n1", "counts")?;
    metered(task, &program, "max", "counts")
}
