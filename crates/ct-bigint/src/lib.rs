//! Integers whose running time does not depend on their value.
//!
//! | type | for |
//! |---|---|
//! | [`Int`] | a fixed number of limbs, with wrapping and widening arithmetic |
//! | [`Uint`] | unsigned, of one width: primes, exponents and scalars, also at compile time |
//! | [`Bounded`] | formulas: each value carries a public size and a secret "still exact" flag |
//! | [`Divisor`] | many divisions by one secret number |
//! | [`Modulus`] | Montgomery arithmetic for a secret odd modulus |
//! | [`fermat_tests`] | eight tests for primality at once, in vectors |
//!
//! Widths are public. Values are secret, and so are their signs and bit lengths. No value makes a
//! function panic, and nothing allocates. Only parsing, printing and the `_vartime` functions take
//! variable time.
//!
//! ```
//! use pqseal_ct_bigint::{Int, limbs_for};
//!
//! type I256 = Int<{ limbs_for(255) }>;
//!
//! let a: I256 = "-1000000000000000000000000000007".parse()?;
//! let (quotient, remainder) = a.div_floor(&I256::from(1000)).unwrap();
//! assert_eq!(quotient.to_string(), "-1000000000000000000000000001");
//! assert_eq!(remainder, I256::from(993));
//!
//! let (gcd, u, v) = I256::from(240).extended_gcd(&I256::from(-46)).unwrap();
//! assert_eq!(gcd, I256::from(2));
//! assert_eq!(u.wrapping_mul(&240.into()).wrapping_add(&v.wrapping_mul(&(-46).into())), gcd);
//! # Ok::<(), pqseal_ct_bigint::ParseError>(())
//! ```
//!
//! The numbers are `Copy`, so they are not wiped on drop. Wrap a whole secret computation in
//! `pqseal_cpu::with_wiped_stack`. This code has not been audited.
#![no_std]
#![cfg_attr(
    target_pointer_width = "32",
    allow(clippy::unnecessary_cast, reason = "a word may have 64 bits")
)]

mod bounded;
mod divide;
mod fermat;
mod gcd;
mod int;
mod int_division;
mod limbs;
mod montgomery;
mod text;
mod uint;
mod word;

pub use bounded::Bounded;
pub use divide::Divisor;
pub use fermat::fermat_tests;
pub use int::Int;
pub use montgomery::{Modulus, Residue};
pub use subtle::{self, Choice, CtOption};
pub use text::ParseError;
pub use uint::Uint;
pub use word::{FERMAT_LANES, limbs_for};

/// Compiles the example of the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/integers.md")]
struct Manual;
