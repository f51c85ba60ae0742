//! Reductions against outside vectors and against a judge in plain big integers.

mod diagnosis;
mod lines;
#[path = "../../examples/reduce/program.rs"]
mod program;

use std::array::from_fn;

use pqseal_ct_lattice4::{GaussianPlan, Ideal, Int, Method, Plan, PlanePlan, Reduction, Window};
use pqseal_testkit::lattice::{
    self, Basis, BigInt, Ideals, LEVELS, Level, convert, convert_rows, determinant, disguise, gram,
    is_minkowski, random_signed, same_lattice, standard_order,
};
use pqseal_testkit::vectors::{self, Value};
use pqseal_testkit::{SeededRng, long_run};

/// One width for nearly all tests keeps the build short.
const L: usize = program::NARROW;
const METHODS: [Method; 2] = [Method::Windowed, Method::Proven];

fn number(value: &Value) -> BigInt {
    value.as_str().unwrap().parse().unwrap()
}

fn rows<const N: usize>(value: &Value) -> [[BigInt; N]; N] {
    from_fn(|k| from_fn(|j| number(&value[k][j])))
}

fn scale_of(basis: &Basis) -> BigInt {
    determinant(basis).magnitude().sqrt().into()
}

fn reduce_ideal(plan: Plan<Ideal>, basis: &Basis, p: &BigInt) -> Reduction<L> {
    plan.reduce(
        &convert_rows(basis),
        &convert(p),
        &convert(&scale_of(basis)),
    )
}

/// Checks all that a certificate promises, and returns the minima.
fn judge<const N: usize>(
    reduced: &Reduction<N>,
    basis: &Basis,
    p: &BigInt,
    scale: &BigInt,
) -> [BigInt; 4] {
    assert!(
        bool::from(reduced.is_certified()),
        "not certified: {basis:?}"
    );
    let new = convert_rows(reduced.basis());
    let inner_products = gram(&new, p);
    assert!(same_lattice(basis, &new) && is_minkowski(&inner_products));
    assert_eq!(
        lattice::product(&convert_rows(reduced.transform()), basis),
        new
    );
    let scaled: Basis = convert_rows(reduced.gram());
    assert_eq!(scaled.map(|row| row.map(|x| x * scale)), inner_products);
    from_fn(|k| inner_products[k][k].clone())
}

fn is_refused(reduced: &Reduction<L>) -> bool {
    (!reduced.spans_input() & !reduced.is_certified()).into()
}

/// Each line of a level's vectors, with the smallest class that holds it.
fn level_vectors(level: &Level) -> impl Iterator<Item = (Value, Basis, u32)> {
    let lines = vectors::json_lines(&format!("lattice/vectors/level{}.jsonl.gz", level.number));
    lines.into_iter().flatten().map(|line| {
        let basis = rows(&line["basis"]);
        let typical = scale_of(&basis).bits() <= u64::from(level.typical + 1);
        (
            line,
            basis,
            if typical {
                level.typical
            } else {
                level.largest
            },
        )
    })
}

fn general_vectors() -> impl Iterator<Item = (Value, Basis, BigInt)> {
    let lines = vectors::json_lines("lattice/vectors/general.jsonl.gz")
        .into_iter()
        .flatten();
    lines.map(|line| (line.clone(), rows(&line["basis"]), number(&line["p"])))
}

fn minima(line: &Value) -> [BigInt; 4] {
    from_fn(|k| number(&line["minima"][k]))
}

/// The proven schedule is slow, so the short run gives it every seventh case.
fn methods(index: usize) -> &'static [Method] {
    &METHODS[..1 + usize::from(long_run() || index.is_multiple_of(7))]
}

