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
//! # Example: the inverse of a secret, modulo a secret
//!
//! State a bound for each input, write the formula as it stands, and test once at its end.
//!
//! ```
//! use pqseal_ct_bigint::subtle::ConstantTimeEq;
//! use pqseal_ct_bigint::{Bounded, CtOption, Divisor, Int, limbs_for};
//!
//! // A limb has 32 or 64 bits, depending on the target.
//! const L: usize = limbs_for(256);
//!
//! /// 1/x modulo m, for x and m below 2^200. The time depends on that bound alone.
//! fn inverse(x: &Int<L>, m: &Int<L>) -> CtOption<Int<L>> {
//!     let (x, m) = (Bounded::<L>::new(x, 200), Bounded::new(m, 200));
//!     let (gcd, u, _) = x.extended_gcd(&m);
//!     let coprime = gcd.ct_eq(&Bounded::constant(1));
//!     Divisor::new(&m).remainder(&u).require(coprime).to_int()
//! }
//!
//! let m: Int<L> = "1000000000000000000000000000000".parse()?;
//! let third = inverse(&Int::from(3), &m).into_option().ok_or("no inverse")?;
//! assert_eq!(third.to_string(), "666666666666666666666666666667");
//!
//! // A common factor, a modulus of 0 and one beyond the bound take the same time, and give none.
//! assert!(inverse(&Int::from(6), &m).into_option().is_none());
//! assert!(inverse(&Int::ONE, &Int::ZERO).into_option().is_none());
//! assert!(inverse(&Int::from(3), &Int::ONE.wrapping_shl(200)).into_option().is_none());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # When a result is invalid
//!
//! A [`Bounded`] does not record why, so print the steps of the formula. `{}` shows a value or
//! `invalid`, in variable time, and `{:?}` only its public bound. The first invalid step is too wide
//! for its bound or for `L`, or its division was inexact or by a number that is not positive.
//!
//! ```
//! use pqseal_ct_bigint::{Bounded, limbs_for};
//!
//! let x = Bounded::<{ limbs_for(127) }>::from_i64(1000, 50);
//! let (square, cube) = (x * x, x * x * x);
//! assert_eq!(format!("{square} {square:?}"), "1000000 Bounded(101 bits)");
//! // It is the bound of 152 bits that does not fit, however small the value.
//! assert_eq!(cube.to_string(), "invalid");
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
#[doc(hidden)]
pub use bounded::{all_valid, widest};
pub use divide::Divisor;
pub use fermat::fermat_tests;
pub use int::Int;
#[doc(hidden)]
pub use montgomery::HEADROOM;
pub use montgomery::{Modulus, Residue};
pub use subtle::{self, Choice, CtOption};
pub use text::ParseError;
pub use uint::Uint;
pub use word::{FERMAT_LANES, limbs_for};

/// Compiles the example of the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/integers.md")]
struct Manual;
