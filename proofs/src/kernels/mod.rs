//! The kernels, compiled over words that stand for all inputs at once.

mod assembly;
mod long;
mod long_lane;
mod long_vector;
mod residue;
mod short;
mod short_vector;
mod shuffles;
mod thumb;
mod thumb_core;
mod value;

use crate::runner::{Outcome, Runner};

pub fn all(runner: &mut Runner) {
    long::all(runner);
    thumb::all(runner);
    short::all(runner);
}

/// A proof that panics where it is refuted.
fn afresh(proof: impl FnOnce()) -> impl FnOnce() -> Outcome {
    || {
        residue::forget_all();
        proof();
        Ok(())
    }
}
