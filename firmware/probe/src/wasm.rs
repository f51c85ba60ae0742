//! WebAssembly: the host grows the memory, writes the cases there, and calls `run_cases`.

use crate::jobs::{Case, Job};

pub fn run(job: Job, case: &Case, output: &mut [u8]) -> bool {
    job(case, output)
}

/// Returns the exit status.
///
/// # Safety
/// `len` bytes at `cases` are readable, and nothing else uses them.
#[unsafe(no_mangle)]
unsafe extern "C" fn run_cases(cases: *const u8, len: usize) -> u32 {
    // SAFETY: the caller's promise.
    crate::run_all(unsafe { core::slice::from_raw_parts(cases, len) })
        .is_none()
        .into()
}

#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
