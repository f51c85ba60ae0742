//! The primes, and random targets and ideals on them.

use pqseal_quaternion::{Algebra, Bounded, Element, Ideal, Int, limbs};
use pqseal_testkit::SeededRng;
use pqseal_testkit::lattice::{Basis, BigInt, convert, random_bits};

/// Serves every prime.
pub const L: usize = limbs(669, 700);

pub fn bounded(x: &BigInt) -> Bounded<L> {
    Bounded::new(&convert::<Int<L>>(x), x.bits() as u32)
}

/// The value, if it is valid.
pub fn plain(x: &Bounded<L>) -> Option<BigInt> {
    x.to_int::<L>().into_option().as_ref().map(convert)
}

/// The values, if all are valid.
pub fn plain_vector([x, y, z, w]: &[Bounded<L>; 4]) -> Option<[BigInt; 4]> {
    Some([plain(x)?, plain(y)?, plain(z)?, plain(w)?])
}

/// The element with these doubled coordinates.
pub fn halves(doubled: &[BigInt; 4]) -> Element<L> {
    Element {
        numerator: doubled.each_ref().map(bounded),
        denominator: Bounded::constant(2),
    }
}

/// p = cofactor·2^exponent − 1, and its algebra.
pub struct Prime {
    pub p: BigInt,
    pub bits: u32,
    pub exponent: u32,
    pub algebra: Algebra<L>,
}

impl Prime {
    pub fn new(cofactor: u32, exponent: u32) -> Self {
        let p: BigInt = (BigInt::from(cofactor) << exponent) - 1;
        Self {
            bits: p.bits() as u32,
            exponent,
            algebra: Algebra::new(&convert(&p)).expect("SQIsign's primes are 3 modulo 4"),
            p,
        }
    }

    /// The length of the targets for `q`: near the least for which the failure bound holds.
    pub fn target_bits(&self, q: u16) -> u32 {
        self.bits + if q == 1 { 21 } else { 27 }
    }

    /// An odd target of up to that length.
    pub fn target(&self, q: u16, rng: &mut SeededRng) -> BigInt {
        let bits = self.target_bits(q) - 1;
        ((&self.p << (bits - self.bits)) + random_bits(rng, bits - 4)) | BigInt::from(1)
    }

    /// The left O0-ideal with this Hermite form, whose first two pivots are equal.
    pub fn ideal(&self, basis: &Basis) -> Ideal<L> {
        let (order, norm) = (self.algebra.standard_order(), bounded(&(&basis[0][0] / 2)));
        Ideal::new(&order, &[halves(&basis[2])], &norm)
    }
}
