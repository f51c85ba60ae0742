//! Each fault is given its true cause.

use pqseal_quaternion::Cause::{self, *};
use pqseal_quaternion::{Diagnosis, Vector};

use super::*;

type Rows = [[i64; 4]; 4];

const STANDARD: Rows = [[2, 0, 0, 0], [0, 2, 0, 0], [0, 1, 1, 0], [1, 0, 0, 1]];
/// An ideal of norm 13 for p = 103, over the denominator 2.
const GOOD: Rows = [[26, 0, 0, 0], [0, 26, 0, 0], [0, 1, 1, 0], [25, 0, 0, 1]];

fn constants(rows: Rows) -> [Vector<L>; 4] {
    rows.map(|row| row.map(Bounded::constant))
}

fn with_last(mut rows: Rows, last: [i64; 4]) -> Rows {
    rows[3] = last;
    rows
}

fn cause<T>(verdict: Result<T, Diagnosis>) -> Option<Cause> {
    verdict.err().map(|diagnosis| diagnosis.cause())
}

#[track_caller]
fn assert_says(verdict: Result<(), Diagnosis>, expected: Cause, words: &str) {
    let diagnosis = verdict.unwrap_err();
    assert!(
        diagnosis.cause() == expected && diagnosis.to_string().contains(words),
        "{diagnosis}"
    );
}

#[test]
fn a_basis_is_taken_only_if_it_is_that_ideal() {
    let order = algebra(&103.into()).standard_order();
    let right_ideal = GOOD.map(|[a, b, c, d]| [a, -b, -c, -d]);
    for (rows, denominator, norm, expected) in [
        (GOOD, 2, 13, None),
        (with_last(GOOD, [1, -1, -1, -1]), 2, 13, None),
        (GOOD.map(|row| row.map(|x| 3 * x)), 6, 13, None),
        // In these three, the rows and the norm do generate an ideal of that norm.
        (with_last(GOOD, [0; 4]), 2, 13, Some(Singular)),
        (with_last(GOOD, [50, 0, 0, 2]), 2, 13, Some(NotAnIdeal)),
        (GOOD, 2, 1, Some(WronglyScaled)),
        (GOOD, 2, 26, Some(WronglyScaled)),
        (GOOD, 1, 13, Some(WronglyScaled)),
        (GOOD, 4, 13, Some(WronglyScaled)),
        (with_last(GOOD, [24, 0, 0, 1]), 2, 13, Some(NotAnIdeal)),
        (right_ideal, 2, 13, Some(NotAnIdeal)),
        (GOOD, 0, 13, Some(Unsuitable)),
        (GOOD, 2, -13, Some(Unsuitable)),
    ] {
        let [d, n] = [denominator, norm].map(Bounded::constant);
        let found = Ideal::from_basis_vartime(&order, &constants(rows), &d, &n);
        if let Ok(ideal) = &found {
            let basis = ideal.lattice().basis().map(|row| row.map(|x| x.low_i64()));
            assert_eq!(basis, GOOD);
        }
        assert_eq!(cause(found), expected, "{rows:?} {denominator} {norm}");
    }
}

#[test]
fn a_basis_is_taken_only_if_it_is_a_maximal_order() {
    let algebra = algebra(&103.into());
    for (rows, denominator, expected) in [
        (STANDARD, 2, None),
        (STANDARD, 1, Some(WronglyScaled)),
        (with_last(STANDARD, [2, 2, 0, 0]), 2, Some(Singular)),
        (with_last(STANDARD, [0, 0, 0, 1]), 2, Some(NotAnOrder)),
        (GOOD, 2, Some(NotAnOrder)),
    ] {
        let d = Bounded::constant(denominator);
        let found = Order::from_basis_vartime(&algebra, &constants(rows), &d);
        assert_eq!(cause(found), expected, "{rows:?} {denominator}");
    }
}

