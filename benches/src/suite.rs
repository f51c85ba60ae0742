//! A list of timed cases, and the ratios between them that we aim for.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode};

use crate::ratios;

pub(crate) struct Case<'a> {
    pub name: String,
    /// The operations that one call of `work` performs.
    pub operations: u32,
    /// Whether the time differs from call to call by design.
    pub random: bool,
    pub work: Box<dyn FnMut() + 'a>,
}

pub(crate) struct Target {
    pub ours: String,
    pub unit: String,
    pub at_most: Option<f64>,
}

/// The cases and targets of one benchmark program.
#[derive(Default)]
pub struct Suite<'a> {
    cases: Vec<Case<'a>>,
    targets: Vec<Target>,
}

impl<'a> Suite<'a> {
    /// Adds a case that performs one operation per call.
    pub fn case<R>(&mut self, name: impl Into<String>, work: impl FnMut() -> R + 'a) {
        self.batch(name, 1, work);
    }

    /// Adds a case whose time varies with its input, so that one call performs `operations` of
    /// them and the mean is reported.
    pub fn batch<R>(
        &mut self,
        name: impl Into<String>,
        operations: u32,
        mut work: impl FnMut() -> R + 'a,
    ) {
        self.cases.push(Case {
            name: name.into(),
            operations,
            random: false,
            work: Box::new(move || drop(black_box(work()))),
        });
    }

    /// Adds a case whose time is random, such as hedged signing. The table takes its mean.
    pub fn random<R>(&mut self, name: impl Into<String>, work: impl FnMut() -> R + 'a) {
        self.case(name, work);
        if let Some(case) = self.cases.last_mut() {
            case.random = true;
        }
    }

    /// Adds a row to the table: the time of `ours` over that of `unit` should be `at_most`.
    /// The row is left out if this CPU or this build lacks either case.
    pub fn target(&mut self, ours: impl Into<String>, unit: impl Into<String>, at_most: f64) {
        self.row(ours.into(), unit.into(), Some(at_most));
    }

    /// Adds a row without a target.
    pub fn compare(&mut self, ours: impl Into<String>, unit: impl Into<String>) {
        self.row(ours.into(), unit.into(), None);
    }

    fn row(&mut self, ours: String, unit: String, at_most: Option<f64>) {
        self.targets.push(Target {
            ours,
            unit,
            at_most,
        });
    }

    /// Runs what the command line asks for.
    pub fn run(mut self) {
        let arguments: Vec<String> = std::env::args().skip(1).collect();
        let given = |flag: &str| arguments.iter().any(|argument| argument == flag);
        if !given("--ratios") {
            self.run_criterion();
        }
        // `cargo test --benches` and these flags do not ask for times.
        if given("--bench")
            && !["--test", "--list", "--profile-time"]
                .into_iter()
                .any(given)
        {
            let filter = arguments.iter().find(|argument| !argument.starts_with('-'));
            ratios::print(&mut self.cases, &self.targets, filter.map_or("", |f| f));
        }
    }

    fn run_criterion(&mut self) {
        let mut criterion = Criterion::default()
            .warm_up_time(Duration::from_millis(200))
            .measurement_time(Duration::from_secs(1))
            .sample_size(20)
            .nresamples(10_000)
            .configure_from_args();
        for case in &mut self.cases {
            let (group, name) = case.name.split_once('/').unwrap_or(("pqseal", &case.name));
            let (operations, work) = (case.operations, &mut case.work);
            criterion
                .benchmark_group(group)
                .sampling_mode(SamplingMode::Flat)
                .bench_function(name, |bencher| {
                    bencher.iter_custom(|wanted| {
                        let calls = wanted.div_ceil(operations.into());
                        let done = calls * u64::from(operations);
                        ratios::time(work, calls).mul_f64(wanted as f64 / done as f64)
                    });
                });
        }
        criterion.final_summary();
    }
}
