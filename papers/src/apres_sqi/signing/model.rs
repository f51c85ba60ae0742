//! SigningCost of section 3.3, and the T that makes it least.
//!
//! The paper gives the shape of the cost but not its constants. These are the ones in its authors'
//! scripts, which also have e² for e in the first term, and one more log ℓ in the last two.

use num_bigint::BigUint;

use crate::apres_sqi::RESPONSE_STEPS;

/// Table 1 is in units of this many.
const SCALE: f64 = 200.0;
const LARGEST_PRIME: u32 = 1 << 13;
const LARGEST_DEGREE: u32 = 80;
/// The knapsack counts bits in these fractions, rounded down.
const GRAIN: f64 = 32.0;

/// ℓ^e, whose torsion has its x in Fp^(2k).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Factor {
    pub ell: u32,
    pub e: u32,
    pub k: u32,
}

/// How the cost of an isogeny grows with its degree.
#[derive(Clone, Copy)]
pub enum Formulas {
    Velu,
    /// √ℓ·log ℓ in place of ℓ: the "adjusted cost" of section 7.3.
    SquareRoot,
}

pub fn log2(n: &BigUint) -> f64 {
    let shift = n.bits().saturating_sub(52);
    let top = (n >> shift).iter_u64_digits().next().unwrap_or(0);
    (top as f64).log2() + shift as f64
}

pub fn primes_below(bound: u32) -> impl Iterator<Item = u32> {
    (2..bound).filter(|&n| (2..=n.isqrt()).all(|d| n % d != 0))
}

impl Factor {
    /// `None` if no field up to the largest has it.
    pub fn new(p: &BigUint, ell: u32, e: u32) -> Option<Self> {
        let modulus = u64::from(ell).checked_pow(e)?;
        let residue = u128::from((p % modulus).iter_u64_digits().next()?);
        let mut power = 1;
        let k = (1..=LARGEST_DEGREE).find(|_| {
            power = power * residue % u128::from(modulus);
            power == 1 || power + 1 == modulus.into()
        })?;
        Some(Self { ell, e, k })
    }

    /// ℓ, ℓ² and so on, while some field has them.
    pub fn powers(p: &BigUint, ell: u32) -> impl Iterator<Item = Self> {
        (1..).map_while(move |e| Self::new(p, ell, e))
    }

    pub fn bits(&self) -> f64 {
        f64::from(self.e) * f64::from(self.ell).log2()
    }

    fn cost(&self, log_p: f64, formulas: Formulas) -> f64 {
        let [ell, e, k] = [self.ell, self.e, self.k].map(f64::from);
        let (product, log) = (
            k.powf(3f64.log2()) * (1.0 / 30.0 + log_p.log2() / 50.0),
            ell.log2(),
        );
        let size = match formulas {
            Formulas::Velu => ell,
            Formulas::SquareRoot => ell.sqrt() * log,
        };
        let (generator, isogenies) = (product * e * e * log, e * size * (k + 0.022 * log * log));
        2.65 * generator + 1.25 * isogenies + 0.01 * product * size * log
    }
}

/// One isogeny of degree T for the commitment, and two for each block.
pub fn signing_cost(p: &BigUint, torsion: &[Factor], formulas: Formulas) -> f64 {
    let f = (p + 1u32).trailing_zeros().unwrap_or(1).max(1);
    let one: f64 = torsion
        .iter()
        .map(|factor| factor.cost(log2(p), formulas))
        .sum();
    (2 * u64::from(RESPONSE_STEPS).div_ceil(f) + 1) as f64 * one / SCALE
}

/// The cheapest odd T of at least 2000·p^(5/4), as a knapsack with one power of each prime.
pub fn best_torsion(p: &BigUint) -> Option<Vec<Factor>> {
    let log_p = log2(p);
    let goal = ((1.25 * log_p + 2000f64.log2()) * GRAIN).ceil() as usize;
    let weight = |factor: &Factor| (factor.bits() * GRAIN) as usize;
    // The least cost of reaching at least each size, and what each prime adds to that solution.
    let mut costs = vec![f64::INFINITY; goal + 1];
    costs[0] = 0.0;
    let mut choices = Vec::new();
    for ell in primes_below(LARGEST_PRIME).skip(1) {
        let powers: Vec<_> = Factor::powers(p, ell).collect();
        if powers.is_empty() {
            continue;
        }
        let (before, mut taken) = (costs.clone(), vec![None; goal + 1]);
        for factor in powers {
            let (cost, weight) = (factor.cost(log_p, Formulas::Velu), weight(&factor));
            for size in 1..=goal {
                let total = before[size.saturating_sub(weight)] + cost;
                if total < costs[size] {
                    (costs[size], taken[size]) = (total, Some(factor));
                }
            }
        }
        choices.push(taken);
    }
    let (mut size, mut torsion) = (goal, Vec::new());
    for taken in choices.iter().rev() {
        if let Some(factor) = taken[size] {
            size = size.saturating_sub(weight(&factor));
            torsion.insert(0, factor);
        }
    }
    costs[goal].is_finite().then_some(torsion)
}
