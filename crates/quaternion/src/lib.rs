//! Arithmetic in the quaternion algebra of SQIsign, in constant time down to the limbs.
//!
//! The algebra has the basis 1, i, j, k with i² = −1, j² = −p and k = ij. Only p, sizes and loop
//! counts are public.
//!
//! | layer | items |
//! |---|---|
//! | base | [`Algebra`], [`Element`], [`Lattice`], [`Order`], [`Ideal`], [`InertIdeal`], [`hermite_form`] |
//! | integers | [`is_probable_prime`], [`cornacchia`] |
//! | searches | [`RepresentInteger`], [`PrimeNorm`], [`Qlapoti`], each with a [`FailureBound`] and a [`Pace`] |
//!
//! Numbers are [`Bounded`]: each carries a public size, which decides the running time, and a secret
//! validity flag. Bad input or an overflow makes a result invalid, in the usual time. A valid result
//! is right. `L` is the capacity of a number, from [`limbs`]. The searches also take `W`, the width
//! of their inner loop, from [`width`].
//!
//! ```
//! use pqseal_quaternion::{Algebra, Bounded, FailureBound, Ideal, Int, RepresentInteger};
//! use pqseal_quaternion::{limbs, width};
//!
//! const L: usize = limbs(127, 160);
//! const W: usize = width(150);
//! let algebra = Algebra::<L>::new(&"170141183460469231731687303715884105727".parse()?)?;
//!
//! // An element of norm 3^20·2^118, and the ideal of norm 3^20 that it generates.
//! let norm = Bounded::from_i64(3i64.pow(20), 32);
//! let search = RepresentInteger::new(&algebra, 1, 150, FailureBound::default())?;
//! let gamma = search.solve::<W>(&(norm << 118));
//! let ideal = Ideal::new(&algebra.standard_order(), &[gamma.to_element()], &norm);
//!
//! assert!(bool::from(ideal.is_valid()));
//! assert_eq!(ideal.norm().to_int::<2>().unwrap(), Int::from(3i64.pow(20)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Nothing allocates, and temporaries stay on the stack: a signer wraps its work in
//! `pqseal_cpu::with_wiped_stack`. This code has not been audited.
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "klpt")]
extern crate alloc;

mod algebra;
mod effort;
mod error;
mod hermite;
mod ideal;
mod inert;
#[cfg(feature = "klpt")]
pub mod klpt;
mod lattice;
mod order;
mod prime;
mod prime_norm;
mod qlapoti;
mod random;
mod represent;
mod response;
mod search;
mod sieve;
mod table;

pub use algebra::{Algebra, Element, Vector};
pub use effort::{Effort, FailureBound};
pub use error::Error;
pub use hermite::hermite_form;
pub use ideal::Ideal;
pub use inert::InertIdeal;
pub use lattice::Lattice;
pub use order::Order;
pub use pqseal_ct_bigint::{Bounded, Choice, Int};
pub use prime::{cornacchia, is_probable_prime};
pub use prime_norm::PrimeNorm;
pub use qlapoti::Qlapoti;
pub use represent::{RepresentInteger, Representation};
#[cfg(feature = "testing")]
pub use search::Census;
pub use search::Pace;

/// An `L` that serves a p of `p_bits` bits and numbers of up to `size_bits` bits.
///
/// The size of an ideal is that of its norm plus twice that of its order's denominator, which is 2
/// bits for O0. The size of a target or of a modulus is its own. Results count too. An `L` that is
/// too small gives invalid results, and one that is too large costs little.
pub const fn limbs(p_bits: u32, size_bits: u32) -> usize {
    let size = if size_bits > p_bits {
        size_bits
    } else {
        p_bits
    };
    pqseal_ct_bigint::limbs_for(size.saturating_mul(4).saturating_add(p_bits / 2 + 128))
}

/// A `W` that serves a search whose numbers have `bits` bits: the target of [`RepresentInteger`], the
/// new norm of [`PrimeNorm`], or [`Qlapoti::size`]. A smaller one gives invalid results, and a larger
/// one costs time in proportion to its square.
pub const fn width(bits: u32) -> usize {
    pqseal_ct_bigint::limbs_for(bits.saturating_add(1 + prime::HEADROOM))
}
