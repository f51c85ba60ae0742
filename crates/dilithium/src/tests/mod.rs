//! Cases that random keys and messages almost never reach, built from inside the crate.

mod faults;
mod keys;
mod model;
mod round2;
mod rounding;
mod samplers;
mod signing;
mod verifying;

/// Runs a function that is generic over the set and takes a `Machine`, on each. With
/// `backend`, the function takes that instead.
macro_rules! on_sets {
    ($check:ident $($kind:ident)?: $($set:ident),+) => {{
        #[allow(unused_imports)]
        use crate::{ml_dsa::*, round2::*};
        on_sets!(@each $check [$($kind)?] $($set)+)
    }};
    (@each $check:ident [] $($set:ident)+) => {
        for machine in pqseal_cpu::Machine::all() {
            $($check::<$set>(machine);)+
        }
    };
    (@each $check:ident [backend] $($set:ident)+) => {
        for backend in pqseal_cpu::Backend::available() {
            $($check::<$set>(backend);)+
        }
    };
    // The AES sets differ from these only in their streams.
    ($check:ident $($kind:ident)?) => {
        on_sets!($check $($kind)?: MlDsa44, MlDsa65, MlDsa87, Dilithium1, Dilithium2, Dilithium3, Dilithium4)
    };
}
use on_sets;

use pqseal_scheme::ops::Zero;

use crate::set::Set;

/// A secret and a public key.
fn key_pair<S: Set>(machine: pqseal_cpu::Machine) -> (S::Secret, S::Public) {
    let mut keys = (Zero::ZERO, Zero::ZERO);
    let short: [u8; 96] = core::array::from_fn(|i| i as u8);
    crate::operations::generate::<S>(machine, &short, &mut keys.0, &mut keys.1);
    keys
}
