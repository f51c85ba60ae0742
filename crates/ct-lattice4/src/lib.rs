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
//! ```
//! use pqseal_ct_lattice4::{AnyBasis, Int, Plan};
//!
//! // p < 2^7, and entries below 2^20.
//! const PLAN: Plan<AnyBasis> = Plan::basis(7, 20);
//! type Number = Int<{ PLAN.limbs() }>;
//!
//! let basis = [[20014, 0, 0, 0], [0, 20014, 0, 0], [7411, 902, 1, 0], [19112, 7411, 0, 1]];
//! let reduced = PLAN.reduce(&basis.map(|row| row.map(Number::from)), &Number::from(103));
//!
//! // The verdict is secret until the caller branches on it.
//! assert!(bool::from(reduced.is_certified()));
//! println!("a shortest vector: {:?}", reduced.basis()[0]);
//! ```
//!
//! Bad input takes the same time as good input and gives a false flag. Nothing allocates.
//! Temporaries stay on the stack: a signer wraps its work in `pqseal_cpu::with_wiped_stack`.
//! This code has not been audited.
#![no_std]
#![forbid(unsafe_code)]

mod bkz;
mod gaussian;
mod lagrange;
mod matrix;
mod minkowski;
mod plan;
mod plane;
mod reduction;
mod schedule;
mod window;

pub use gaussian::GaussianPlan;
pub use plan::{AnyBasis, AnyGram, Ideal, Plan};
#[doc(hidden)]
pub use plane::reduce_pair;
pub use plane::{PlanePlan, ReducedPlane, Window};
pub use pqseal_ct_bigint::{Choice, Int};
pub use reduction::Reduction;
pub use schedule::Method;

/// Four row vectors.
pub type Matrix<const L: usize> = [[Int<L>; 4]; 4];

/// Compiles the example of the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/lattice.md")]
struct Manual;
