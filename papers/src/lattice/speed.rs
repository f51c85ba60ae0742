//! Tables 2 and 3. They differ in whether the Gram matrix is divided by the ideal's norm.

use pqseal_ct_lattice4::{Int, Matrix, Method, Plan, Reduction};
use pqseal_testkit::lattice::{Ideals, LEVELS, Level, convert, convert_rows, same_lattice};

use super::quality::meets_equation_5;
use super::{NARROW, WIDE, bkz2, lll};
use crate::clock::Times;
use crate::run::{Result, Run, row};

/// The paper's counts, and its 10^9 cycles, at each level.
const TOURS: u32 = 4;
const STEPS: [u32; 3] = [10, 11, 13];
const LLL: [f64; 3] = [7.39, 17.2, 26.4];
const TABLE_2: [f64; 3] = [35.9, 81.8, 133.0];
const TABLE_3: [f64; 3] = [9.59, 19.5, 38.9];

type Reduce<'a, const L: usize> = &'a dyn Fn(&Matrix<L>) -> Option<Matrix<L>>;

fn basis_of<const L: usize>(reduced: Reduction<L>) -> Option<Matrix<L>> {
    bool::from(reduced.spans_input()).then(|| *reduced.basis())
}

/// A row for each algorithm. The first is LLL, and the paper has figures for the first two.
fn compare<const L: usize>(
    run: &Run,
    level: &Level,
    paper: [f64; 2],
    algorithms: &[(&str, Reduce<L>)],
) -> Result<Vec<Vec<String>>> {
    let (p, samples) = (level.p(), run.size(1, 100, 1000));
    let mut results = vec![(Times::default(), 0); algorithms.len()];
    let progress = run.progress(format!("level {}", level.number), samples);
    for n in progress.wrap_iter(0..samples) {
        // The paper's norms spread over ten bits.
        let bits = level.typical - n as u32 % 10;
        let basis = Ideals::new(&p, bits, &format!("speed {n}")).left();
        let rows = convert_rows(&basis);
        for ((name, reduce), (times, reduced)) in algorithms.iter().zip(&mut results) {
            let output = times.of(|| reduce(&rows)).map(|rows| convert_rows(&rows));
            let output = output.filter(|output| same_lattice(&basis, output));
            let output = output.ok_or_else(|| format!("{name} lost a lattice"))?;
            *reduced += usize::from(meets_equation_5(&output, &p));
        }
    }
    let cells = |(n, (times, reduced)): (usize, &(Times, usize))| {
        let quoted = |unit| {
            paper
                .get(n)
                .map_or(String::new(), |x| format!("{:.2}", x / unit))
        };
        row![
            format!("level {}, {}", level.number, algorithms[n].0),
            quoted(1.0),
            format!("{:.0}", times.mean()),
            quoted(paper[0]),
            format!("{:.2}", times.mean() / results[0].0.mean()),
            format!("{reduced} of {samples}"),
        ]
    };
    Ok(results.iter().enumerate().map(cells).collect())
}

fn undivided(run: &Run, index: usize) -> Result<Vec<Vec<String>>> {
    let (level, steps) = (&LEVELS[index], STEPS[index]);
    let plan = bkz2(Plan::basis(level.p_bits, level.typical + 1), TOURS, steps);
    let (p, name): (Int<WIDE>, _) = (convert(&level.p()), format!("BKZ-2, {TOURS} × {steps}"));
    let algorithms: [(_, Reduce<WIDE>); _] = [
        ("LLL", &|b| lll::reduce_vartime(b, &p, &1.into())),
        (&name, &|b| basis_of(plan.reduce(b, &p))),
    ];
    compare(run, level, [LLL[index], TABLE_2[index]], &algorithms)
}

fn divided(run: &Run, index: usize) -> Result<Vec<Vec<String>>> {
    let (level, steps) = (&LEVELS[index], STEPS[index]);
    let plan = Plan::ideal(level.p_bits, level.typical);
    let (p, name): (Int<NARROW>, _) = (convert(&level.p()), format!("BKZ-2, {TOURS} × {steps}"));
    let with = |plan: Plan<pqseal_ct_lattice4::Ideal>| {
        move |b: &Matrix<NARROW>| basis_of(plan.reduce(b, &p, &b[0][0]))
    };
    let algorithms: [(_, Reduce<NARROW>); _] = [
        ("LLL", &|b| lll::reduce_vartime(b, &p, &b[0][0])),
        (&name, &with(bkz2(plan, TOURS, steps))),
        ("proven", &with(plan.with_method(Method::Proven))),
        ("windowed", &with(plan)),
    ];
    compare(run, level, [LLL[index], TABLE_3[index]], &algorithms)
}

pub fn tables(run: &Run) -> Result {
    let head = [
        "mean time",
        "paper, 10^9 cycles",
        "ours, µs",
        "over LLL: paper",
        "ours",
        "meet equation 5",
    ];
    let table = |rows: fn(&Run, usize) -> Result<Vec<_>>| {
        let levels = (0..run.size(1, 3, 3)).map(|index| rows(run, index));
        run.table(&head, levels.collect::<Result<Vec<_>>>()?.concat())
    };
    run.say("Table 2, on the Gram matrix as it is:")?;
    table(undivided)?;
    run.say("Table 3, on the Gram matrix divided by the norm:")?;
    table(divided)?;
    run.say("On GMP's integers, the paper's LLL takes 1.6, 2.4 and 3.1 million cycles.")
}
