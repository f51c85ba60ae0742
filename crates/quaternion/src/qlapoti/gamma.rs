//! The Gaussian integers γ, in the order that a search tries them.

use crate::sieve::PRIMES;

/// One γ from each set of four associates, by growing radius: odd real part, even imaginary part.
pub(super) fn next_gamma([mut x, mut y]: [i64; 2]) -> [i64; 2] {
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
    use crate::qlapoti::{GAMMA_BITS, LAMBDA_BITS};
    use crate::search::BATCH;

    #[test]
    fn there_are_enough_distinct_primitive_gammas() {
        let gammas = core::iter::successors(Some([1, 0]), |gamma| Some(next_gamma(*gamma)));
        let gammas: HashSet<_> = gammas.take(26_000).collect();
        assert_eq!(gammas.len(), 26_000);
        for [x, y] in gammas {
            assert!(x > 0 && x % 2 == 1 && y % 2 == 0 && gcd(x, y) == 1);
            assert!(x.max(y.abs()) < 1 << GAMMA_BITS);
        }
        assert!(PRIMES[BATCH - 1].value < 1 << LAMBDA_BITS);
    }
}
