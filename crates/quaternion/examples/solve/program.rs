//! The options, and each routine's answer to one line.
//!
//! The length of each number is taken as its public bound. A signer fixes its bounds in advance.

use clap::{Parser, ValueEnum};
use pqseal_lines::{Field, Notation, Program, Result, list};
use pqseal_quaternion::{
    Algebra, Bounded, Element, Error, FailureBound, Ideal, Int, Order, PrimeNorm, Qlapoti,
    RepresentInteger, Vector, hermite_form, limbs, width,
};
use pqseal_testkit::SeededRng;
use pqseal_testkit::lattice::{BigInt, convert, is_probable_prime};

/// Enough for norms near p² in the orders that they lead to, at the largest named prime.
pub const L: usize = limbs(669, 2700);
/// The most bits in p and in any other integer. `L` holds the product of two.
const MOST_P: u32 = 2048;
const MOST_BITS: u32 = 5600;
const MOST_GENERATORS: usize = 1000;

/// Reads a JSON object from each line, and writes {"id": …, "answer": …} for it.
///
/// If a line fails, its answer is null, its "error" gives the cause, and the exit status is 1.
#[derive(Parser)]
#[command(name = "solve")]
pub struct Solve {
    routine: Routine,
    #[command(flatten)]
    notation: Notation,
}

#[derive(Clone, Copy, ValueEnum)]
enum Routine {
    /// The Hermite form of "gens", modulo "exponent_multiple" or "det_multiple"
    Hnf,
    /// A generator of "ideal", given "prime" or "p", "order" and "norm"
    Generator,
    /// An element of "ideal" whose norm over "norm" is a prime below "bound"
    Equivalent,
    /// The coordinates of an element of norm "m", given "prime" or "p", and "q"
    Represent,
    /// Two elements of the O0-ideal "ideal" whose norms over "norm" add up to 2^"e"
    Qlapoti,
}

fn bounded(value: &BigInt) -> Bounded<L> {
    Bounded::new_vartime(&convert::<Int<L>>(value))
}

fn number(field: &Field) -> Result<Bounded<L>> {
    Ok(bounded(&field.integer(MOST_BITS)?))
}

fn positive(field: &Field) -> Result<Bounded<L>> {
    Ok(bounded(&field.positive(MOST_BITS)?))
}

fn small(field: &Field) -> Result<u16> {
    Ok(field.positive(16)?.try_into()?)
}

fn lattice(field: &Field) -> Result<([Vector<L>; 4], Bounded<L>)> {
    let basis = field.get("basis")?.four(|row| row.four(number))?;
    Ok((basis, positive(&field.get("den")?)?))
}

pub fn algebra(line: &Field) -> Result<Algebra<L>> {
    let p = line.p(MOST_P)?;
    if !is_probable_prime(&p) {
        return Err("unsuitable: p is not prime".into());
    }
    Ok(Algebra::new(&convert(&p))?)
}

pub fn order(line: &Field) -> Result<Order<L>> {
    let algebra = algebra(line)?;
    let Some(order) = line.get("order")?.present() else {
        return Ok(algebra.standard_order());
    };
    let (basis, denominator) = lattice(&order)?;
    let order = Order::from_basis_vartime(&algebra, &basis, &denominator);
    Ok(order.map_err(|diagnosis| format!("{diagnosis} (in order)"))?)
}

fn ideal(line: &Field) -> Result<Ideal<L>> {
    let (order, norm) = (order(line)?, positive(&line.get("norm")?)?);
    let (basis, denominator) = lattice(&line.get("ideal")?)?;
    Ok(Ideal::from_basis_vartime(
        &order,
        &basis,
        &denominator,
        &norm,
    )?)
}

/// Evaluates `$body` with the constant `$w` set to the first width that holds `$bits`. The routines
/// share their widths, since the tests for primality are compiled again for each.
macro_rules! with_width {
    ($bits:expr, [$($size:literal),+], |$w:ident| $body:expr) => {
        $(if $bits <= $size {
            const $w: usize = width($size);
            $body
        } else)+ {
            return Err("too wide for this program".into());
        }
    };
}

impl Solve {
    fn integer(&self, x: &Bounded<L>) -> Result<String> {
        let value = x.to_int::<L>().into_option();
        let value = value.ok_or("too wide for this program: the answer does not fit")?;
        Ok(self.notation.write(&convert(&value)))
    }

    fn row(&self, row: &Vector<L>) -> Result<String> {
        let entries: Result<Vec<_>> = row.iter().map(|x| self.integer(x)).collect();
        Ok(list(entries?))
    }

