//! Helpers that pqseal's tests and benchmarks share. Not published.

mod changing;
mod exact;
pub mod faults;
pub mod lattice;
pub mod nist;
mod on_machine;
mod rng;
pub mod vectors;

use proptest::test_runner::{Config, RngSeed};

pub use changing::until_it_sees_a_change;
pub use on_machine::OnMachine;
pub use rng::SeededRng;

/// Settings for a property test that tries the same `cases` inputs on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Whether `PQSEAL_LONG` asks for the slow, exhaustive form of a test.
pub fn long_run() -> bool {
    std::env::var_os("PQSEAL_LONG").is_some()
}
