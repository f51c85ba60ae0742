//! Each reduction equals its definition, and keeps its stated range.

mod exhaustion;
mod instructions;
mod solver;
mod term;

use crate::runner::Runner;

pub fn all(runner: &mut Runner) {
    solver::all(runner);
    exhaustion::all(runner);
}
