//! The paper's table: each routine in variable and in constant time, on the same inputs.

use std::array::from_fn;

use pqseal_quaternion::{
    Bounded, Element, FailureBound, PrimeNorm, Qlapoti, RepresentInteger, hermite_form, width,
};
use pqseal_testkit::SeededRng;
use pqseal_testkit::lattice::{
    Basis, BigInt, Ideals, contains, is_probable_prime, norm, random_bits, represents,
    splits_power, standard_order,
};

use super::baselines::{generator_vartime, hermite_form_vartime};
use super::inputs::{L, Prime, bounded, halves, plain_vector};
use crate::clock::Times;
use crate::integer::Integer;
use crate::run::{Result, Run, row};

/// The paper's cycles at levels 1, 3 and 5: three medians, then three means. 0 is no figure.
type Cycles = [u64; 6];

const NONE: Cycles = [0; 6];
const OLD_REPRESENT: Cycles = [
    66_047_343,
    77_561_202,
    159_838_719,
    97_571_124,
    145_479_164,
    211_963_034,
];
/// Each routine, with the paper's variable and constant time.
#[rustfmt::skip]
const ROUTINES: [(&str, [Cycles; 2]); 7] = [
    ("generator", [
        [28_980, 32_112, 30_092, 60_326, 63_646, 72_896],
        [1567, 1588, 1573, 1579, 1654, 1622],
    ]),
    ("Hermite form", [
        [286_757, 317_063, 352_199, 290_043, 331_192, 387_030],
        [543_034, 546_829, 554_583, 542_698, 546_304, 555_377],
    ]),
    ("q = 1, 300 loops", [
        OLD_REPRESENT,
        [80_118_223, 137_064_247, 257_256_202, 80_940_708, 138_613_351, 260_160_987],
    ]),
    ("q = 1, 6000 loops", [
        OLD_REPRESENT,
        [1_803_208_021, 3_122_012_985, 5_836_999_077, 1_840_203_914, 3_189_369_482, 5_962_446_500],
    ]),
    ("q = 5, 1500 loops", [
        [131_426_966, 205_108_076, 255_437_093, 247_064_890, 311_030_797, 368_036_369],
        [972_900_769, 1_235_153_780, 0, 993_622_687, 1_247_785_628, 0],
    ]),
    ("prime norm", [NONE; 2]),
    ("Qlapoti", [NONE; 2]),
];

/// Variable time, then constant time.
type Pair = [Times; 2];

fn require(right: bool, routine: &str) -> Result {
    let wrong = || format!("{routine} gave a wrong answer, or none").into();
    right.then_some(()).ok_or_else(wrong)
}

fn loose(row: &[Bounded<L>; 4]) -> [Integer<L>; 4] {
    row.map(Integer::tight)
}

fn generator([variable, constant]: &mut Pair, prime: &Prime, basis: &Basis) -> Result {
    let (ideal, n) = (prime.ideal(basis), &basis[0][0] / 2);
    let rows = basis.each_ref().map(|row| loose(&halves(row).numerator));
    let [norm_of_ideal, p] = [&n, &prime.p].map(|x| Integer::tight(bounded(x)));
    let found = variable.of(|| generator_vartime(&rows, norm_of_ideal, p));
    let built = constant.of(|| ideal.generator()).numerator;
    let generates = |alpha: Option<_>| {
        alpha.as_ref().and_then(plain_vector).is_some_and(|alpha| {
            let cofactor: BigInt = norm(&alpha, &prime.p) / (&n * 4);
            contains(basis, &alpha) && cofactor.modinv(&n).is_some()
        })
    };
    let found = found.map(|alpha| alpha.map(|x| x.0));
    require(generates(found) && generates(Some(built)), "the generator")
}

/// The eight generators of O0·α + O0·N, for a random α in the ideal with long coordinates.
fn hermite(times: &mut Pair, prime: &Prime, basis: &Basis, rng: &mut SeededRng) -> Result {
    let [u, v] = [(); 2].map(|()| random_bits(rng, prime.bits));
    let alpha = from_fn(|j| (&u * &basis[2][j] + &v * &basis[3][j]) % &basis[0][0]);
    let (alpha, m) = (halves(&alpha), bounded(&basis[0][0]));
    let generators = standard_order().map(|unit| {
        let product = prime.algebra.mul(&halves(&unit), &alpha).numerator;
        [product, halves(&unit).numerator.map(|x| x * m)].map(|row| row.map(|x| x >> 1))
    });
    let generators = generators.as_flattened();
    let (rows, modulus): (Vec<_>, _) = (generators.iter().map(loose).collect(), Integer::tight(m));
    let variable = times[0].of(|| hermite_form_vartime(&rows, modulus));
    let constant = times[1].of(|| hermite_form(generators, &m));
    let forms = [variable.map(|row| row.map(|x| x.0)), constant];
    let is_basis = |form: &[_; 4]| form.each_ref().map(plain_vector) == basis.clone().map(Some);
    require(forms.iter().all(is_basis), "the Hermite form")
}

/// The answers of a search at both paces.
fn both<T>(times: &mut Pair, mut solve: impl FnMut(usize) -> T) -> [T; 2] {
    from_fn(|pace| times[pace].of(|| solve(pace)))
}

