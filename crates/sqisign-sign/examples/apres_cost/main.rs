//! The cost model of the AprèsSQI paper (section 3.3), and its searches for primes (section 7.2).
//!
//! ```sh
//! cargo run --release -p pqseal-sqisign-sign --example apres_cost -- table
//! cargo run --release -p pqseal-sqisign-sign --example apres_cost -- prime '2^248*5-1'
//! ```

mod model;
mod search;

use std::process::ExitCode;

use clap::Parser;
use model::{Factor, best_torsion, signing_cost};
use num_bigint::BigUint;
use pqseal_testkit::lattice::is_probable_prime;
use search::Candidate;

/// Each prime, with its row of Table 1 if it has one.
const TABLE_1: [(&str, &str, &str); 4] = [
    (
        "p1973",
        "2^75*3^36*23^2*59^2*101^2*109^2*197^2*491^2*743^2*1913^2-1",
        "1973 | 1 | 8371.7",
    ),
    (
        "p7",
        "2^145*3^9*59^3*311^3*317^3*503^3-1",
        "997 | 23 | 4137.9",
    ),
    ("p4", "2^246*3*67-1", "2293 | 53 | 9632.7"),
    ("p248", "2^248*5-1", "| |"),
];

/// The signing cost of AprèsSQI, and searches for primes that make it low
#[derive(Parser)]
enum Command {
    /// Choose T for each of our primes, and print its cost beside the paper's Table 1
    Table,
    /// Choose T for one prime, and print it with its cost
    Prime {
        /// A product of powers less one, such as 2^246*3*67-1
        p: String,
    },
    /// Rank every prime 2^244*N-1 of up to 256 bits
    Exhaustive,
    /// Rank the primes 2^145*3^9*y^3-1 for the smooth y in one stretch
    Sieve {
        /// The first y; from 2^30 to 2^32 gives primes of 250 to 256 bits
        #[arg(long, default_value_t = 2_925_000_000, value_parser = 1..1i64 << 40)]
        from: i64,
        /// How many y to sieve
        #[arg(long, default_value_t = 1 << 21, value_parser = 1..=1i64 << 26)]
        count: i64,
        /// Every prime factor of y is below this
        #[arg(long, default_value_t = 512)]
        smoothness: u16,
    },
}

fn parse_prime(text: &str) -> Option<BigUint> {
    let powers = text.strip_suffix("-1")?.split('*').map(|power| {
        let (base, exponent) = power.split_once('^').unwrap_or((power, "1"));
        let exponent = exponent.parse().ok().filter(|&e| e <= 1024)?;
        Some(base.parse::<BigUint>().ok()?.pow(exponent))
    });
    let product = powers.product::<Option<BigUint>>()?;
    let p = Some(product).filter(|n| (32..=1024).contains(&n.bits()))? - 1u32;
    is_probable_prime(&p.clone().into()).then_some(p)
}

fn evaluate(text: &str) -> Result<(Vec<Factor>, f64), &'static str> {
    let p = parse_prime(text).ok_or("expected a prime of 32 to 1024 bits, as 2^246*3*67-1")?;
    let torsion = best_torsion(&p).ok_or("the extensions have too little smooth torsion")?;
    let cost = signing_cost(&p, &torsion);
    Ok((torsion, cost))
}

fn print_best(candidates: &[Candidate], most_blocks: u32) {
    println!(
        "The cheapest of {} primes:\n\n    cost  log p  blocks",
        candidates.len()
    );
    for Candidate {
        name,
        cost,
        log_p,
        blocks,
    } in candidates.iter().take(8)
    {
        println!("{cost:8.1}  {log_p:.1}  {blocks:6}  {name}");
    }
    let best = candidates.iter().find(|prime| prime.qualifies(most_blocks));
    let name = best.map_or("none", |prime| &prime.name);
    println!("\nThe cheapest above 2^250 whose response fits {most_blocks} blocks: {name}");
}

fn run(command: Command) -> Result<(), &'static str> {
    match command {
        Command::Table => {
            println!("| prime | largest ℓ | largest k | cost | paper: ℓ | k | cost |");
            println!("|---|--:|--:|--:|--:|--:|--:|");
            for (name, p, quoted) in TABLE_1 {
                let (torsion, cost) = evaluate(p)?;
                let largest = |part: fn(&Factor) -> u32| torsion.iter().map(part).fold(0, u32::max);
                let (ell, k) = (largest(|factor| factor.ell), largest(|factor| factor.k));
                println!("| {name} | {ell} | {k} | {cost:.1} | {quoted} |");
            }
        }
        Command::Prime { p } => {
            let (torsion, cost) = evaluate(&p)?;
            for Factor { ell, e, k } in &torsion {
                println!("{ell}^{e} with k = {k}");
            }
            let bits: f64 = torsion.iter().map(Factor::bits).sum();
            println!("T has {bits:.1} bits, and signing costs {cost:.1}");
        }
        Command::Exhaustive => print_best(&search::exhaustive(), 4),
        Command::Sieve {
            from,
            count,
            smoothness,
        } => {
            let range = from as u64..(from + count) as u64;
            print_best(&search::sieve_and_boost(range, smoothness.into()), 7);
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    run(Command::parse()).map_or_else(
        |cause| {
            eprintln!("{cause}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
