//! SHAKE128 and SHAKE256 (FIPS 202), for one message or for many short ones side by side.
//!
//! The `shake` crate is the oracle in the tests. It does not serve the single lane: its `keccak` takes a
//! tenth longer with BMI (`cargo bench --bench kernels -- keccak`), is not bit-interleaved on 32-bit
//! Arm, and detects the CPU by itself. One description of the rounds serves our single lane and vectors.
//!
//! ```
//! let mut shake = pqseal_xof::Shake256::new(pqseal_cpu::Backend::best());
//! shake.absorb(b"");
//! let mut digest = [0; 4];
//! shake.finish().read(&mut digest);
//! assert_eq!(digest, [0x46, 0xb9, 0xdd, 0x2b]);
//! ```
//!
//! Nothing here wipes itself. Hash secrets inside [`pqseal_cpu::with_wiped_stack`].
#![no_std]

#[cfg(feature = "aes")]
mod aes_ctr;
#[cfg(any(
    all(target_arch = "x86_64", target_feature = "sse2"),
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128")
))]
mod batch;
mod generator;
pqseal_cpu::with_armv7em!(
    mod armv7em;
);
#[cfg(any(target_arch = "arm", test))]
mod interleaved;
mod keccak;
mod kernels;
#[cfg(any(
    all(target_arch = "x86_64", target_feature = "sse2"),
    all(target_arch = "wasm32", target_feature = "simd128")
))]
mod lanes;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod passenger;
#[cfg(not(target_arch = "arm"))]
mod portable;
#[cfg(not(target_arch = "arm"))]
mod rounds;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
mod sponge;
mod state;
mod streams;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86;

#[cfg(target_arch = "arm")]
use interleaved as scalar;
#[cfg(not(target_arch = "arm"))]
use portable as scalar;

#[doc(hidden)]
#[cfg(feature = "aes")]
pub use aes_ctr::AesStreams;
#[doc(hidden)]
pub use kernels::MAX_LANES;
#[doc(hidden)]
pub use passenger::Passenger;
#[doc(hidden)]
pub use sponge::SideHash;
pub use sponge::{Reader, Shake, Shake128, Shake256};
#[doc(hidden)]
pub use streams::{ShakeStreams, Streams};

/// The bytes in a block of SHAKE128.
pub const RATE_128: usize = 168;
/// The bytes in a block of SHAKE256.
pub const RATE_256: usize = 136;
