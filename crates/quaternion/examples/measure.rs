//! Measures the success rates that the loop counts rest on, and draws the chart in the docs.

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
    /// Prints an SVG chart of RepresentInteger's time and failure rate against its loop count
    Chart {
        /// Targets for each point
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

/// One panel with the slots on its x-axis. `y` runs from 0 at the bottom to 1 at the top.
struct Panel {
    left: f64,
    slots: f64,
}

impl Panel {
    fn place(&self, (slots, y): (f64, f64)) -> (f64, f64) {
        (self.left + 300.0 * slots / self.slots, 250.0 - 210.0 * y)
    }

    fn text(&self, point: (f64, f64), anchor: &str, text: &str) {
        let (x, y) = self.place(point);
        println!(
            r#"<text x="{x:.0}" y="{:.0}" text-anchor="{anchor}">{text}</text>"#,
            y + 4.0
        );
    }

    fn line(&self, colour: &str, points: impl IntoIterator<Item = (f64, f64)>) {
        let places = points.into_iter().map(|point| self.place(point));
        let points: String = places.map(|(x, y)| format!("{x:.1},{y:.1} ")).collect();
        println!(
            r#"<polyline points="{}" fill="none" stroke="{colour}"/>"#,
            points.trim_end()
        );
    }

    fn dots(&self, points: impl IntoIterator<Item = (f64, f64)>) {
        for (x, y) in points.into_iter().map(|point| self.place(point)) {
            println!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="3" fill="firebrick"/>"#);
        }
    }

    fn frame(&self, title: &str, label: impl Fn(f64) -> String) {
        for step in [0.0, 0.25, 0.5, 0.75, 1.0] {
            self.line("gainsboro", [(0.0, step), (self.slots, step)]);
            self.text((-0.02 * self.slots, step), "end", &label(step));
            self.text(
                (step * self.slots, -0.06),
                "middle",
                &(step * self.slots).to_string(),
            );
        }
        self.text((self.slots / 2.0, 1.1), "middle", title);
        self.text((self.slots / 2.0, -0.15), "middle", "exponentiations");
    }
}

fn chart(samples: u32) {
    let (p, rng) = ((BigInt::from(5) << 248) - 1, &mut SeededRng::new("chart"));
    let algebra = Algebra::<L>::new(&convert(&p)).unwrap();
    let plan =
        |bits| RepresentInteger::new(&algebra, 1, 272, FailureBound::from_bits(bits)).unwrap();
    // The slots, the share of failures and the least CPU time in milliseconds.
    let mut measure = |bits, samples: u32| {
        let (plan, mut failures, mut fastest) = (plan(bits), 0, f64::INFINITY);
        for _ in 0..samples {
            let (m, start) = (bounded(&target(rng, &p, 20)), ThreadTime::now());
            failures += u32::from((!plan.solve::<{ width(272) }>(&m).is_valid()).unwrap_u8());
            fastest = fastest.min(start.elapsed().as_secs_f64() * 1e3);
        }
        (
            f64::from(plan.effort().slots),
            f64::from(failures) / f64::from(samples),
            fastest,
        )
    };
    let failures: Vec<_> = (0..8).map(|bits| measure(bits, samples)).collect();
    let times = [0, 8, 16, 24, 32, 40, 48, 56, 64].map(|bits| measure(bits, 200));

    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 780 300" font-family="sans-serif" font-size="12">"#
    );
    println!(r#"<rect width="780" height="300" fill="white"/>"#);
    let (left, rate) = (
        Panel {
            left: 60.0,
            slots: 100.0,
        },
        plan(64).effort().slot_rate,
    );
    let height = |share: f64| 1.0 + share.log2() / 12.0;
    left.frame("Failure rate: measured (dots) and predicted (line)", |y| {
        format!("2^{}", 12.0 * (y - 1.0))
    });
    left.line(
        "steelblue",
        [0.0, 100.0].map(|slots| (slots, height((1.0 - rate).powf(slots)))),
    );
    left.dots(
        failures
            .iter()
            .filter(|point| point.1 > 0.0)
            .map(|point| (point.0, height(point.1))),
    );
    let (right, top) = (
        Panel {
            left: 450.0,
            slots: 640.0,
        },
        times[8].2.ceil(),
    );
    right.frame("Time, for failure bounds from 1 to 2^-64", |y| {
        format!("{} ms", y * top)
    });
    right.dots(times.map(|(slots, _, time)| (slots, time / top)));
    println!("</svg>");
}

fn main() {
    let (samples, prime) = match Command::parse() {
        Command::Chart { samples } => return chart(samples),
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
