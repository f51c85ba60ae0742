//! Section 4.3: the times on many small ideals, split in halves by norm and by skewness.

use pqseal_ct_bigint::limbs_for;
use pqseal_ct_lattice4::{Int, Matrix, Plan};
use pqseal_figures::{Axis, Plot};
use pqseal_testkit::SeededRng;
use pqseal_testkit::lattice::{BigInt, Ideals, convert, convert_rows, gram};

use super::{NARROW, bkz2, deciles, lll};
use crate::clock::{Times, quantile};
use crate::run::{Result, Run, row};

/// The paper's prime. Its norms lie between 2^53.5 and 2^67.4.
const P: u128 = 33_506_587_778_976_371_636_384_290_201_141_387;
const NORM_BITS: [u32; 2] = [55, 67];
const IDEALS_PER_NORM: usize = 8;
const DOTS: usize = 1000;

struct Sample {
    basis: Matrix<{ limbs_for(128) }>,
    log_norm: f64,
    /// The paper's orthogonal defect θ of the input.
    defect: f64,
}

fn samples(run: &Run) -> Vec<Sample> {
    let (p, [least, most]) = (BigInt::from(P), NORM_BITS);
    let norms = run.size(1, 12_000 / IDEALS_PER_NORM, 144_000 / IDEALS_PER_NORM);
    let mut samples = Vec::new();
    for n in run.progress("ideals", norms).wrap_iter(0..norms) {
        let bits = least + n as u32 % (most - least + 1);
        let mut ideals = Ideals::new(&p, bits, &format!("timing {n}"));
        samples.extend((0..IDEALS_PER_NORM).map(|_| {
            let basis = ideals.left();
            let (gram, scale) = (gram(&basis, &p), convert::<f64>(&basis[0][0]));
            // Divided by the scale, the Gram matrix has the determinant p².
            let diagonal = (0..4).map(|k| convert::<f64>(&gram[k][k]) / scale);
            Sample {
                basis: convert_rows(&basis),
                log_norm: (scale / 2.0).log2(),
                defect: ((P as f64).powi(2) / diagonal.product::<f64>()).powf(0.125),
            }
        }));
    }
    samples
}

type Reduce<'a> = &'a dyn Fn(&Matrix<NARROW>) -> bool;

/// The time of each sample, taken in a random order.
fn pass(run: &Run, name: String, samples: &[Sample], reduce: Reduce) -> Result<Vec<f64>> {
    let mut rng = SeededRng::new(&name);
    let mut order: Vec<_> = (0..samples.len()).collect();
    order.sort_by_cached_key(|_| rng.array::<8>());
    let (mut clock, mut times) = (Times::default(), vec![0.0; samples.len()]);
    for &index in (run.progress(&name, order.len())).wrap_iter(order.iter()) {
        let basis = samples[index].basis.map(|row| row.map(|x| x.resize()));
        if !clock.of(|| reduce(&basis)) {
            return Err(format!("{name} lost a lattice").into());
        }
    }
    (order.iter().zip(clock.0)).for_each(|(&index, time)| times[index] = time);
    Ok(times)
}

fn upper_half(values: &[f64]) -> Vec<bool> {
    let median = quantile(values, 0.5);
    values.iter().map(|&value| value > median).collect()
}

pub fn experiment(run: &Run) -> Result {
    let (samples, p): (_, Int<NARROW>) = (samples(run), convert(&P));
    let norms: Vec<_> = samples.iter().map(|sample| sample.log_norm).collect();
    let defects: Vec<_> = samples.iter().map(|sample| sample.defect).collect();
    let plan = Plan::ideal(P.ilog2() + 1, NORM_BITS[1]);
    let with = |plan: Plan<pqseal_ct_lattice4::Ideal>| {
        move |basis: &Matrix<NARROW>| plan.reduce(basis, &p, &basis[0][0]).spans_input().into()
    };
    let lll = |basis: &Matrix<NARROW>| lll::reduce_vartime(basis, &p, &basis[0][0]).is_some();
    // Each with whether it leaks, and what the paper finds for the three splits.
    let algorithms: [(_, Reduce, _, _); 3] = [
        (
            "BKZ-2, 10 × 6",
            &with(bkz2(plan, 10, 6)),
            false,
            ["none"; 3],
        ),
        ("windowed", &with(plan), false, [""; 3]),
        ("LLL", &lll, true, ["all nine", "some", ""]),
    ];

    let mut plot = Plot::new(
        "Figure 5, without the slowest 1%",
        Axis::Linear("log2 of the norm"),
        Axis::Linear("µs"),
    );
    let (mut rows, mut surprises) = (Vec::new(), Vec::new());
    for (name, reduce, leaks, paper) in algorithms {
        let first = pass(run, format!("{name}, first pass"), &samples, reduce)?;
        let second = pass(run, format!("{name}, second pass"), &samples, reduce)?;
        let splits = [
            ("norm", &norms),
            ("skewness", &defects),
            ("first time", &first),
        ];
        for ((split, values), paper) in splits.into_iter().zip(paper) {
            let scores = deciles::scores(&second, &upper_half(values));
            let differing = scores.iter().filter(|&&z| z > deciles::LIMIT).count();
            let (case, largest) = (format!("{name}, by {split}"), quantile(&scores, 1.0));
            rows.push(row![case, paper, differing, format!("{largest:.1}")]);
            if (differing > 0) != leaks {
                surprises.push(case);
            }
        }
        let slow = quantile(&second, 0.99);
        let dots = (norms.iter().copied().zip(second)).filter(|dot| dot.1 <= slow);
        plot.dots(name, dots.step_by(samples.len().div_ceil(DOTS)));
    }
    let head = ["", "deciles that differ: paper", "ours", "largest z"];
    run.table(&head, rows)?;
    let (count, limit) = (samples.len(), deciles::LIMIT);
    run.say(format_args!(
        "{count} ideals. A decile differs above z = {limit}."
    ))?;
    run.chart("lattice-timing", &[plot])?;
    if run.size(true, surprises.is_empty(), surprises.is_empty()) {
        return Ok(());
    }
    let cases = surprises.join("; ");
    Err(format!("the test must catch LLL and pass the others, and did not for: {cases}").into())
}
