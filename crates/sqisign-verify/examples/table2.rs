//! Table 2 and Figure 3 of "AprèsSQI" (ePrint 2023/1559), from this crate's verifier.
//!
//! `cargo run --release --example table2 [SIGNATURES]` runs the verifier in a field that counts
//! its Fp products by the paper's metric, and prints the mean over valid signatures.

use std::cell::Cell;
use std::process::ExitCode;

use pqseal_cpu::Portable;
use pqseal_isogeny::primes::P248;
use pqseal_isogeny::{AnyPrime, Fp, Modulus, Uint};
use pqseal_sqisign_verify::one_dim::testing::{Counting, Experiment, Family};
use pqseal_sqisign_verify::one_dim::*;

/// The paper's responses have this many steps. Real ones have more, so its figures are scaled.
const PAPER_STEPS: u32 = 975;
/// The paper's count for the round-1 code, in thousands.
const PAPER_BASELINE: f64 = 500.4;
/// Each format, and the paper's count in thousands.
static TABLE_2: [(&Format, f64); 8] = [
    (&ROUND1_LVL1, 276.1),
    (&P1973_SEEDED, 226.8),
    (&P7_UNSEEDED, 211.0),
    (&P7_SEEDED, 178.6),
    (&P7_UNCOMPRESSED, 103.7),
    (&P4_UNSEEDED, 185.2),
    (&P4_SEEDED, 160.8),
    (&P4_UNCOMPRESSED, 112.2),
];

type Plain = AnyPrime<P248, Portable>;

/// Thousands of Fp products in one verification.
fn cost(format: Experiment<'_>, signatures: u16) -> f64 {
    let (key_len, signature_len) = format.lengths();
    let (mut key, mut signature) = (vec![0; key_len], vec![0; signature_len]);
    let mut total = 0.0;
    for seed in (0..signatures).map(u16::to_le_bytes) {
        format
            .key_last(&seed, b"message", None, &mut key, &mut signature)
            .unwrap();
        let products = Cell::new(0);
        let field = Counting(Plain::new(format.modulus(), Portable).unwrap(), &products);
        format
            .verify_in(field, &key, b"message", &signature)
            .unwrap();
        total += f64::from(products.get());
    }
    total / f64::from(signatures) / 1000.0
}

fn scale(format: Experiment<'_>) -> f64 {
    f64::from(format.response_steps()) / f64::from(PAPER_STEPS)
}

fn print_table(signatures: u16) {
    println!("Thousands of Fp products, mean of {signatures} signatures.\n");
    println!(
        "| format | steps | paper | scaled to our steps | ours | ratio | speed-up: paper | ours |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for (format, paper) in TABLE_2 {
        let (ours, scale) = (cost(format.into(), signatures), scale(format.into()));
        println!(
            "| {} | {} | {paper:.1} | {:.1} | {ours:.1} | {:.2} | {:.2} | {:.2} |",
            format.name(),
            Experiment::from(format).response_steps(),
            paper * scale,
            ours / (paper * scale),
            PAPER_BASELINE / paper,
            PAPER_BASELINE * scale / ours,
        );
    }
}

/// The least probable prime c · 3^threes · 2^f − 1 of at least 253 bits.
fn prime(f: u32, threes: u32) -> &'static Modulus {
    let power = Uint::ONE.times_power(3, threes);
    let mut c = Uint::ONE
        .shifted_left(253 - f - power.bits_vartime())
        .plus(&Uint::ONE);
    loop {
        let modulus = Box::leak(Box::new(Modulus::new(c.times_power(3, threes), f)));
        let field = Plain::new(modulus, Portable).unwrap();
        let fermat = |base| Fp::new(field, &Uint::new(base));
        if [2, 5, 7]
            .map(fermat)
            .iter()
            .all(|&base| base * base.invert() == Fp::one(field))
        {
            return modulus;
        }
        c = c.plus(&Uint::new(2));
    }
}

/// The costs of three layouts with the least f that covers the response in so many blocks.
fn figure_point(blocks: u32, signatures: u16) -> (u32, [f64; 3]) {
    let f = PAPER_STEPS.div_ceil(blocks);
    // Below f = 128, a power of 3 makes up the challenge's degree.
    let threes = (f64::from(128u32.saturating_sub(f)) / 3f64.log2()).ceil() as u32;
    let family = Family::experimental(prime(f, threes), blocks, f, threes);
    let layouts = [family.unseeded(), family.seeded(), family.uncompressed()];
    (f, layouts.map(|format| cost(format, signatures)))
}

fn print_figure(signatures: u16) {
    println!("\nCost against f: # uncompressed, = seeded, - unseeded as in round 1.\n");
    println!("  f  blocks  uncompressed  seeded  unseeded");
    for blocks in (4..=13).rev() {
        let (f, [unseeded, seeded, uncompressed]) = figure_point(blocks, signatures);
        let mut bar = String::new();
        for (mark, cost) in [("#", uncompressed), ("=", seeded), ("-", unseeded)] {
            bar += &mark.repeat(((cost / 5.0) as usize).saturating_sub(bar.len()));
        }
        println!("{f:3} {blocks:7} {uncompressed:13.1} {seeded:7.1} {unseeded:9.1}  {bar}");
    }
}

fn main() -> ExitCode {
    let Ok(signatures @ 1..) = std::env::args()
        .nth(1)
        .map_or(Ok(32), |count| count.parse())
    else {
        eprintln!("usage: table2 [SIGNATURES], a number from 1 to 65535");
        return ExitCode::from(2);
    };
    print_table(signatures);
    print_figure(signatures);
    ExitCode::SUCCESS
}

#[test]
fn no_format_with_the_papers_bases_costs_more_than_in_the_paper() {
    for (format, paper) in TABLE_2 {
        // Their bytes rule out the implicit bases that the paper counts.
        if !["round1-lvl1", "p7-unseeded"].contains(&format.name()) {
            let (ours, limit) = (cost(format.into(), 8), paper * scale(format.into()));
            assert!(ours <= limit, "{format:?}: {ours} against {limit}");
        }
    }
}

#[test]
fn cost_falls_as_f_grows() {
    let [small, large] = [13, 4].map(|blocks| figure_point(blocks, 1).1);
    assert!(large[0] < small[0] && large[1] < small[1]);
}
