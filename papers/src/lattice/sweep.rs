//! How often the certificate fails against the two iteration counts, and with the library's own.

use clap::{Args, value_parser};
use pqseal_ct_lattice4::{Ideal, Matrix, Method, Plan};
use pqseal_testkit::lattice::{BigInt, Ideals, LEVELS, convert, convert_rows, is_probable_prime};

use super::WIDE;
use crate::run::{Result, Run, row};

#[derive(Args)]
pub struct Options {
    /// A prime that is 3 modulo 4, in decimal, of up to 700 bits; by default that of level 1
    #[arg(long, value_parser = prime)]
    prime: Option<BigInt>,
    /// The bit length of the ideals' norms
    #[arg(long, default_value_t = 260, value_parser = value_parser!(u32).range(9..=1000))]
    norm_bits: u32,
    /// Ideals for each pair of counts: half are left O0-ideals, half are products of two [default: 30]
    #[arg(long, value_parser = value_parser!(u32).range(1..=100_000))]
    samples: Option<u32>,
    /// The rows: values of T_BKZ
    #[arg(long, value_delimiter = ',', default_value = "4,6,7,8,9,10,12,14,16")]
    #[arg(value_parser = value_parser!(u32).range(..=1000))]
    tours: Vec<u32>,
    /// The columns: values of T_Lagr
    #[arg(long, value_delimiter = ',', default_value = "4,6,8,10,16,32")]
    #[arg(value_parser = value_parser!(u32).range(..=100_000))]
    steps: Vec<u32>,
    /// Leave out the Minkowski finish, as the paper does
    #[arg(long)]
    no_finish: bool,
}

fn prime(text: &str) -> std::result::Result<BigInt, &'static str> {
    let suits = |p: &BigInt| p.bits() <= 700 && p % 4 == 3.into() && is_probable_prime(p);
    text.parse()
        .ok()
        .filter(suits)
        .ok_or("not a prime of up to 700 bits that is 3 modulo 4")
}

pub fn table(run: &Run, options: Options) -> Result {
    let (p, norm_bits) = (
        options.prime.unwrap_or_else(|| LEVELS[0].p()),
        options.norm_bits,
    );
    let count = options.samples.unwrap_or(run.size(1, 30, 1000));
    let sample = |n: u32| {
        let mut ideals = Ideals::new(&p, norm_bits, &format!("sweep {n}"));
        convert_rows(&[Ideals::left, Ideals::product][n as usize % 2](
            &mut ideals,
        ))
    };
    let plan = Plan::ideal(p.bits() as u32, norm_bits);
    let plan = if options.no_finish {
        plan.without_finish()
    } else {
        plan
    };
    let tours = &options.tours[..run.size(1, options.tours.len(), options.tours.len())];
    let steps = &options.steps;
    let uniform = |&tours| {
        steps
            .iter()
            .map(move |&steps| Method::Uniform { tours, steps })
    };
    let methods = tours
        .iter()
        .flat_map(uniform)
        .chain([Method::Proven, Method::Windowed]);
    let plans: Vec<Plan<Ideal>> = methods.map(|method| plan.with_method(method)).collect();

    let (prime, mut failures) = (convert(&p), vec![0u32; plans.len()]);
    for n in run.progress("ideals", count as usize).wrap_iter(0..count) {
        let basis: Matrix<WIDE> = sample(n);
        for (plan, failed) in plans.iter().zip(&mut failures) {
            let certified = plan.reduce(&basis, &prime, &basis[0][0]).is_certified();
            *failed += u32::from(!bool::from(certified));
        }
    }

    // Rounded up, so that 0% means none.
    let percent = |failed: &u32| format!("{}%", (100 * failed).div_ceil(count));
    let cells: Vec<_> = failures.iter().map(percent).collect();
    let rows = tours.iter().zip(cells.chunks(steps.len()));
    let rows = rows.map(|(tours, cells)| [&[tours.to_string()], cells].concat());
    let mut head = row!["tours"];
    head.extend(steps.iter().map(|steps| format!("{steps} steps")));
    run.say(format_args!(
        "Failures among {count} ideals; p has {} bits, the norms {norm_bits}:",
        p.bits()
    ))?;
    run.table(&head, rows.collect())?;
    let own = &cells[cells.len() - 2..];
    run.say(format_args!(
        "Proven method: {}. Windowed method: {}.",
        own[0], own[1]
    ))
}
