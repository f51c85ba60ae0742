//! Section 5.3: to push Q, or to sample it.
//!
//! Pushing costs more the longer the block, and sampling less the shorter the cofactor.

use pqseal_testkit::SeededRng;

use super::RESPONSE_STEPS;
use super::figures::{every_f, plot};
use super::verifiers::{Apres, Mean, Setting, Signature, Verifier};
use crate::run::{Result, Run, row};

/// The mean cost of a whole block, for an unseeded verifier that already has any Q to push.
fn block_cost(setting: &Setting, pushes: bool, samples: u16) -> Result<f64> {
    let (variant, mut rng) = (
        Apres {
            pushes,
            seeded: false,
        },
        SeededRng::new("blocks"),
    );
    let mut curve = setting.random_curve(&mut rng)?;
    let mut pushed = variant.first_q(setting, &curve)?;
    let one = |_| {
        let s = Signature::random(setting, &mut rng).response[0].s;
        let (end, cost) =
            setting.count(|| variant.block(setting, &curve, setting.f, &s, &mut pushed));
        curve = end?;
        Ok(cost)
    };
    Ok((0..4 * u32::from(samples))
        .map(one)
        .collect::<Result<Mean>>()?
        .value)
}

/// The f such that pushing below it and sampling from it on costs least in all, given what pushing
/// costs more at each f. A change of sign would be lost in the noise of the searches.
fn threshold(extras: &[(f64, f64)]) -> Option<f64> {
    let below = |i: usize| extras[..i].iter().map(|extra| extra.1).sum::<f64>();
    let best = (0..=extras.len()).min_by(|&a, &b| below(a).total_cmp(&below(b)))?;
    extras.get(best).filter(|_| best > 0).map(|extra| extra.0)
}

pub fn find(run: &Run, samples: u16) -> Result {
    let (fs, mut extras) = (run.size(vec![128], every_f(), every_f()), [vec![], vec![]]);
    for &f in run.progress("primes", fs.len()).wrap_iter(fs.iter()) {
        let setting = Setting::with_two_power(f, run.size(2, RESPONSE_STEPS, RESPONSE_STEPS));
        let block = |pushes| block_cost(&setting, pushes, samples);
        extras[0].push((f.into(), block(true)? - block(false)?));
        let whole = |verifier: Verifier| verifier.cost(&setting, 0..samples).map(|mean| mean.value);
        extras[1].push((
            f.into(),
            whole(Verifier::PUSHED)? - whole(Verifier::SAMPLED)?,
        ));
    }
    let (mut rows, mut plots) = (Vec::new(), Vec::new());
    for (name, extras) in ["one block", "in all"].into_iter().zip(extras) {
        let ours = threshold(&extras).map_or("none".into(), |f| format!("f ≥ {f}"));
        rows.push(row![name, "f > 128", ours]);
        let mut plot = plot(&format!("Pushing less sampling: {name}"));
        plot.dots("", extras.iter().copied());
        plot.line("", extras.iter().map(|&(f, _)| (f, 0.0)));
        plots.push(plot);
    }
    run.table(&["sampling Q is cheaper", "paper", "ours"], rows)?;
    run.chart("apres-sqi-crossing", &plots)
}

#[test]
fn the_threshold_is_not_at_a_stray_sign() {
    let at = |extras: &[f64]| {
        threshold(&Vec::from_iter(
            (1..).map(f64::from).zip(extras.iter().copied()),
        ))
    };
    assert_eq!(at(&[-3.0, 0.5, -2.0, 1.0, -0.5, 3.0]), Some(4.0));
    assert_eq!((at(&[1.0, 2.0]), at(&[-1.0, -2.0])), (None, None));
}

#[test]
fn a_short_block_favours_pushing_and_a_long_one_sampling() {
    for (f, pushing_wins) in [(64, true), (200, false)] {
        let setting = Setting::with_two_power(f, f);
        let [pushing, sampling] =
            [true, false].map(|pushes| block_cost(&setting, pushes, 1).unwrap());
        assert_eq!(
            pushing < sampling,
            pushing_wins,
            "{f}: {pushing} and {sampling}"
        );
    }
}