#[test]
fn outside_ideals_reach_their_minima() {
    for level in &LEVELS {
        for (index, (line, basis, norm_bits)) in level_vectors(level).enumerate() {
            let (p, scale) = (level.p(), scale_of(&basis));
            for &method in methods(index) {
                let plan = Plan::ideal(level.p_bits, norm_bits).with_method(method);
                assert_eq!(
                    judge(&reduce_ideal(plan, &basis, &p), &basis, &p, &scale),
                    minima(&line)
                );
            }
            let plan = GaussianPlan::new(level.p_bits, norm_bits);
            let shortcut = plan.reduce(&convert_rows(&basis), &convert(&p));
            if basis[0][0] == basis[1][1] {
                assert_eq!(judge(&shortcut, &basis, &p, &scale), minima(&line));
            } else {
                assert!(is_refused(&shortcut));
            }
        }
    }
}

#[test]
fn outside_bases_and_their_gram_matrices_reach_their_minima() {
    for (index, (line, basis, p)) in general_vectors().enumerate() {
        for &method in methods(index) {
            let plan = Plan::basis(254, 270).with_method(method);
            let reduced = plan.reduce::<L>(&convert_rows(&basis), &convert(&p));
            assert_eq!(judge(&reduced, &basis, &p, &1.into()), minima(&line));
            if index % 4 == 0 {
                let plan = Plan::gram(796).with_method(method);
                let from_gram = plan.reduce::<L>(&convert_rows(&gram(&basis, &p)));
                assert!(bool::from(from_gram.is_certified()));
                assert_eq!(
                    (from_gram.basis(), from_gram.gram()),
                    (reduced.transform(), reduced.gram())
                );
            }
        }
    }
}

/// The digests are of the output of an independent model of the paper in exact fractions.
#[test]
fn the_papers_counts_give_the_papers_output() {
    let check = |outputs: Vec<Reduction<L>>, expected: &str| {
        assert!(outputs.iter().all(|reduced| reduced.spans_input().into()));
        let entries = outputs
            .iter()
            .flat_map(|reduced| reduced.basis().as_flattened());
        let text: String = entries.map(|x| format!("{x:x} ")).collect();
        let digest = u64::from_be_bytes(SeededRng::new(text).array());
        assert!(outputs.is_empty() || format!("{digest:016x}") == expected);
    };
    let expected = [
        (10, "fb8ae4bf1f5211a0"),
        (11, "4d6fd78d065f0309"),
        (13, "c5a44ee5c7f24c06"),
    ];
    for (level, (steps, digest)) in LEVELS.iter().zip(expected) {
        let run = |(_, basis, norm_bits)| {
            let plan = Plan::ideal(level.p_bits, norm_bits).without_finish();
            reduce_ideal(
                plan.with_method(Method::Uniform { tours: 4, steps }),
                &basis,
                &level.p(),
            )
        };
        check(level_vectors(level).map(run).collect(), digest);
    }
    let plan = Plan::basis(254, 270).without_finish();
    let plan = plan.with_method(Method::Uniform {
        tours: 4,
        steps: 10,
    });
    let run = |(_, basis, p)| plan.reduce(&convert_rows(&basis), &convert(&p));
    check(general_vectors().map(run).collect(), "5bf8a0b9c426d608");
}

#[test]
fn the_papers_counts_leave_random_ideals_unreduced() {
    let (p, method) = (
        LEVELS[0].p(),
        Method::Uniform {
            tours: 4,
            steps: 10,
        },
    );
    let basis = Ideals::new(&p, 260, "paper").left();
    let reduced = reduce_ideal(Plan::ideal(254, 260).with_method(method), &basis, &p);
    let new = convert_rows(reduced.basis());
    assert!(same_lattice(&basis, &new) && !is_minkowski(&gram(&new, &p)));
    assert!(bool::from(reduced.spans_input() & !reduced.is_certified()));
}

