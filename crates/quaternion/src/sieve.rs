//! Divisibility of secrets by small primes, without a division or a secret index.
//!
//! An odd l divides a 32-bit x exactly when x/l modulo 2^32 is at most (2^32 − 1)/l. The loops are
//! shaped so that the compiler vectorises them for each backend.

use pqseal_cpu::{Backend, Token};

use crate::Int;
use crate::effort::BATCH;
use crate::search::keep;

#[derive(Clone, Copy)]
pub(crate) struct Prime {
    pub value: u32,
    /// 1/l modulo 2^32.
    inverse: u32,
    /// floor((2^32 − 1)/l).
    limit: u32,
}

pub(crate) const DEEP_BITS: u32 = 12;
pub(crate) const SHALLOW_BITS: u32 = 8;
/// The odd primes below 2^`SHALLOW_BITS`, and below 2^`DEEP_BITS`.
pub(crate) const SHALLOW: usize = 53;
pub(crate) const DEEP: usize = 563;

pub(crate) static PRIMES: [Prime; DEEP] = {
    let mut primes = [Prime {
        value: 0,
        inverse: 0,
        limit: 0,
    }; DEEP];
    let (mut count, mut value) = (0, 3u32);
    while count < DEEP {
        let mut factor = 3;
        while factor * factor <= value && value % factor != 0 {
            factor += 2;
        }
        if factor * factor > value {
            // The units modulo 2^32 have exponent 2^30.
            let inverse = value.wrapping_pow((1 << 30) - 1);
            primes[count] = Prime {
                value,
                inverse,
                limit: u32::MAX / value,
            };
            count += 1;
        }
        value += 2;
    }
    primes
};

impl Prime {
    /// x modulo l, for x < 2^31.
    #[inline(always)]
    pub(crate) fn reduce(&self, x: u32) -> u32 {
        // The estimate is the quotient or one less.
        let estimate = ((u64::from(x) * u64::from(self.limit)) >> 32) as u32;
        let rest = x.wrapping_sub(estimate.wrapping_add(1).wrapping_mul(self.value));
        rest.wrapping_add(keep(self.value.into(), (rest >> 31) as u8) as u32)
    }

    /// x modulo l, for x ≥ 0.
    pub(crate) fn residue<const W: usize>(&self, x: &Int<W>) -> u32 {
        self.residue_below(x, Int::<W>::BITS)
    }

    /// The same for x < 2^`bits`.
    pub(crate) fn residue_below<const W: usize>(&self, x: &Int<W>, bits: u32) -> u32 {
        x.digits()
            .take(bits.div_ceil(16) as usize)
            .rev()
            .fold(0, |rest, digit| self.reduce(rest << 16 | u32::from(digit)))
    }

    /// x^`exponent` modulo l, for x < l and a public exponent.
    pub(crate) fn pow(&self, x: u32, exponent: u32) -> u32 {
        (0..DEEP_BITS).rev().fold(1, |power, bit| {
            let square = self.reduce(power.wrapping_mul(power));
            if exponent >> bit & 1 == 1 {
                self.reduce(square.wrapping_mul(x))
            } else {
                square
            }
        })
    }

    /// Bit x says whether x is a non-zero square modulo l, for l < 128. It is public.
    pub(crate) const fn squares(&self) -> u128 {
        let (mut bits, mut square, mut x) = (0, 0, 1);
        while 2 * x < self.value {
            square += 2 * x - 1;
            if square >= self.value {
                square -= self.value;
            }
            (bits, x) = (bits | 1 << square, x + 1);
        }
        bits
    }
}

/// Kills each tag whose `s` is congruent to a prime's entry in `roots`. Takes s < 2^31.
pub(crate) fn reject_roots(
    backend: Backend,
    tags: &mut [u64; BATCH],
    s: &[u32; BATCH],
    roots: &[u32; DEEP],
) {
    #[inline(always)]
    fn divisible(s: &[u32; BATCH], roots: &[u32; DEEP]) -> [u32; BATCH] {
        let mut dead = [0; BATCH];
        for (prime, root) in PRIMES.iter().zip(roots) {
            let offset = prime.value.wrapping_sub(*root).wrapping_mul(prime.inverse);
            for (dead, s) in dead.iter_mut().zip(s) {
                *dead |=
                    u32::from(s.wrapping_mul(prime.inverse).wrapping_add(offset) <= prime.limit);
            }
        }
        dead
    }
    let dead = backend.run(
        #[inline(always)]
        || divisible(s, roots),
    );
    tags.iter_mut()
        .zip(dead)
        .for_each(|(tag, dead)| *tag = keep(*tag, dead as u8 ^ 1));
}

