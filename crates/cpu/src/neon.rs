//! The AArch64 token. A target that has NEON always has it, so only SHA-3 is detected.
#![allow(unsafe_code)]

use crate::token::Token;

/// The vector kernels take a word's bytes from the least significant one.
const ALLOW_NEON: bool = cfg!(target_endian = "little") && !cfg!(pqseal_backend = "portable");
const ALLOW_SHA3: bool = !cfg!(pqseal_backend = "neon");

/// NEON, and perhaps the SHA-3 extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neon(Sha3);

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
        [
            ALLOW_NEON.then_some(Self(Sha3::Unused)),
            has_sha3.then_some(Self(slower)),
            has_sha3.then_some(Self(faster)),
        ]
    }

    /// Anything but [`Sha3::Unused`] proves that the CPU has the extension.
    #[inline(always)]
    pub fn sha3(self) -> Sha3 {
        self.0
    }

    pub(crate) fn name(self) -> &'static str {
        match self.0 {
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

    #[cfg(not(all(target_os = "linux", not(miri))))]
    #[inline]
    pub fn is_apple() -> bool {
        cfg!(target_vendor = "apple")
    }

    /// Linux runs on Apple's cores too, as in a container on a Mac.
    #[cfg(all(target_os = "linux", not(miri)))]
    #[inline]
    pub fn is_apple() -> bool {
        use core::sync::atomic::{AtomicU16, Ordering::Relaxed};

        const APPLE: u16 = 0x61;
        const NOT_ASKED: u16 = u16::MAX;
        // Each question is a trap into the kernel.
        static IMPLEMENTER: AtomicU16 = AtomicU16::new(NOT_ASKED);
        if IMPLEMENTER.load(Relaxed) == NOT_ASKED {
            IMPLEMENTER.store(implementer().into(), Relaxed);
        }
        IMPLEMENTER.load(Relaxed) == APPLE
    }

    /// Who designed this core, or 0 if the kernel does not say.
    #[cfg(all(target_os = "linux", not(miri)))]
    #[cold]
    fn implementer() -> u8 {
        use core::ffi::c_ulong;

        const AT_HWCAP: c_ulong = 16;
        const HWCAP_CPUID: c_ulong = 1 << 11;
        unsafe extern "C" {
            safe fn getauxval(entry: c_ulong) -> c_ulong;
        }
        let mut id = 0u64;
        if getauxval(AT_HWCAP) & HWCAP_CPUID != 0 {
            // SAFETY: with that capability the kernel answers a read of this register.
            unsafe { core::arch::asm!("mrs {}, midr_el1", out(reg) id, options(nomem, nostack)) };
        }
        (id >> 24) as u8
    }
}
