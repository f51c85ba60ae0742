//! Other crates' traits, each over a method of ours.

#[cfg(feature = "pkcs8")]
mod algorithm;
#[cfg(feature = "std")]
mod io;
mod key_init;
mod pieces;
#[cfg(feature = "serde")]
mod serde;
