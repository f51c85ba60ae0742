//! The tests on x86-64 machines other than this one: QEMU's, and Miri.

use anyhow::{Context, Result};
use xshell::cmd;

use crate::task::{Task, count_tests, logged, must_fail};

/// One prime of SQIsign is enough to test the choice of ADX. Whole vector files take minutes.
const QUICK: &str = "every_backend every_entry_point \
    --skip=SQISIGN_ROUND1 --skip=SQISIGN_P1973 --skip=SQISIGN_P4 --skip=SQISIGN_P7 \
    --skip=SQISIGN_1::every_backend --skip=SQISIGN_3::every_backend --skip=SQISIGN_5::every_backend \
    --skip=nists --skip=known_answer --skip=extreme_hints";

pub fn backends(task: &Task) -> Result<()> {
    count_tests("this CPU", cmd!(task, "cargo test --workspace --test cpus"))
}

pub fn emulated(task: &Task) -> Result<()> {
    let filters = if task.options.long { "" } else { QUICK };
    // The second lists AVX2, but its operating system would not save the registers. It then
    // runs the same code as the first, so only its choice needs testing.
    for (cpu, filters) in [("Nehalem", filters), ("Haswell,-xsave,check=off", QUICK)] {
        // The planted fault would leave a core file.
        let runner = format!("prlimit --core=0 qemu-x86_64 -cpu {cpu}");
        let test = || {
            // QEMU does not follow into a program that a test starts.
            cmd!(task, "cargo test --workspace --exclude pqseal-cli")
                .env("CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUNNER", &runner)
                .env_remove("PQSEAL_LONG")
        };
        let all = test().args(["--tests", "--"]);
        count_tests(cpu, all.args(filters.split_whitespace()))?;
        must_fail(test().args(["--test", "cpus", "--", "--ignored"]), "SIGILL")?;
    }
    Ok(())
}

pub fn miri(task: &Task) -> Result<()> {
    logged(cmd!(task, "cargo +nightly miri --version"))
        .context("Miri is missing: rustup toolchain install nightly -c miri -c rust-src")?;
    // Miri detects only the features that the build enables.
    let test = || {
        cmd!(
            task,
            "cargo +nightly miri test -q -p pqseal-checks --test miri"
        )
        .args(["--target-dir", "target/checks/miri", "--"])
        .env("RUSTFLAGS", "-Ctarget-feature=+avx2,+bmi1,+bmi2,+popcnt")
    };
    test().arg("--nocapture").run()?;
    must_fail(test().arg("--ignored"), "Undefined Behavior").map(drop)
}
