//! Links each program with its `memory.x`, and takes the public keys from the folder `BOOT_KEYS`, or
//! else from `keys`.

use std::path::Path;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=link/memory.x");
    if env::var_os("CARGO_FEATURE_BOARD").is_none() {
        return;
    }
    let here = env::var("CARGO_MANIFEST_DIR").unwrap();
    println!("cargo::rerun-if-changed=examples/application/memory.x");
    println!("cargo::rustc-link-arg-bins=-L{here}/link");
    println!("cargo::rustc-link-arg-examples=-L{here}/examples/application");
    println!("cargo::rustc-link-arg-examples=--oformat=binary");
    println!("cargo::rustc-link-arg=-Tlink.x");

    println!("cargo::rerun-if-env-changed=BOOT_KEYS");
    let (keys, out) = (
        env::var("BOOT_KEYS").unwrap_or("keys".into()),
        env::var("OUT_DIR").unwrap(),
    );
    for name in ["0.bin", "1.bin"] {
        let key = Path::new(&keys).join(name);
        println!("cargo::rerun-if-changed={}", key.display());
        if let Err(error) = fs::copy(&key, Path::new(&out).join(name)) {
            println!(
                "cargo::error=cannot read {}, which README.md makes: {error}",
                key.display()
            );
        }
    }
}
