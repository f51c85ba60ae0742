//! Erases secrets from memory.
//!
//! `zeroize` writes one element at a time, which for a 4 KiB key is a visible share of key
//! generation. Here the compiler clears with its widest stores, and a barrier keeps them.

use core::mem::MaybeUninit;

use zeroize::optimization_barrier;

/// Sets `values` to zero in a way that the optimiser cannot remove.
#[inline]
pub fn wipe<T: Copy + Default>(values: &mut [T]) {
    values.fill(T::default());
    optimization_barrier(values);
}

/// Calls `work`, then clears as much of the stack that it used as the type `Depth` is large.
///
/// That also erases the copies that the compiler made: spilled registers and moved values.
/// The caller must know that `work` stays within that depth.
#[inline]
pub fn with_wiped_stack<Depth, R>(work: impl FnOnce() -> R) -> R {
    let result = below_spacer::<Depth, R>(work);
    wipe_stack::<Depth>();
    result
}

/// Keeps `work` out of the padding at the top of `wipe_stack`'s frame, which nothing overwrites.
#[inline(never)]
fn below_spacer<Depth, R>(work: impl FnOnce() -> R) -> R {
    let spacer = MaybeUninit::<([usize; 8], [Depth; 0])>::uninit();
    let result = in_own_frame(work);
    optimization_barrier(&spacer);
    result
}

#[inline(never)]
fn in_own_frame<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[inline(never)]
#[allow(unsafe_code)]
fn wipe_stack<Depth>() {
    // Not `MaybeUninit::zeroed`: it skips padding, and takes a second copy in a debug build.
    let mut frame = MaybeUninit::<Depth>::uninit();
    // SAFETY: `frame` is one writable `Depth`, and is never read as one.
    unsafe { frame.as_mut_ptr().write_bytes(0, 1) };
    optimization_barrier(&frame);
}
