//! EagleSign, as submitted to NIST in 2023. It is broken.

mod sizes;
mod speed;

use clap::Subcommand;

use crate::paper::Paper;
use crate::run::{Result, Run};

#[derive(Subcommand)]
pub enum Results {
    /// Tables 1, 4 and 6: the sizes of keys and signatures, beside Dilithium's
    Sizes,
    /// Tables 2, 4 and 5: the times, beside Dilithium's
    Speed,
}

impl Paper for Results {
    fn reproduce(self, run: &Run) -> Result {
        match self {
            Self::Sizes => sizes::table(run),
            Self::Speed => speed::tables(run),
        }?;
        run.say("EagleSign is broken: a few hundred signatures reveal the key.")
    }
}
