//! From C's pointers and lengths to slices.
#![allow(unsafe_code)]

use core::ptr::NonNull;

use crate::status::{Outcome, PQSEAL_NULL_POINTER, PQSEAL_WRONG_LENGTH};

/// A pointer and a length that have not been checked.
pub type Span = (*const u8, usize);

#[inline(always)]
fn slice((start, len): Span) -> Outcome<NonNull<[u8]>> {
    let start = match len as isize {
        // A negative length in C arrives as a huge one.
        ..0 => return Err(PQSEAL_WRONG_LENGTH),
        0 => NonNull::dangling(),
        1.. => NonNull::new(start.cast_mut()).ok_or(PQSEAL_NULL_POINTER)?,
    };
    Ok(NonNull::slice_from_raw_parts(start, len))
}

/// # Safety
/// The pointer is null, or points to as many bytes, which nothing writes to during `'a`.
#[inline(always)]
pub unsafe fn input<'a>(span: Span) -> Outcome<&'a [u8]> {
    // SAFETY: the slice is empty, or is the caller's and no longer than `isize::MAX`.
    slice(span).map(|bytes| unsafe { bytes.as_ref() })
}

/// # Safety
/// `start` is null, or points to `len` bytes that nothing else uses during `'a`.
pub unsafe fn output<'a>(start: *mut u8, len: usize) -> Outcome<&'a mut [u8]> {
    // SAFETY: as for `input`.
    slice((start.cast_const(), len)).map(|mut bytes| unsafe { bytes.as_mut() })
}

/// Zeroes an output after an error, so that an earlier result does not pass for this one. `len` may
/// be the error, so no more than the `expected` bytes are touched.
///
/// # Safety
/// As [`output`].
pub unsafe fn clear(start: *mut u8, len: usize, expected: usize) {
    let len = if len as isize >= 0 { len } else { 0 };
    // SAFETY: these are the first of the caller's bytes.
    if let Ok(bytes) = unsafe { output(start, len.min(expected)) } {
        bytes.fill(0);
    }
}
