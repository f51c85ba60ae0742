//! One program, so that the kernels of EagleSign's ring are compiled once.

mod basis;
mod eaglesign;

use pqseal_ntt::{q12289, q8380417};
