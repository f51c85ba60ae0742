//! The norm equations of one-dimensional SQIsign: KLPT for key generation and for signing, and the
//! equation in an Eichler order.
//!
//! **Everything here takes variable time**, unlike the rest of the crate. The searches stop at
//! their first answer, and give `None` after a bounded number of tries.
//!
//! All happens in O0 = ⟨1, i, (i + j)/2, (1 + k)/2⟩, for a p = 7 mod 8 of up to 256 bits. Any other
//! order is reached through a left O0-ideal whose norm N is a prime that is 3 modulo 4. Then
//! Z\[i\]/N is a field, and the linear algebra modulo N has closed forms.

mod action;
mod approximation;
mod element;
mod equations;
mod ideal;
mod integer;
mod primes;
#[cfg(feature = "testing")]
#[doc(hidden)]
pub mod tally;

pub use action::{Action, Coordinates};
pub use element::{Quaternion, StandardOrder};
pub use ideal::{CyclicIdeal, ReducedIdeal};
pub use integer::Integer;
