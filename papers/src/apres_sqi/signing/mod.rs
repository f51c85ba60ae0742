//! What signing costs: sections 3.3, 7.2 and 7.3.

mod model;
mod search;
mod time;
mod torsion;

pub use search::{Stretch, exhaustive, sieve};
pub use time::times;
pub use torsion::{costs, fields, judge};
