//! The result of a check on one row.

/// What was measured, or the fault that was found.
pub type Outcome = Result<String, String>;
