//! Builds pqseal for targets without vector registers, and looks for those in all the code.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::task::{Task, must_fail};

const OUT: &str = "target/kernel";
const BARE: &str = "x86_64-unknown-none";
const UEFI: &str = "x86_64-unknown-uefi";
const SOFT_FLOAT: &str = "aarch64-unknown-none-softfloat";
const DILITHIUM: &str = "--features=ml-dsa,dilithium-r2";

pub fn check(task: &Task) -> Result<()> {
    task.program()?;
    let _folder = task.push_dir("firmware");
    // Link-time optimisation would leave no machine code in the libraries.
    let _no_lto = task.push_env("CARGO_PROFILE_RELEASE_LTO", "off");
    let _fast = task.push_env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "3");
    task.clippy(&format!(
        "-p kernel --target {BARE} {DILITHIUM} --lib --examples --target-dir {OUT}"
    ))?;

    for (target, gcc) in [(BARE, "gcc"), (SOFT_FLOAT, "aarch64-linux-gnu-gcc")] {
        let planted = cmd!(task, "{gcc} -print-file-name=libc.so.6").read()?;
        let found = vector_instructions(task, target, &[planted.into()])?;
        ensure!(
            found > 0,
            "the vector registers of {gcc}'s C library were missed"
        );
    }
    if task.options.long {
        for target in [BARE, UEFI, SOFT_FLOAT, "i686-unknown-uefi"] {
            has_no_vectors(task, target, "dev", "--all-features")?;
            has_no_vectors(task, target, "release", "--all-features")?;
        }
    } else {
        // An unoptimised build keeps dead code that an optimised one drops, so it is the harder case.
        has_no_vectors(
            task,
            UEFI,
            "dev",
            &format!("{DILITHIUM},eaglesign,sqisign,sqisign-1d"),
        )?;
        has_no_vectors(task, SOFT_FLOAT, "dev", DILITHIUM)?;
        has_no_vectors(task, BARE, "release", DILITHIUM)?;
    }
    signs_as_the_host_does(task)?;
    sixteen_bits_get_one_error(task)
}

/// How many instructions use a vector or floating-point register.
fn vector_instructions(task: &Task, target: &str, files: &[PathBuf]) -> Result<usize> {
    let (objdump, registers) = match target {
        SOFT_FLOAT => (
            "aarch64-linux-gnu-objdump",
            r"\s[bhsdqvz][0-9]+[.,]|\{[vz][0-9]",
        ),
        _ => ("objdump", "%[xyz]?mm[0-9]"),
    };
    let code = cmd!(
        task,
        "{objdump} -d --no-show-raw-insn --no-addresses {files...}"
    )
    .output()?;
    let count = cmd!(task, "grep -cE").arg(format!(r"^\s.*({registers})"));
    Ok(count.stdin(code.stdout).ignore_status().read()?.parse()?)
}

fn has_no_vectors(task: &Task, target: &str, profile: &str, features: &str) -> Result<()> {
    cmd!(
        task,
        "cargo build -q --locked -p kernel --target-dir {OUT} --target {target}"
    )
    .args(["--profile", profile, features])
    .run()?;
    let folder = format!("{OUT}/{target}/{}/deps", profile.replace("dev", "debug"));
    let found = vector_instructions(task, target, &task.files(folder, ".rlib")?)?;
    ensure!(
        found == 0,
        "{target}, {profile}: {found} instructions use vector registers"
    );
    Ok(())
}

fn signs_as_the_host_does(task: &Task) -> Result<()> {
    cmd!(
        task,
        "cargo rustc -q --locked -p kernel --target-dir {OUT} --target {BARE} --release"
    )
    .args([
        DILITHIUM,
        "--example",
        "signatures",
        "--",
        "-Crelocation-model=static",
    ])
    .run()?;
    let (pqseal, _folder) = (task.program()?, task.push_dir(OUT));
    task.write_file("image", "image")?;
    let mut expected = Vec::new();
    for (scheme, key_len, option) in [
        ("ml-dsa-65", 32, Some("--prehash=sha256")),
        ("ml-dsa-65", 32, Some("--prehash=sha512")),
        ("dilithium-r2-2-aes", 96, None),
    ] {
        task.write_file("key", "07".repeat(key_len))?;
        let sign = cmd!(
            task,
            "{pqseal} sign --insecure --deterministic --scheme {scheme} --key key"
        );
        expected.extend(
            sign.args(option)
                .args(["--out", "-", "image"])
                .output()?
                .stdout,
        );
    }
    let program = task
        .current_dir()
        .join(BARE)
        .join("release/examples/signatures");
    ensure!(
        task.cmd(program).output()?.stdout == expected,
        "{BARE} signs differently"
    );
    println!("{BARE}: signs as the host does");
    Ok(())
}

/// No 16-bit target has a ready standard library, so this only claims to be one.
fn sixteen_bits_get_one_error(task: &Task) -> Result<()> {
    let build = cmd!(
        task,
        "cargo rustc -q --locked -p pqseal-cpu --target-dir {OUT} --profile check --"
    )
    .args([
        "-Aexplicit_builtin_cfgs_in_flags",
        "--cfg",
        "target_pointer_width=\"16\"",
    ]);
    let errors = must_fail(build, "error: pqseal needs a 32-bit or 64-bit target")?;
    ensure!(
        errors.contains("due to 1 previous error"),
        "more than one error:\n{errors}"
    );
    Ok(())
}
