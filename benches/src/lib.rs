//! The harness of pqseal's benchmarks. Not published.
//!
//! Each file in `benches/` lists its cases and targets in a [`Suite`]. criterion times the cases,
//! and a table of ratios to the peers follows. `-- --ratios [FILTER]` prints only that table.
#![forbid(unsafe_code)]

mod ratios;
mod suite;

pub use suite::Suite;
