//! The choice of instruction set for one operation.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use crate::{Adx, Avx2, Avx512};

/// Whether this build trades speed for stack: on bare metal and UEFI, or with
/// `--cfg pqseal_low_memory`.
pub const LOW_MEMORY: bool = cfg!(any(
    target_os = "none",
    target_os = "uefi",
    pqseal_low_memory
));

/// Proof that this CPU runs a set of instructions.
pub trait Token: Copy + Send + Sync + 'static {
    /// Calls `kernel` in a function of its own that is compiled for these instructions.
    ///
    /// Only code that is inlined into it gains, so mark the closure and its callees
    /// `#[inline(always)]`.
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R;
}

/// The token that every CPU has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portable;

impl Token for Portable {
    #[inline]
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }
}

/// A token that is one of the choices of [`Backend`].
pub trait BackendToken: Token {
    /// The choice that this token stands for.
    fn backend(self) -> Backend;
}

impl BackendToken for Portable {
    #[inline]
    fn backend(self) -> Backend {
        Backend::Portable
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
impl BackendToken for Avx2 {
    #[inline]
    fn backend(self) -> Backend {
        Backend::Avx2(self)
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
impl BackendToken for Avx512 {
    #[inline]
    fn backend(self) -> Backend {
        Backend::Avx512(self)
    }
}

/// One of the tokens that this CPU has. [`dispatch!`](crate::dispatch) turns it into a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// Plain Rust, with the work in the order that needs the least stack.
    SmallStack,
    /// Plain Rust.
    Portable,
    /// 256-bit vectors.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Avx2(Avx2),
    /// 512-bit vectors.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Avx512(Avx512),
}

impl Backend {
    /// The backend of the plain calls: the last of [`available`](Self::available).
    #[inline]
    pub fn best() -> Self {
        if LOW_MEMORY {
            return Self::SmallStack;
        }
        Self::available().next_back().unwrap_or(Self::Portable)
    }

    /// The backends that this build may choose on this CPU, slowest first.
    #[inline]
    pub fn available() -> impl DoubleEndedIterator<Item = Self> {
        Self::all().filter(|&backend| (backend == Self::SmallStack) == LOW_MEMORY)
    }

    /// Those and the small-stack backend, which tests hold equal to them.
    #[doc(hidden)]
    #[inline]
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        [
            Some(Self::SmallStack),
            (!LOW_MEMORY).then_some(Self::Portable),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Avx2::detect().map(Self::Avx2),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Avx512::detect().map(Self::Avx512),
        ]
        .into_iter()
        .flatten()
    }

    /// Whether to take the small-stack path. In a low-memory build this is a constant, so that the
    /// other path is not linked.
    #[doc(hidden)]
    #[inline(always)]
    pub fn small_stack(self) -> bool {
        LOW_MEMORY || self == Self::SmallStack
    }

    /// A backend with vectors also uses ADX, if the CPU has it.
    #[doc(hidden)]
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    #[inline]
    pub fn adx(self) -> Option<Adx> {
        match self {
            Self::Avx2(_) | Self::Avx512(_) => Adx::detect(),
            Self::SmallStack | Self::Portable => None,
        }
    }

    /// `small-stack`, `portable`, `avx2` or `avx512`.
    pub fn name(self) -> &'static str {
        match self {
            Self::SmallStack => "small-stack",
            Self::Portable => "portable",
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Avx2(_) => "avx2",
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Avx512(_) => "avx512",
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
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            $crate::Backend::Avx2($token) => $body,
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            $crate::Backend::Avx512($token) => $body,
            _ => {
                let $token = $crate::Portable;
                $body
            }
        }
    };
}
