//! What `c_call.c` does, in Rust: the baseline for the cost of the C interface.
#![no_std]
#![allow(unsafe_code)]

#[cfg(panic = "unwind")]
extern crate std;

#[cfg(panic = "abort")]
#[path = "../../src/panicked.rs"]
mod panicked;

use pqseal::ml_dsa::MlDsa65;

/// Bytes in flash.
#[repr(C)]
pub struct Span {
    start: *const u8,
    len: usize,
}

/// Whether the image is authentic.
///
/// # Safety
/// Each span is readable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accepts(key: &Span, signature: &Span, image: &Span) -> bool {
    // SAFETY: the caller vouches for it.
    let bytes = |span: &Span| unsafe { core::slice::from_raw_parts(span.start, span.len) };
    let (key, signature, image) = (bytes(key), bytes(signature), bytes(image));
    if !cfg!(feature = "stream") {
        return pqseal::verify::<MlDsa65>(key, image, signature).is_ok();
    }
    let Ok(mut check) = pqseal::start_verify::<MlDsa65>(key, signature, b"") else {
        return false;
    };
    image.chunks(256).for_each(|page| check.update(page));
    check.finish().is_ok()
}
