//! The table of operations that pqseal's checks examine. Not published.
//!
//! A row makes an input from a [`Secret`] and runs one operation on it. The program `probe` and
//! the timing runner in `benches/` apply their techniques to the same rows; see `docs/checks.md`.

mod rows;
mod secret;
mod table;

pub use rows::table;
pub use secret::Secret;
pub use table::{Check, MOST_STACK, Probe, Row, Table};
