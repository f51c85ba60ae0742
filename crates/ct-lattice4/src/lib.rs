//! Reduces a secret lattice of dimension 4 in constant time, and certifies the result.
//!
//! The algorithm is the BKZ-2 of Hanyecz, Karenin, Kirshanova, Kutas and Schaeffler, "Constant time
//! lattice reduction in dimension 4 with application to SQIsign" ("the paper"), on integers and
//! with a Minkowski finish. Vectors are rows, and the form is Q = x² + y² + p·(z² + w²).
//!
//! A plan turns public sizes into iteration counts and an integer width:
//!
//! | input | plan |
//! |---|---|
//! | a quaternion ideal in Hermite form | [`Plan::ideal`] |
//! | a left O0-ideal with two equal first pivots, far faster | [`GaussianPlan`] |
//! | any basis | [`Plan::basis`] |
//! | any Gram matrix | [`Plan::gram`] |
//! | a plane lattice, and its vectors near a target | [`PlanePlan`] |
//!
//! # Example: a shortest element of an ideal
//!
//! ```
//! use pqseal_ct_lattice4::{Cause, Ideal, Int, Plan};
//!
//! // Only these sizes are public: p has 20 bits, and the ideal's norm N is below 2^32.
//! const PLAN: Plan<Ideal> = Plan::ideal(20, 32);
//! type Number = Int<{ PLAN.limbs() }>;
//!
//! // Each row is twice the coordinates of an element on 1, i, j and k, in Hermite form.
//! let (p, n) = (Number::from(1_000_039), 3i64.pow(20));
//! let (x, y) = (2_718_281_828, 6_964_256_323);
//! let basis = [[2 * n, 0, 0, 0], [0, 2 * n, 0, 0], [x, y, 1, 0], [2 * n - y, x, 0, 1]];
//! let basis = basis.map(|row| row.map(Number::from));
//!
//! let reduced = PLAN.reduce(&basis, &p, &Number::from(2 * n));
//! // The verdict is secret until the caller branches on it.
//! assert!(bool::from(reduced.is_certified()));
//! println!("a shortest element, doubled: {:?}", reduced.basis()[0]);
//! // The Gram matrix is divided by 2N, so this is twice the least norm of an equivalent ideal.
//! assert_eq!(reduced.gram()[0][0], Number::from(600));
//!
//! // Bad input takes the same time and gives a false flag. While you develop, ask why.
//! let (reduced, why) = (
//!     PLAN.reduce(&basis, &p, &Number::from(n)),
//!     PLAN.diagnose_vartime(&basis, &p, &Number::from(n)).unwrap_err(),
//! );
//! assert!(!bool::from(reduced.is_certified()));
//! assert_eq!(why.cause(), Cause::WronglyScaled);
//! println!("{why}");
//! ```
//!
//! Each plan has a `diagnose_vartime`, which gives a [`Diagnosis`]. Nothing allocates.
//! Temporaries stay on the stack: a signer wraps its work in `pqseal_cpu::with_wiped_stack`.
//! This code has not been audited.
#![no_std]
#![forbid(unsafe_code)]

mod bkz;
mod diagnose;
mod diagnosis;
mod gaussian;
mod lagrange;
mod matrix;
mod minkowski;
mod plan;
mod plane;
mod reduction;
mod schedule;
mod window;

pub use diagnosis::{Cause, Diagnosis};
pub use gaussian::GaussianPlan;
#[doc(hidden)]
pub use matrix::{bounded, determinant, unbounded};
pub use plan::{AnyBasis, AnyGram, Ideal, Plan};
#[doc(hidden)]
pub use plane::reduce_pair;
pub use plane::{PlanePlan, ReducedPlane, Window};
pub use pqseal_ct_bigint::{Choice, Int, subtle};
pub use reduction::Reduction;
pub use schedule::Method;

/// Four row vectors.
pub type Matrix<const L: usize> = [[Int<L>; 4]; 4];

/// Compiles the example of the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/lattice.md")]
struct Manual;
