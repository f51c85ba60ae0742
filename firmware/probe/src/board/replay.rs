//! Makes the public values of two runs equal, so that only their secrets differ.
//!
//! One run logs each value that pqseal declassifies. A later run, on other secrets, gets the logged
//! values in place of its own, and so must take exactly the same path whatever its secrets are.

use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicBool, AtomicUsize};

/// Free RAM above the stack.
const LOG: usize = super::STACK_TOP;

static REPLAYING: AtomicBool = AtomicBool::new(false);
static NEXT: AtomicUsize = AtomicUsize::new(0);

pub fn start(replay: bool) {
    REPLAYING.store(replay, Relaxed);
    NEXT.store(LOG, Relaxed);
}

/// # Safety
/// `len` bytes at `value` are writable.
#[unsafe(no_mangle)]
#[inline(never)]
unsafe extern "C" fn pqseal_declassify(value: *mut u8, len: usize) {
    let entry = NEXT.load(Relaxed) as *mut u8;
    NEXT.store(entry as usize + len, Relaxed);
    let (from, to) = if REPLAYING.load(Relaxed) {
        (entry, value)
    } else {
        (value, entry)
    };
    // SAFETY: the caller's promise, and the log has 3 MiB to itself.
    unsafe { to.copy_from_nonoverlapping(from, len) };
}
