//! Chooses T greedily, by the products in Fp2 that one block of this signer spends on each factor.
//!
//! Most of them go into carrying a basis through the blocks. That cost is per field and not per
//! prime, so a field is opened together with the primes that pay for it.

use num_bigint::BigInt;
use pqseal_sqisign_verify::one_dim::signing::Degrees;

const LARGEST_PRIME: u32 = 1 << 15;
const LARGEST_DEGREE: u32 = 53;

/// The curve, or its twist, over Fp^(2·degree).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side {
    pub degree: u32,
    pub twist: bool,
}

impl Side {
    /// The exponent of its group of points.
    pub fn exponent(self, p: &BigInt) -> BigInt {
        let exponent: BigInt = (-p).pow(self.degree) + if self.twist { 1 } else { -1 };
        BigInt::from(exponent.into_parts().1)
    }
}

/// The bits of T that an endomorphism may need. It goes with a prime norm N, which is usually near
/// √p, but near p/2^steps on the curve one block away from E0.
pub fn needed_bits(degrees: &Degrees) -> u32 {
    let p = degrees.modulus.bits();
    let norm = (p / 2 + 10).max(p.saturating_sub(degrees.steps) + 5);
    (p + 3 * norm + 7).div_ceil(2)
}

/// One product in Fp^(2k), with the additions of Karatsuba's method.
fn product_cost(k: u32) -> f64 {
    1.45 * f64::from(k).powf(3f64.log2()) + 1.3 * f64::from(k) - 1.75
}

/// Three points through the blocks, those of the key too, and two through the other groups.
fn opening_cost(degrees: &Degrees, k: u32) -> f64 {
    let (product, k) = (product_cost(k), f64::from(k));
    let blocks = 2.25 * f64::from(degrees.steps) * (3.5 * product + 4.0 * k);
    blocks + 900.0 * product + 3600.0 * k
}

/// Two isogenies of degree `ell` from a kernel in Fp^(2k), whose x has `orbit` conjugates.
fn step_cost(ell: u32, k: u32, orbit: u32) -> f64 {
    let (ell, orbit) = (f64::from(ell), f64::from(orbit));
    if k == 1 {
        return 5.2 * ell + 120.0 * ell.sqrt() + 300.0 * ell.log2();
    }
    let products = ell / orbit * (20.0 + orbit) + 80.0 * ell.log2();
    products * product_cost(k) + ell * (8.0 + ell.sqrt() / 2.0 + 16.0 * f64::from(k))
}

/// The primes that a side has, as often as it has them, with their costs: cheapest bits first.
fn offers(p: &BigInt, side: Side, primes: &[(u32, u64)]) -> Vec<(u32, f64)> {
    let (mut exponent, mut offers) = (side.exponent(p), Vec::new());
    for &(ell, residue) in primes {
        let mut power = 1;
        let orbit = (1..=side.degree).find(|_| {
            power = power * residue % u64::from(ell);
            power == 1 || power + 1 == u64::from(ell)
        });
        let Some(orbit) = orbit else { continue };
        while &exponent % ell == BigInt::ZERO {
            exponent /= ell;
            offers.push((ell, step_cost(ell, side.degree, orbit)));
        }
    }
    let per_bit = |&(ell, cost): &(u32, f64)| cost / f64::from(ell).log2();
    offers.sort_by(|a, b| per_bit(a).total_cmp(&per_bit(b)));
    offers
}

/// The prime factors of T in the order of their use, each with its side.
pub fn choose(degrees: &Degrees, p: &BigInt) -> Option<Vec<(u32, Side)>> {
    let primes: Vec<_> = (3..LARGEST_PRIME)
        .filter(|&n| (2..=n.isqrt()).all(|d| n % d != 0))
        .map(|ell| (ell, degrees.modulus.prime().div_rem_vartime(ell).1.into()))
        .collect();
    let mut market: Vec<_> = (1..=LARGEST_DEGREE)
        .flat_map(|degree| [false, true].map(|twist| Side { degree, twist }))
        .map(|side| (side, offers(p, side, &primes)))
        .collect();
    let (mut chosen, mut bits) = (Vec::<(u32, Side)>::new(), 0.0);
    while bits < f64::from(needed_bits(degrees)) {
        let bundles = market
            .iter()
            .enumerate()
            .flat_map(|(index, (side, offers))| {
                let open = chosen.iter().any(|(_, other)| other == side);
                let mut cost = if open {
                    0.0
                } else {
                    opening_cost(degrees, side.degree)
                };
                let mut bits = 0.0;
                (1..).zip(offers).map(move |(len, &(ell, step))| {
                    (cost, bits) = (cost + step, bits + f64::from(ell).log2());
                    (cost / bits, index, len)
                })
            });
        let (_, index, len) = bundles.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let side = market[index].0;
        let bundle: Vec<_> = market[index].1.drain(..len).map(|(ell, _)| ell).collect();
        // All powers of one prime stay in one group.
        for (_, offers) in market.iter_mut().filter(|(other, _)| *other != side) {
            offers.retain(|(ell, _)| !bundle.contains(ell));
        }
        for ell in bundle {
            chosen.push((ell, side));
            bits += f64::from(ell).log2();
        }
    }
    Some(chosen)
}
