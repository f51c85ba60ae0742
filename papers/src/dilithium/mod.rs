//! CRYSTALS-Dilithium, as submitted to round 2.

mod repetitions;
mod speed;

use clap::Subcommand;

use crate::paper::Paper;
use crate::run::{Result, Run};

#[derive(Subcommand)]
pub enum Results {
    /// Table 1: sizes, and the repetitions of signing beside equation 5
    Sizes,
    /// Table 1: the times of key generation, signing and verification
    Speed,
}

impl Paper for Results {
    fn reproduce(self, run: &Run) -> Result {
        match self {
            Self::Sizes => repetitions::table(run),
            Self::Speed => speed::table(run),
        }
    }
}
