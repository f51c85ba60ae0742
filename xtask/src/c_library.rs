//! Builds the static library, and runs C programs against it on this host and on a Cortex-M4.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, cmd};

use crate::task::{CORTEX_M4, Task, logged};

pub const STRICT: [&str; 7] = [
    "-std=c99",
    "-Wall",
    "-Wextra",
    "-Wpedantic",
    "-Wconversion",
    "-Wshadow",
    "-Werror",
];

pub const FOR_BOARD: [&str; 7] = [
    "-Os",
    "-mcpu=cortex-m4",
    "-mfloat-abi=hard",
    "-mfpu=fpv4-sp-d16",
    "-ffreestanding",
    "-nostdlib",
    "-Wl,--gc-sections,-z,noexecstack",
];

/// The bytes of flash, and of stack, that a call from C may take beyond one from Rust.
const ALLOWANCE: usize = 512;

pub fn header(task: &Task) -> Result<()> {
    let made = cmd!(task, "cargo run -q --locked -p pqseal-header").read()?;
    let is_current = task.read_file("crates/ffi/include/pqseal.h")?.trim_end() == made.trim_end();
    ensure!(
        is_current,
        "pqseal.h is out of date: see docs/c-interface.md"
    );
    Ok(())
}

pub fn check(task: &Task) -> Result<()> {
    task.program()?;
    let scratch = task.create_temp_dir()?;
    let _folder = task.push_dir(scratch.path());
    let answers = known_answers(task)?;
    on_the_host(task, &answers)?;
    println!("On a Cortex-M4, in bytes");
    c_costs_little(task)?;
    the_linker_takes_one_set(task, &answers)
}

fn sources(task: &Task) -> PathBuf {
    task.root.join("crates/ffi/tests/c")
}

fn compiler<'a>(task: &'a Task, gcc: &str) -> Cmd<'a> {
    let root = &task.root;
    cmd!(
        task,
        "{gcc} {STRICT...} -fanalyzer -I{root}/crates/ffi/include"
    )
}

/// Runs Cargo on the library. Its build script makes the archive, so `check` gives it too.
fn cargo(task: &Task, arguments: &str) -> Result<()> {
    let (_root, arguments) = (task.push_dir(&task.root), arguments.split_whitespace());
    Ok(cmd!(
        task,
        "cargo {arguments...} -q -p pqseal-ffi --target-dir target/c"
    )
    .run()?)
}

/// Files with the first of NIST's answers for each level of SQIsign: the key, then the signed message.
fn known_answers(task: &Task) -> Result<Vec<String>> {
    let vectors = task.var_os("PQSEAL_VECTORS").unwrap_or("../shared".into());
    let folder = task.root.join(vectors).join("sqisign-3/vectors");
    if !folder.exists() && task.var_os("PQSEAL_REQUIRE_VECTORS").is_none() {
        println!("skipped: no outside vectors for SQIsign's round 3");
        return Ok(Vec::new());
    }
    let mut answers = Vec::new();
    for file in task.files(folder, ".rsp.gz")? {
        let text = cmd!(task, "gzip -dc {file}").read()?;
        let first = |name| text.lines().find_map(|line| line.strip_prefix(name));
        let (key, signed) = first("pk = ").zip(first("sm = ")).context("no answer")?;
        let name = format!("answer-{}", answers.len());
        task.write_file(&name, hex::decode([key, signed].concat())?)?;
        answers.push(name);
    }
    Ok(answers)
}

/// The archive exports the interface alone, and imports only what is `allowed`.
fn is_sealed(task: &Task, archive: &str, allowed: &[&str]) -> Result<()> {
    let exported = cmd!(task, "nm -gj --defined-only {archive}").read()?;
    ensure!(
        exported.contains("pqseal_verify_start"),
        "{archive} lacks the interface"
    );
    for name in exported.split_whitespace() {
        let is_ours = name.starts_with("pqseal_") || name.starts_with("PQSEAL_");
        ensure!(is_ours, "{archive} exports {name}");
    }
    for name in cmd!(task, "nm -uj {archive}").read()?.split_whitespace() {
        ensure!(allowed.contains(&name), "{archive} imports {name}");
    }
    Ok(())
}

