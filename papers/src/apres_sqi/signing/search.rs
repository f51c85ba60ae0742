//! The two searches for primes of section 7.2.

use std::ops::{Range, RangeInclusive};

use num_bigint::BigUint;
use pqseal_testkit::lattice::is_probable_prime;

use super::model::{Formulas, best_torsion, log2, primes_below, signing_cost};
use crate::run::{Result, Run, row};

/// The y of p7 = 2^145·3^9·y³ − 1.
const P7_Y: u64 = 59 * 311 * 317 * 503;
/// The N of section 7.2.
const EVERY_N: RangeInclusive<u32> = 1 << 4..=1 << 12;

#[derive(clap::Args)]
pub struct Stretch {
    /// The first y; from 2^30 to 2^32 gives primes of 250 to 256 bits [default: around p7's]
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..1 << 40))]
    from: Option<u64>,
    /// How many y to sieve [default: 2^21, or 2^25 with --full]
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..=1 << 26))]
    count: Option<u64>,
    /// Every prime factor of y is below this
    #[arg(long, default_value_t = 512)]
    smoothness: u16,
}

/// A prime, with its least signing cost.
struct Candidate {
    name: String,
    cost: f64,
    log_p: f64,
    /// The blocks that its own response of ⌈15/4·log p⌉ + 25 steps needs (section 2.3). The cost
    /// assumes 975 steps for every prime.
    blocks: u32,
}

impl Candidate {
    fn new(name: String, p: &BigUint) -> Option<Self> {
        let (log_p, f) = (log2(p), (p + 1u32).trailing_zeros()?);
        Some(Self {
            name,
            cost: signing_cost(p, &best_torsion(p)?, Formulas::Velu),
            log_p,
            blocks: ((3.75 * log_p).ceil() as u32 + 25).div_ceil(f as u32),
        })
    }

    /// Whether it is at least 2^250, and its own response fits this many blocks.
    fn qualifies(&self, blocks: u32) -> bool {
        self.log_p >= 250.0 && self.blocks <= blocks
    }
}

/// The primes among the numbers, cheapest first.
fn ranked(numbers: impl IntoIterator<Item = (String, BigUint)>) -> Vec<Candidate> {
    let mut found: Vec<_> = numbers
        .into_iter()
        .filter(|(_, p)| is_probable_prime(&p.clone().into()))
        .filter_map(|(name, p)| Candidate::new(name, &p))
        .collect();
    found.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    found
}

/// The numbers 2^244·N − 1, with their names.
fn four_block_numbers(range: RangeInclusive<u32>) -> impl Iterator<Item = (String, BigUint)> {
    range.map(|n| {
        let twos = n.trailing_zeros();
        let name = format!("2^{}*{}-1", 244 + twos, n >> twos);
        (name, (BigUint::from(n) << 244u32) - 1u32)
    })
}

/// Sieve and boost: the numbers 2·x³ − 1 with x = 2^48·27·y, for the smooth y in `range`. Each
/// factor of y is in p + 1 three times.
fn boosted_numbers(range: Range<u64>, smoothness: u32) -> Vec<(String, BigUint)> {
    let mut smooth_parts = vec![1; range.clone().count()];
    for prime in primes_below(smoothness).map(u64::from) {
        for power in (1..).map_while(|e| prime.checked_pow(e).filter(|&power| power < range.end)) {
            let first = (power - range.start % power) % power;
            let multiples = smooth_parts.iter_mut().skip(first as usize);
            multiples
                .step_by(power as usize)
                .for_each(|part| *part *= prime);
        }
    }
    let smooth = range.zip(smooth_parts).filter(|(y, part)| y == part);
    smooth
        .map(|(y, _)| {
            let p = ((BigUint::from(y) * 27u32).pow(3) << 145u32) - 1u32;
            (format!("2^145*3^9*{y}^3-1"), p)
        })
        .collect()
}

fn report(run: &Run, candidates: &[Candidate], most_blocks: u32, paper: &str) -> Result {
    run.say(format_args!("The cheapest of {} primes:", candidates.len()))?;
    let cells = |prime: &Candidate| {
        let (cost, log_p) = (format!("{:.1}", prime.cost), format!("{:.1}", prime.log_p));
        row![prime.name, cost, log_p, prime.blocks]
    };
    let rows = candidates.iter().take(8).map(cells).collect();
    run.table(&["p", "cost", "log p", "blocks"], rows)?;
    let best = candidates.iter().find(|prime| prime.qualifies(most_blocks));
    let name = best.map_or("none", |prime| &prime.name);
    run.say(format_args!(
        "The cheapest above 2^250 whose response fits {most_blocks} blocks: {name}\n\
         The paper's: {paper}"
    ))
}

pub fn exhaustive(run: &Run) -> Result {
    let numbers = four_block_numbers(run.size(804..=804, EVERY_N, EVERY_N));
    report(run, &ranked(numbers), 4, "2^246*201-1")
}

pub fn sieve(run: &Run, stretch: &Stretch) -> Result {
    let count = stretch.count.unwrap_or(run.size(2, 1 << 21, 1 << 25));
    let from = stretch.from.unwrap_or(P7_Y - count / 2);
    let numbers = boosted_numbers(from..from + count, stretch.smoothness.into());
    let bar = run.progress("smooth numbers", numbers.len());
    let candidates = ranked(bar.wrap_iter(numbers.into_iter()));
    drop(bar);
    report(run, &candidates, 7, &format!("2^145*3^9*{P7_Y}^3-1"))
}

#[test]
fn the_exhaustive_search_finds_p4() {
    let found = ranked(four_block_numbers(EVERY_N));
    let best = found.iter().find(|prime| prime.qualifies(4));
    assert_eq!(best.unwrap().name, "2^246*201-1");
}

#[test]
fn the_sieve_finds_p7_among_its_neighbours() {
    let found = ranked(boosted_numbers(P7_Y - 20_000..P7_Y + 20_000, 512));
    assert!(found.len() > 1);
    assert_eq!(found[0].name, format!("2^145*3^9*{P7_Y}^3-1"));
}
