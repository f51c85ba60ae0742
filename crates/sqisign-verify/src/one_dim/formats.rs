//! The fifteen formats.

use pqseal_isogeny::primes::{P4, P7, P248, P1973, P47441, P318233};
use pqseal_isogeny::with_field;

use super::encoding::{Layout, Part, Spec};
use super::family::*;
use super::format::Format;
use super::layouts::{parallel, pushed, seeded, smart, uncompressed};
use super::verification;

macro_rules! formats {
    ($($(#[$doc:meta])* $item:ident = $name:literal, $prime:ty, $family:ident, $key:ident, $layout:ident, $open:path;)+) => {
        $(
            $(#[$doc])*
            pub static $item: Format = Format {
                name: $name,
                spec: Spec { family: &$family, layout: Layout::$layout, key_form: Part::$key },
                start: |key, signature, progress| {
                    with_field!(progress.backend, $prime, |field| {
                        verification::start(&$item.spec, field, (key, signature), $open, progress)
                    })
                },
                finish: |progress| {
                    with_field!(progress.backend, $prime, |field| verification::finish(&$item.spec, field, progress))
                },
            };
        )+

        /// Every format.
        pub static FORMATS: &[&Format] = &[$(&$item),+];
    };
}

formats! {
    /// NIST round 1, level I: 177 bytes.
    ROUND1_LVL1 = "round1-lvl1", P1973, ON_P1973, Curves, Pushed, pushed::open;
    /// NIST round 1, level III: 263 bytes.
    ROUND1_LVL3 = "round1-lvl3", P47441, ON_P47441, Curves, Pushed, pushed::open;
    /// NIST round 1, level V: 335 bytes.
    ROUND1_LVL5 = "round1-lvl5", P318233, ON_P318233, Curves, Pushed, pushed::open;
    /// Round 1's level I with seeds for its bases: 195 bytes.
    P1973_SEEDED = "p1973-seeded", P1973, ON_P1973, Curves, Seeded, seeded::open;
    /// Round 1's level I with its kernels written out: 960 bytes.
    P1973_UNCOMPRESSED = "p1973-uncompressed", P1973, ON_P1973, Curves, Uncompressed, uncompressed::open;
    /// AprèsSQI in seven blocks: 167 bytes.
    P7_UNSEEDED = "p7-unseeded", P7, ON_P7, Curves, Pushed, pushed::open;
    /// AprèsSQI in seven blocks, with seeds for its bases: 175 bytes.
    P7_SEEDED = "p7-seeded", P7, ON_P7, Curves, Seeded, seeded::open;
    /// AprèsSQI in seven blocks, with its kernels written out: 512 bytes.
    P7_UNCOMPRESSED = "p7-uncompressed", P7, ON_P7, Curves, Uncompressed, uncompressed::open;
    /// AprèsSQI in four blocks: 157 bytes.
    P4_UNSEEDED = "p4-unseeded", P4, ON_P4, Alphas, Smart, smart::open;
    /// AprèsSQI in four blocks, with seeds for its bases: 165 bytes.
    P4_SEEDED = "p4-seeded", P4, ON_P4, Alphas, Seeded, seeded::open;
    /// AprèsSQI in four blocks, with its kernels written out: 320 bytes.
    P4_UNCOMPRESSED = "p4-uncompressed", P4, ON_P4, Alphas, Uncompressed, uncompressed::open;
    /// Four blocks on 5·2^248 − 1: 157 bytes.
    P248_SMART = "p248-smart", P248, ON_P248, Alphas, Smart, smart::open;
    /// Four blocks on 5·2^248 − 1, with their kernels written out: 320 bytes.
    P248_UNCOMPRESSED = "p248-uncompressed", P248, ON_P248, Curves, Uncompressed, uncompressed::open;
    /// Five independent isogenies on 5·2^248 − 1, with their kernels written out: 448 bytes.
    P248_PARALLEL = "p248-parallel", P248, ON_P248, Curves, Parallel, parallel::open;
    /// Five independent isogenies on 5·2^248 − 1: 285 bytes.
    P248_PARALLEL_COMPRESSED = "p248-parallel-compressed", P248, ON_P248, Alphas, ParallelCompressed, parallel::open_compressed;
}
