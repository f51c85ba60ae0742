//! Isogenies over Fp2 whose kernel points lie in extension fields, as in sections 2.5 and 3 of the
//! AprèsSQI paper.
//!
//! **Everything here takes variable time**, and leaves its temporaries on the heap.
//!
//! The curves are supersingular with (p + 1)² points, so the Frobenius map of Fp2 acts on them as
//! −p. A point of order n therefore has its x in Fp^(2k) exactly if (−p)^k = ±1 modulo n. A smooth
//! order is given as a list of primes, each as often as it divides. Such lists are parameters, not
//! input: one that holds anything but primes, or a 2 where the order is odd, may cause a panic.

mod chain;
mod field;
mod frobenius;
mod kernel_polynomial;
mod line;
mod pairing;
mod polynomial;
mod search;
mod torsion;
mod velu;

pub use chain::{odd_quotient_vartime, two_power_quotient_vartime};
pub use field::{Element, Extension};
pub use frobenius::Frobenius;
pub use pairing::Pairing;
pub use search::{find_generator_vartime, frobenius_action_vartime};
pub use torsion::{Kernel, TorsionBasis};

use crate::Uint;

/// The order that these `primes` stand for.
pub fn product_of(primes: &[u32]) -> Uint {
    primes
        .iter()
        .fold(Uint::ONE, |product, &prime| product.times_power(prime, 1))
}
