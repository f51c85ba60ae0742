//! The benchmarks that come with the constant-time quaternion routines for SQIsign's round 2.

mod baselines;
mod inputs;
mod loops;
mod rates;
mod speed;

use clap::Subcommand;

use crate::paper::Paper;
use crate::run::{Result, Run};

#[derive(Subcommand)]
pub enum Results {
    /// The table: variable time against constant time, for each routine at three levels
    Speed,
    /// Both graphs: RepresentInteger's time and failure rate against its loop count
    Loops,
    /// The success rates on which the loop counts rest, planned and measured
    Rates,
}

impl Paper for Results {
    fn reproduce(self, run: &Run) -> Result {
        match self {
            Self::Speed => speed::tables(run),
            Self::Loops => loops::curve(run),
            Self::Rates => rates::table(run),
        }
    }
}
