//! Tests of detection on AArch64, which `cargo xtask check aarch64` runs on emulated CPUs.
#![cfg(all(target_arch = "aarch64", target_feature = "neon"))]
#![allow(unsafe_code)]

use std::arch::{asm, is_aarch64_feature_detected};
use std::panic::catch_unwind;

use pqseal_cpu::{Backend, with_wiped_stack};

#[test]
fn sha3_is_used_only_where_it_exists() {
    let names = Vec::from_iter(Backend::available().map(Backend::name));
    if !is_aarch64_feature_detected!("sha3") {
        assert!(["portable", "neon"].starts_with(&names), "{names:?}");
    }
    // The script knows which CPU it emulates.
    if let Ok(expected) = std::env::var("PQSEAL_BEST_BACKEND") {
        assert_eq!(Backend::best().name(), expected);
        let is_slow = std::env::var("QEMU_CPU").is_ok_and(|cpu| cpu == "cortex-a72");
        assert!(
            matches!(Backend::best(), Backend::Neon(token) if token.rotates_for_free() != is_slow)
        );
    }
}

fn dit_is_set() -> bool {
    let state: u64;
    // SAFETY: the callers have detected the register.
    unsafe { asm!("mrs {}, s3_3_c4_c2_5", out(reg) state) };
    state != 0
}

#[test]
fn secret_work_sets_dit_and_then_restores_it() {
    if !is_aarch64_feature_detected!("dit") {
        // Touching the register would end the process.
        return with_wiped_stack::<u8, _>(|| ());
    }
    let before = dit_is_set();
    let nested = || with_wiped_stack::<u8, _>(dit_is_set) && dit_is_set();
    assert!(with_wiped_stack::<u8, _>(nested));
    assert_eq!(dit_is_set(), before);
    assert!(catch_unwind(|| with_wiped_stack::<u8, ()>(|| panic!("planted"))).is_err());
    assert_eq!(dit_is_set(), before);
}
