//! Takes the list of jobs from `PROBE_JOBS`, so that only those are linked.

use std::path::Path;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-env-changed=PROBE_JOBS");
    println!("cargo::rerun-if-changed=board.x");
    let jobs = env::var("PROBE_JOBS").unwrap_or("nothing".into());
    let out = env::var("OUT_DIR").unwrap();
    fs::write(Path::new(&out).join("jobs.rs"), format!("&[{jobs}]")).unwrap();
    if env::var("CARGO_CFG_TARGET_OS").unwrap() == "none" {
        let is_arm = env::var("CARGO_CFG_TARGET_ARCH").unwrap() == "arm";
        let origin = if is_arm { "0" } else { "0x80000000" };
        println!("cargo::rustc-link-arg=--defsym=CODE_ORIGIN={origin}");
        println!(
            "cargo::rustc-link-arg=-T{}/board.x",
            env!("CARGO_MANIFEST_DIR")
        );
    }
}
