//! Measures the success rates that the loop counts rest on.

use clap::{Parser, value_parser};
use cpu_time::ThreadTime;
use pqseal_quaternion::{
    Algebra, Bounded, Census, Effort, Element, FailureBound, Ideal, Int, PrimeNorm, Qlapoti,
    RepresentInteger, limbs, width,
};
use pqseal_testkit::SeededRng;
use pqseal_testkit::lattice::{BigInt, Ideals, convert, random_bits};

const L: usize = limbs(669, 700);
const BOUND: FailureBound = FailureBound::from_bits(64);

/// Measures the searches on random inputs.
#[derive(Parser)]
enum Command {
    /// Prints the planned and the measured success rates at each prime, as a Markdown table
    Rates {
        /// Inputs for each row. Ideals are the hardest of ten times as many
        #[arg(long, default_value_t = 20, value_parser = value_parser!(u32).range(1..))]
        samples: u32,
        /// Only the prime with this exponent, such as 248
        #[arg(long)]
        prime: Option<u32>,
    },
    /// Prints a table of RepresentInteger's time and failure rate against its loop count
    Curve {
        /// Targets for each bound that is low enough to show failures
        #[arg(long, default_value_t = 4000, value_parser = value_parser!(u32).range(1..))]
        samples: u32,
    },
}

fn bounded(x: &BigInt) -> Bounded<L> {
    Bounded::new(&convert::<Int<L>>(x), x.bits() as u32)
}

/// An odd target just above 2^`excess`·p.
fn target(rng: &mut SeededRng, p: &BigInt, excess: u32) -> BigInt {
    ((p << excess) + random_bits(rng, p.bits() as u32 + excess - 4)) | BigInt::from(1)
}

fn row(name: String, effort: &Effort, censuses: &[Census]) {
    let total = |count: fn(&Census) -> u64| censuses.iter().map(count).sum::<u64>() as f64;
    let per_slot = total(|census| census.answers) / total(|census| census.survivors);
    let share = |census: &Census| census.survivors as f64 / census.candidates as f64;
    let lowest = censuses.iter().map(share).fold(1.0, f64::min);
    let Effort {
        rounds,
        candidates,
        slots,
        finishes,
        candidate_rate,
        slot_rate,
        ..
    } = effort;
    println!(
        "| {name} | {rounds} × {candidates} | {rounds} × {slots} | {finishes} | {slot_rate:.4} | \
         {per_slot:.4} | {candidate_rate:.5} | {:.5} |",
        lowest * per_slot
    );
}

fn rates<const FULL: usize, const HALF: usize>(
    (cofactor, exponent, q): (u32, u32, u16),
    samples: u32,
) {
    let p: BigInt = (BigInt::from(cofactor) << exponent) - 1;
    let (algebra, p_bits) = (Algebra::<L>::new(&convert(&p)).unwrap(), p.bits() as u32);
    let rng = &mut SeededRng::new("rates");
    for (q, excess) in [(1, 20), (q, 26)] {
        let plan = RepresentInteger::new(&algebra, q, p_bits + excess + 1, BOUND).unwrap();
        let census = |_| plan.census_vartime::<FULL>(&bounded(&target(rng, &p, excess)));
        let censuses: Vec<_> = (0..samples).map(census).collect();
        row(format!("p{exponent}, q = {q}"), plan.effort(), &censuses);
    }

    // Qlapoti is hardest for the longest minimum.
    let draw = |n: u32| {
        let basis = Ideals::new(&p, p_bits, &format!("rates {n}")).left();
        let alpha = Element {
            numerator: basis[2].each_ref().map(bounded),
            denominator: Bounded::constant(2),
        };
        Ideal::new(
            &algebra.standard_order(),
            &[alpha],
            &bounded(&(&basis[0][0] / 2)),
        )
    };
    let minimum = |ideal: &Ideal<L>| {
        let [norm, _] = algebra.norm(&ideal.reduced_basis()[0]);
        convert::<BigInt>(&norm.div_exact(&ideal.norm(), p_bits).to_int_wrapping::<L>())
    };
    let hardest = |n: u32| (10 * n..10 * n + 10).map(draw).max_by_key(minimum).unwrap();
    let ideals: Vec<_> = (0..samples).map(hardest).collect();

    let plan = PrimeNorm::new(p_bits / 2 + 44, BOUND).unwrap();
    let censuses: Vec<_> = ideals
        .iter()
        .map(|x| plan.census_vartime::<L, HALF>(x, rng))
        .collect();
    row(format!("p{exponent}, prime norm"), plan.effort(), &censuses);
    let plan = Qlapoti::new(&algebra, exponent - 2, BOUND).unwrap();
    let censuses: Vec<_> = ideals
        .iter()
        .map(|x| plan.census_vartime::<HALF>(x))
        .collect();
    row(format!("p{exponent}, Qlapoti"), plan.effort(), &censuses);
}

fn curve(samples: u32) {
    let (p, rng) = ((BigInt::from(5) << 248) - 1, &mut SeededRng::new("curve"));
    let algebra = Algebra::<L>::new(&convert(&p)).unwrap();
    println!("| bound | slots | least time, ms | targets | failure rate: predicted | measured |");
    println!("|---|--:|--:|--:|--:|--:|");
    for bits in (0..8).chain([8, 16, 24, 32, 40, 48, 56, 64]) {
        let plan = RepresentInteger::new(&algebra, 1, 272, FailureBound::from_bits(bits)).unwrap();
        let samples = if bits < 8 { samples } else { samples.min(100) };
        let (mut failures, mut fastest) = (0, f64::INFINITY);
        for _ in 0..samples {
            let (m, start) = (bounded(&target(rng, &p, 20)), ThreadTime::now());
            failures += u32::from((!plan.solve::<{ width(272) }>(&m).is_valid()).unwrap_u8());
            fastest = fastest.min(start.elapsed().as_secs_f64() * 1e3);
        }
        let Effort {
            slots, slot_rate, ..
        } = *plan.effort();
        println!(
            "| 2^−{bits} | {slots} | {fastest:.2} | {samples} | {:.1e} | {:.1e} |",
            (1.0 - slot_rate).powf(slots.into()),
            f64::from(failures) / f64::from(samples)
        );
    }
}

fn main() {
    let (samples, prime) = match Command::parse() {
        Command::Curve { samples } => return curve(samples),
        Command::Rates { samples, prime } => (samples, prime),
    };
    println!(
        "| search | candidates | slots | finishes | per slot: plan | mean | per candidate: plan | lowest |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for parameters in [
        (5, 248, 5),
        (3, 324, 17),
        (65, 376, 5),
        (27, 500, 5),
        (17, 664, 5),
    ] {
        match parameters.1 {
            exponent if prime.is_some_and(|only| only != exponent) => {}
            248 => rates::<{ width(272) }, { width(172) }>(parameters, samples),
            _ => rates::<{ width(700) }, { width(380) }>(parameters, samples),
        }
    }
}
