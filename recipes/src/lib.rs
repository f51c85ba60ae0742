//! Four recipes to copy from. `docs/recipes.md` explains them, and `examples/` runs them.

pub mod cms;
pub mod cose;
pub mod tls;
pub mod x509;

/// The recipes pass on the errors of several crates.
pub type Result<T, E = Box<dyn std::error::Error + Send + Sync>> = std::result::Result<T, E>;
