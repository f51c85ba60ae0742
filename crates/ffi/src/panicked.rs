//! What a panic does without the standard library. No input leads to one.
#![allow(unsafe_code)]

#[panic_handler]
fn panicked(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        /// cbindgen:ignore
        safe fn abort() -> !;
    }
    abort()
}
