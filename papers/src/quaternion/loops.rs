//! RepresentInteger at level 1 with q = 1: its time and failure rate against its loop count.
//!
//! A loop of the paper is one candidate and one exponentiation. Ours sieves its candidates, and
//! makes an exponentiation for each slot only.

use pqseal_figures::{Axis, Plot};
use pqseal_quaternion::{Effort, FailureBound, RepresentInteger, width};
use pqseal_testkit::SeededRng;
use pqseal_testkit::lattice::represents;

use super::inputs::{Prime, bounded, plain_vector};
use crate::clock::{Times, quantile};
use crate::run::{Result, Run, row};

/// The paper's loops, and their median in millions of cycles.
const PAPER: [(u32, f64); 2] = [(300, 80.1), (6000, 1803.2)];
const BOUNDS: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 16, 24, 32, 40, 48, 56, 64];

struct Point {
    effort: Effort,
    millis: f64,
    predicted: f64,
    measured: f64,
}

fn measure(prime: &Prime, bits: u8, targets: u32, rng: &mut SeededRng) -> Result<Point> {
    let bound = FailureBound::from_bits(bits);
    let plan = RepresentInteger::new(&prime.algebra, 1, prime.target_bits(1), bound)?;
    let (mut times, mut failures) = (Times::default(), 0);
    for _ in 0..targets {
        let m = prime.target(1, rng);
        let target = bounded(&m);
        match plain_vector(
            &times
                .of(|| plan.solve::<{ width(278) }>(&target))
                .coordinates,
        ) {
            Some(answer) if represents(&answer, &prime.p, 1, &m) => {}
            Some(_) => return Err(format!("RepresentInteger is wrong for {m}").into()),
            None => failures += 1,
        }
    }
    let effort = *plan.effort();
    Ok(Point {
        effort,
        millis: quantile(&times.0, 0.0) / 1e3,
        predicted: (1.0 - effort.slot_rate).powf(effort.slots.into()),
        measured: f64::from(failures) / f64::from(targets),
    })
}

fn beside_the_paper(run: &Run, points: &[Point]) -> Result {
    let cells = |(loops, cycles): (u32, f64)| {
        let distance = |point: &&Point| point.effort.candidates.abs_diff(loops);
        let Point { effort, millis, .. } = points.iter().min_by_key(distance)?;
        Some(row![
            loops,
            cycles,
            effort.candidates,
            effort.slots,
            format!("{millis:.2}")
        ])
    };
    run.say(
        "The paper's two loop counts, beside our plans with the nearest number of candidates:",
    )?;
    let head = [
        "paper: loops",
        "10^6 cycles",
        "ours: candidates",
        "slots",
        "ms",
    ];
    run.table(&head, PAPER.into_iter().filter_map(cells).collect())
}

fn chart(run: &Run, points: &[Point]) -> Result {
    let against_slots = |y: fn(&Point) -> f64| {
        (points.iter()).map(move |point| (point.effort.slots.into(), y(point)))
    };
    let slots = Axis::Linear("exponentiations");
    let mut time = Plot::new("Time", slots, Axis::Linear("ms"));
    time.dots("", against_slots(|point| point.millis));
    let mut rate = Plot::new("Failures", slots, Axis::Linear("log2 of the rate"));
    rate.dots("measured", against_slots(|point| point.measured.log2()));
    rate.line("predicted", against_slots(|point| point.predicted.log2()));
    run.chart("quaternion-loops", &[time, rate])
}

pub fn curve(run: &Run) -> Result {
    let (prime, rng) = (Prime::new(5, 248), &mut SeededRng::new("curve"));
    let bounds = &BOUNDS[..run.size(2, BOUNDS.len(), BOUNDS.len())];
    let (mut rows, mut points) = (Vec::new(), Vec::new());
    for &bits in run
        .progress("bounds", bounds.len())
        .wrap_iter(bounds.iter())
    {
        // Failures beyond these are too rare to count.
        let targets = if bits < 8 {
            run.size(1, 1000, 4000)
        } else {
            run.size(1, 20, 100)
        };
        let point = measure(&prime, bits, targets, rng)?;
        rows.push(row![
            format!("2^−{bits}"),
            point.effort.slots,
            format!("{:.2}", point.millis),
            targets,
            format!("{:.1e}", point.predicted),
            format!("{:.1e}", point.measured),
        ]);
        points.push(point);
    }
    run.say("RepresentInteger at p248 with q = 1, for each bound:")?;
    let head = [
        "bound",
        "slots",
        "least time, ms",
        "targets",
        "failure rate: predicted",
        "measured",
    ];
    run.table(&head, rows)?;
    beside_the_paper(run, &points)?;
    chart(run, &points)
}
