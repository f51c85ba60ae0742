//! Erases secrets from memory.
//!
//! `zeroize` writes one element at a time, which for a 4 KiB key is a visible share of key
//! generation. Here the compiler clears with its widest stores, and a barrier keeps them.

use zeroize::optimization_barrier;

/// Sets `values` to zero in a way that the optimiser cannot remove.
#[inline]
pub fn wipe<T: Copy + Default>(values: &mut [T]) {
    values.fill(T::default());
    optimization_barrier(values);
}

/// Calls `work`, then clears at least `depth` bytes of the stack that it used.
///
/// That also erases the copies that the compiler made: spilled registers and moved values.
/// The caller must know that `work` stays within `depth`.
#[inline]
pub fn with_wiped_stack<R>(depth: usize, work: impl FnOnce() -> R) -> R {
    let result = in_own_frame(work);
    wipe_stack(depth);
    result
}

#[inline(never)]
fn in_own_frame<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[inline(never)]
fn wipe_stack(depth: usize) {
    const STEP: usize = if cfg!(target_os = "none") { 512 } else { 8192 };
    let frame = [0u8; STEP];
    if depth > STEP {
        wipe_stack(depth - STEP);
    }
    // After the call, so that it cannot become a jump that reuses this frame.
    optimization_barrier(&frame);
}
