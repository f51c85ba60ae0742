//! Charts how often the certificate fails against the two iteration counts, as in the paper's
//! section 4.2, and compares the two schedules of this crate.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, value_parser};
use pqseal_ct_bigint::limbs_for;
use pqseal_ct_lattice4::{Ideal, Matrix, Method, Plan};
use pqseal_testkit::lattice::{BigInt, Ideals, LEVELS, convert, convert_rows, is_probable_prime};

/// Holds every plan that the options allow.
const L: usize = limbs_for(5600);

/// Charts the share of random ideals that BKZ-2 with uniform counts fails to reduce.
#[derive(Parser)]
struct Options {
    /// A prime that is 3 modulo 4, in decimal, of up to 700 bits; by default that of level 1
    #[arg(long, value_parser = prime)]
    prime: Option<BigInt>,
    /// The bit length of the ideals' norms
    #[arg(long, default_value_t = 260, value_parser = value_parser!(u32).range(9..=1000))]
    norm_bits: u32,
    /// Ideals for each pair of counts: half are left O0-ideals, half are products of two
    #[arg(long, default_value_t = 30, value_parser = value_parser!(u32).range(1..=100_000))]
    samples: u32,
    /// The rows: values of T_BKZ
    #[arg(long, value_delimiter = ',', default_value = "4,6,7,8,9,10,12,14,16")]
    tours: Vec<u32>,
    /// The columns: values of T_Lagr
    #[arg(long, value_delimiter = ',', default_value = "4,6,8,10,16,32")]
    steps: Vec<u32>,
    /// Leave out the Minkowski finish, as the paper does
    #[arg(long)]
    no_finish: bool,
}

fn prime(text: &str) -> Result<BigInt, &'static str> {
    let suits = |p: &BigInt| p.bits() <= 700 && p % 4 == 3.into() && is_probable_prime(p);
    text.parse()
        .ok()
        .filter(suits)
        .ok_or("not a prime of up to 700 bits that is 3 modulo 4")
}

fn run(options: Options) -> io::Result<()> {
    let p = options.prime.unwrap_or_else(|| LEVELS[0].p());
    let sample = |n: u32| {
        let mut ideals = Ideals::new(&p, options.norm_bits, &format!("sweep {n}"));
        convert_rows(&if n.is_multiple_of(2) {
            ideals.left()
        } else {
            ideals.product()
        })
    };
    let samples: Vec<Matrix<L>> = (0..options.samples).map(sample).collect();
    let plan = Plan::ideal(p.bits() as u32, options.norm_bits);
    let plan = if options.no_finish {
        plan.without_finish()
    } else {
        plan
    };
    let cell = |plan: Plan<Ideal>| {
        let fails = |basis: &&Matrix<L>| {
            (!plan
                .reduce(basis, &convert(&p), &basis[0][0])
                .is_certified())
            .into()
        };
        let failures = samples.iter().filter(fails).count();
        let [percent, bar] = [100, 5].map(|whole| (whole * failures).div_ceil(samples.len()));
        format!("{percent:>4}% {:<5}", "#".repeat(bar))
    };

    let mut out = io::stdout().lock();
    let (count, p_bits, norm_bits) = (samples.len(), p.bits(), options.norm_bits);
    writeln!(
        out,
        "Failures among {count} ideals; p has {p_bits} bits, the norms {norm_bits}\n"
    )?;
    let heads: String = options
        .steps
        .iter()
        .map(|steps| format!("{steps:>5}      "))
        .collect();
    writeln!(out, "tours \\ steps{}", heads.trim_end())?;
    for tours in options.tours {
        let uniform = |&steps: &u32| cell(plan.with_method(Method::Uniform { tours, steps }));
        let row: String = options.steps.iter().map(uniform).collect();
        writeln!(out, "{tours:>5}        {}", row.trim_end())?;
    }
    writeln!(out)?;
    for (name, method) in [("proven", Method::Proven), ("windowed", Method::Windowed)] {
        writeln!(
            out,
            "{name:<13}{}",
            cell(plan.with_method(method)).trim_end()
        )?;
    }
    Ok(())
}

fn main() -> ExitCode {
    let Err(error) = run(Options::parse()) else {
        return ExitCode::SUCCESS;
    };
    eprintln!("sweep: {error}");
    2.into()
}
