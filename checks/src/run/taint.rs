//! Counts Memcheck's reports while a row runs on an input that Memcheck holds undefined.
#![allow(unsafe_code)]

use std::arch::asm;

use pqseal_checks::{Probe, Secret};

use super::outcome::Outcome;

const COUNT_ERRORS: usize = 0x1201;

/// Zero outside Valgrind, where the planted faults then go unseen and fail the check.
fn errors_so_far() -> usize {
    let (arguments, mut count) = ([COUNT_ERRORS, 0, 0, 0, 0, 0], 0);
    // SAFETY: this is Valgrind's client-request marker, which changes only flags on a real CPU.
    unsafe {
        asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") arguments.as_ptr(), inout("rdx") count, options(nostack),
        );
    }
    count
}

pub fn check(probe: &mut dyn Probe) -> Outcome {
    probe.prepare(0, &mut Secret::random(0));
    let before = errors_so_far();
    probe.run(0);
    match errors_so_far() - before {
        0 => Ok(String::new()),
        count => Err(format!(
            "{count} uses of a secret in a branch or an address"
        )),
    }
}
