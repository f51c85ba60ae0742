//! The ring of Dilithium: q = 8380417 and n = 256.
//!
//! A coefficient is an `i32` that each kernel keeps in a stated range. Slots of the NTT are in the
//! order of FIPS 204, Algorithm 41, on every backend.

pqseal_cpu::with_armv7em!(
    mod armv7em;
);
mod codec;
mod compact;
mod field;
mod kernels;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod poly;
mod portable;
mod quarter;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
#[cfg(test)]
mod tests;
mod twiddles;
#[cfg(any(
    all(target_arch = "x86_64", target_feature = "sse2"),
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128"),
    test
))]
mod vector;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86_layout;

pub use kernels::Kernels;
pub use poly::{MAX_TERMS, N, NttPoly, Poly, Q, Term};
#[doc(hidden)]
pub use {
    codec::Codec,
    compact::Compact,
    field::{canonical, shrink},
    portable::for_each_accepted,
    quarter::Quarter,
};
