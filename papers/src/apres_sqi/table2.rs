//! Table 2, from the verifiers that the paper describes.

use pqseal_isogeny::Prime;
use pqseal_isogeny::primes::{P4, P7, P1973};

use super::RESPONSE_STEPS;
use super::verifiers::{Setting, Verifier};
use crate::run::{Result, Run, row};

/// The paper's counts for round 1 and for LWXZ on p1973, in thousands.
pub const BASELINES: [f64; 2] = [500.4, 383.1];

/// The rows of one prime, with the paper's count if it has one.
type Rows = &'static [(Verifier, Option<f64>)];

/// The paper's unseeded verifier pushes Q up to f = 128, and samples it above.
const ON_P1973: Rows = &[
    (Verifier::NIST, Some(BASELINES[0])),
    (Verifier::LWXZ, Some(BASELINES[1])),
    (Verifier::SHIFTED, Some(BASELINES[0])),
    (Verifier::PUSHED, Some(276.1)),
    (Verifier::PUSHED_SEEDED, None),
    (Verifier::SEEDED, Some(226.8)),
];
const ON_P7: Rows = &[
    (Verifier::SAMPLED, Some(211.0)),
    (Verifier::PUSHED_SEEDED, None),
    (Verifier::SEEDED, Some(178.6)),
    (Verifier::Uncompressed, Some(103.7)),
];
const ON_P4: Rows = &[
    (Verifier::SAMPLED, Some(185.2)),
    (Verifier::PUSHED_SEEDED, None),
    (Verifier::SEEDED, Some(160.8)),
    (Verifier::Uncompressed, Some(112.2)),
];

/// The speed-ups over each baseline, by the paper's counts and by ours.
pub fn speed_ups(paper: Option<f64>, baselines: [f64; 2], ours: f64) -> Vec<String> {
    let pair = |i: usize| {
        let quoted = paper.map(|paper| format!("{:.2}", BASELINES[i] / paper));
        [
            quoted.unwrap_or_default(),
            format!("{:.2}", baselines[i] / ours),
        ]
    };
    [pair(0), pair(1)].concat()
}

pub const SPEED_UPS: [&str; 4] = ["over round 1: paper", "ours", "over LWXZ: paper", "ours"];

pub fn table(run: &Run, samples: u16) -> Result {
    let primes = [
        ("p1973", P1973::MODULUS, ON_P1973),
        ("p7", P7::MODULUS, ON_P7),
        ("p4", P4::MODULUS, ON_P4),
    ];
    let mut counts = Vec::new();
    for (prime, modulus, rows) in primes {
        let setting = Setting::new(modulus, run.size(2, RESPONSE_STEPS, RESPONSE_STEPS));
        for &(verifier, paper) in &rows[..run.size(2, rows.len(), rows.len())] {
            let name = format!("{prime}, {}", verifier.name());
            let bar = run.progress(&name, samples.into());
            counts.push((
                name,
                paper,
                verifier.cost(&setting, bar.wrap_iter(0..samples))?,
            ));
        }
    }
    let baselines = [0, 1].map(|i| counts[i].2.value);
    let rows = counts.into_iter().map(|(name, paper, ours)| {
        let quoted =
            paper.map(|paper| [format!("{paper:.1}"), format!("{:.2}", ours.value / paper)]);
        let [quoted, ratio] = quoted.unwrap_or_default();
        [
            row![name, quoted, ours, ratio],
            speed_ups(paper, baselines, ours.value),
        ]
        .concat()
    });
    run.table(
        &[["verifier", "paper", "ours", "ratio"], SPEED_UPS].concat(),
        rows.collect(),
    )?;
    run.say(format_args!(
        "Thousands of Fp products for a response of {RESPONSE_STEPS} steps: the mean of {samples} \
         random signatures, with its standard error."
    ))
}

#[test]
fn pushing_with_a_seed_lies_between_no_seeds_and_two() {
    let setting = Setting::new(P7::MODULUS, 300);
    let variants = [Verifier::SEEDED, Verifier::PUSHED_SEEDED, Verifier::PUSHED];
    let costs = variants.map(|verifier| verifier.cost(&setting, 0..1).unwrap().value);
    assert!(costs[0] < costs[1] && costs[1] < costs[2], "{costs:?}");
}

#[test]
fn the_seeded_verifier_costs_within_a_twentieth_of_table_2() {
    let setting = Setting::new(P4::MODULUS, RESPONSE_STEPS);
    let ratio = Verifier::SEEDED.cost(&setting, 0..1).unwrap().value / 160.8;
    assert!((0.95..1.05).contains(&ratio), "{ratio}");
}