#[test]
fn the_proven_tables_have_their_known_sizes() {
    let table = |p_bits, norm_bits| -> Vec<u32> {
        Plan::ideal(p_bits, norm_bits)
            .with_method(Method::Proven)
            .steps()
            .collect()
    };
    let first = [4, 86, 44, 44, 44, 23, 23, 23, 12, 12, 12, 7, 7, 7, 4];
    assert_eq!(table(254, 260), [&first[..], &[4; 21]].concat());
    let sizes = LEVELS.map(|level| {
        let tables = [level.typical, level.largest].map(|norm_bits| table(level.p_bits, norm_bits));
        tables.map(|table| (table.len() / 3, table.iter().sum::<u32>()))
    });
    assert_eq!(
        sizes,
        [
            [(12, 436), (13, 967)],
            [(12, 590), (13, 1346)],
            [(13, 755), (14, 1794)]
        ]
    );
    assert_eq!(
        Plan::ideal(254, 260).with_extra_tours(2).steps().count(),
        3 * 14
    );
}

fn certify_random_ideals<const N: usize>(level: &Level, norm_bits: u32, count: u32) {
    let (p, plan) = (level.p(), Plan::ideal(level.p_bits, norm_bits));
    let (shortcut, secret_p) = (GaussianPlan::new(level.p_bits, norm_bits), convert(&p));
    for batch in 0..count / 20 {
        let mut ideals = Ideals::new(&p, norm_bits, &format!("random {norm_bits} {batch}"));
        for index in 0..20 {
            let left = index % 2 == 0;
            let basis = if left {
                ideals.left()
            } else {
                ideals.product()
            };
            let rows = convert_rows(&basis);
            let reduced = plan.reduce::<N>(&rows, &secret_p, &rows[0][0]);
            assert!(
                bool::from(reduced.is_certified()),
                "not certified: {basis:?}"
            );
            let shortcut = shortcut.reduce(&rows, &secret_p);
            assert_eq!(bool::from(shortcut.is_certified()), left, "{basis:?}");
            assert!(!left || (0..4).all(|k| shortcut.gram()[k][k] == reduced.gram()[k][k]));
            if index < 2 {
                judge(&reduced, &basis, &p, &basis[0][0]);
                let proven = plan
                    .with_method(Method::Proven)
                    .reduce(&rows, &secret_p, &rows[0][0]);
                judge(&proven, &basis, &p, &basis[0][0]);
            }
        }
    }
}

#[test]
fn random_ideals_are_certified() {
    let [first, others @ ..] = &LEVELS;
    let (many, some) = if long_run() {
        (100_000, 10_000)
    } else {
        (400, 40)
    };
    certify_random_ideals::<{ Plan::ideal(254, 260).limbs() }>(first, first.typical, many);
    certify_random_ideals::<L>(first, first.largest, some);
    for level in others {
        certify_random_ideals::<L>(level, level.typical, some);
        certify_random_ideals::<L>(level, level.largest, some);
    }
}

/// Quotients near 2^14 end a window soonest, and the smallest ones make the longest runs.
#[test]
fn skewed_ideals_and_awkward_quotients_are_certified() {
    let (p, mut rng) = (LEVELS[0].p(), SeededRng::new("awkward"));
    for round in 0..if long_run() { 200 } else { 6 } {
        let start = match round % 6 {
            0 => standard_order(),
            n => Ideals::new(&p, 26 * n, &format!("start {round}")).left(),
        };
        for quotient_bits in [1, 2, 4, 7, 10, 13, 14, 15, 17, 30, 64, 120] {
            for norm_bits in [260, 469] {
                let basis = disguise(&mut rng, &start, &p, norm_bits, quotient_bits);
                let reduced = reduce_ideal(Plan::ideal(254, norm_bits), &basis, &p);
                let shortcut = GaussianPlan::new(254, norm_bits)
                    .reduce::<L>(&convert_rows(&basis), &convert(&p));
                let minima = [&reduced, &shortcut].map(|x| judge(x, &basis, &p, &basis[0][0]));
                assert_eq!(minima[0], minima[1]);
            }
        }
    }
}

