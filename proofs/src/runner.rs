//! Runs the proofs and their planted faults, and prints a line for each.

use std::cell::Cell;
use std::ops::RangeInclusive;
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::time::Instant;

/// Why a claim is not proven.
#[derive(Debug)]
pub enum Failure {
    /// The method found a case that breaks it.
    Refuted(String),
    /// The method did not run to its end. This never counts as catching a fault.
    Undecided(String),
}

pub type Outcome<T = ()> = Result<T, Failure>;

/// Refutes the claim unless `holds`.
pub fn require(holds: bool, case: impl FnOnce() -> String) -> Outcome {
    match holds {
        true => Ok(()),
        false => Err(Failure::Refuted(case())),
    }
}

/// Refutes the claim unless it `holds` for each of the `values`.
#[inline(always)]
pub fn for_all(values: RangeInclusive<i32>, holds: impl Fn(i32) -> bool) -> Outcome {
    match values.into_iter().find(|&x| !holds(x)) {
        None => Ok(()),
        Some(x) => Err(Failure::Refuted(format!("at {x}"))),
    }
}

thread_local! {
    static LAST_PANIC: Cell<String> = const { Cell::new(String::new()) };
}

pub struct Runner {
    filter: String,
    passed: usize,
    failed: usize,
}

impl Runner {
    /// Runs only what has `filter` in its name.
    pub fn new(filter: String) -> Self {
        panic::set_hook(Box::new(|panic| {
            LAST_PANIC.set(panic.to_string().replace('\n', " "));
        }));
        Self {
            filter,
            passed: 0,
            failed: 0,
        }
    }

    /// The claim must hold.
    pub fn prove(&mut self, name: &str, proof: impl FnOnce() -> Outcome) {
        self.run(name, proof, |outcome| match outcome {
            Ok(()) => Ok(("proven", String::new())),
            Err(Failure::Refuted(case)) => Err(("REFUTED", case)),
            Err(Failure::Undecided(cause)) => Err(("UNDECIDED", cause)),
        });
    }

    /// The proof is given a planted fault, and must refute the claim.
    pub fn catch(&mut self, name: &str, proof: impl FnOnce() -> Outcome) {
        self.run(name, proof, |outcome| match outcome {
            Ok(()) => Err(("MISSED", "the planted fault passed".into())),
            Err(Failure::Refuted(case)) => Ok(("caught", case)),
            Err(Failure::Undecided(cause)) => Err(("UNDECIDED", cause)),
        });
    }

    fn run(
        &mut self,
        name: &str,
        proof: impl FnOnce() -> Outcome,
        judge: fn(Outcome) -> Result<Line, Line>,
    ) {
        if !name.contains(&self.filter) {
            return;
        }
        let start = Instant::now();
        // An overflow or a failed assertion in the code under proof is a refutation.
        let outcome = panic::catch_unwind(AssertUnwindSafe(proof))
            .unwrap_or_else(|_| Err(Failure::Refuted(LAST_PANIC.take())));
        let line = judge(outcome);
        self.passed += usize::from(line.is_ok());
        self.failed += usize::from(line.is_err());
        let (Ok((verdict, detail)) | Err((verdict, detail))) = line;
        let seconds = start.elapsed().as_secs_f32();
        let separator = if detail.is_empty() { "" } else { ": " };
        println!("{verdict:9} {seconds:5.1} s  {name}{separator}{detail}");
    }

    pub fn finish(self) -> ExitCode {
        if self.passed + self.failed == 0 {
            eprintln!("error: no proof has `{}` in its name", self.filter);
            return ExitCode::FAILURE;
        }
        println!("{} passed, {} failed", self.passed, self.failed);
        ExitCode::from(u8::from(self.failed > 0))
    }
}

/// A verdict, and its reason.
type Line = (&'static str, String);