/// The most bits that [`reject_multiples`] looks at.
pub(crate) const MOST_BITS: u32 = 1024;
const LANES: usize = 64;

/// Row n has 2^(16n)/l modulo 2^32 for each shallow prime, with the power first reduced modulo l.
/// The last row has the limits. Spare lanes repeat the primes.
static WEIGHTS: [[u32; LANES]; MOST_BITS as usize / 16 + 1] = {
    let mut rows = [[0; LANES]; MOST_BITS as usize / 16 + 1];
    let mut lane = 0;
    while lane < LANES {
        let (prime, mut power, mut row) = (PRIMES[lane % SHALLOW], 1u32, 0);
        while row < rows.len() - 1 {
            rows[row][lane] = power.wrapping_mul(prime.inverse);
            (power, row) = ((power << 16) % prime.value, row + 1);
        }
        rows[row][lane] = prime.limit;
        lane += 1;
    }
    rows
};

/// Kills each tag whose value is a multiple of an odd prime below 2^`SHALLOW_BITS`.
pub(crate) fn reject_multiples<const W: usize>(
    backend: Backend,
    tags: &mut [u64],
    values: &[Int<W>],
) {
    #[inline(always)]
    fn reject<const W: usize>(tags: &mut [u64], values: &[Int<W>]) {
        let [weights @ .., limits] = &WEIGHTS;
        for (tag, value) in tags.iter_mut().zip(values) {
            // Without the inverses, each sum is congruent to the value and below 2^30.
            let mut sums = [0u32; LANES];
            for (digit, row) in value.digits().zip(weights) {
                for (sum, weight) in sums.iter_mut().zip(row) {
                    *sum = sum.wrapping_add(weight.wrapping_mul(digit.into()));
                }
            }
            let dead = sums
                .iter()
                .zip(limits)
                .fold(0, |any, (sum, limit)| any | u32::from(sum <= limit));
            *tag = keep(*tag, dead as u8 ^ 1);
        }
    }
    backend.run(
        #[inline(always)]
        || reject(tags, values),
    );
}

#[cfg(test)]
mod tests {
    use core::array::from_fn;

    use pqseal_testkit::SeededRng;
    use pqseal_testkit::lattice::{BigInt, convert, random_bits};

    use super::*;

    #[test]
    fn the_table_ends_at_both_bounds() {
        let values = [SHALLOW - 1, SHALLOW, DEEP - 1].map(|n| PRIMES[n].value);
        assert_eq!(values, [251, 257, 4093]);
    }

    #[test]
    fn every_backend_rejects_exactly_the_multiples() {
        Backend::available().for_each(check_sieves);
    }

    fn check_sieves(backend: Backend) {
        let mut rng = SeededRng::new("sieve");
        let big: [BigInt; BATCH] = from_fn(|n| random_bits(&mut rng, 4 * n as u32 + 3));
        let values = big
            .each_ref()
            .map(convert::<Int<{ pqseal_ct_bigint::limbs_for(1023) }>>);
        let mut tags = [1; BATCH];
        reject_multiples(backend, &mut tags, &values);
        let is_rough = |x: &BigInt| {
            PRIMES[..SHALLOW]
                .iter()
                .all(|l| x % l.value != BigInt::ZERO)
        };
        assert_eq!(tags, big.each_ref().map(|x| u64::from(is_rough(x))));

        let roots = PRIMES.map(|l| l.residue(&values[200]));
        assert!(
            PRIMES
                .iter()
                .zip(roots)
                .all(|(l, root)| &big[200] % l.value == root.into())
        );
        let (s, mut tags) = (
            from_fn(|_| u32::from_le_bytes(rng.array()) >> 1),
            [1; BATCH],
        );
        reject_roots(backend, &mut tags, &s, &roots);
        let misses = |s: u32| {
            PRIMES
                .iter()
                .zip(roots)
                .all(|(l, root)| s % l.value != root)
        };
        assert_eq!(tags, s.map(|s| u64::from(misses(s))));
    }
}
