//! Each fault is given its true cause.

use pqseal_ct_lattice4::Cause::{self, *};
use pqseal_ct_lattice4::{Diagnosis, Matrix};

use super::*;

/// An ideal of norm 13 for p = 103.
const GOOD: [[i64; 4]; 4] = [[26, 0, 0, 0], [0, 26, 0, 0], [0, 1, 1, 0], [25, 0, 0, 1]];

fn matrix(rows: [[i64; 4]; 4]) -> Matrix<L> {
    rows.map(|row| row.map(Int::from))
}

fn with_row(k: usize, row: [i64; 4]) -> Matrix<L> {
    let mut rows = GOOD;
    rows[k] = row;
    matrix(rows)
}

fn cause(verdict: Result<(), Diagnosis>) -> Option<Cause> {
    verdict.err().map(|diagnosis| diagnosis.cause())
}

#[test]
fn both_plans_for_ideals_name_the_fault() {
    let transposed = matrix(from_fn(|k| from_fn(|j| GOOD[j][k])));
    let cases = [
        (matrix(GOOD), 103, None),
        (matrix(GOOD), -103, Some(Unsuitable)),
        (matrix(GOOD), 51, Some(Unsuitable)),
        (matrix(GOOD), 103 + 26, Some(TooWide)),
        (matrix(GOOD), 107, Some(NotAnIdeal)),
        (with_row(3, [0; 4]), 103, Some(Singular)),
        (with_row(0, GOOD[3]), 103, Some(Singular)),
        (with_row(3, [51, 0, 0, 1]), 103, Some(TooWide)),
        (with_row(3, [24, 0, 0, 1]), 103, Some(NotAnIdeal)),
        (with_row(3, [25, 0, 0, 2]), 103, Some(NotAnIdeal)),
        (with_row(3, [-25, 0, 0, -1]), 103, Some(NotAnIdeal)),
        (transposed, 103, Some(NotAnIdeal)),
    ];
    for (n, (basis, p, expected)) in cases.into_iter().enumerate() {
        let general = Plan::ideal(7, 4).diagnose_vartime(&basis, &p.into(), &26.into());
        let shortcut = GaussianPlan::new(7, 4).diagnose_vartime(&basis, &p.into());
        assert_eq!([general, shortcut].map(cause), [expected; 2], "case {n}");
    }
}

#[test]
fn a_wrong_scale_is_told_from_a_norm_that_is_too_wide() {
    let (plan, p) = (Plan::ideal(7, 4), Int::from(103));
    for scale in [13, 52, 0, -26, 1 << 40] {
        let verdict = plan.diagnose_vartime(&matrix(GOOD), &p, &scale.into());
        assert_eq!(cause(verdict), Some(WronglyScaled));
    }
    // The entries of 5·O0 fit, but its norm is 25.
    let multiple = matrix([[10, 0, 0, 0], [0, 10, 0, 0], [0, 5, 5, 0], [5, 0, 0, 5]]);
    for verdict in [
        plan.diagnose_vartime(&multiple, &p, &50.into()),
        GaussianPlan::new(7, 4).diagnose_vartime(&multiple, &p),
    ] {
        assert_eq!(
            verdict.unwrap_err().to_string(),
            "too wide for the plan: the norm needs 5 bits, and has 4"
        );
    }
    let narrow = Plan::ideal(7, 4000).diagnose_vartime(&matrix(GOOD), &p, &26.into());
    assert!(narrow.unwrap_err().to_string().contains("L needs"));
}

#[test]
fn too_few_steps_are_no_fault_of_the_input() {
    let (p, [tours, steps]) = (LEVELS[0].p(), [4, 10]);
    let basis = convert_rows(&Ideals::new(&p, 260, "paper").left());
    let plan = Plan::ideal(254, 260).with_method(Method::Uniform { tours, steps });
    let verdict = plan.diagnose_vartime::<L>(&basis, &convert(&p), &basis[0][0]);
    assert_eq!(cause(verdict), Some(NoAnswer));
}

#[test]
fn the_other_plans_name_the_fault() {
    let basis = |rows, p: i64| cause(Plan::basis(7, 5).diagnose_vartime(&rows, &p.into()));
    assert_eq!(basis(with_row(0, [-32, 1, 2, 3]), 1), None);
    assert_eq!(basis(with_row(0, [32, 1, 2, 3]), 1), Some(TooWide));
    assert_eq!(basis(with_row(0, [25, 1, 1, 1]), 1), Some(Singular));
    assert_eq!(basis(matrix(GOOD), 0), Some(Unsuitable));

    let d4 = [[2, -1, 0, 0], [-1, 2, -1, -1], [0, -1, 2, 0], [0, -1, 0, 2]];
    for (k, j, value, expected) in [
        (0, 0, 2, None),
        (0, 2, 1, Some(Unsuitable)),
        (1, 1, 1, Some(Unsuitable)),
        (3, 3, 1, Some(Singular)),
        (0, 0, 256, Some(TooWide)),
    ] {
        let mut rows = d4;
        rows[k][j] = value;
        assert_eq!(
            cause(Plan::gram(8).diagnose_vartime(&matrix(rows))),
            expected
        );
    }

    for (rows, q, expected) in [
        ([[9, 0], [4, 1]], 1, None),
        ([[9, 3], [6, 2]], 1, Some(Singular)),
        ([[16, 0], [4, 1]], 1, Some(TooWide)),
        ([[9, 0], [4, 1]], 0, Some(Unsuitable)),
    ] {
        let rows = rows.map(|row| row.map(Int::<L>::from));
        let verdict = PlanePlan::new(1, 4).diagnose_vartime(&rows, &q.into());
        assert_eq!(cause(verdict), expected);
    }
}

#[test]
fn outside_invalid_inputs_get_their_known_causes() {
    for line in vectors::json_lines("lattice/vectors/invalid.jsonl").unwrap_or_default() {
        let (basis, p) = (rows(&line["basis"]), number(&line["p"]));
        let verdict =
            Plan::basis(254, 270).diagnose_vartime::<L>(&convert_rows(&basis), &convert(&p));
        let expected = match line["error"].as_str().unwrap() {
            "singular" => Singular,
            "oversize" => TooWide,
            _ => Unsuitable,
        };
        assert_eq!(cause(verdict), Some(expected), "{line}");
    }
}
