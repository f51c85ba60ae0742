//! Cases that random keys and messages almost never reach, built from inside the crate.

mod keys;
mod model;
mod rounding;
mod samplers;
mod signing;
mod verifying;

/// Runs a function that is generic over the set and takes a `Backend`, on every backend. With
/// `token`, the function takes that instead.
macro_rules! on_sets {
    ($check:ident $($token:ident)?: $($set:ident),+) => {{
        #[allow(unused_imports)]
        use crate::{ml_dsa::*, round2::*};
        on_sets!(@each $check [$($token)?] $($set)+)
    }};
    (@each $check:ident [] $($set:ident)+) => {
        for backend in pqseal_cpu::Backend::all() {
            $($check::<$set>(backend);)+
        }
    };
    (@each $check:ident [token] $($set:ident)+) => {
        for backend in pqseal_cpu::Backend::available() {
            $(pqseal_cpu::dispatch!(backend, |b| $check::<$set>(b));)+
        }
    };
    // The AES sets differ from these only in their streams.
    ($check:ident $($token:ident)?) => {
        on_sets!($check $($token)?: MlDsa44, MlDsa65, MlDsa87, Dilithium1, Dilithium2, Dilithium3, Dilithium4)
    };
}
use on_sets;

use pqseal_scheme::ops::Zero;

use crate::params::Set;

/// A secret and a public key.
fn key_pair<S: Set>(b: pqseal_cpu::Backend) -> (S::Secret, S::Public) {
    let mut keys = (Zero::ZERO, Zero::ZERO);
    let short: [u8; 96] = core::array::from_fn(|i| i as u8);
    crate::keygen::generate::<S>(b, &short, &mut keys.0, &mut keys.1);
    keys
}