/// Short vectors of very different lengths, mixed until the entries reach the bound.
#[test]
fn skewed_bases_are_certified() {
    const BITS: u32 = 120;
    let mut rng = SeededRng::new("skewed");
    for round in 0..if long_run() { 20_000 } else { 300 } {
        let p = BigInt::from([1, 7, 0xfff_ffff][round % 3]);
        let sizes = rng
            .array::<4>()
            .map(|byte| (u32::from(byte).pow(2) * BITS) >> 16);
        let mut basis: Basis = sizes.map(|bits| from_fn(|_| random_signed(&mut rng, bits)));
        let mixed = 2 + rng.array::<1>()[0] % 3;
        for _ in 0..600 {
            let [k, j] = rng.array().map(|byte| usize::from(3 - byte % mixed));
            let q = random_signed(&mut rng, [1, 3, 14, 40][round % 4]);
            let row: [BigInt; 4] = from_fn(|m| &basis[k][m] + &q * &basis[j][m]);
            if k != j && row.iter().all(|x| x.bits() <= BITS.into()) {
                basis[k] = row;
            }
        }
        let plan = Plan::basis(28, BITS).with_method(METHODS[usize::from(round % 7 == 0)]);
        let reduced = plan.reduce::<L>(&convert_rows(&basis), &convert(&p));
        if determinant(&basis) == BigInt::ZERO {
            assert!(is_refused(&reduced));
        } else {
            judge(&reduced, &basis, &p, &1.into());
        }
    }
}

#[test]
fn outside_invalid_inputs_are_refused() {
    for line in vectors::json_lines("lattice/vectors/invalid.jsonl")
        .into_iter()
        .flatten()
    {
        let (basis, p) = (rows(&line["basis"]), number(&line["p"]));
        let (rows, secret_p) = (convert_rows(&basis), convert(&p));
        assert!(is_refused(&reduce_ideal(Plan::ideal(254, 469), &basis, &p)));
        assert!(is_refused(&Plan::basis(254, 270).reduce(&rows, &secret_p)));
        assert!(is_refused(
            &GaussianPlan::new(254, 469).reduce(&rows, &secret_p)
        ));
    }
}

#[test]
fn each_broken_precondition_is_refused() {
    let (p, plan) = (BigInt::from(103), Plan::ideal(7, 20));
    let good = Ideals::new(&p, 20, "faults").left();
    let run = |basis: &Basis, p: &BigInt, scale: &BigInt| {
        plan.reduce(&convert_rows(basis), &convert(p), &convert(scale))
    };
    let scale = &good[0][0];
    judge(&run(&good, &p, scale), &good, &p, scale);
    for wrong in [
        BigInt::ZERO,
        -scale,
        scale / 2,
        scale + 1,
        scale * 2,
        1.into(),
    ] {
        assert!(is_refused(&run(&good, &p, &wrong)));
    }
    for wrong in [BigInt::ZERO, -&p, &p + 4, &p + scale] {
        assert!(is_refused(&run(&good, &wrong, scale)));
    }
    for (n, change) in (0..16).flat_map(|n| [(n, 1.into()), (n, scale * 2)]) {
        let mut basis = good.clone();
        basis[n / 4][n % 4] += change;
        assert!(is_refused(&run(&basis, &p, scale)));
        assert!(is_refused(
            &GaussianPlan::new(7, 20).reduce(&convert_rows(&basis), &convert(&p))
        ));
    }
    assert!(is_refused(&reduce_ideal(Plan::ideal(7, 18), &good, &p)));

    let gram = |rows: [[i64; 4]; 4]| Plan::gram(8).reduce::<L>(&rows.map(|row| row.map(Int::from)));
    let d4 = [[2, -1, 0, 0], [-1, 2, -1, -1], [0, -1, 2, 0], [0, -1, 0, 2]];
    assert!(bool::from(gram(d4).is_certified()));
    // Asymmetric, indefinite, singular and oversized.
    for (k, j, value) in [(0, 2, 1), (1, 1, 1), (3, 3, 1), (0, 0, 256)] {
        let mut rows = d4;
        rows[k][j] = value;
        assert!(is_refused(&gram(rows)));
    }
}

