//! Proofs that this CPU runs a set of instructions.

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
