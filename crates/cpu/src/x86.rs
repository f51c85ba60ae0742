//! The x86-64 tokens. `cpufeatures` also checks that the OS saves the wide registers.
#![allow(unsafe_code)]

use crate::secret::under_valgrind;
use crate::token::Token;

const ALLOW_AVX2: bool = !cfg!(pqseal_backend = "portable");
const ALLOW_AVX512: bool = ALLOW_AVX2 && !cfg!(pqseal_backend = "avx2");

/// One list of features serves detection and compilation, so the two cannot drift apart.
macro_rules! token {
    ($(#[$doc:meta])* $name:ident if $allowed:expr $(; or $assumed:expr)?, $($feature:tt),+) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name(());

        impl $name {
            /// The token, if this CPU has the features and the build does not cap them.
            #[inline]
            pub fn detect() -> Option<Self> {
                cpufeatures::new!(features, $($feature),+);
                ($allowed && (features::get() $(|| $assumed)?)).then_some(Self(()))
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
    /// AVX-512 F, BW, DQ and VL, and all that [`Avx2`] and [`Adx`] prove.
    Avx512 if ALLOW_AVX512,
    "avx512f", "avx512bw", "avx512dq", "avx512vl", "avx2", "fma", "bmi1", "bmi2", "popcnt", "adx"
}

token! {
    /// AVX-512 IFMA, with F, DQ and VL.
    Avx512Ifma if ALLOW_AVX512, "avx512ifma", "avx512f", "avx512dq", "avx512vl"
}

token! {
    /// `mulx`, `adcx` and `adox`: ADX and BMI2. Valgrind runs them, but hides their flag.
    Adx if ALLOW_AVX2; or under_valgrind(), "adx", "bmi2"
}

/// Aligns the calling function's frame to a cache line. The compiler does that for a local vector,
/// but not for one that it spills, and a load across two lines costs double.
#[inline(always)]
pub fn align_frame() {
    #[repr(align(64))]
    struct Line(#[expect(dead_code, reason = "only its address matters")] u8);
    core::hint::black_box(&mut core::mem::MaybeUninit::<Line>::uninit());
}

impl From<Avx512> for Adx {
    #[inline(always)]
    fn from(_: Avx512) -> Self {
        Self(())
    }
}

impl From<Avx512> for Avx2 {
    #[inline(always)]
    fn from(_: Avx512) -> Self {
        Self(())
    }
}
