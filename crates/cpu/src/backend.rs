//! With which instructions an operation runs.

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
use crate::neon::Neon;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use crate::simd128::Simd128;
use crate::token::{Portable, Token};
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use crate::x86::{Adx, Avx2, Avx512, Avx512Ifma};

/// The tokens of one operation: the first for vectors, and the second for long integers.
///
/// On a target with no choice this takes no space, and a match on it no time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    /// What the target promises: plain Rust, or on a Cortex-M the kernels of `Armv7em`.
    Portable,
    /// 256-bit vectors.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Avx2(Avx2, Option<Adx>),
    /// 512-bit vectors.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Avx512(Avx512, Option<Avx512Ifma>),
    /// The 128-bit vectors of AArch64.
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon(Neon),
    /// Those of WebAssembly.
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128(Simd128),
}

impl Backend {
    /// The last of [`available`](Self::available).
    #[inline]
    pub fn best() -> Self {
        Self::available().next_back().unwrap_or(Self::Portable)
    }

    /// The backends that this build may choose on this CPU, slowest first.
    #[inline]
    pub fn available() -> impl DoubleEndedIterator<Item = Self> {
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        let [plain, slower, faster] = Neon::available();
        [
            Some(Self::Portable),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Avx2::detect().map(|token| Self::Avx2(token, Adx::detect())),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Avx512::detect().map(|token| Self::Avx512(token, Avx512Ifma::detect())),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            plain.map(Self::Neon),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            slower.map(Self::Neon),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            faster.map(Self::Neon),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Simd128::detect().map(Self::Simd128),
        ]
        .into_iter()
        .flatten()
    }

    /// `portable`, `avx2`, `avx512`, `neon`, `neon-mixed`, `neon-sha3` or `simd128`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => crate::baseline::NAME,
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Avx2(..) => "avx2",
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Avx512(..) => "avx512",
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Self::Neon(token) => token.name(),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Self::Simd128(_) => "simd128",
        }
    }
}

/// The tokens that a backend has or implies.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[doc(hidden)]
impl Backend {
    #[inline]
    pub fn avx2(self) -> Option<Avx2> {
        match self {
            Self::Portable => None,
            Self::Avx2(token, _) => Some(token),
            Self::Avx512(token, _) => Some(token.into()),
        }
    }

    #[inline]
    pub fn adx(self) -> Option<Adx> {
        match self {
            Self::Portable => None,
            Self::Avx2(_, adx) => adx,
            Self::Avx512(token, _) => Some(token.into()),
        }
    }

    #[inline]
    pub fn ifma(self) -> Option<Avx512Ifma> {
        match self {
            Self::Portable | Self::Avx2(..) => None,
            Self::Avx512(_, ifma) => ifma,
        }
    }
}

/// Evaluates an expression that is generic over the token, with the token of a [`Backend`].
///
/// ```
/// use pqseal_cpu::{Backend, Token, dispatch};
///
/// let sum = dispatch!(Backend::best(), |token| token.run(|| 2 + 2));
/// assert_eq!(sum, 4);
/// ```
#[macro_export]
macro_rules! dispatch {
    ($backend:expr, |$token:ident| $body:expr) => {
        match $backend {
            $crate::Backend::Portable => {
                let $token = $crate::Baseline;
                $body
            }
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            $crate::Backend::Avx2($token, _) => $body,
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            $crate::Backend::Avx512($token, _) => $body,
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            $crate::Backend::Neon($token) => $body,
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            $crate::Backend::Simd128($token) => $body,
        }
    };
}

/// Compiles the kernel for every token of the target, and calls one of them.
impl Token for Backend {
    #[inline(always)]
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        core::cfg_select! {
            target_arch = "x86_64" => { dispatch!(self, |token| token.run(kernel)) }
            // Elsewhere the target itself has the vectors, so one copy serves every token.
            _ => { Portable.run(kernel) }
        }
    }
}

impl From<Portable> for Backend {
    #[inline(always)]
    fn from(_: Portable) -> Self {
        Self::Portable
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
impl From<Avx2> for Backend {
    #[inline(always)]
    fn from(token: Avx2) -> Self {
        Self::Avx2(token, None)
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
impl From<Avx512> for Backend {
    #[inline(always)]
    fn from(token: Avx512) -> Self {
        Self::Avx512(token, None)
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
impl From<Neon> for Backend {
    #[inline(always)]
    fn from(token: Neon) -> Self {
        Self::Neon(token)
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
impl From<Simd128> for Backend {
    #[inline(always)]
    fn from(token: Simd128) -> Self {
        Self::Simd128(token)
    }
}
