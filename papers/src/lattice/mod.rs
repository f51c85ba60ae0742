//! Hanyecz, Karenin, Kirshanova, Kutas and Schaeffler, "Constant time lattice reduction in
//! dimension 4 with application to SQIsign".

mod calls;
mod deciles;
mod lll;
mod quality;
mod speed;
mod sweep;
mod timing;

use clap::Subcommand;
use pqseal_ct_bigint::limbs_for;
use pqseal_ct_lattice4::{Method, Plan};
use pqseal_testkit::lattice::LEVELS;

use crate::paper::Paper;
use crate::run::{Result, Run};

/// Holds a typical ideal of any level, once its Gram matrix is divided by its norm.
const NARROW: usize = limbs_for(3200);
/// Holds it without that division, and every plan that `sweep` allows.
const WIDE: usize = Plan::basis(LEVELS[2].p_bits, LEVELS[2].typical + 1).limbs();

/// The paper's algorithm, which has no Minkowski finish.
const fn bkz2<Input: Copy>(plan: Plan<Input>, tours: u32, steps: u32) -> Plan<Input> {
    plan.with_method(Method::Uniform { tours, steps })
        .without_finish()
}

#[derive(Subcommand)]
pub enum Results {
    /// Table 1: how often the signer reduces a lattice, and the largest norms
    Calls,
    /// Tables 2 and 3: the time of BKZ-2 beside a variable-time LLL on the same integers
    Speed,
    /// Figures 3 and 4: failures of equation 5 against the two iteration counts
    Quality,
    /// Figure 5 and section 4.3: whether the time shows the norm or the skewness
    Timing,
    /// Section 4.2 at any sizes: failures of the certificate against the two iteration counts
    Sweep(sweep::Options),
}

impl Paper for Results {
    fn reproduce(self, run: &Run) -> Result {
        match self {
            Self::Calls => calls::table(run),
            Self::Speed => speed::tables(run),
            Self::Quality => quality::figures(run),
            Self::Timing => timing::experiment(run),
            Self::Sweep(options) => sweep::table(run, options),
        }
    }
}