/// `FULL` is the width of RepresentInteger, and `HALF` that of the other two searches.
fn level<const FULL: usize, const HALF: usize>(run: &Run, prime: Prime) -> Result<[Pair; 7]> {
    let (algebra, p, e) = (&prime.algebra, &prime.p, prime.exponent - 2);
    let sure = FailureBound::from_bits(run.size(8, 64, 64));
    let plan = |q, bound| RepresentInteger::new(algebra, q, prime.target_bits(q), bound);
    let unsure = FailureBound::from_bits(0);
    let plans = [(1, unsure), (1, sure), (5, sure)];
    let plans = plans.map(|(q, bound)| plan(q, bound).map(|plan| (q, bound, plan)));
    let plans: Vec<_> = plans.into_iter().collect::<std::result::Result<_, _>>()?;
    let prime_norm = PrimeNorm::new(prime.bits / 2 + 44, sure)?;
    let qlapoti = Qlapoti::new(algebra, e, sure)?;

    let (samples, rng) = (run.size(1, 30, 100), &mut SeededRng::new("speed"));
    let mut times: [Pair; 7] = Default::default();
    let progress = run.progress(format!("p{}", prime.exponent), samples);
    for sample in progress.wrap_iter(0..samples) {
        let basis = Ideals::new(p, prime.bits, &format!("speed {sample}")).left();
        let (ideal, n) = (prime.ideal(&basis), &basis[0][0] / 2);
        generator(&mut times[0], &prime, &basis)?;
        hermite(&mut times[1], &prime, &basis, rng)?;

        for ((q, bound, plan), times) in plans.iter().zip(&mut times[2..]) {
            let m = prime.target(*q, rng);
            let target = bounded(&m);
            let paces = [
                RepresentInteger::solve_vartime::<FULL>,
                RepresentInteger::solve::<FULL>,
            ];
            let answers = both(times, |pace| paces[pace](plan, &target).coordinates);
            let right = |x| plain_vector(x).map_or(*bound == unsure, |x| represents(&x, p, *q, &m));
            require(answers.iter().all(right), "RepresentInteger")?;
        }

        let paces = [
            PrimeNorm::solve_vartime::<L, HALF>,
            PrimeNorm::solve::<L, HALF>,
        ];
        let answers = both(&mut times[5], |pace| paces[pace](&prime_norm, &ideal, rng));
        let right = |delta: &Element<L>| {
            plain_vector(&delta.numerator).is_some_and(|delta| {
                contains(&basis, &delta) && is_probable_prime(&(norm(&delta, p) / (&n * 4)))
            })
        };
        require(answers.iter().all(right), "the search for a prime norm")?;

        let paces = [Qlapoti::solve_vartime::<HALF>, Qlapoti::solve::<HALF>];
        let answers = both(&mut times[6], |pace| paces[pace](&qlapoti, &ideal));
        let right = |betas: &[Element<L>; 2]| {
            let [first, second] = betas.each_ref().map(|beta| plain_vector(&beta.numerator));
            (first.zip(second)).is_some_and(|betas| splits_power(&betas.into(), &basis, &n, p, e))
        };
        require(answers.iter().all(right), "Qlapoti")?;
    }
    Ok(times)
}

/// Two times and their ratio, with blanks for those that are 0.
fn cells([variable, constant]: [f64; 2]) -> [String; 3] {
    let show = |x: f64, digits| match x.is_normal() {
        true => format!("{x:.digits$}"),
        false => String::new(),
    };
    let time = |x| show(x, usize::from(x < 100.0));
    [time(variable), time(constant), show(constant / variable, 2)]
}

pub fn tables(run: &Run) -> Result {
    let mut levels = vec![level::<{ width(278) }, { width(169) }>(
        run,
        Prime::new(5, 248),
    )?];
    if run.size(false, true, true) {
        levels.push(level::<{ width(410) }, { width(235) }>(
            run,
            Prime::new(65, 376),
        )?);
        levels.push(level::<{ width(532) }, { width(296) }>(
            run,
            Prime::new(27, 500),
        )?);
    }
    let head = [
        "",
        "paper: variable",
        "constant",
        "ratio",
        "ours: variable",
        "constant",
        "ratio",
    ];
    for (statistic, column, of) in [
        ("Medians", 0, Times::median as fn(&_) -> _),
        ("Means", 3, Times::mean),
    ] {
        let mut rows = Vec::new();
        for (routine, (name, paper)) in ROUTINES.iter().enumerate() {
            for (index, times) in levels.iter().enumerate() {
                let paper = cells(paper.map(|cycles| cycles[column + index] as f64 / 1e3));
                let ours = cells(times[routine].each_ref().map(of));
                let name = row![format!("{name}, level {}", 2 * index + 1)];
                rows.push([&name[..], &paper, &ours].concat());
            }
        }
        run.say(format_args!(
            "{statistic}, in the paper's thousands of cycles and in our µs:"
        ))?;
        run.table(&head, rows)?;
    }
    run.say(
        "A row with q is RepresentInteger. Beside 300 loops stands our shortest plan, which often \
         fails too. Our other searches are planned for 2^−64.",
    )
}
