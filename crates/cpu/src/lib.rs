//! What pqseal needs from the processor and the compiler.
//!
//! - Tokens (`Avx2`, `Avx512`, `Adx`) exist only after the CPU and the operating system have
//!   reported the feature, so a safe function that takes one may use its instructions.
//! - [`Backend`] is the choice among them, made once per operation.
//! - [`declassify`], [`barrier`], [`wipe`], [`Wiped`] and [`with_wiped_stack`] handle secrets.
//!
//! `--cfg pqseal_backend="portable"` or `"avx2"` (which includes ADX) caps what is detected.
//! On bare metal, or with `--cfg pqseal_low_memory`, the only backend is the small-stack one.
#![no_std]

mod backend;
mod secret;
mod wipe;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use backend::{Backend, Portable, Token};
#[doc(hidden)]
pub use backend::{BackendToken, LOW_MEMORY};
pub use secret::{barrier, declassify, declassify_slice};
#[doc(hidden)]
pub use secret::{classify, is_negative, sign_mask};
pub use wipe::{Wiped, wipe, with_wiped_stack};
#[cfg(target_arch = "x86_64")]
pub use x86::{Adx, Avx2, Avx512};