fn on_the_host(task: &Task, answers: &[String]) -> Result<()> {
    let (root, here, sources) = (&task.root, task.current_dir(), sources(task));
    // The library for speed takes longer to compile.
    let profile = if task.options.long {
        "c-library"
    } else {
        "c-library-small"
    };
    cargo(task, &format!("check --profile {profile} --all-features"))?;
    task.copy_file(
        root.join(format!("target/c/{profile}/libpqseal_ffi.a")),
        "ours.a",
    )?;
    is_sealed(
        task,
        "ours.a",
        &["abort", "bcmp", "memcmp", "memcpy", "memmove", "memset"],
    )?;
    cmd!(
        task,
        "g++ -Wall -Wextra -Wpedantic -Werror -fsyntax-only -x c++"
    )
    .arg(root.join("crates/ffi/include/pqseal.h"))
    .run()?;

    // The program keeps its libm, and another Rust library works on either side of ours.
    cmd!(
        task,
        "rustc --edition 2024 --crate-type staticlib {sources}/neighbour.rs -o other.a"
    )
    .run()?;
    for libraries in [
        "ours.a -lm",
        "-DWITH_RUST ours.a other.a",
        "-DWITH_RUST other.a ours.a",
    ] {
        let gcc = compiler(task, "gcc").arg(sources.join("neighbours.c"));
        gcc.args(libraries.split(' ')).run()?;
        cmd!(task, "{here}/a.out").run()?;
    }

    let gcc = compiler(task, "gcc").arg(sources.join("host.c"));
    gcc.args(["-O2", "ours.a", "-pthread", "-Wl,--gc-sections"])
        .run()?;
    cmd!(task, "{here}/a.out {answers...}").run()?;
    task.write_file("message", "firmware")?;
    task.write_file("seed", "07".repeat(32))?;
    let pqseal = task.program()?;
    for set in ["ml-dsa-44", "ml-dsa-65", "ml-dsa-87"] {
        let sign = "sign --key seed --deterministic --context boot --out - message";
        for (extension, arguments) in [
            ("pub", "pubkey --format raw --key seed"),
            ("pub", &format!("pubkey --format raw --key {set}.key")),
            ("sig", sign),
            ("sha256", &format!("{sign} --prehash sha256")),
        ] {
            let arguments = arguments.split(' ');
            let expected = cmd!(task, "{pqseal} {arguments...} --scheme {set}")
                .output()?
                .stdout;
            let from_c = task.read_binary_file(format!("{set}.{extension}"))?;
            ensure!(
                from_c == expected,
                "{set}.{extension} differs from the program's"
            );
        }
    }
    Ok(())
}

/// Builds for the board, and returns the path of `archive`.
fn for_board(task: &Task, arguments: &str, archive: &str) -> Result<String> {
    cargo(
        task,
        &format!("{arguments} --profile c-library-small --target {CORTEX_M4}"),
    )?;
    let root = task.root.display();
    Ok(format!(
        "{root}/target/c/{CORTEX_M4}/c-library-small/{archive}"
    ))
}

/// What a program on the board takes.
struct Linked {
    flash: usize,
    stack: usize,
    symbols: String,
}

/// Links `board.c` with the arguments, and runs it on the files `key`, `signature` and `image`.
fn boot(task: &Task, label: &str, arguments: &[&str]) -> Result<Linked> {
    let mut damaged = task.read_binary_file("image")?;
    damaged[5] ^= 1;
    task.write_file("damaged", damaged)?;
    let sources = sources(task);
    compiler(task, "arm-none-eabi-gcc")
        .args(FOR_BOARD)
        .args(["-ffunction-sections", "-o", "board", "-T"])
        .args([sources.join("board.ld"), sources.join("board.c")])
        .args(arguments)
        .quiet()
        .run()?;
    let sizes = cmd!(task, "arm-none-eabi-size board").read()?;
    let sizes = sizes
        .split_whitespace()
        .filter_map(|size| size.parse::<usize>().ok());
    // The text and the data, less the inputs.
    let mut flash = sizes.take(2).sum();
    for input in ["key", "signature", "image", "damaged"] {
        flash -= task.read_binary_file(input)?.len();
    }
    let qemu = cmd!(
        task,
        "timeout 120 qemu-system-arm -M mps2-an386 -display none -nic none -kernel board"
    )
    .args([
        "-chardev",
        "file,id=out,path=out",
        "-semihosting-config",
        "enable=on,chardev=out",
    ]);
    logged(qemu).context(format!("{label}: a wrong verdict or a fault"))?;
    let stack = task.read_file("out")?.trim().parse()?;
    println!("  {label:42} flash {flash:6}  stack {stack:6}");
    let symbols = cmd!(task, "arm-none-eabi-nm -j board").read()?;
    Ok(Linked {
        flash,
        stack,
        symbols,
    })
}