#[test]
fn the_operations_on_ideals_name_the_fault() {
    let (algebra, number) = (algebra(&103.into()), Bounded::constant);
    let order = algebra.standard_order();
    let element = |numerator: [i64; 4]| Element {
        numerator: numerator.map(number),
        denominator: number(2),
    };
    let new = |x, n| Ideal::diagnose_new_vartime(&order, &[element(x)], &number(n));
    assert_eq!(new(GOOD[2], 13), Ok(()));
    assert_says(new([1, 0, 0, 0], 13), NotAnIdeal, "outside the order");
    assert_says(
        new(GOOD[0], 13),
        TooWide,
        "the norm needs 8 bits, and has 4",
    );
    assert_says(new(GOOD[2], 0), Unsuitable, "positive");

    let ideal = |x, n| Ideal::new(&order, &[element(x)], &Bounded::from_i64(n, 16));
    let generator = |x, n| ideal(x, n).diagnose_generator_vartime();
    assert_eq!(generator(GOOD[2], 13), Ok(()));
    assert_says(generator(GOOD[0], 13), Unsuitable, "not primitive");
    assert_says(generator([0, 0, 2, 0], 103), Unsuitable, "p divides");
    assert_says(generator(GOOD[2], 0), Unsuitable, "invalid already");
    assert_eq!(ideal(GOOD[2], 13).diagnose_reduced_basis_vartime(), Ok(()));
    let loose = ideal(GOOD[2], 13).fit(4000);
    assert_says(loose.diagnose_reduced_basis_vartime(), TooWide, "L needs");

    let inert = |parts: [i64; 3]| {
        cause(InertIdeal::diagnose_new_vartime(
            &algebra,
            &parts.map(number),
        ))
    };
    assert_eq!(
        [[13, 0, 0], [13, 1, 0], [13, 13, 0], [26, 0, 0]].map(inert),
        [None, Some(NotAnIdeal), Some(Unsuitable), Some(Unsuitable)]
    );
    assert_eq!(
        element([1, 0, -3, 5]).to_string(),
        "(1 + 0*i - 3*j + 5*k)/2"
    );
}

#[test]
fn the_searches_name_the_fault() {
    const W: usize = width(300);
    let (p, bound, rng) = (
        p248(),
        FailureBound::default(),
        &mut SeededRng::new("faults"),
    );
    let algebra = algebra(&p);
    let represent = |bits, m: BigInt| {
        let plan = RepresentInteger::new(&algebra, 1, bits, bound).unwrap();
        plan.diagnose_vartime::<W>(&bounded(&m))
    };
    assert_eq!(represent(276, (&p << 20) + 1), Ok(()));
    assert_says(represent(276, -&p), Unsuitable, "positive");
    assert_says(
        represent(276, &p << 30),
        TooWide,
        "the target needs 281 bits, and has 276",
    );
    assert_says(represent(400, &p << 140), TooWide, "W needs");
    assert_says(represent(276, &p / 5), NoAnswer, "2^20·p");

    let ideal = random_ideal(&p, 250, "faults").0;
    let principal = Ideal::new(ideal.left_order(), &[], &Bounded::constant(1));
    let mut prime = |bits, ideal| {
        let plan = PrimeNorm::new(bits, bound).unwrap();
        plan.diagnose_vartime::<L, SHORT>(ideal, rng)
    };
    assert_eq!(prime(170, &ideal), Ok(()));
    assert_says(
        prime(170, &principal),
        TooWide,
        "needs 249 bits, and has 170",
    );
    assert_says(prime(350, &ideal), TooWide, "W needs");

    let plan = Qlapoti::new(&algebra, 246, bound).unwrap();
    let other = ideal.right_order().connecting_ideal(ideal.left_order());
    assert_eq!(plan.diagnose_vartime::<SHORT>(&ideal), Ok(()));
    assert_says(
        plan.diagnose_vartime::<SHORT>(&principal),
        NoAnswer,
        "very short",
    );
    assert_says(
        plan.diagnose_vartime::<SHORT>(&other),
        Unsuitable,
        "must be O0",
    );

    // At a bound of 1, good targets do fail.
    let hasty = RepresentInteger::new(&algebra, 1, 276, FailureBound::from_bits(0)).unwrap();
    let mut verdicts = (0..200).map(|k| hasty.diagnose_vartime::<W>(&bounded(&((&p << 21) + k))));
    assert_says(
        verdicts.find(Result::is_err).unwrap(),
        NoAnswer,
        "no candidate",
    );
}
