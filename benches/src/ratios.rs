//! The table of ratios.
//!
//! criterion times one case after another, so a change in load or clock speed falls on one side
//! of a ratio. Here all cases take short turns, and each keeps its fastest turn, or its mean if
//! its time is random. The clock is the thread's own, which stops while another program runs.

use std::collections::HashMap;
use std::time::Duration;

use cpu_time::ThreadTime;

use crate::suite::{Case, Target};

const TURNS: usize = 60;
/// A case that takes seconds stops once it has had this many turns and this much time.
const FEWEST_TURNS: usize = 10;
const ENOUGH: Duration = Duration::from_secs(40);
const TURN: Duration = Duration::from_micros(500);
/// The calls in a turn of a case whose time is random.
const RANDOM_CALLS: u64 = 100;

pub(crate) fn time(work: &mut dyn FnMut(), calls: u64) -> Duration {
    let start = ThreadTime::now();
    (0..calls).for_each(|_| work());
    start.elapsed()
}

/// Prints the rows whose own case has `filter` in its name, and on standard error how each stands
/// to its target.
pub(crate) fn print(cases: &mut Vec<Case>, targets: &[Target], filter: &str) {
    let exists = |name: &str| cases.iter().any(|case| case.name == name);
    let rows: Vec<&Target> = targets
        .iter()
        .filter(|row| row.ours.contains(filter) && exists(&row.ours) && exists(&row.unit))
        .collect();
    if rows.is_empty() {
        return;
    }
    cases.retain(|case| {
        let needs = |row: &&Target| row.ours == case.name || row.unit == case.name;
        rows.iter().any(needs)
    });
    let micros = microseconds_per_operation(cases);
    println!("\n| case | µs | unit | µs | ratio |\n|---|--:|---|--:|--:|");
    let mut verdicts = String::new();
    for row in rows {
        let (ours, unit) = (micros[&row.ours], micros[&row.unit]);
        let digits = if ours < 1.0 { 3 } else { 1 };
        let ratio = ours / unit;
        println!(
            "| {} | {ours:.digits$} | {} | {unit:.digits$} | {ratio:.3} |",
            row.ours, row.unit
        );
        if let Some(at_most) = row.at_most {
            let verdict = if ratio <= at_most { "met" } else { "MISSED" };
            verdicts += &format!(
                "\n{verdict:8}{}: {ratio:.3} of {}, at most {at_most}",
                row.ours, row.unit
            );
        }
    }
    eprintln!("{verdicts}");
}

fn microseconds_per_operation(cases: &mut [Case]) -> HashMap<String, f64> {
    let mut turns = vec![Vec::new(); cases.len()];
    for _ in 0..TURNS {
        for (case, turns) in cases.iter_mut().zip(&mut turns) {
            let spent = Duration::from_secs_f64(turns.iter().sum::<f64>() / 1e6);
            if turns.len() < FEWEST_TURNS || spent < ENOUGH {
                turns.push(take_turn(case) * 1e6 / f64::from(case.operations));
            }
        }
    }
    let summarise = |(case, turns): (&Case, Vec<f64>)| {
        let mean = turns.iter().sum::<f64>() / turns.len() as f64;
        let fastest = turns.into_iter().fold(f64::INFINITY, f64::min);
        (case.name.clone(), if case.random { mean } else { fastest })
    };
    cases.iter().zip(turns).map(summarise).collect()
}

/// The seconds per call.
fn take_turn(case: &mut Case) -> f64 {
    // This call also warms the caches.
    let once = time(&mut case.work, 1);
    let calls = match case.random {
        // One call in each turn gives a mean over as many inputs as there are turns.
        true if once > 8 * TURN => 0,
        true => RANDOM_CALLS,
        false => (TURN.as_nanos() / once.as_nanos().max(1)) as u64,
    };
    match calls {
        0 => once.as_secs_f64(),
        _ => time(&mut case.work, calls).as_secs_f64() / calls as f64,
    }
}
