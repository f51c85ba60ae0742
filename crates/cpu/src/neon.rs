//! The AArch64 token. A target that has NEON always has it, so only SHA-3 is detected.
#![allow(unsafe_code)]

use crate::token::Token;

/// The vector kernels take a word's bytes from the least significant one.
const ALLOW_NEON: bool = cfg!(target_endian = "little") && !cfg!(pqseal_backend = "portable");
const ALLOW_SHA3: bool = !cfg!(pqseal_backend = "neon");

/// NEON, and perhaps the SHA-3 extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neon {
    sha3: Sha3,
    rotates_for_free: bool,
}

/// How much of Keccak is left to the SHA-3 instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sha3 {
    /// They may be missing.
    Unused,
    /// Part of it, since Arm's own cores run them on one vector pipe.
    Mixed,
    /// All of it, since Apple's cores run them on every pipe.
    Alone,
}

impl Neon {
    /// The tokens that this build may choose on this CPU, slowest first.
    #[inline]
    pub(crate) fn available() -> [Option<Self>; 3] {
        let has_sha3 = ALLOW_NEON && ALLOW_SHA3 && system::has_sha3();
        let [slower, faster] = match has_sha3 && system::is_apple() {
            true => [Sha3::Mixed, Sha3::Alone],
            false => [Sha3::Alone, Sha3::Mixed],
        };
        let rotates_for_free = !system::has_slow_shifted_operands();
        let with = |sha3| Self {
            sha3,
            rotates_for_free,
        };
        [
            ALLOW_NEON.then_some(with(Sha3::Unused)),
            has_sha3.then_some(with(slower)),
            has_sha3.then_some(with(faster)),
        ]
    }

    /// Anything but [`Sha3::Unused`] proves that the CPU has the extension.
    #[inline(always)]
    pub fn sha3(self) -> Sha3 {
        self.sha3
    }

    /// Whether a logical instruction takes no longer if it also rotates an operand.
    #[inline(always)]
    pub fn rotates_for_free(self) -> bool {
        self.rotates_for_free
    }

    pub(crate) fn name(self) -> &'static str {
        match self.sha3 {
            Sha3::Unused => "neon",
            Sha3::Mixed => "neon-mixed",
            Sha3::Alone => "neon-sha3",
        }
    }
}

impl Token for Neon {
    #[inline(always)]
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }
}

mod system {
    /// `cpufeatures` asks Linux, Android and Apple's systems, and elsewhere follows the target.
    #[cfg(not(windows))]
    #[inline]
    pub fn has_sha3() -> bool {
        cpufeatures::new!(features, "sha3");
        features::get()
    }

    /// Rust's feature `sha3` includes SHA-512.
    #[cfg(windows)]
    pub fn has_sha3() -> bool {
        const PF_ARM_SHA3_INSTRUCTIONS_AVAILABLE: u32 = 64;
        const PF_ARM_SHA512_INSTRUCTIONS_AVAILABLE: u32 = 65;
        #[link(name = "kernel32")]
        unsafe extern "system" {
            safe fn IsProcessorFeaturePresent(feature: u32) -> i32;
        }
        cfg!(target_feature = "sha3")
            || IsProcessorFeaturePresent(PF_ARM_SHA3_INSTRUCTIONS_AVAILABLE) != 0
                && IsProcessorFeaturePresent(PF_ARM_SHA512_INSTRUCTIONS_AVAILABLE) != 0
    }

    #[inline]
    pub fn is_apple() -> bool {
        cfg!(target_vendor = "apple") || core_id() >> 24 == 0x61
    }

    /// The Cortex-A57 and A72.
    #[inline]
    pub fn has_slow_shifted_operands() -> bool {
        matches!(core_id() & 0xFF00_FFF0, 0x4100_D070 | 0x4100_D080)
    }

    /// The register that names a core's designer and its model, or 0 if the system does not say.
    #[inline]
    fn core_id() -> u32 {
        core::cfg_select! {
            all(any(target_os = "linux", target_os = "android"), not(miri)) => {
                use core::ffi::c_ulong;
                use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

                const AT_HWCAP: c_ulong = 16;
                const HWCAP_CPUID: c_ulong = 1 << 11;
                unsafe extern "C" {
                    safe fn getauxval(entry: c_ulong) -> c_ulong;
                }
                // Each read of the register is a trap into the kernel.
                const NOT_READ: u32 = u32::MAX;
                static ID: AtomicU32 = AtomicU32::new(NOT_READ);
                if ID.load(Relaxed) == NOT_READ {
                    let mut id = 0u64;
                    if getauxval(AT_HWCAP) & HWCAP_CPUID != 0 {
                        // SAFETY: with that capability the kernel answers the read.
                        unsafe { core::arch::asm!("mrs {}, midr_el1", out(reg) id, options(nomem, nostack)) };
                    }
                    ID.store(id as u32, Relaxed);
                }
                ID.load(Relaxed)
            }
            _ => { 0 }
        }
    }
}
