//! Links with `memory.x`, and takes the raw public key from the file that `BOOT_KEY` names.

use std::path::Path;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=memory.x");
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=-Tlink.x");

    println!("cargo::rerun-if-env-changed=BOOT_KEY");
    let Ok(key) = env::var("BOOT_KEY") else {
        return println!("cargo::error=set BOOT_KEY to the output of `pqseal pubkey --format raw`");
    };
    println!("cargo::rerun-if-changed={key}");
    let copy = Path::new(&env::var("OUT_DIR").unwrap()).join("key.bin");
    if let Err(error) = fs::copy(&key, copy) {
        println!("cargo::error=cannot read {key}: {error}");
    }
}
