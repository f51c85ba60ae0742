//! Makes a large value where the caller will keep it.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;

/// Returns `blank()` as `fill` leaves it. If `fill` panics, the value is not dropped.
///
/// A local that is borrowed and then returned is copied, so it takes twice its size in stack. The
/// optimiser drops that copy if a single call writes the local, and this gives it that call.
#[inline(always)]
pub fn built_in_place<T>(blank: impl FnOnce() -> T, fill: impl FnOnce(&mut T)) -> T {
    let mut place = MaybeUninit::uninit();
    build(&mut place, blank, fill);
    // SAFETY: `build` has written a value, and this is its only read.
    unsafe { place.as_ptr().read() }
}

/// The same for a `fill` that may fail.
///
/// # Errors
/// Those of `fill`. The value is then dropped where it is.
#[inline(always)]
pub fn try_built_in_place<T, E>(
    blank: impl FnOnce() -> T,
    fill: impl FnOnce(&mut T) -> Result<(), E>,
) -> Result<T, E> {
    built_in_place(
        || Ok(blank()),
        |result| {
            if let Ok(value) = result
                && let Err(error) = fill(value)
            {
                *result = Err(error);
            }
        },
    )
}

#[inline(never)]
fn build<T>(place: &mut MaybeUninit<T>, blank: impl FnOnce() -> T, fill: impl FnOnce(&mut T)) {
    fill(start(place, blank));
}

/// Without optimisation the blank value is copied, and this frame ends before `fill` starts.
fn start<T>(place: &mut MaybeUninit<T>, blank: impl FnOnce() -> T) -> &mut T {
    // SAFETY: `place` is writable, and holds a value after the write.
    unsafe {
        place.as_mut_ptr().write(blank());
        place.assume_init_mut()
    }
}
