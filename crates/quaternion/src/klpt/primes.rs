//! Primality, square roots and sums of two squares, for numbers that come from a search.
//!
//! Nobody chooses these numbers, so one or two bases tell a prime, and each root is checked.

use alloc::vec::Vec;

use pqseal_ct_bigint::{HEADROOM, Modulus, limbs_for};

use super::integer::{Integer, L};
use crate::prime::from_root;
use crate::sieve::PRIMES;
use crate::{Int, width};

const LARGEST: u32 = 680;

/// The odd primes below 2^10, so that the product of three fits 32 bits.
const SIEVE_LEN: usize = 171;

/// Each small prime, with the residue of the positive `n`.
fn residues(n: Integer) -> impl Iterator<Item = (u32, u32)> {
    let value = n.to_int::<L>();
    let digits: Vec<_> = value
        .digits()
        .take(n.bits().div_ceil(32) as usize * 2)
        .collect();
    PRIMES[..SIEVE_LEN].chunks(3).flat_map(move |primes| {
        let product = u64::from(primes.iter().map(|prime| prime.value).product::<u32>());
        let rest = digits.as_chunks().0.iter().rfold(0, |rest, &[low, high]| {
            (rest << 32 | u64::from(high) << 16 | u64::from(low)) % product
        });
        primes
            .iter()
            .map(move |prime| (prime.value, rest as u32 % prime.value))
    })
}

fn survives_sieve(n: Integer) -> bool {
    residues(n).all(|(_, rest)| rest != 0)
}

/// `base`^`exponent` modulo an odd `n`, on the fewest limbs of four choices.
fn small_power(base: u8, exponent: Integer, n: Integer) -> Option<Integer> {
    fn on<const W: usize>(base: u8, exponent: Integer, n: Integer) -> Option<Integer> {
        let modulus = Modulus::<W>::new(&n.to_int());
        let power = modulus.pow_small(base, &exponent.to_int(), exponent.bits());
        Some(Integer::from_int(&modulus.retrieve(&power.into_option()?)))
    }
    let sizes = [
        (191 - HEADROOM, on::<{ limbs_for(191) }> as fn(_, _, _) -> _),
        (319 - HEADROOM, on::<{ limbs_for(319) }>),
        (447 - HEADROOM, on::<{ limbs_for(447) }>),
        (LARGEST, on::<{ width(LARGEST) }>),
    ];
    let (_, power) = sizes.iter().find(|(bits, _)| n.bits() <= *bits)?;
    power(base, exponent, n)
}

/// Whether `n` is a prime above 2^10 that is 3 modulo 4.
pub(super) fn is_inert_prime(n: Integer) -> bool {
    let one = Integer::from(1);
    let passes = |base| small_power(base, n >> 1, n).is_some_and(|x| x == one || x + one == n);
    n > one && n.low(2) == 3 && survives_sieve(n) && passes(2) && passes(3)
}

/// A square root of `a` modulo a prime `n` = 3 mod 4 of up to 255 bits.
pub(super) fn square_root(a: Integer, n: Integer) -> Option<Integer> {
    let (modulus, a) = (Modulus::<{ limbs_for(255) }>::new(&n.to_int()), a % n);
    let exponent = (n + 1.into()) >> 2;
    let root = modulus.pow(&modulus.residue(&a.to_int()), &exponent.to_int(), n.bits());
    let root = Integer::from_int(&modulus.retrieve(&root));
    (root * root % n == a).then_some(root)
}

/// x and y with x² + y² = `n`, if the odd part of `n` is a prime above 2^10 that has them.
pub(super) fn two_squares(n: Integer) -> Option<[Integer; 2]> {
    let twos = n.low(8).trailing_zeros();
    if twos > 8 || n.low(twos + 2) >> twos != 1 {
        return None;
    }
    let odd = Some(n >> twos).filter(|&odd| odd > 1.into() && survives_sieve(odd))?;
    // By reciprocity this base is a non-square. Its power is a root of −1, and a test of primality.
    let (base, _) = residues(odd).find(|&(q, rest)| (1..=q / 2).all(|x| x * x % q != rest))?;
    let root = small_power(base.try_into().ok()?, odd >> 2, odd)?;
    if (root * root + 1.into()) % odd != Integer::ZERO {
        return None;
    }
    let root: Int<L> = root.to_int();
    let pair = from_root(1, &odd.0, &root).map(Integer::tight);
    let [x, y] = (0..twos).fold(pair, |[x, y], _| [x + y, x - y]);
    (x * x + y * y == n).then_some([x, y])
}
