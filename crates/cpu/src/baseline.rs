//! The token that needs no detection, because the target's name promises its instructions.
//!
//! Firmware cannot spare the flash for two sets of kernels, so this token takes the place of
//! [`Portable`](crate::Portable) in a [`Backend`](crate::Backend).

/// Whether this target has `Armv7em`.
#[doc(hidden)]
pub const HAS_ARMV7EM: bool = cfg!(armv7em);

core::cfg_select! {
    armv7em => {
        /// Thumb-2 with long multiplications of fixed time: Armv7E-M, and Armv8-M's main profile.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Armv7em;

        impl Armv7em {
            /// Whether there is `umaal` too.
            pub const HAS_DSP: bool = cfg!(dsp);
        }

        impl crate::Token for Armv7em {
            #[inline]
            fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
                kernel()
            }
        }

        #[doc(hidden)]
        pub use Armv7em as Baseline;
        pub(crate) const NAME: &str = "armv7em";

        /// Keeps its items or statements only on a target that has `Armv7em`.
        #[doc(hidden)]
        #[macro_export]
        macro_rules! with_armv7em {
            ($($code:tt)*) => { $($code)* };
        }
    }
    _ => {
        #[doc(hidden)]
        pub use crate::Portable as Baseline;
        pub(crate) const NAME: &str = "portable";

        /// Keeps its items or statements only on a target that has `Armv7em`.
        #[doc(hidden)]
        #[macro_export]
        macro_rules! with_armv7em {
            ($($code:tt)*) => {};
        }
    }
}
