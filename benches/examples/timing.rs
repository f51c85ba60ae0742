//! Runs dudect on the rows of `pqseal-checks`: `timing SECONDS [FILTER]`. A slow row stops after
//! that much CPU time.
//!
//! dudect-bencher prints its statistic and exits with 0 even on a leak. So this program runs
//! itself once for each row, reads that output, and fails if |t| > 10.

use std::cell::RefCell;
use std::env;
use std::process::{Command, ExitCode};
use std::time::Duration;

use cpu_time::ProcessTime;
use dudect_bencher::ctbench::{BenchMetadata, BenchName, BenchOpts, run_benches_console};
use dudect_bencher::rand::RngExt;
use dudect_bencher::{BenchRng, Class, CtRunner};
use pqseal_checks::{Check, Secret, table};

const LIMIT: f64 = 10.0;
const SAMPLES: usize = 100_000;
/// Inputs are made a batch at a time, so that making one does not colour the time of the next.
const BATCH: usize = 16;
/// Names the row that a child process measures.
const ROW: &str = "PQSEAL_TIMING_ROW";

/// One class has a fixed secret at its extreme, the other random ones.
fn sample(runner: &mut CtRunner, rng: &mut BenchRng) {
    let name = env::var(ROW).unwrap();
    let row = table().rows.into_iter().find(|row| row.to_string() == name);
    let probe = RefCell::new(row.unwrap().probe);
    let seconds = env::args().nth(1).and_then(|text| text.parse().ok());
    let budget = Duration::from_secs(seconds.expect("usage: timing SECONDS [FILTER]"));
    let (start, mut samples) = (ProcessTime::now(), 0);
    while samples < SAMPLES && start.elapsed() < budget {
        samples += BATCH;
        let fixed: [bool; BATCH] = rng.random();
        for (slot, fixed) in fixed.into_iter().enumerate() {
            let secret = Secret::random(rng.random());
            let mut secret = if fixed { secret.least() } else { secret };
            probe.borrow_mut().prepare(slot, &mut secret);
        }
        for (slot, fixed) in fixed.into_iter().enumerate() {
            let class = if fixed { Class::Left } else { Class::Right };
            runner.run_one(class, || probe.borrow_mut().run(slot));
        }
    }
    println!("samples = {samples},");
}

/// The statistic, and the number of samples.
fn measure(row: &str) -> [f64; 2] {
    let mut child = Command::new(env::current_exe().unwrap());
    let output = child
        .args(env::args().skip(1))
        .env(ROW, row)
        .output()
        .unwrap();
    let [text, errors] = [&output.stdout, &output.stderr].map(|b| String::from_utf8_lossy(b));
    ["max t = ", "samples = "].map(|label| {
        let field = text
            .split_once(label)
            .and_then(|(_, rest)| rest.split_once(','));
        let value = field.and_then(|(number, _)| number.parse().ok());
        value.unwrap_or_else(|| panic!("no statistic for {row}:\n{text}{errors}"))
    })
}

fn main() -> ExitCode {
    if env::var_os(ROW).is_some() {
        let bench = BenchMetadata {
            name: BenchName("row"),
            seed: None,
            benchfn: sample,
        };
        run_benches_console(BenchOpts::default(), vec![bench]).unwrap();
        return ExitCode::SUCCESS;
    }
    let (filter, mut failed) = (env::args().nth(2).unwrap_or_default(), false);
    let rows = table().rows;
    for row in rows
        .iter()
        .filter(|row| row.is_selected(Check::Timing, &filter))
    {
        let [t, samples] = measure(&row.to_string());
        let (verdict, expected) = match (t.abs() <= LIMIT, row.planted) {
            (true, false) => ("ok", true),
            (false, true) => ("caught", true),
            (false, false) => ("FAILED", false),
            (true, true) => ("MISSED", false),
        };
        println!("{verdict:7} {row:48} t = {t:+.1} from {samples} samples");
        failed |= !expected;
    }
    ExitCode::from(u8::from(failed))
}