#[test]
fn too_few_limbs_and_absurd_sizes_give_false_flags() {
    let identity = from_fn(|k| from_fn(|j| Int::<L>::from(i64::from(k == j))));
    for size in [4000, u32::MAX] {
        assert!(is_refused(&Plan::gram(size).reduce(&identity)));
        assert!(is_refused(
            &Plan::basis(size, size).reduce(&identity, &Int::ONE)
        ));
        assert!(is_refused(&Plan::ideal(size, size).reduce(
            &identity,
            &Int::ONE,
            &Int::ONE
        )));
        assert!(is_refused(
            &GaussianPlan::new(size, size).reduce(&identity, &Int::ONE)
        ));
    }
    assert!(is_refused(&Plan::gram(0).reduce(&identity)));
    assert!(bool::from(Plan::gram(1).reduce(&identity).is_certified()));
    assert!(bool::from(
        Plan::ideal(1, 0)
            .reduce(&identity, &Int::ONE, &Int::ONE)
            .is_certified()
    ));
}

/// The close vectors in order, if the search was complete.
fn close_vectors(
    (basis, q): (&[[BigInt; 2]; 2], &BigInt),
    (target, bound): (&[BigInt; 2], &BigInt),
    window: Window,
) -> Option<Vec<[BigInt; 2]>> {
    const PLAN: PlanePlan = PlanePlan::new(4, 270);
    let plane = PLAN.reduce::<{ PLAN.limbs() }>(&convert_rows(basis), &convert(q));
    let (target, mut found) = (target.each_ref().map(convert), Vec::new());
    let complete = plane.close_vectors(&target, &convert(bound), window, |vector, close| {
        found.extend(bool::from(close).then(|| vector.each_ref().map(convert)));
    });
    found.sort();
    bool::from(complete).then_some(found)
}

#[test]
fn outside_close_vectors_are_all_found() {
    for line in vectors::json_lines("lattice/vectors/close2d.jsonl.gz")
        .into_iter()
        .flatten()
    {
        let pair = |value: &Value| from_fn(|j| number(&value[j]));
        let plane = (&rows(&line["basis"]), &number(&line["q"]));
        let disc = (&pair(&line["target"]), &number(&line["bound"]));
        let expected = line["vectors"]
            .as_array()
            .unwrap()
            .iter()
            .map(pair)
            .collect();
        assert_eq!(
            close_vectors(
                plane,
                disc,
                Window {
                    rows: 4,
                    columns: 53
                }
            ),
            Some(expected)
        );
    }
}

#[test]
fn a_complete_search_equals_a_scan_of_the_disc() {
    let (mut rng, mut complete) = (SeededRng::new("planes"), 0);
    for _ in 0..500 {
        let [a, b, c, d, x, y, q, bound] = rng.array().map(|byte| i64::from(byte as i8) / 8);
        let (volume, q, bound) = (a * d - b * c, q / 3 + 4, bound * 16);
        let basis = [[a, b], [c, d]].map(|row| row.map(BigInt::from));
        let disc = (&[x.into(), y.into()], &bound.into());
        let found = close_vectors(
            (&basis, &q.into()),
            disc,
            Window {
                rows: 1,
                columns: 3,
            },
        );
        let Some(found) = found else { continue };
        assert!(volume != 0 && q > 0);
        let is_close = |[u, v]: &[i64; 2]| {
            let in_lattice = (u * d - v * c) % volume == 0 && (v * a - u * b) % volume == 0;
            in_lattice && (u - x).pow(2) + q * (v - y).pow(2) <= bound
        };
        let square = (-40..40).flat_map(|u| (-40..40).map(move |v| [u, v]));
        let expected: Vec<_> = square
            .filter(is_close)
            .map(|v| v.map(BigInt::from))
            .collect();
        assert_eq!(found, expected);
        complete += 1;
    }
    assert!(
        (300..480).contains(&complete),
        "both verdicts should occur: {complete}"
    );
}
