//! The `pqseal` program: post-quantum keys and file signatures from the shell.
//!
//! Install it with `cargo install`, and start with `pqseal --help`. This library target is its
//! reader of key and signature files. It serves the program's own tests and promises nothing: Rust
//! programs use the `pqseal` crate.
#![forbid(unsafe_code)]

#[doc(hidden)]
pub mod decode;
#[doc(hidden)]
pub mod encryption;
#[doc(hidden)]
pub mod failure;
#[doc(hidden)]
pub mod schemes;
#[doc(hidden)]
pub mod terminal;
#[doc(hidden)]
pub mod withheld;

use pqseal_scheme::text::Secret;
