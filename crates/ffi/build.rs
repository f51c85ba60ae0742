//! In the `c-library` profiles, makes `libpqseal_ffi.a` with only the interface visible.
//!
//! A static library from rustc also exports Rust's runtime: a libm and a `memcpy` that displace
//! the program's, and names that clash with another Rust library's. Cargo has no step after a
//! build, so this one builds that library in a folder of its own, and seals it.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const ARCHIVE: &str = "libpqseal_ffi.a";
const EXPORTS: [&str; 2] = ["pqseal_*", "PQSEAL_*"];
/// Set for the inner build, which runs this script too.
const INNER: &str = "PQSEAL_FFI_INNER_BUILD";

fn main() -> Result {
    // This is `PROFILE/build/PACKAGE/out`. Cargo does not name a custom profile in any other way.
    let scratch = PathBuf::from(env::var("OUT_DIR")?);
    let folder = scratch.ancestors().nth(3).ok_or("OUT_DIR is too short")?;
    let profile = folder.file_name().unwrap_or_default().to_string_lossy();
    if !profile.starts_with("c-library") || env::var_os(INNER).is_some() {
        println!("cargo::rerun-if-changed=build.rs");
        return Ok(());
    }
    // Every choice of features writes the same file, so run each time and let the inner Cargo judge.
    println!("cargo::rerun-if-changed={}/never", scratch.display());

    let built = build(&folder.join("unsealed"), &profile)?;
    let (name, archive) = match is_elf()? {
        true => (ARCHIVE, seal(&built.join(ARCHIVE), &scratch)?),
        false if env::var("CARGO_CFG_TARGET_ENV")? == "msvc" => {
            ("pqseal_ffi.lib", built.join("pqseal_ffi.lib"))
        }
        false => (ARCHIVE, built.join(ARCHIVE)),
    };
    fs::copy(archive, folder.join(name))?;
    Ok(())
}

/// Builds rustc's static library under `target_dir`, and returns the folder that holds it.
fn build(target_dir: &Path, profile: &str) -> Result<PathBuf> {
    let target = env::var("TARGET")?;
    run(Command::new(env::var("CARGO")?)
        .args(["rustc", "--offline", "--lib", "--crate-type", "staticlib"])
        .args(["--profile", profile, "--target", &target])
        .args(["--no-default-features", "--features"])
        .arg(env::var("CARGO_CFG_FEATURE").unwrap_or_default())
        .arg("--target-dir")
        .arg(target_dir)
        .env("CARGO_BUILD_BUILD_DIR", target_dir)
        .env(INNER, "1"))?;
    Ok(target_dir.join(target).join(profile))
}

/// The linker that comes with Rust can join objects into one only in this format.
fn is_elf() -> Result<bool> {
    let target = env::var("TARGET")?;
    let others = ["apple", "windows", "cygwin", "uefi", "wasm", "aix"];
    Ok(!others.iter().any(|other| target.contains(other)))
}

/// Links what the interface needs into one object, and makes every other name in it local.
fn seal(unsealed: &Path, scratch: &Path) -> Result<PathBuf> {
    let rustc = env::var("RUSTC")?;
    let libraries = run(Command::new(rustc).args(["--print", "target-libdir"]))?;
    let tool = |name| Command::new(Path::new(libraries.trim()).with_file_name("bin").join(name));
    let (object, archive) = (scratch.join("pqseal.o"), scratch.join(ARCHIVE));

    run(tool("rust-lld")
        .args(["-flavor", "gnu", "--relocatable"])
        // The final link would merge a group with its namesake from another Rust library.
        .arg("--force-group-allocation")
        .args(EXPORTS.map(|names| format!("--undefined-glob={names}")))
        .args([unsealed, Path::new("-o"), &object]))?;
    fs::write(&archive, archive_of("pqseal.o/", &fs::read(object)?))?;
    run(tool("rust-objcopy")
        // Joined, the objects' bitcode is invalid, and stops tools that have LLVM's plug-in.
        .args(["--remove-section=.llvmbc", "--remove-section=.llvmcmd"])
        // Rust's ready-made runtime names this routine, though nothing here unwinds.
        .args(["--redefine-sym=rust_eh_personality=abort", "--wildcard"])
        .args(EXPORTS.map(|names| format!("--keep-global-symbol={names}")))
        .arg(&archive))?;
    Ok(archive)
}

/// An `ar` file with one member and an empty index, which objcopy fills. Rust comes with no `ar`.
fn archive_of(name: &str, contents: &[u8]) -> Vec<u8> {
    let mut archive = b"!<arch>\n".to_vec();
    for (name, bytes) in [("/", &[0; 4][..]), (name, contents)] {
        let header = format!(
            "{name:16}{0:<12}{0:<6}{0:<6}644     {1:<10}`\n",
            0,
            bytes.len()
        );
        archive.extend([header.as_bytes(), bytes, &b"\n"[..bytes.len() % 2]].concat());
    }
    archive
}

/// Returns what the command printed. Cargo shows its errors if this script fails.
fn run(command: &mut Command) -> Result<String> {
    let output = command.stderr(std::process::Stdio::inherit()).output();
    match output.map_err(|error| format!("cannot run {:?}: {error}", command.get_program()))? {
        output if output.status.success() => Ok(String::from_utf8(output.stdout)?),
        output => Err(format!("{:?} failed, {}", command.get_program(), output.status).into()),
    }
}
