//! The x86-64 tokens. `cpufeatures` also checks that the OS saves the wide registers.
#![allow(unsafe_code)]

use crate::{LOW_MEMORY, Token};

const ALLOW_AVX2: bool = !cfg!(pqseal_backend = "portable") && !LOW_MEMORY;
const ALLOW_AVX512: bool = ALLOW_AVX2 && !cfg!(pqseal_backend = "avx2");

/// One list of features serves detection and compilation, so the two cannot drift apart.
macro_rules! token {
    ($(#[$doc:meta])* $name:ident if $allowed:expr, $($feature:tt),+) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name(());

        impl $name {
            /// The token, if this CPU has the features and the build does not cap them.
            #[inline]
            pub fn detect() -> Option<Self> {
                cpufeatures::new!(features, $($feature),+);
                ($allowed && features::get()).then_some(Self(()))
            }
        }

        impl Token for $name {
            #[inline(always)]
            fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])+
                fn enabled<R>(kernel: impl FnOnce() -> R) -> R {
                    kernel()
                }
                // SAFETY: `self` exists only after the CPU has reported these features.
                unsafe { enabled(kernel) }
            }
        }
    };
}

token! {
    /// AVX2, with BMI1, BMI2 and POPCNT.
    Avx2 if ALLOW_AVX2, "avx2", "bmi1", "bmi2", "popcnt"
}

token! {
    /// AVX-512 F, BW, DQ and VL, and all that [`Avx2`] proves.
    Avx512 if ALLOW_AVX512,
    "avx512f", "avx512bw", "avx512dq", "avx512vl", "avx2", "fma", "bmi1", "bmi2", "popcnt"
}

token! {
    /// `mulx`, `adcx` and `adox`: ADX and BMI2.
    Adx if ALLOW_AVX2, "adx", "bmi2"
}

impl From<Avx512> for Avx2 {
    #[inline(always)]
    fn from(_: Avx512) -> Self {
        Self(())
    }
}
