//! Runs the proofs that `docs/proofs.md` describes: all, or those with the argument in their name.

mod backends;
mod copies;
mod fields;
mod kernels;
mod range;
mod reductions;
mod rounding;
mod runner;
mod schemes;
mod stated;
mod z3;

use std::process::ExitCode;

use runner::{Runner, require};

fn main() -> ExitCode {
    let mut runner = Runner::new(std::env::args().nth(1).unwrap_or_default());
    tools(&mut runner);
    reductions::all(&mut runner);
    rounding::all(&mut runner);
    kernels::all(&mut runner);
    schemes::all(&mut runner);
    backends::all(&mut runner);
    fields::all(&mut runner);
    runner.finish()
}

/// What the other proofs need of the solver and of this build.
fn tools(runner: &mut Runner) {
    let positive = "(declare-const x Int) (assert (> x 0))";
    runner.prove("tools: z3 answers", || z3::prove(positive, "(>= x 1)"));
    runner.catch("tools: z3 refutes", || z3::prove(positive, "(>= x 2)"));
    runner.catch("tools: this build checks for overflow", || {
        let sum = std::hint::black_box(i32::MAX) + 1;
        require(sum < 0, String::new)
    });
}
