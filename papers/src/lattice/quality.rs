//! Figures 3 and 4: how often BKZ-2 fails equation 5, on two kinds of ideal.

use pqseal_ct_lattice4::{Matrix, Plan};
use pqseal_figures::{Axis, Plot};
use pqseal_testkit::SeededRng;
use pqseal_testkit::lattice::{
    Basis, BigInt, Ideals, LEVELS, Level, convert, convert_rows, determinant, disguise, gram,
};

use super::{NARROW, bkz2};
use crate::run::{Result, Run, row};

const TOURS: [u32; 8] = [1, 2, 3, 4, 5, 8, 12, 20];
const STEPS: [u32; 7] = [1, 2, 4, 6, 8, 10, 12];
/// The places in those lists of 3 tours and 10 steps, from which the paper sees no failure.
const ENOUGH: [usize; 2] = [2, 5];

/// The paper's test of a reduced basis. It is necessary for Minkowski's, but not sufficient.
pub fn meets_equation_5(basis: &Basis, p: &BigInt) -> bool {
    let gram = gram(basis, p);
    (0..4).map(|k| &gram[k][k]).product::<BigInt>() <= determinant(&gram) * 4
}

fn random(level: &Level, label: &str) -> Basis {
    Ideals::new(&level.p(), level.typical, label).left()
}

/// An ideal of the same size that a few large quotients take to one of a 16-bit norm.
fn degenerate(level: &Level, label: &str) -> Basis {
    let (p, rng) = (level.p(), &mut SeededRng::new(label));
    let small = Ideals::new(&p, 16, label).left();
    disguise(rng, &small, &p, level.typical, level.typical / 2)
}

fn failures(level: &Level, ideals: &[Matrix<NARROW>], tours: u32, steps: u32) -> usize {
    let (p, plan) = (level.p(), Plan::ideal(level.p_bits, level.typical));
    let (plan, prime) = (bkz2(plan, tours, steps), convert(&p));
    let passes = |basis: &Matrix<NARROW>| {
        let reduced = plan.reduce(basis, &prime, &basis[0][0]);
        reduced.spans_input().into() && meets_equation_5(&convert_rows(reduced.basis()), &p)
    };
    ideals.iter().filter(|basis| !passes(basis)).count()
}

fn ideals(level: &Level, draw: fn(&Level, &str) -> Basis, count: usize) -> Vec<Matrix<NARROW>> {
    let ideal = |n| convert_rows(&draw(level, &format!("quality {n}")));
    (0..count).map(ideal).collect()
}

pub fn figures(run: &Run) -> Result {
    let count = run.size(0, 30, 300);
    let (mut rows, mut by_steps, mut by_tours) = (Vec::new(), Vec::new(), Vec::new());
    for level in &LEVELS {
        for (kind, draw) in [
            ("degenerate", degenerate as fn(&_, &_) -> _),
            ("random", random),
        ] {
            let name = format!("level {}, {kind} ideals", level.number);
            let (ideals, bar) = (ideals(level, draw, count), run.progress(&name, TOURS.len()));
            let grid = TOURS.map(|tours| {
                let row = STEPS.map(|steps| failures(level, &ideals, tours, steps));
                bar.inc(1);
                row
            });
            let needed = (TOURS.iter().zip(&grid)).find(|(_, row)| row[ENOUGH[1]] == 0);
            rows.push(row![
                name,
                "0 of 30",
                format!("{} of {count}", grid[ENOUGH[0]][ENOUGH[1]]),
                needed.map_or("more".into(), |(tours, _)| tours.to_string()),
            ]);

            let plot = |x| Plot::new(&name, Axis::Linear(x), Axis::Linear("failures"));
            let (mut third, mut fourth) = (plot("steps, T_Lagr"), plot("tours, T_BKZ"));
            let point = |(&x, failed): (&u32, usize)| (f64::from(x), failed as f64);
            for (tours, row) in TOURS.iter().zip(grid) {
                third.line(format!("T_BKZ = {tours}"), STEPS.iter().zip(row).map(point));
            }
            for (n, steps) in STEPS.iter().enumerate() {
                let column = TOURS.iter().zip(grid.map(|row| row[n]));
                fourth.line(format!("T_Lagr = {steps}"), column.map(point));
            }
            by_steps.push(third);
            by_tours.push(fourth);
        }
    }
    let head = [
        "with 10 steps",
        "failures after 3 tours: paper",
        "ours",
        "tours without a failure",
    ];
    run.table(&head, rows)?;
    run.say(format_args!("The tours that were tried are {TOURS:?}."))?;
    run.chart("lattice-figure-3", &by_steps)?;
    run.chart("lattice-figure-4", &by_tours)
}

#[test]
fn the_papers_counts_reduce_only_degenerate_ideals() {
    let level = &LEVELS[0];
    assert_eq!(failures(level, &ideals(level, degenerate, 2), 4, 10), 0);
    let ordinary = ideals(level, random, 2);
    assert_eq!(failures(level, &ordinary, 4, 10), 2);
    assert_eq!(failures(level, &ordinary, 12, 10), 0);
}
