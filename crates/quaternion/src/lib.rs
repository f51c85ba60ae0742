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
//! # Example: from your own prime to an ideal
//!
//! ```
//! use pqseal_quaternion::{Algebra, Bounded, Cause, FailureBound, Ideal, RepresentInteger};
//! use pqseal_quaternion::{limbs, width};
//!
//! // Put any prime that is 7 modulo 8 here. This one is 2^127 − 1.
//! const P: &str = "170141183460469231731687303715884105727";
//! const P_BITS: u32 = 127;
//! // The ideal will have the norm 2^E. No number is larger than the target, so it decides the widths.
//! const E: u32 = P_BITS / 2 + 12;
//! const TARGET_BITS: u32 = 2 * E + 1;
//! const L: usize = limbs(P_BITS, TARGET_BITS);
//! const W: usize = width(TARGET_BITS);
//!
//! let algebra = Algebra::<L>::new(&P.parse()?)?;
//!
//! // An element of O0 with a given norm, which must be at least 2^20·p.
//! let degree = Bounded::constant(1) << E;
//! let target = degree * (degree + Bounded::constant(1));
//! let search = RepresentInteger::new(&algebra, 1, TARGET_BITS, FailureBound::default())?;
//! let gamma = search.solve::<W>(&target).to_element();
//! let [norm, _denominator] = algebra.norm(&gamma);
//! assert_eq!(norm.to_string(), target.to_string());
//!
//! // O0·γ + O0·2^E, the ideal of a cyclic isogeny of that degree.
//! let ideal = Ideal::new(&algebra.standard_order(), &[gamma], &degree);
//! assert_eq!(ideal.norm().to_string(), degree.to_string());
//!
//! // Its reduced basis. The first vector leads to the equivalent ideal of least norm.
//! let basis = ideal.reduced_basis();
//! let least = ideal.equivalent(&basis[0], P_BITS / 2 + 1);
//! // An invalid step would spoil all that follow, so one test covers them all.
//! assert!(bool::from(least.is_valid()));
//! println!("{} leads to an ideal of norm {}", basis[0], least.norm());
//!
//! // A failure takes the usual time and prints as "invalid". While you develop, ask why.
//! let small = Bounded::constant(3);
//! assert_eq!(search.solve::<W>(&small).to_element().to_string(), "invalid");
//! let why = search.diagnose_vartime::<W>(&small).unwrap_err();
//! assert_eq!(why.cause(), Cause::NoAnswer);
//! println!("{why}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each search has a `diagnose_vartime`, which gives a [`Diagnosis`], and so have the steps that make
//! and reduce an ideal. [`Ideal::from_basis_vartime`] takes an ideal from Sage or another
//! implementation, or says what is wrong with it. Printing a number takes variable time. Build
//! with `--release`: an unoptimised search takes seconds.
//!
//! Nothing allocates, and temporaries stay on the stack: a signer wraps its work in
//! `pqseal_cpu::with_wiped_stack`. This code has not been audited.
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "klpt")]
extern crate alloc;

mod algebra;
mod diagnose;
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
pub use pqseal_ct_bigint::{Bounded, Choice, Int, subtle};
pub use pqseal_ct_lattice4::{Cause, Diagnosis};
pub use prime::{cornacchia, is_probable_prime};
pub use prime_norm::PrimeNorm;
pub use qlapoti::Qlapoti;
pub use rand_core;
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
    pqseal_ct_bigint::limbs_for(bits.saturating_add(1 + pqseal_ct_bigint::HEADROOM))
}
