//! The two searches for primes of the AprèsSQI paper, section 7.2.

use num_bigint::BigUint;
use pqseal_testkit::lattice::is_probable_prime;

use super::model::{best_torsion, log2, primes_below, signing_cost};

/// A prime, with its least signing cost.
pub struct Candidate {
    pub name: String,
    pub cost: f64,
    pub log_p: f64,
    /// The blocks that its own response of ⌈15/4·log p⌉ + 25 steps needs (section 2.3). The cost
    /// assumes 975 steps for every prime.
    pub blocks: u32,
}

impl Candidate {
    fn new(name: String, p: &BigUint) -> Option<Self> {
        let (log_p, f) = (log2(p), (p + 1u32).trailing_zeros()?);
        Some(Self {
            name,
            cost: signing_cost(p, &best_torsion(p)?),
            log_p,
            blocks: ((3.75 * log_p).ceil() as u32 + 25).div_ceil(f as u32),
        })
    }

    /// Whether it is at least 2^250, and its own response fits this many blocks.
    pub fn qualifies(&self, blocks: u32) -> bool {
        self.log_p >= 250.0 && self.blocks <= blocks
    }
}

fn ranked(numbers: impl Iterator<Item = (String, BigUint)>) -> Vec<Candidate> {
    let mut found: Vec<_> = numbers
        .filter(|(_, p)| is_probable_prime(&p.clone().into()))
        .filter_map(|(name, p)| Candidate::new(name, &p))
        .collect();
    found.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    found
}

/// Every prime 2^244·N − 1 with N from 2^4 to 2^12, cheapest first.
pub fn exhaustive() -> Vec<Candidate> {
    ranked((1u32 << 4..=1 << 12).map(|n| {
        let twos = n.trailing_zeros();
        let name = format!("2^{}*{}-1", 244 + twos, n >> twos);
        (name, (BigUint::from(n) << 244u32) - 1u32)
    }))
}

/// Sieve and boost: the primes 2·x³ − 1 with x = 2^48·27·y, for the smooth y in `range`, cheapest
/// first. Each factor of y is in p + 1 three times.
pub fn sieve_and_boost(range: std::ops::Range<u64>, smoothness: u32) -> Vec<Candidate> {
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
    ranked(smooth.map(|(y, _)| {
        let p = ((BigUint::from(y) * 27u32).pow(3) << 145u32) - 1u32;
        (format!("2^145*3^9*{y}^3-1"), p)
    }))
}
