//! Sets `cfg(armv7em)` and `cfg(dsp)`, since a stable compiler reveals no feature of a 32-bit Arm core.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(armv7em, dsp)");
    let [target, flags, cap, endian] = [
        "TARGET",
        "CARGO_ENCODED_RUSTFLAGS",
        "CARGO_CFG_PQSEAL_BACKEND",
        "CARGO_CFG_TARGET_ENDIAN",
    ]
    .map(|name| var(name).unwrap_or_default());
    let (v7em, v8m) = (
        target.starts_with("thumbv7em-"),
        target.starts_with("thumbv8m.main-"),
    );
    if !(v7em || v8m) || cap == "portable" || endian != "little" {
        return;
    }
    println!("cargo::rustc-cfg=armv7em");
    // The extension is optional in Armv8-M.
    if v7em || flags.contains("+dsp") {
        println!("cargo::rustc-cfg=dsp");
    }
}
