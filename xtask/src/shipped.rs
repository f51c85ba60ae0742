//! The taint check and the division scan on what people ship: the archive for C, and the program.
//!
//! Each is built by its own profile. The marks for Valgrind are the only difference.

use std::path::Path;

use anyhow::{Result, ensure};
use pqseal_listing::Listing;
use xshell::cmd;

use crate::c_library::STRICT;
use crate::leaks::{MARKED, VALGRIND};
use crate::task::{Task, logged, must_fail};

const FAILING: &str = "--error-exitcode=99";

pub fn archive(task: &Task) -> Result<()> {
    let profiles = ["c-library-small", "c-library"];
    for profile in &profiles[..1 + usize::from(task.options.long)] {
        // The build script makes the archive, so `check` gives it too.
        cmd!(
            task,
            "cargo check -q -p pqseal-ffi --profile {profile} --target-dir target/checks/archive"
        )
        .env("RUSTFLAGS", MARKED)
        .run()?;
        let folder = task.root.join("target/checks/archive").join(profile);
        let program = folder.join("taint");
        cmd!(
            task,
            "gcc {STRICT...} -O2 -pie -Icrates/ffi/include crates/ffi/tests/c/taint.c"
        )
        .arg(folder.join("libpqseal_ffi.a"))
        .args(["-Wl,--gc-sections", "-o"])
        .arg(&program)
        .run()?;
        let tainted = cmd!(task, "valgrind {VALGRIND...} {FAILING} {program}");
        tainted.run()?;
        must_fail(tainted.arg("planted"), "depends on uninitialised value")?;
        // The signers are behind pointers, so the scan starts from everything that was linked.
        let is_planted = |name: &str| ["_start", "main", "planted"].contains(&name);
        scan(&program, &|name| !is_planted(name), &is_planted)?;
    }
    Ok(())
}

/// ML-DSA, and one set of each other signer that takes constant time.
const SCHEMES: [&str; 7] = [
    "ml-dsa-44",
    "ml-dsa-65",
    "ml-dsa-87",
    "ml-dsa-65-ed25519",
    "dilithium-r2-3",
    "eaglesign-3",
    "sqisign-1",
];

pub fn program(task: &Task) -> Result<()> {
    // With these names a generic function shows its scheme.
    cmd!(
        task,
        "cargo build -q --release -p pqseal-cli --target-dir target/checks/program"
    )
    .env(
        "RUSTFLAGS",
        format!("{MARKED} -Csymbol-mangling-version=v0"),
    )
    .run()?;
    let pqseal = task.root.join("target/checks/program/release/pqseal");
    let scratch = task.create_temp_dir()?;
    let _folder = task.push_dir(scratch.path());
    task.write_file("message", "message")?;
    let tainted = || cmd!(task, "valgrind {VALGRIND...} {FAILING} {pqseal}");
    for scheme in SCHEMES {
        logged(cmd!(
            task,
            "{pqseal} keygen --insecure --scheme {scheme} --out {scheme}"
        ))?;
        let sign = ["sign", "--insecure", "--force", "message", "--key", scheme];
        logged(tainted().args(sign))?;
        println!("{scheme}: no branch or address depends on the key");
    }
    // Writing the key out is a use of the secret, which shows that the mark is alive.
    let copy = [
        "--key",
        SCHEMES[0],
        "--new-passphrase-file",
        "message",
        "--out",
        "copy",
    ];
    must_fail(tainted().arg("passphrase").args(copy), "uninitialised")?;

    let is_lattice = |name: &str| {
        let name = name.trim_start_matches('<');
        let name = name.trim_start_matches("pqseal_scheme::signing_key::SigningKey<");
        name.starts_with("pqseal_dilithium::") || name.starts_with("pqseal_eaglesign::")
    };
    scan(&pqseal, &is_lattice, &|name| {
        name.starts_with("pqseal::commands::")
    })
}

type Roots<'a> = &'a dyn Fn(&str) -> bool;

/// No division is reachable from the functions that `sound` names, and one is from `planted`.
fn scan(program: &Path, sound: Roots<'_>, planted: Roots<'_>) -> Result<()> {
    let mut listing = Listing::default();
    listing.add_file(program, 0);
    let reached = listing.reach_without_division(listing.named(sound));
    let count = reached.map_err(|found| anyhow::anyhow!("divisions:{found}"))?;
    println!("no division in {count} functions");
    let is_caught = listing
        .reach_without_division(listing.named(planted))
        .is_err();
    ensure!(is_caught, "a planted division was missed");
    Ok(())
}
