//! Tests of feature detection, which `cargo xtask check cpus` also runs on emulated CPUs.
#![cfg(target_arch = "x86_64")]

use std::arch::asm;
use std::io::{Write, stderr};

use pqseal_cpu::{Adx, Avx512Ifma, Backend};

#[test]
fn every_backend_that_is_detected_can_run() {
    let mut names = Vec::from_iter(Backend::available().map(Backend::name));
    names.extend(Adx::detect().map(|_| "adx"));
    names.extend(Avx512Ifma::detect().map(|_| "ifma"));
    // Not `eprintln!`, which the test runner hides when a test passes.
    writeln!(stderr(), "backends: {}", names.join(" ")).unwrap();
    for name in names {
        let usable = match name {
            "avx2" => is_x86_feature_detected!("avx2"),
            "avx512" => is_x86_feature_detected!("avx512vl"),
            "adx" => is_x86_feature_detected!("adx"),
            "ifma" => is_x86_feature_detected!("avx512ifma"),
            other => other == "portable",
        };
        assert!(usable, "{name}");
    }
}

#[test]
#[ignore = "a planted fault, which an emulated CPU must stop"]
#[allow(unsafe_code)]
fn planted_avx2_without_detection() {
    // SAFETY: the instruction changes no value. Without AVX2 it ends the process.
    unsafe { asm!("vpor ymm0, ymm0, ymm0") };
}
