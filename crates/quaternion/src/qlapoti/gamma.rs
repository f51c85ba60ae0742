//! The Gaussian integers by which a search multiplies its generator: one base for each round, and
//! within a round one γ for each batch.

use crate::sieve::PRIMES;

/// λ is below 2^`LAMBDA_BITS`.
pub(super) const LAMBDA_BITS: u32 = 11;

/// The real and imaginary part.
pub(super) type Gaussian = [i64; 2];

/// Bounds the parts of a base.
pub(super) const GAUSSIAN_BITS: u32 = 15;

/// A round starts here, and has this many γ whose parts are below 2^7.
pub(super) const FIRST_GAMMA: Gaussian = [65, -64];
pub(super) const GAMMAS: u32 = 4800;

/// Gaussian primes whose norms are distinct and above 2^28.
pub(super) const BASES: [Gaussian; 16] = {
    let (mut bases, mut count, mut y) = ([[0; 2]; 16], 0, 0);
    while count < bases.len() {
        y += 2;
        let (base, mut factor) = ([(1 << 14) + 1, y], 5);
        // The odd factors of a primitive sum of two squares are 1 modulo 4, and 2^14 + 1 = 5·29·113.
        while factor * factor <= norm(base) && norm(base) % factor != 0 {
            factor += 4;
        }
        if factor * factor > norm(base) {
            (bases[count], count) = (base, count + 1);
        }
    }
    bases
};

#[inline(always)]
pub(super) const fn norm([x, y]: Gaussian) -> i64 {
    x.wrapping_mul(x).wrapping_add(y.wrapping_mul(y))
}

/// One γ from each set of four associates, by growing radius: odd real part, even imaginary part.
pub(super) fn next_gamma([mut x, mut y]: Gaussian) -> Gaussian {
    loop {
        let radius = x.max(y.abs());
        // An odd radius is a column x = radius, and an even one is two rows y = ±radius.
        [x, y] = match (radius & 1 == 1, y > 0) {
            (true, _) if y + 2 < radius => [x, y + 2],
            (true, _) => [1, radius + 1],
            (false, true) => [x, -y],
            (false, false) if x + 2 < radius => [x + 2, -y],
            (false, false) => [radius + 1, -radius],
        };
        if !PRIMES
            .iter()
            .take_while(|l| i64::from(l.value) <= x)
            .any(|l| l.reduce(x as u32) == 0 && l.reduce(y.unsigned_abs() as u32) == 0)
        {
            return [x, y];
        }
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::collections::HashSet;

    use num_integer::gcd;

    use super::*;
    use crate::effort::BATCH;

    #[test]
    fn there_are_enough_distinct_primitive_gammas() {
        for first in [[1, 0], FIRST_GAMMA] {
            let gammas = core::iter::successors(Some(first), |gamma| Some(next_gamma(*gamma)));
            let gammas: HashSet<_> = gammas.take(GAMMAS as usize).collect();
            assert_eq!(gammas.len(), GAMMAS as usize);
            for [x, y] in gammas {
                assert!(x > 0 && x % 2 == 1 && y % 2 == 0 && gcd(x, y) == 1);
                assert!(x.max(y.abs()) < 1 << 7);
            }
        }
        assert!(PRIMES[BATCH - 1].value < 1 << LAMBDA_BITS);
    }

    #[test]
    fn the_bases_have_distinct_prime_norms() {
        let norms: HashSet<_> = BASES.map(norm).into();
        assert_eq!(norms.len(), BASES.len());
        for n in norms {
            assert!((1 << 28..1 << 29).contains(&n) && (2..1 << 15).all(|d| n % d != 0));
        }
    }
}
