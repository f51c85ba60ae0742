//! Figures 2, 3 and 4: each adds curves to the one before.

use pqseal_figures::{Axis, Plot};

use super::RESPONSE_STEPS;
use super::verifiers::{Setting, Verifier};
use crate::run::{Result, Run, row};

/// In the order in which the figures add them.
const CURVES: [Verifier; 8] = [
    Verifier::NIST,
    Verifier::LWXZ,
    Verifier::SEEDED,
    Verifier::Uncompressed,
    Verifier::SAMPLED,
    Verifier::PUSHED_SEEDED,
    Verifier::PUSHED,
    Verifier::SHIFTED,
];
/// Each figure and its curves. The second in Figure 2 is ours, and lacks the peaks of Remark 6.
const FIGURES: [(&str, &[usize]); 4] = [
    ("2", &[0, 7]),
    ("3", &[0, 1, 2, 3]),
    ("4", &[0, 1, 2, 3, 4, 5, 6]),
    ("4-detail", &[2, 4, 5, 6]),
];
/// The f that the text names: round 1's, λ, and those at which a block is saved.
const NAMED: [u32; 7] = [75, 122, 128, 140, 163, 195, 244];

/// The library's field needs f ≥ 64, and a prime with f > 248 needs a fifth word.
pub fn every_f() -> Vec<u32> {
    (64..=248).collect()
}

pub fn plot(title: &str) -> Plot {
    Plot::new(
        title,
        Axis::Linear("f"),
        Axis::Linear("thousands of Fp products"),
    )
}

pub fn draw(run: &Run, samples: u16) -> Result {
    let (fs, mut costs) = (run.size(vec![244], every_f(), every_f()), Vec::new());
    for &f in run.progress("primes", fs.len()).wrap_iter(fs.iter()) {
        let setting = Setting::with_two_power(f, run.size(2, RESPONSE_STEPS, RESPONSE_STEPS));
        let means = CURVES
            .iter()
            .map(|verifier| Ok(verifier.cost(&setting, 0..samples)?.value));
        costs.push((f, means.collect::<Result<Vec<_>>>()?));
    }

    let named = costs.iter().filter(|(f, _)| NAMED.contains(f));
    let rows = named.map(|(f, costs)| {
        [
            row![f],
            costs.iter().map(|cost| format!("{cost:.0}")).collect(),
        ]
        .concat()
    });
    run.table(
        &[&["f"][..], &CURVES.map(Verifier::name)].concat(),
        rows.collect(),
    )?;
    run.say(format_args!(
        "Thousands of Fp products, as the mean of {samples} random signatures."
    ))?;
    let at = |f| costs.iter().find(|row| row.0 == f).map(|row| &row.1);
    if let (Some(small), Some(large)) = (at(75), at(244)) {
        let [nist, lwxz, shifted] = [0, 1, 7].map(|i| small[i] / large[i]);
        run.say(format_args!(
            "A larger f alone is \"almost 1.7 times faster\" in the paper. From f = 75 to 244, \
             round 1 gains {nist:.2}, or {shifted:.2} from a random x, and LWXZ {lwxz:.2}."
        ))?;
    }

    for (number, curves) in FIGURES {
        let mut plot = plot(&format!("Figure {number}: the cost of verification"));
        for &i in curves {
            plot.line(
                CURVES[i].name(),
                costs.iter().map(|(f, costs)| (f64::from(*f), costs[i])),
            );
        }
        run.chart(&format!("apres-sqi-figure-{number}"), &[plot])?;
    }
    Ok(())
}

/// Last blocks of 2 and 3 steps, a challenge with a single 3, and the largest f.
#[test]
fn every_verifier_walks_at_the_edges() {
    for (f, steps) in [(127, 127 + 2), (248, 3)] {
        let setting = Setting::with_two_power(f, steps);
        let costs = CURVES.map(|verifier| verifier.cost(&setting, 0..1).unwrap().value);
        assert!(costs[3] < costs[2] && costs[2] < costs[1], "{f}: {costs:?}");
    }
}
