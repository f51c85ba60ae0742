//! What pqseal needs from the processor and the compiler.
//!
//! - Tokens (`Avx2`, `Avx512`, `Avx512Ifma`, `Adx`, `Neon`, `Simd128`) exist only after the CPU and the
//!   operating system have reported the feature, so a safe function that takes one may use its instructions.
//! - [`Backend`] is the choice among them, and [`Plan`] the choice between speed and stack. A public
//!   call makes both once, as a [`Machine`].
//! - [`declassify`], [`barrier`], [`wipe`], [`Wiped`] and [`with_wiped_stack`]
//!   handle secrets.
//!
//! `--cfg pqseal_backend="portable"`, `"avx2"` (which includes ADX) or `"neon"` (without SHA-3) caps what
//! is detected. A target without SSE2 or NEON, such as a kernel's, has no vector code at all.
#![no_std]

// Every other crate depends on this one, so this is the only error.
#[cfg(target_pointer_width = "16")]
compile_error!("pqseal needs a 32-bit or 64-bit target, and this one has 16-bit pointers");

#[doc(hidden)]
pub mod array;
mod backend;
mod baseline;
#[cfg(all(target_arch = "aarch64", not(miri)))]
mod dit;
mod in_place;
mod machine;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod secret;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
mod token;
mod unrolled;
mod watchdog;
mod wipe;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86;

pub use backend::Backend;
#[cfg(armv7em)]
pub use baseline::Armv7em;
#[doc(hidden)]
pub use baseline::{Baseline, HAS_ARMV7EM};
#[doc(hidden)]
pub use in_place::{built_in_place, try_built_in_place};
pub use machine::{Machine, Plan};
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
pub use neon::{Neon, Sha3};
pub use secret::{barrier, declassify, declassify_slice};
#[doc(hidden)]
pub use secret::{classify, is_negative, mask, sign_mask};
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub use simd128::Simd128;
pub use token::{Portable, Token};
#[doc(hidden)]
pub use watchdog::feed_watchdog;
pub use wipe::{Wiped, wipe, with_wiped_stack};
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[doc(hidden)]
pub use x86::align_frame;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub use x86::{Adx, Avx2, Avx512, Avx512Ifma};
