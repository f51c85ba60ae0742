//! Erases secrets from memory.
//!
//! `zeroize` writes one element at a time, which for a 4 KiB key is a visible share of key
//! generation. Here the compiler clears with its widest stores, and a barrier keeps them.

use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};

use zeroize::optimization_barrier;

/// Sets `values` to zero in a way that the optimiser cannot remove.
#[inline]
pub fn wipe<T: Copy + Default>(values: &mut [T]) {
    values.fill(T::default());
    optimization_barrier(values);
}

/// A value whose whole storage is cleared on drop. That includes its padding, which holds
/// whatever was on the stack where the value was made.
pub struct Wiped<T>(MaybeUninit<T>);

impl<T> Wiped<T> {
    /// Wraps `value`. That may copy it, so wrap a blank one and then fill it.
    #[inline(always)]
    pub const fn new(value: T) -> Self {
        Self(MaybeUninit::new(value))
    }
}

#[allow(unsafe_code)]
impl<T> Deref for Wiped<T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: the value is initialised from `new` until `drop`.
        unsafe { self.0.assume_init_ref() }
    }
}

#[allow(unsafe_code)]
impl<T> DerefMut for Wiped<T> {
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: as for `deref`.
        unsafe { self.0.assume_init_mut() }
    }
}

#[allow(unsafe_code)]
impl<T> Drop for Wiped<T> {
    fn drop(&mut self) {
        // SAFETY: the value is initialised, and is not used again.
        unsafe { self.0.assume_init_drop() };
        wipe_storage(&mut self.0);
    }
}

/// Calls `work`, then clears as much of the stack that it used as the type `Depth` is large.
///
/// That also erases the copies that the compiler made: spilled registers and moved values.
/// The caller must know that `work` stays within that depth. On AArch64, `work` also runs with
/// the processor's bit for data-independent timing set.
///
/// The unused bytes of a result are not cleared, and can carry out what lay on the stack. So return
/// a number or a reference, and no enum with fields.
///
/// ```
/// let secret = [7u64; 4];
/// let sum: u64 = pqseal_cpu::with_wiped_stack::<[u8; 4096], _>(|| secret.iter().sum());
/// assert_eq!(sum, 28);
/// ```
#[inline]
pub fn with_wiped_stack<Depth, R>(work: impl FnOnce() -> R) -> R {
    #[cfg(all(target_arch = "aarch64", not(miri)))]
    let _timing = crate::dit::DataIndependentTiming::start();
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
fn wipe_stack<Depth>() {
    let mut frame = MaybeUninit::<Depth>::uninit();
    wipe_storage(&mut frame);
}

/// Not `MaybeUninit::zeroed`: it skips padding, and takes a second copy in a debug build.
#[inline(always)]
#[allow(unsafe_code)]
fn wipe_storage<T>(storage: &mut MaybeUninit<T>) {
    // SAFETY: `storage` is one writable `T`, which may hold any bytes.
    unsafe { storage.as_mut_ptr().write_bytes(0, 1) };
    optimization_barrier(storage);
}
