//! Table 2 and Figure 3 for the library's verifier, on valid signatures of its real formats.

use pqseal_figures::Plot;
use pqseal_isogeny::{Curve, Field, Fp2};
use pqseal_sqisign_verify::Rejection;
use pqseal_sqisign_verify::one_dim::testing::{Experiment, Family};
use pqseal_sqisign_verify::one_dim::*;

use super::table2::{BASELINES, SPEED_UPS, speed_ups};
use super::verifiers::{Mean, Round1, Setting, Signature};
use super::{RESPONSE_STEPS, figures};
use crate::run::{Result, Run, row};

const MESSAGE: &[u8] = b"message";

/// Each format, with the paper's count in thousands and its size in bytes.
static TABLE_2: [(&Format, f64, u32); 8] = [
    (&ROUND1_LVL1, 276.1, 177),
    (&P1973_SEEDED, 226.8, 195),
    (&P7_UNSEEDED, 211.0, 177),
    (&P7_SEEDED, 178.6, 193),
    (&P7_UNCOMPRESSED, 103.7, 514),
    (&P4_UNSEEDED, 185.2, 177),
    (&P4_SEEDED, 160.8, 187),
    (&P4_UNCOMPRESSED, 112.2, 322),
];

/// A key and its valid signature.
fn signed(format: Experiment<'_>, sample: u16) -> Result<(Vec<u8>, Vec<u8>)> {
    let (key_len, signature_len) = format.lengths();
    let (mut key, mut signature) = (vec![0; key_len], vec![0; signature_len]);
    format.key_last(
        &sample.to_le_bytes(),
        MESSAGE,
        None,
        &mut key,
        &mut signature,
    )?;
    Ok((key, signature))
}

fn setting(format: Experiment<'_>) -> Setting {
    Setting::new(format.modulus(), format.response_steps())
}

fn library_cost(format: Experiment<'_>, samples: impl Iterator<Item = u16>) -> Result<Mean> {
    let setting = setting(format);
    let one = |sample| {
        let (key, signature) = signed(format, sample)?;
        let (verdict, cost) =
            setting.count(|| format.verify_in(setting.field, &key, MESSAGE, &signature));
        Ok(verdict.map(|()| cost)?)
    };
    samples.map(one).collect()
}

/// Whether a baseline accepts a signature of `round1-lvl1` for this message, and at what cost.
fn baseline(code: Round1, sample: u16, message: &[u8]) -> Result<(bool, f64)> {
    let format = Experiment::from(&ROUND1_LVL1);
    let (setting, (key, signature)) = (setting(format), signed(format, sample)?);
    let key = Curve::new(Fp2::decode_vartime(setting.field, &key).ok_or(Rejection::FieldRange)?);
    let signature = Signature::from_round1(&signature)?;
    let (accepted, cost) = setting.count(|| code.verify(&setting, &key, message, &signature));
    Ok((accepted?, cost))
}

fn baseline_cost(code: Round1, samples: impl Iterator<Item = u16>) -> Result<Mean> {
    let one = |sample| match baseline(code, sample, MESSAGE)? {
        (true, cost) => Ok(cost),
        (false, _) => Err("a baseline refused a valid signature".into()),
    };
    samples.map(one).collect()
}

/// The paper's count, for as many steps as the format has.
fn scaled(paper: f64, format: Experiment<'_>) -> f64 {
    paper * f64::from(format.response_steps()) / f64::from(RESPONSE_STEPS)
}

fn table(run: &Run, samples: u16) -> Result {
    let all = |name: &str| run.progress(name, samples.into()).wrap_iter(0..samples);
    let nist = baseline_cost(Round1::Nist, all("round 1"))?;
    let lwxz = baseline_cost(Round1::Lwxz, all("LWXZ"))?;
    let mut counts = vec![
        (
            "round1-lvl1, by round 1",
            (&ROUND1_LVL1, BASELINES[0], 177),
            nist,
        ),
        (
            "round1-lvl1, by LWXZ",
            (&ROUND1_LVL1, BASELINES[1], 177),
            lwxz,
        ),
    ];
    for &entry @ (format, ..) in &TABLE_2[run.size(7, 0, 0)..] {
        counts.push((
            format.name(),
            entry,
            library_cost(format.into(), all(format.name()))?,
        ));
    }
    let rows = counts
        .into_iter()
        .map(|(name, (format, paper, bytes), ours)| {
            let (steps, scaled) = (
                Experiment::from(format).response_steps(),
                scaled(paper, format.into()),
            );
            let cells = row![
                name,
                bytes,
                format.signature_len(),
                steps,
                format!("{scaled:.1}"),
                ours
            ];
            [
                cells,
                speed_ups(Some(paper), [nist.value, lwxz.value], ours.value),
            ]
            .concat()
        });
    let head = [
        "format",
        "bytes: paper",
        "ours",
        "steps",
        "paper, scaled",
        "ours",
    ];
    run.table(&[&head[..], &SPEED_UPS].concat(), rows.collect())?;
    run.say(format_args!(
        "Thousands of Fp products: the mean of {samples} valid signatures, with its standard error. \
         The paper's counts are scaled from {RESPONSE_STEPS} steps."
    ))
}

/// For each number of blocks, the least f that covers the response.
fn chart(run: &Run, samples: u16) -> Result<Plot> {
    let mut series = [
        ("as in round 1", vec![]),
        ("seeded", vec![]),
        ("uncompressed", vec![]),
    ];
    let counts = 4..run.size(4, 14, 14);
    for blocks in run.progress("primes", counts.len()).wrap_iter(counts) {
        let f = RESPONSE_STEPS.div_ceil(blocks);
        let setting = Setting::with_two_power(f, RESPONSE_STEPS);
        let family =
            Family::experimental(setting.field.modulus(), blocks, f, setting.challenge.threes);
        let layouts = [family.unseeded(), family.seeded(), family.uncompressed()];
        for (layout, (_, points)) in layouts.into_iter().zip(&mut series) {
            points.push((f.into(), library_cost(layout, 0..samples)?.value));
        }
    }
    let mut plot = figures::plot("The library's verifier, in three layouts");
    series
        .into_iter()
        .for_each(|(name, points)| plot.line(name, points));
    Ok(plot)
}

pub fn tables(run: &Run, samples: u16) -> Result {
    table(run, samples)?;
    run.chart("apres-sqi-formats", &[chart(run, samples.div_ceil(4))?])
}

#[test]
fn a_baseline_refuses_another_message() {
    assert!(!baseline(Round1::Lwxz, 0, b"another").unwrap().0);
}

#[test]
fn no_compressed_format_costs_more_than_in_the_paper() {
    let compressed = |entry: &&(&Format, _, _)| !entry.0.name().ends_with("uncompressed");
    for &(format, paper, _) in TABLE_2.iter().filter(compressed) {
        let ours = library_cost(format.into(), 0..1).unwrap().value;
        assert!(ours <= scaled(paper, format.into()), "{format:?}: {ours}");
    }
}
