//! Takes the list of jobs from `PROBE_JOBS`, so that only those are linked.

use std::path::Path;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-env-changed=PROBE_JOBS");
    println!("cargo::rerun-if-changed=board.x");
    println!("cargo::rustc-check-cfg=cfg(an505)");
    let jobs = env::var("PROBE_JOBS").unwrap_or("nothing".into());
    let out = env::var("OUT_DIR").unwrap();
    fs::write(Path::new(&out).join("jobs.rs"), format!("&[{jobs}]")).unwrap();
    if env::var("CARGO_CFG_TARGET_OS").unwrap() == "none" {
        let origin = match env::var("TARGET").unwrap() {
            target if target.starts_with("riscv") => "0x80000000",
            target if target.starts_with("thumbv8m") => {
                println!("cargo::rustc-cfg=an505");
                "0x10000000"
            }
            _ => "0",
        };
        println!("cargo::rustc-link-arg=--defsym=CODE_ORIGIN={origin}");
        println!(
            "cargo::rustc-link-arg=-T{}/board.x",
            env!("CARGO_MANIFEST_DIR")
        );
    }
}
