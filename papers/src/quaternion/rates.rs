//! The success rates that the loop counts rest on, from trying every candidate.

use pqseal_quaternion::{
    Census, Effort, FailureBound, Ideal, PrimeNorm, Qlapoti, RepresentInteger, width,
};
use pqseal_testkit::SeededRng;
use pqseal_testkit::lattice::Ideals;

use super::inputs::{L, Prime, bounded, plain};
use crate::run::{Result, Run, row};

/// The cofactor and the exponent of each prime, and a q > 1 that suits it.
const PRIMES: [(u32, u32, u16); 5] = [
    (5, 248, 5),
    (3, 324, 17),
    (65, 376, 5),
    (27, 500, 5),
    (17, 664, 5),
];

fn cells(name: String, effort: &Effort, censuses: impl Iterator<Item = Census>) -> Vec<String> {
    let censuses: Vec<_> = censuses.collect();
    let total = |count: fn(&Census) -> u64| censuses.iter().map(count).sum::<u64>() as f64;
    let per_slot = total(|census| census.answers) / total(|census| census.survivors);
    let share = |census: &Census| census.survivors as f64 / census.candidates as f64;
    let lowest = censuses.iter().map(share).fold(1.0, f64::min);
    row![
        name,
        format!("{} × {}", effort.rounds, effort.candidates),
        format!("{} × {}", effort.rounds, effort.slots),
        effort.finishes,
        format!("{:.4}", effort.slot_rate),
        format!("{per_slot:.4}"),
        format!("{:.5}", effort.candidate_rate),
        format!("{:.5}", lowest * per_slot),
    ]
}

/// `FULL` is the width of RepresentInteger, and `HALF` that of the other two searches.
fn searches<const FULL: usize, const HALF: usize>(
    run: &Run,
    prime: &Prime,
    q: u16,
    samples: usize,
) -> Result<Vec<Vec<String>>> {
    let (algebra, exponent) = (&prime.algebra, prime.exponent);
    let bound = FailureBound::from_bits(run.size(0, 64, 64));
    let (rng, mut rows) = (&mut SeededRng::new("rates"), Vec::new());
    let bar = run.progress(format!("p{exponent}"), 5 * samples);
    let each_sample = || (0..samples).inspect(|_| bar.inc(1));
    for q in [1, q] {
        let plan = RepresentInteger::new(algebra, q, prime.target_bits(q), bound)?;
        let census = |_| plan.census_vartime::<FULL>(&bounded(&prime.target(q, rng)));
        let name = format!("p{exponent}, q = {q}");
        rows.push(cells(name, plan.effort(), each_sample().map(census)));
    }

    // Qlapoti is hardest for the longest minimum.
    let draw = |n| prime.ideal(&Ideals::new(&prime.p, prime.bits, &format!("rates {n}")).left());
    let minimum = |ideal: &Ideal<L>| {
        let [norm, _] = algebra.norm(&ideal.reduced_basis()[0]);
        plain(&norm.div_exact(&ideal.norm(), prime.bits))
    };
    let among = run.size(1, 10, 10);
    let hardest = |n| (among * n..among * (n + 1)).map(draw).max_by_key(minimum);
    let ideals: Vec<_> = each_sample().filter_map(hardest).collect();

    let plan = PrimeNorm::new(prime.bits / 2 + 44, bound)?;
    let census = |n: usize| plan.census_vartime::<L, HALF>(&ideals[n], rng);
    let name = format!("p{exponent}, prime norm");
    rows.push(cells(name, plan.effort(), each_sample().map(census)));
    let plan = Qlapoti::new(algebra, exponent - 2, bound)?;
    let census = |n: usize| plan.census_vartime::<HALF>(&ideals[n]);
    let name = format!("p{exponent}, Qlapoti");
    rows.push(cells(name, plan.effort(), each_sample().map(census)));
    Ok(rows)
}

pub fn table(run: &Run) -> Result {
    let (samples, mut rows) = (run.size(1, 4, 20), Vec::new());
    for &(cofactor, exponent, q) in &PRIMES[..run.size(1, 5, 5)] {
        let searches = match exponent {
            248 => searches::<{ width(278) }, { width(169) }>,
            _ => searches::<{ width(700) }, { width(380) }>,
        };
        rows.extend(searches(run, &Prime::new(cofactor, exponent), q, samples)?);
    }
    run.say(format_args!(
        "Plans for a bound of 2^−64, beside the rates on {samples} inputs each:"
    ))?;
    let head = [
        "search",
        "candidates",
        "slots",
        "finishes",
        "per slot: plan",
        "mean",
        "per candidate: plan",
        "lowest",
    ];
    run.table(&head, rows)
}
