//! Isogenies over Fp2 whose kernel points lie in extension fields, as in sections 2.5 and 3 of the
//! AprèsSQI paper.
//!
//! **Everything here takes variable time**, and leaves its temporaries on the heap.
//!
//! The curves are supersingular with (p + 1)² points, so the Frobenius map of Fp2 acts on them as
//! −p. A point of order n therefore has its x in Fp^(2k) exactly if (−p)^k = ±1 modulo n. A smooth
//! order is given as a list of primes, each as often as it divides. Such lists are parameters, not
//! input: one that holds anything but primes, or a 2 where the order is odd, may cause a panic.
//!
//! An isogeny of degree 67 on the prime 2^246·3·67 − 1, from a kernel in Fp2:
//!
//! ```
//! use pqseal_cpu::Portable;
//! use pqseal_isogeny::extension::Formula;
//! use pqseal_isogeny::{Curve, Fp2, Gf, Point, primes::P4};
//!
//! let field = Gf::<P4, _>::new(Portable);
//! let curve = Curve::new(Fp2::zero(field));
//! let x = (1..).map(|n| Fp2::small(field, n, 2)).find(|x| curve.has_x_vartime(x));
//! let point = Point::affine(x.unwrap());
//! let kernel = curve.triple(&curve.double(&point, 246), 1);
//! assert!(!kernel.z.is_zero_vartime());
//!
//! // The image of the point has lost the factor 67 of its order.
//! let mut images = [point];
//! let end = Formula::fastest(67).quotient_vartime(&curve, &kernel, 67, &mut images);
//! assert!(end.triple(&end.double(&images[0], 246), 1).z.is_zero_vartime());
//! ```

mod chain;
mod field;
mod frobenius;
mod karatsuba;
mod kernel_polynomial;
mod landen;
mod line;
mod pairing;
mod polynomial;
mod remainder_tree;
mod search;
#[cfg(test)]
mod tests;
mod torsion;
mod velu;

pub use chain::{odd_quotient_vartime, two_power_quotient_vartime};
pub use field::{Element, Extension};
pub use frobenius::Frobenius;
pub use pairing::Pairing;
pub use search::{find_generator_vartime, frobenius_action_vartime};
pub use torsion::{Kernel, TorsionBasis};
pub use velu::Formula;

use crate::Uint;

/// The order that these `primes` stand for.
pub fn product_of(primes: &[u32]) -> Uint {
    primes
        .iter()
        .fold(Uint::ONE, |product, &prime| product.times_power(prime, 1))
}
