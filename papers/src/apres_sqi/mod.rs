//! "AprèsSQI: Extra Fast Verification for SQIsign Using Extension-Field Signing", ePrint 2023/1559.

mod crossing;
mod figures;
mod formats;
mod signing;
mod table2;
mod velu;
mod verifiers;

use clap::{Args, Subcommand};

use crate::paper::Paper;
use crate::run::{Result, Run};

/// The length of the response that the paper assumes for every prime.
const RESPONSE_STEPS: u32 = 975;

#[derive(Args)]
pub struct Samples {
    /// How many signatures go into each mean
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    samples: Option<u16>,
}

impl Samples {
    fn or(&self, run: &Run, quick: u16, full: u16) -> u16 {
        self.samples.unwrap_or(run.size(1, quick, full))
    }
}

#[derive(Subcommand)]
pub enum Results {
    /// Table 1: the estimated cost of signing, with the paper's T and with the cheapest
    SigningCost,
    /// Table 1: the time to sign
    SigningTime(Samples),
    /// Tables 3 and 4: the field of each prime power in T
    Torsion,
    /// Section 2.1: the time of an isogeny against its degree, by Vélu and by square-root Vélu
    Velu,
    /// Table 2: the paper's verifiers and their two baselines, in products
    Verification(Samples),
    /// Table 2 for the library's verifier, against both baselines on real signatures
    Formats(Samples),
    /// Figures 2 to 4: the cost of each verifier against f
    Figures(Samples),
    /// Section 5.3: the f from which sampling Q is cheaper than pushing it
    Crossing(Samples),
    /// Section 7.2: every prime 2^244*N-1 of up to 256 bits, by its cost of signing
    Exhaustive,
    /// Section 7.2: the primes 2^145*3^9*y^3-1 for the smooth y in one stretch
    Sieve(signing::Stretch),
    /// The cheapest T for a prime of your own
    Prime {
        /// A product of powers less one, such as 2^246*3*67-1
        p: String,
    },
}

impl Paper for Results {
    fn reproduce(self, run: &Run) -> Result {
        match self {
            Self::SigningCost => signing::costs(run),
            Self::SigningTime(samples) => signing::times(run, samples.or(run, 1, 5)),
            Self::Torsion => signing::fields(run),
            Self::Velu => velu::times(run),
            Self::Verification(samples) => table2::table(run, samples.or(run, 32, 1024)),
            Self::Formats(samples) => formats::tables(run, samples.or(run, 8, 256)),
            Self::Figures(samples) => figures::draw(run, samples.or(run, 2, 64)),
            Self::Crossing(samples) => crossing::find(run, samples.or(run, 4, 64)),
            Self::Exhaustive => signing::exhaustive(run),
            Self::Sieve(stretch) => signing::sieve(run, &stretch),
            Self::Prime { p } => signing::judge(run, &p),
        }
    }
}
