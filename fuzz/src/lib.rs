//! The cases behind pqseal's fuzz targets; see `docs/checks.md`.
//!
//! A case is a check and some valid inputs. An input's first byte picks one of its target's cases.
#![forbid(unsafe_code)]

mod backends;
mod cases;
mod decoders;
mod files;
mod lattice;
mod quaternion;
mod samples;
mod sqisign;
mod sqisign_1d;
mod table;
mod verifiers;

pub use cases::table;
pub use table::Table;

/// The whole of a target, which runs the cases that bear its name.
#[macro_export]
macro_rules! target {
    () => {
        static TABLE: std::sync::LazyLock<$crate::Table> =
            std::sync::LazyLock::new(|| $crate::table().only(env!("CARGO_BIN_NAME")));
        libfuzzer_sys::fuzz_target!(init: TABLE.write_seeds(), |input: &[u8]| TABLE.run(input));
    };
}
