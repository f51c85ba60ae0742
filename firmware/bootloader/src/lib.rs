//! What secure boot decides, on any board: the format of an image, its check, and the counter.
#![no_std]

pub mod counter;
#[cfg(feature = "embassy")]
pub mod embassy;
pub mod header;
pub mod image;
mod refusal;

pub use refusal::Refusal;
