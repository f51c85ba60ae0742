//! The checks that read the source and the manifests, and run none of it.

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::task::{Task, must_fail};

pub fn workspace(task: &Task) -> Result<()> {
    pinned_toolchain_is_the_oldest_supported(task)?;
    cmd!(
        task,
        "shellcheck -x .ci/install .ci/run firmware/bootloader/make-image"
    )
    .run()?;
    cmd!(task, "actionlint .github/workflows/ci.yml").run()?;
    cmd!(task, "cargo fmt --all --check").run()?;
    cmd!(task, "cargo fmt --manifest-path fuzz/Cargo.toml --check").run()?;

    // One pass covers the code for the peers too. With a target, build scripts and macros do not
    // get its flag.
    task.set_var("CARGO_BUILD_RUSTFLAGS", "--cfg pqseal_peers");
    task.set_var("CARGO_BUILD_TARGET", "host-tuple");
    task.set_var("CARGO_TARGET_DIR", task.root.join("target/lint"));
    task.set_var("CARGO_PROFILE_DEV_DEBUG", "false");
    task.clippy("--workspace --all-features --all-targets")?;
    cmd!(
        task,
        "cargo check -q --workspace --all-features --lib --bins --examples"
    )
    .run()?;
    cmd!(
        task,
        "cargo doc -q --workspace --all-features --no-deps --lib --examples"
    )
    .env("RUSTDOCFLAGS", "-Dwarnings")
    .run()?;
    task.copy_file("Cargo.lock", "fuzz")?;
    Ok(cmd!(
        task,
        "cargo clippy -q --manifest-path fuzz/Cargo.toml -- -D warnings"
    )
    .run()?)
}

/// Every step uses the pinned toolchain, so this makes them all a test of `rust-version`.
fn pinned_toolchain_is_the_oldest_supported(task: &Task) -> Result<()> {
    let manifest = task.read_file("Cargo.toml")?;
    let oldest = (manifest.lines()).find_map(|line| line.strip_prefix("rust-version = \""));
    let channel = format!(
        "channel = \"{}.",
        oldest.unwrap_or("?").trim_end_matches('"')
    );
    let is_pinned = task.read_file("rust-toolchain.toml")?.contains(&channel);
    ensure!(is_pinned, "rust-toolchain.toml does not pin `rust-version`");
    Ok(())
}

pub fn features(task: &Task) -> Result<()> {
    for folder in task.read_dir("crates")? {
        let _folder = task.push_dir(folder);
        let _target = task.push_env("CARGO_TARGET_DIR", task.root.join("target/features"));
        let manifest = task.read_file("Cargo.toml")?;
        let table = manifest.lines().skip_while(|&line| line != "[features]");
        let rows = table.skip(1).take_while(|line| !line.starts_with('['));
        let names = rows.filter_map(|row| Some(row.split_once(" = [")?.0));
        for feature in [""].into_iter().chain(names) {
            task.clippy(&format!("--no-default-features --features={feature}"))?;
        }
    }
    Ok(())
}

pub fn dependencies(task: &Task) -> Result<()> {
    cmd!(
        task,
        "cargo deny --all-features check licenses bans sources"
    )
    .run()?;
    let planted = task.create_dir("target/checks/planted")?;
    task.copy_file("deny.toml", &planted)?;
    let _folder = task.push_dir(planted);
    task.write_file("src/lib.rs", "")?;
    let package = "name = 'planted'\nedition = '2024'\nversion = '0.1.0'\nlicense = 'GPL-3.0-only'";
    task.write_file("Cargo.toml", format!("[workspace]\n[package]\n{package}"))?;
    must_fail(cmd!(task, "cargo deny check licenses"), "licenses FAILED").map(drop)
}
