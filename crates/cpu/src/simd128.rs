//! The WebAssembly token. A module cannot ask its engine what it has, so the build decides.

use crate::token::Token;

/// WebAssembly's 128-bit vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd128(());

impl Simd128 {
    /// The token, unless the build caps it.
    #[inline]
    pub fn detect() -> Option<Self> {
        (!cfg!(pqseal_backend = "portable")).then_some(Self(()))
    }
}

impl Token for Simd128 {
    #[inline(always)]
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }
}
