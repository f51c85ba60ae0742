//! AArch64's bit for data-independent timing.
//!
//! Only while it is set does a core promise that its arithmetic takes the same time for all values.
//! On Apple's cores from the M3 on, it also stops the prefetcher that follows values as pointers.
#![allow(unsafe_code)]

use core::arch::asm;

const DIT: u64 = 1 << 24;

/// Keeps the bit set on this thread while it lives, if the CPU has one.
pub(crate) struct DataIndependentTiming {
    was_clear: bool,
}

impl DataIndependentTiming {
    #[inline]
    pub(crate) fn start() -> Self {
        let was_clear = is_present() && {
            let state: u64;
            // SAFETY: the CPU has the register. Its number needs no feature of the assembler.
            unsafe { asm!("mrs {}, s3_3_c4_c2_5", out(reg) state, options(nomem, nostack)) };
            state & DIT == 0
        };
        if was_clear {
            // SAFETY: the bit changes only timing. The barriers keep later instructions from
            // running ahead of it, and without `nomem` the compiler moves no load before it.
            unsafe {
                asm!("msr s3_3_c4_c2_5, {}", "dsb nsh", "isb", in(reg) DIT, options(nostack))
            };
        }
        Self { was_clear }
    }
}

impl Drop for DataIndependentTiming {
    #[inline]
    fn drop(&mut self) {
        if self.was_clear {
            // SAFETY: `start` has written the same register.
            unsafe { asm!("msr s3_3_c4_c2_5, xzr", options(nostack)) };
        }
    }
}

/// `cpufeatures` asks Linux, Android and Apple's systems, and elsewhere follows the target.
#[inline]
fn is_present() -> bool {
    cpufeatures::new!(features, "dit");
    features::get()
}
