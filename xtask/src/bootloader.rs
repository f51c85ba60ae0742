//! The bootloader's lints and tests, and the glitch campaign of `docs/firmware.md`.

use std::path::Path;

use anyhow::Result;
use xshell::cmd;

use crate::c_library::{FOR_BOARD, STRICT};
use crate::task::{CORTEX_M4, Task};

pub fn check(task: &Task) -> Result<()> {
    let out = task.create_dir("firmware/target/glitch")?;
    let _keys = task.push_env("BOOT_KEYS", &out);
    let _folder = task.push_dir(&out);
    let bootloader = task.root.join("firmware/bootloader");
    install_and_lint_campaign(task, &out)?;
    make_images(task, &bootloader)?;

    copy_with_plain_verdict(task, &bootloader)?;
    campaign(task, &build(task, Path::new("copy"), "plain")?, "breaks")?;
    campaign(task, &build(task, &bootloader, "rust")?, "holds")?;
    campaign(task, &build_in_c(task)?, "holds")?;

    let _folder = task.push_dir(bootloader);
    let _target = task.push_env("CARGO_TARGET_DIR", "../target/bootloader");
    cmd!(task, "cargo fmt --check").run()?;
    task.clippy(&format!(
        "--target {CORTEX_M4} --lib --bins --examples --features embassy"
    ))?;
    task.clippy(&format!("--target {CORTEX_M4} --features prehash"))?;
    Ok(cmd!(task, "cargo test -q --locked --no-default-features").run()?)
}

fn install_and_lint_campaign(task: &Task, out: &Path) -> Result<()> {
    let _folder = task.push_dir(task.root.join("firmware/glitch"));
    let tools = out.join("python/bin");
    if !task.path_exists(tools.join("pip")) {
        cmd!(task, "python3 -m venv {out}/python").run()?;
    }
    cmd!(
        task,
        "{tools}/pip install -q --disable-pip-version-check -r requirements.txt"
    )
    .run()?;
    cmd!(task, "{tools}/ruff check -q --no-cache").run()?;
    cmd!(task, "{tools}/ruff format -q --no-cache --check").run()?;
    Ok(cmd!(
        task,
        "{tools}/mypy --cache-dir {out}/mypy --no-error-summary ."
    )
    .run()?)
}

/// Fixed keys and signatures, so that a run repeats.
fn make_images(task: &Task, bootloader: &Path) -> Result<()> {
    let pqseal = task.program()?;
    for index in ["0", "1", "2"] {
        task.write_file(format!("{index}.seed"), format!("0{index}").repeat(32))?;
        let public = cmd!(
            task,
            "{pqseal} pubkey --scheme ml-dsa-65 --key {index}.seed --format raw"
        );
        task.write_file(format!("{index}.bin"), public.output()?.stdout)?;
    }
    let mut program = [0x2000_2000_u32, 0x2010_0009]
        .map(u32::to_le_bytes)
        .concat();
    // A vector table, and zeros.
    program.resize(512, 0);
    task.write_file("program", program)?;
    for (key, version, name) in [("0", "6", "good"), ("0", "4", "old"), ("2", "6", "foreign")] {
        cmd!(
            task,
            "{bootloader}/make-image {key}.seed 0 {version} program {name}.img"
        )
        .args(["--scheme", "ml-dsa-65", "--deterministic"])
        .run()?;
    }
    Ok(())
}

/// The campaign must break this one, or it shows nothing.
fn copy_with_plain_verdict(task: &Task, bootloader: &Path) -> Result<()> {
    task.create_dir("copy")?;
    let files = cmd!(
        task,
        "tar -cC {bootloader} --exclude=./target --exclude=./keys ."
    )
    .output()?;
    cmd!(task, "tar -xC copy").stdin(files.stdout).run()?;
    let root = task.root.display();
    let plain = format!("include!(\"{root}/firmware/glitch/plain.rs\");");
    for (file, old, new) in [
        ("copy/Cargo.toml", "../../crates", format!("{root}/crates")),
        ("copy/src/main.rs", "use pqseal::Verdict;", plain),
    ] {
        task.write_file(file, task.read_file(file)?.replace(old, &new))?;
    }
    Ok(())
}

/// Returns the path of the linked program.
fn build(task: &Task, source: &Path, name: &str) -> Result<String> {
    cmd!(
        task,
        "cargo build -q --locked --release --target {CORTEX_M4} --target-dir {name}"
    )
    .arg("--manifest-path")
    .arg(source.join("Cargo.toml"))
    .run()?;
    Ok(format!("{name}/{CORTEX_M4}/release/bootloader"))
}

fn build_in_c(task: &Task) -> Result<String> {
    let root = &task.root;
    cmd!(
        task,
        "cargo check -q --manifest-path {root}/crates/ffi/Cargo.toml --profile c-library-small"
    )
    .args(["--target", CORTEX_M4, "--target-dir", "c"])
    .args(["--no-default-features", "--features", "ml-dsa-65,whole"])
    .run()?;
    cmd!(
        task,
        "arm-none-eabi-gcc {STRICT...} {FOR_BOARD...} -I{root}/crates/ffi/include"
    )
    .arg("-T")
    .args(["boot.ld", "boot.c"].map(|file| root.join("firmware/glitch").join(file)))
    .args([
        &format!("c/{CORTEX_M4}/c-library-small/libpqseal_ffi.a"),
        "-o",
        "c/bootloader",
    ])
    .run()?;
    Ok("c/bootloader".into())
}

fn campaign(task: &Task, program: &str, claim: &str) -> Result<()> {
    let (root, out) = (&task.root, task.current_dir());
    cmd!(
        task,
        "arm-none-eabi-objcopy -O binary {program} {program}.bin"
    )
    .run()?;
    let script = root.join("firmware/glitch/campaign.py");
    Ok(cmd!(
        task,
        "{out}/python/bin/python -B {script} {claim} {program}.bin ."
    )
    .run()?)
}
