//! What other crates and programs see of the keys.

mod fingerprint;
mod serde;
mod traits;