/// Boots a call from C to the constant `set`, whose state has the size that `family` names.
fn boot_c(
    task: &Task,
    label: &str,
    archive: &str,
    set: &str,
    family: Option<&str>,
) -> Result<Linked> {
    let call = sources(task).join("c_call.c").display().to_string();
    let set = format!("-DSET={set}");
    let words = family.map(|family| format!("-DSTATE_WORDS=PQSEAL_{family}_STATE_WORDS"));
    let arguments = [call.as_str(), &set, archive]
        .into_iter()
        .chain(words.as_deref());
    boot(task, label, &arguments.collect::<Vec<_>>())
}

fn c_costs_little(task: &Task) -> Result<()> {
    let pqseal = task.program()?;
    task.write_file(
        "image",
        (1..=20_000)
            .map(|line| format!("{line}\n"))
            .collect::<String>(),
    )?;
    logged(cmd!(task, "{pqseal} keygen --out private"))?;
    logged(cmd!(
        task,
        "{pqseal} sign --key private --out signature image"
    ))?;
    logged(cmd!(
        task,
        "{pqseal} pubkey --key private --format raw --out key"
    ))?;
    for (job, set, family) in [
        ("whole", "PQSEAL_ML_DSA_65", None),
        ("stream", "PQSEAL_ML_DSA_65_STREAM", Some("ML_DSA")),
    ] {
        let build = format!("build --no-default-features --features ml-dsa-65,{job}");
        let rust = for_board(
            task,
            &format!("{build} --example rust_call"),
            "examples/librust_call.a",
        )?;
        let rust = boot(task, &format!("ml-dsa-65, {job}, from Rust"), &[&rust])?;
        let archive = for_board(task, &build, "libpqseal_ffi.a")?;
        let c = boot_c(
            task,
            &format!("ml-dsa-65, {job}, from C"),
            &archive,
            set,
            family,
        )?;
        let is_small = c.flash <= rust.flash + ALLOWANCE && c.stack <= rust.stack + ALLOWANCE;
        ensure!(is_small, "C adds over {ALLOWANCE} bytes");
        ensure!(!c.symbols.contains("abort"), "a panic is linked");
    }
    Ok(())
}

fn the_linker_takes_one_set(task: &Task, answers: &[String]) -> Result<()> {
    let archive = for_board(task, "check --all-features", "libpqseal_ffi.a")?;
    is_sealed(task, &archive, &["abort"])?;
    let alone = |name: &str, set: &str, family| {
        let label = format!("{name}, stream, from a library of all");
        let symbols = boot_c(task, &label, &archive, set, Some(family))?.symbols;
        let is_choice = |name: &&str| {
            name.starts_with("PQSEAL_") || ["pqseal_sign", "pqseal_keygen"].contains(name)
        };
        let linked: Vec<_> = symbols.lines().filter(is_choice).collect();
        ensure!(linked == [set], "linked for {set}: {linked:?}");
        Ok(())
    };
    alone("ml-dsa-65", "PQSEAL_ML_DSA_65_STREAM", "ML_DSA")?;
    task.copy_file("message", "image")?;
    task.copy_file("p248-smart.pub", "key")?;
    task.copy_file("p248-smart.sig", "signature")?;
    alone(
        "p248-smart",
        "PQSEAL_SQISIGN_P248_SMART_STREAM",
        "SQISIGN_1D",
    )?;
    if let Some(level_1) = answers.first() {
        let answer = task.read_binary_file(level_1)?;
        let (key, signed) = answer.split_at(83);
        let (signature, image) = signed.split_at(200);
        task.write_file("key", key)?;
        task.write_file("signature", signature)?;
        task.write_file("image", image)?;
        alone("sqisign-1", "PQSEAL_SQISIGN_1_STREAM", "SQISIGN")?;
    }
    Ok(())
}
