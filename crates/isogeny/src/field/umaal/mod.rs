//! The kernels for 32-bit words in Thumb-2, where the compiler runs out of registers.
//!
//! `T` is `[u32; N]` with N at least 2, which the calling convention returns through a pointer.
#![allow(unsafe_code)]

use core::arch::naked_asm;

// SAFETY, for all three: they keep the calling convention, and touch only as many words of their
// arguments and result as `T` has.

#[unsafe(naked)]
pub(super) extern "aapcs" fn add<T: Copy>(a: &T, b: &T) -> T {
    naked_asm!(include_str!("chain.s"), words = const size_of::<T>() / 4, subtract = const 0)
}

/// The wrapped difference. Sets `negative` to whether `a` < `b`.
#[unsafe(naked)]
pub(super) extern "aapcs" fn sub<T: Copy>(a: &T, b: &T, negative: &mut bool) -> T {
    naked_asm!(include_str!("chain.s"), words = const size_of::<T>() / 4, subtract = const 1)
}

/// Σ a·b / R, below 2p, where p + 1 is zero but for the word `top`. Needs the DSP extension.
#[inline(always)]
pub(super) fn sum_of_products<T: Copy, const K: usize>(terms: &[[&T; 2]; K], top: u32) -> T {
    const { assert!(K > 0) };
    // SAFETY: there are that many terms.
    unsafe { product(terms.as_ptr(), K, top) }
}

#[unsafe(naked)]
unsafe extern "aapcs" fn product<T>(terms: *const [&T; 2], count: usize, top: u32) -> T {
    naked_asm!(include_str!("product.s"), words = const size_of::<T>() / 4)
}
