//! Reduces the lattices on standard input, for use from Sage, PARI or a shell.
//!
//! Each line is `{"p": "103", "basis": [["26", "0", "0", "0"], …]}`: four row vectors in decimal,
//! under the form x² + y² + p·(z² + w²). Each gets a line `{"basis": …}` or `{"error": …}`.
//! Only the reduction takes constant time; parsing, printing and the diagnosis of errors do not.

use std::io::{self, BufRead, Write};
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use pqseal_ct_bigint::limbs_for;
use pqseal_ct_lattice4::{Int, Method, Plan, Reduction};
use pqseal_testkit::lattice::{
    Basis, BigInt, LEVELS, Level, convert, convert_rows, determinant, gram,
};
use serde_json::{Value, json};

/// Reads lines {"p": …, "basis": …} and writes a Minkowski-reduced basis for each.
#[derive(Parser)]
struct Options {
    /// The SQIsign level, which bounds p to 254, 378 or 502 bits
    #[arg(long, value_name = "1|3|5", value_parser = level)]
    level: Level,
    /// What the lattices are
    #[arg(long)]
    class: Class,
    /// Use the proven schedule of exact steps, not the windowed one
    #[arg(long)]
    proven: bool,
    /// Run the paper's algorithm alone with these counts, and print even an unreduced basis
    #[arg(long, num_args = 2, value_names = ["T_BKZ", "T_LAGR"], conflicts_with = "proven",
          action = clap::ArgAction::Set)]
    counts: Option<Vec<u32>>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Class {
    /// Ideals in doubled coordinates and Hermite form, with norms of up to 260, 385 or 508 bits
    Typical,
    /// The same, with norms of up to 469, 684 or 919 bits
    Largest,
    /// Any basis, with entries of up to 270, 395 or 518 bits
    General,
}

fn level(text: &str) -> Result<Level, &'static str> {
    let named = |level: &Level| level.number.to_string() == text;
    LEVELS
        .into_iter()
        .find(named)
        .ok_or("the levels are 1, 3 and 5")
}

fn integer(value: &Value, name: &str, bits: u32) -> Result<BigInt, String> {
    let text = match value {
        Value::String(text) => text.clone(),
        Value::Number(number) if !number.is_f64() => number.to_string(),
        _ => return Err(format!("{name} must be a string of decimal digits")),
    };
    let parsed = text.parse::<Int<{ limbs_for(1000) }>>();
    let number: BigInt = convert(&parsed.map_err(|error| format!("{name}: {error}"))?);
    if number.bits() > bits.into() {
        return Err(format!(
            "{name} has more than the {bits} bits of this level and class"
        ));
    }
    Ok(number)
}

fn four<T>(value: &Value, item: impl Fn(&Value) -> Result<T, String>) -> Result<[T; 4], String> {
    let items = value
        .as_array()
        .into_iter()
        .flatten()
        .map(item)
        .collect::<Result<Vec<T>, _>>()?;
    items
        .try_into()
        .map_err(|_| "basis must be four lists of four integers".into())
}

impl Options {
    /// The bound on an ideal's norm, or on a general basis's entries.
    fn size(&self) -> u32 {
        match self.class {
            Class::Typical => self.level.typical,
            Class::Largest => self.level.largest,
            Class::General => self.level.typical + 10,
        }
    }

    fn adjust<Input: Copy>(&self, plan: Plan<Input>) -> Plan<Input> {
        match self.counts.as_deref() {
            Some(&[tours, steps]) => plan
                .with_method(Method::Uniform { tours, steps })
                .without_finish(),
            _ if self.proven => plan.with_method(Method::Proven),
            _ => plan,
        }
    }

    fn answer(&self, line: &[u8]) -> Result<Value, String> {
        let line: Value =
            serde_json::from_slice(line).map_err(|error| format!("not JSON: {error}"))?;
        let p = integer(&line["p"], "p", self.level.p_bits)?;
        let bits = self.size() + u32::from(self.class != Class::General);
        let basis = four(&line["basis"], |row| {
            four(row, |x| integer(x, "an entry", bits))
        })?;
        if p <= BigInt::ZERO {
            return Err("p must be positive".into());
        }
        if determinant(&basis) == BigInt::ZERO {
            return Err("the basis is singular".into());
        }
        // Two widths serve all plans. Time depends on the plan far more than on the width.
        match self.class {
            Class::General => self.reduce::<{ Plan::basis(502, 518).limbs() }>(&basis, &p),
            _ => self.reduce::<{ limbs_for(4800) }>(&basis, &p),
        }
    }

    fn reduce<const L: usize>(&self, basis: &Basis, p: &BigInt) -> Result<Value, String> {
        let (rows, p_bits) = (convert_rows(basis), p.bits() as u32);
        let reduced: Reduction<L> = if self.class == Class::General {
            self.adjust(Plan::basis(p_bits, self.size()))
                .reduce(&rows, &convert(p))
        } else {
            let scale = convert(&self.scale(basis, p)?);
            self.adjust(Plan::ideal(p_bits, self.size()))
                .reduce(&rows, &convert(p), &scale)
        };
        if !bool::from(reduced.spans_input()) {
            return Err("not an ideal in Hermite form; try --class general".into());
        }
        if self.counts.is_none() && !bool::from(reduced.is_certified()) {
            return Err("the result is not Minkowski reduced".into());
        }
        Ok(json!(convert_rows::<String, 4>(reduced.basis())))
    }

    /// Twice the ideal's norm.
    fn scale(&self, basis: &Basis, p: &BigInt) -> Result<BigInt, String> {
        let scale = BigInt::from(determinant(basis).magnitude().sqrt());
        if gram(basis, p)
            .as_flattened()
            .iter()
            .any(|x| x % &scale != BigInt::ZERO)
        {
            return Err("not an ideal in doubled coordinates; try --class general".into());
        }
        if scale.bits() > u64::from(self.size() + 1) {
            return Err(format!(
                "the norm has more than the {} bits of this class",
                self.size()
            ));
        }
        Ok(scale)
    }
}

/// Whether every line had an answer.
fn run(options: &Options) -> io::Result<bool> {
    let (mut output, mut all_answered) = (io::stdout().lock(), true);
    for line in io::stdin().lock().split(b'\n') {
        let line = line?;
        if line.trim_ascii().is_empty() {
            continue;
        }
        let answer = options.answer(&line);
        all_answered &= answer.is_ok();
        let reply = answer.map_or_else(
            |error| json!({"error": error}),
            |basis| json!({"basis": basis}),
        );
        writeln!(output, "{reply}")?;
    }
    Ok(all_answered)
}

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(all_answered) => u8::from(!all_answered).into(),
        Err(error) => {
            eprintln!("reduce: {error}");
            2.into()
        }
    }
}
