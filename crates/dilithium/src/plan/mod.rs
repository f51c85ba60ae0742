//! Memory plans. A plan decides what is kept and what is computed again, and nothing else.

mod fast;
mod margin;
mod small;
mod sums;
mod tiny;
mod traits;

pub use fast::Fast;
pub use small::Small;
pub use tiny::Tiny;
pub use traits::{Plan, Product, Workspace};

/// Evaluates an expression that is generic over the plan, with that of a `Machine`.
macro_rules! with_plan {
    ($machine:expr, |$plan:ident| $body:expr) => {
        match $machine.plan() {
            pqseal_cpu::Plan::Fast => {
                type $plan = $crate::plan::Fast;
                $body
            }
            pqseal_cpu::Plan::Tiny => {
                type $plan = $crate::plan::Tiny;
                $body
            }
            pqseal_cpu::Plan::Small => {
                type $plan = $crate::plan::Small;
                $body
            }
        }
    };
}
pub(crate) use with_plan;
