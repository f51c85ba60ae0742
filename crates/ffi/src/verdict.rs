//! A verdict that no single skipped instruction turns from no to yes.
#![allow(unsafe_code)]

use core::ffi::c_void;

use crate::status::{PQSEAL_OK, Status};

/// The result of `pqseal_check_twice`. Start it as `{0}`, which is a refusal, in case a glitch skips
/// that call.
#[repr(C)]
pub struct Verdict {
    runs: [u32; 2],
}

const _: () = assert!(size_of::<Verdict>() == size_of::<pqseal::Verdict>());

/// Calls `check(argument)`, and if that returns `PQSEAL_OK` calls it again. One glitch spoils one run
/// at most, so put all that decides into `check`. A null `check` is a refusal.
///
/// # Safety
/// `verdict` is null or writable, and `check` may be called with `argument`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pqseal_check_twice(
    verdict: *mut Verdict,
    check: Option<unsafe extern "C" fn(argument: *mut c_void) -> Status>,
    argument: *mut c_void,
) {
    // SAFETY: the caller vouches for the function and its argument.
    let passes = || check.is_some_and(|check| unsafe { check(argument) } == PQSEAL_OK);
    if !verdict.is_null() {
        // SAFETY: the caller vouches for the pointer, and both types are two words.
        unsafe {
            verdict
                .cast::<pqseal::Verdict>()
                .write(pqseal::Verdict::of(passes))
        };
    }
}

/// `value` if both runs succeeded, and otherwise 0, with no branch on either. Pass through it
/// whatever the device acts on, such as the address of the image.
///
/// # Safety
/// `verdict` is null or readable.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pqseal_verdict_gate(verdict: *const Verdict, value: usize) -> usize {
    // SAFETY: the caller vouches for the pointer, and any two words are a verdict.
    unsafe { verdict.cast::<pqseal::Verdict>().as_ref() }.map_or(0, |verdict| verdict.gate(value))
}
