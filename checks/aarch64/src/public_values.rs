//! Records what one run declassifies, and gives later runs the same values. Those runs then differ
//! only in what is still secret.
#![allow(unsafe_code)]

use std::cell::RefCell;

pub enum Tape {
    Off,
    Recording(Vec<u8>),
    /// With the bytes that are used.
    Replaying(Vec<u8>, usize),
}

thread_local! {
    static TAPE: RefCell<Tape> = const { RefCell::new(Tape::Off) };
}

/// Returns the tape that was in use.
pub fn switch_to(tape: Tape) -> Tape {
    TAPE.replace(tape)
}

/// What `declassify` calls under `--cfg pqseal_taint`.
///
/// # Safety
/// `len` bytes at `value` are writable.
#[unsafe(no_mangle)]
#[inline(never)]
unsafe extern "C" fn pqseal_declassify(value: *mut u8, len: usize) {
    // SAFETY: the caller's promise.
    let value = unsafe { std::slice::from_raw_parts_mut(value, len) };
    TAPE.with_borrow_mut(|tape| match tape {
        Tape::Off => {}
        Tape::Recording(bytes) => bytes.extend_from_slice(value),
        Tape::Replaying(bytes, used) => {
            let recorded = bytes.get(*used..*used + len);
            value.copy_from_slice(recorded.expect("a replay has left the recorded path"));
            *used += len;
        }
    });
}
