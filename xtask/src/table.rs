//! Every check, and when it runs.

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::task::Task;
use crate::{aarch64, adopt, bootloader, c_library, cpus, cycles, firmware, fuzz, kernel, leaks};
use crate::{lint, many_files, semver, shipped, suites, web};
use When::{Ci, Long, Request};

#[derive(PartialEq)]
pub enum When {
    Ci,
    Long,
    /// A part of another check, or a measurement.
    Request,
}

pub struct Check {
    pub name: &'static str,
    pub when: When,
    pub run: fn(&Task) -> Result<()>,
    about: &'static str,
}

macro_rules! checks {
    ($($name:literal $when:ident $about:literal $run:expr;)+) => {
        &[$(Check { name: $name, when: $when, run: $run, about: $about }),+]
    };
}

/// Those of CI come in falling order of their time, so that the cores finish together.
pub static CHECKS: &[Check] = checks! {
    "leaks" Ci "taint, trace, division, wipe and stack" |task| leaks::probe(task, leaks::ALL);
    "firmware" Ci "on microcontrollers: the demo, known answers, budgets and panics" firmware::check;
    "aarch64" Ci "lints, and the answers, leaks and counts below" aarch64::all;
    "c" Ci "C programs on the static library, here and on a Cortex-M4" c_library::check;
    "cpus" Ci "the tests on emulated CPUs without AVX2" cpus::emulated;
    "adopt" Ci "the README's steps, from outside the checkout" adopt::check;
    "prove" Ci "the proofs" |task| suites::prove(task, None);
    "recipes" Ci "the recipes, against OpenSSL and other vendors" suites::recipes;
    "bootloader" Ci "its lints and tests, and the glitch campaign" bootloader::check;
    "kernel" Ci "targets without vector registers" kernel::check;
    "web" Ci "the WebAssembly example" web::example;
    "archive" Ci "taint and division in the static library for C" shipped::archive;
    "header" Ci "the C header is what cbindgen makes of the source" c_library::header;
    "deps" Ci "licences, duplicates and sources" lint::dependencies;
    "backends" Ci "prints the backends that this machine tests" cpus::backends;

    "tests" Long "the exhaustive forms of the tests" suites::exhaustive;
    "peers" Long "exchanges with other libraries" suites::peers;
    "features" Long "each library with each feature alone" lint::features;
    "semver" Long "the interface against the last release" semver::check;
    "program" Long "taint and division in the program" shipped::program;
    "newer" Long "taint, division and wiping with a newer compiler" leaks::newer;
    "miri" Long "undefined behaviour in the kernels" cpus::miri;
    "web-kernels" Long "the kernels' tests under Node.js" web::kernels;
    "fuzz" Long "every fuzz target" fuzz::check;
    "timing" Long "dudect on each row" leaks::timing;

    "taint" Request "no branch or address depends on a secret" |task| leaks::probe(task, &["taint"]);
    "trace" Request "different secrets take the same steps" |task| leaks::probe(task, &["trace"]);
    "division" Request "no division is reachable, or sees a secret" |task| leaks::probe(task, &["division", "operands"]);
    "wipe" Request "no secret stays in dead memory" |task| leaks::probe(task, &["wipe", "drop"]);
    "stack" Request "every operation fits its stack" |task| leaks::probe(task, &["stack"]);
    "aarch64-answers" Request "the tests, on CPUs with and without SHA-3" aarch64::answers;
    "aarch64-leaks" Request "equal traces, no division and a wiped stack" aarch64::leaks;
    "aarch64-counts" Request "instructions, held to their limits" aarch64::counts;
    "aarch64-peers" Request "the same beside aws-lc-rs" aarch64::peers;
    "aarch64-cycles" Request "llvm-mca on each hot loop; LLVM_MCA names a recent one" cycles::table;
    "web-ratios" Request "times beside other crates under Node.js" web::ratios;
    "many-files" Request "times the program on many small files" many_files::measure;
};

pub fn parser() -> impl TypedValueParser<Value = &'static Check> {
    let value = |check: &Check| PossibleValue::new(check.name).help(check.about);
    PossibleValuesParser::new(CHECKS.iter().map(value)).try_map(|name| {
        let check = CHECKS.iter().find(|check| check.name == name);
        check.ok_or("no such check")
    })
}
