//! Multiplication by a fixed smooth integer, with a short differential addition chain for each
//! prime factor: about 1.5 additions a bit, where a ladder takes an addition and a doubling.

use super::{Curve, Point};
use crate::{Field, Uint};

/// Larger factors are left to a ladder.
const LARGEST_FACTOR: u32 = 2047;
const MOST_FACTORS: usize = 16;

/// A chain from the multiples (1, 2, 3). Each step takes (a, b, a + b) to (b, a + b, a + 2b) if its
/// bit is 0, and to (a, a + b, 2a + b) if it is 1.
#[derive(Clone, Copy, Debug)]
struct Chain {
    /// The first step is the lowest bit.
    steps: u32,
    len: u8,
    repeats: u8,
}

impl Chain {
    /// The shortest such chain that ends in `prime`, found by undoing the steps from each last pair.
    const fn shortest(prime: u32, repeats: u8) -> Self {
        let mut best = Self {
            steps: 0,
            len: 32,
            repeats,
        };
        // A short chain has few steps with bit 1, so it ends near the golden ratio.
        let mut last = prime.div_ceil(4);
        while 2 * last < prime {
            let (mut a, mut b, mut steps, mut len) = (last, prime - last, 0, 0);
            while b > 2 && len < best.len {
                let kept_smaller = b - a > a;
                (a, b) = if kept_smaller { (a, b - a) } else { (b - a, a) };
                (steps, len) = (steps << 1 | kept_smaller as u32, len + 1);
            }
            if len < best.len {
                best = Self {
                    steps,
                    len,
                    repeats,
                };
            }
            last += 1;
        }
        best
    }
}

/// A public odd integer, prepared for [`Curve::multiply_by`].
#[derive(Clone, Debug)]
pub struct Multiplier {
    value: Uint,
    chains: [Chain; MOST_FACTORS],
    /// The part of `value` without a chain.
    rough: Uint,
}

impl Multiplier {
    /// Factors `value` and finds the chains. Meant for compile time.
    pub const fn new(value: Uint) -> Self {
        let mut chains = [Chain {
            steps: 0,
            len: 0,
            repeats: 0,
        }; MOST_FACTORS];
        let (mut rough, mut found, mut factor) = (value, 0, 3);
        while factor <= LARGEST_FACTOR && found < MOST_FACTORS && rough.bits_vartime() > 1 {
            let mut repeats = 0;
            while let (quotient, 0) = rough.div_rem_vartime(factor)
                && repeats < u8::MAX
            {
                (rough, repeats) = (quotient, repeats + 1);
            }
            if repeats > 0 {
                chains[found] = Chain::shortest(factor, repeats);
                found += 1;
            }
            factor += 2;
        }
        Self {
            value,
            chains,
            rough,
        }
    }

    /// The integer.
    pub const fn value(&self) -> &Uint {
        &self.value
    }
}

impl<F: Field> Curve<F> {
    /// `multiplier` · `point`, for a point whose order is a multiple of 2^13: for others a
    /// difference could be infinity or (0, 0), and the result (0 : 0).
    #[doc(hidden)]
    pub fn multiply_by(&self, point: &Point<F>, multiplier: &Multiplier) -> Point<F> {
        let mut point = *point;
        for chain in &multiplier.chains {
            for _ in 0..chain.repeats {
                point = self.follow(&point, chain);
            }
        }
        // Public: the time varies with the multiplier alone.
        self.multiply_vartime(&point, &multiplier.rough)
    }

    fn follow(&self, point: &Point<F>, chain: &Chain) -> Point<F> {
        let (mut once, mut twice) = (*point, self.double(point, 1));
        let mut thrice = twice.add(point, point);
        let (mut a, mut b, mut sum) = (&mut once, &mut twice, &mut thrice);
        for step in 0..chain.len {
            if chain.steps >> step & 1 == 0 {
                (a, b) = (b, a);
            }
            b.exchange_difference(&sum.spread(), &a.spread());
            (b, sum) = (sum, b);
        }
        *sum
    }
}