    fn element(&self, x: &Element<L>) -> Result<String> {
        let x = x.lowest_terms();
        let (den, num) = (self.integer(&x.denominator)?, self.row(&x.numerator)?);
        Ok(format!(r#"{{"den":{den},"num":{num}}}"#))
    }

    fn hnf(&self, line: &Field) -> Result<String> {
        let modulus = (line.get("exponent_multiple")?.present())
            .or(line.get("det_multiple")?.present())
            .ok_or("exponent_multiple or det_multiple is missing")?;
        let rows = line.get("gens")?.items()?;
        if rows.len() > MOST_GENERATORS {
            return Err(format!("gens may have {MOST_GENERATORS} rows").into());
        }
        let rows: Result<Vec<_>> = rows.iter().map(|row| row.four(number)).collect();
        let form = hermite_form(&rows?, &positive(&modulus)?);
        let rows: Result<Vec<_>> = form.iter().map(|row| self.row(row)).collect();
        Ok(list(rows?))
    }

    fn generator(&self, line: &Field) -> Result<String> {
        let ideal = ideal(line)?;
        let alpha = ideal.generator();
        if !bool::from(alpha.is_valid()) {
            ideal.diagnose_generator_vartime()?;
        }
        self.element(&alpha)
    }

    fn equivalent(&self, line: &Field) -> Result<String> {
        let bits = line.get("bound")?.positive(1001)?.bits() as u32 - 1;
        if bits < 16 {
            return Err("unsuitable: bound must be at least 2^16".into());
        }
        let plan = PrimeNorm::new(bits, FailureBound::default())?;
        let ideal = ideal(line)?;
        // A signer takes these bases from the operating system, so that no input can be made to suit them.
        let rng = &mut SeededRng::new(line.json().unwrap_or_default());
        with_width!(bits, [300, 428, 1388], |W| {
            let delta = plan.solve::<L, W>(&ideal, rng);
            if !bool::from(delta.is_valid()) {
                plan.diagnose_vartime::<L, W>(&ideal, rng)?;
            }
            self.element(&delta)
        })
    }

    fn represent(&self, line: &Field) -> Result<String> {
        const MOST: u32 = 1388;
        let (p, m) = (line.p(MOST)?, line.get("m")?.positive(MOST)?);
        let (bits, q) = (m.bits().max(p.bits()) as u32, small(&line.get("q")?)?);
        let plan = RepresentInteger::new(&algebra(line)?, q, bits, FailureBound::default())?;
        let m = bounded(&m);
        with_width!(bits, [300, 428, 812, 1388], |W| {
            let found = plan.solve::<W>(&m);
            if !bool::from(found.is_valid()) {
                plan.diagnose_vartime::<W>(&m)?;
            }
            self.row(&found.coordinates)
        })
    }

    fn qlapoti(&self, line: &Field) -> Result<String> {
        let (bound, e) = (FailureBound::default(), small(&line.get("e")?)?);
        let bits = Qlapoti::size(line.p(784)?.bits() as u32, bound);
        let plan = Qlapoti::new(&algebra(line)?, e.into(), bound).map_err(|error| match error {
            Error::UnsuitableSize => "p needs 200 bits, and e from 2 to 30 fewer than p has".into(),
            error => error.to_string(),
        })?;
        let ideal = ideal(line)?;
        let [first, second] = with_width!(bits, [300, 428], |W| {
            let betas = plan.solve::<W>(&ideal);
            if !bool::from(betas[0].is_valid()) {
                plan.diagnose_vartime::<W>(&ideal)?;
            }
            betas
        });
        Ok(list([self.element(&first)?, self.element(&second)?]))
    }
}

impl Program for Solve {
    const NAME: &str = "solve";

    fn notation(&self) -> Notation {
        self.notation
    }

    fn answer(&self, line: &Field) -> Result<String> {
        match self.routine {
            Routine::Hnf => self.hnf(line),
            Routine::Generator => self.generator(line),
            Routine::Equivalent => self.equivalent(line),
            Routine::Represent => self.represent(line),
            Routine::Qlapoti => self.qlapoti(line),
        }
    }

    fn reply(id: Option<&str>, outcome: std::result::Result<&str, &str>) -> String {
        let id = id.unwrap_or("null");
        match outcome {
            Ok(answer) => format!(r#"{{"id":{id},"answer":{answer}}}"#),
            Err(error) => format!(r#"{{"id":{id},"answer":null,"error":{error}}}"#),
        }
    }
}
