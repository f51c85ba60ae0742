//! One line of input: its numbers, and the answer of each routine.
//!
//! The length of each number is taken as its public bound. A signer fixes its bounds in advance.

use pqseal_quaternion::{
    Algebra, Bounded, Element, FailureBound, Ideal, Int, Lattice, Order, PrimeNorm, Qlapoti,
    RepresentInteger, Vector, hermite_form, limbs, width,
};
use pqseal_testkit::SeededRng;
use serde_json::{Value, json};
use subtle::ConstantTimeEq;

/// Enough for norms near p² in the orders that they lead to, at the largest named prime.
pub const L: usize = limbs(669, 2700);
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Each prime is cofactor·2^exponent − 1, and is named after its exponent.
pub const PRIMES: [(i64, u32); 5] = [(5, 248), (3, 324), (65, 376), (27, 500), (17, 664)];

pub fn number(value: &Value) -> Result<Bounded<L>> {
    let text = value
        .as_str()
        .ok_or("a number is missing, or is not a string of hex digits")?;
    let value = Int::<L>::from_str_radix_vartime(text, 16)?;
    Ok(Bounded::new(&value, value.bit_length()))
}

fn list<T>(value: &Value, item: fn(&Value) -> Result<T>) -> Result<Vec<T>> {
    value
        .as_array()
        .ok_or("a list is missing")?
        .iter()
        .map(item)
        .collect()
}

fn vector(value: &Value) -> Result<Vector<L>> {
    Ok(list(value, number)?
        .try_into()
        .map_err(|_| "a vector must have four entries")?)
}

fn small<T: TryFrom<u64>>(line: &Value, name: &str) -> Result<T> {
    let value = line[name].as_u64().and_then(|value| value.try_into().ok());
    Ok(value.ok_or(format!("{name} must be a small JSON number"))?)
}

/// From `"prime": "p248"`, or from any `"p"` in hex.
pub fn algebra(line: &Value) -> Result<Algebra<L>> {
    let named = PRIMES
        .iter()
        .find(|(_, exponent)| line["prime"] == format!("p{exponent}"));
    let p = match named {
        Some(&(cofactor, exponent)) => {
            (Bounded::constant(cofactor) << exponent) - Bounded::constant(1)
        }
        None if line["p"].is_string() => number(&line["p"])?,
        None => {
            return Err("prime must be p248, p324, p376, p500 or p664, or p must be given".into());
        }
    };
    Ok(Algebra::new(&p.to_int_wrapping())?)
}

pub fn order(algebra: &Algebra<L>, value: &Value) -> Result<Order<L>> {
    if value.is_null() {
        return Ok(algebra.standard_order());
    }
    Ok(Order::new(
        algebra,
        &list(&value["basis"], vector)?,
        &number(&value["den"])?,
    ))
}

/// The left ideal that a lattice's basis and `norm` generate.
pub fn ideal(order: &Order<L>, value: &Value, norm: &Bounded<L>) -> Result<Ideal<L>> {
    let (rows, denominator) = (list(&value["basis"], vector)?, number(&value["den"])?);
    let generators: Vec<_> = rows
        .into_iter()
        .map(|numerator| Element {
            numerator,
            denominator,
        })
        .collect();
    Ok(Ideal::new(order, &generators, norm))
}

fn given_ideal(line: &Value) -> Result<Ideal<L>> {
    let norm = number(&line["norm"])?;
    let ideal = ideal(
        &order(&algebra(line)?, &line["order"])?,
        &line["ideal"],
        &norm,
    )?;
    // A wrong norm is a failure like any other, not a fault of the line.
    Ok(if ideal.norm().ct_eq(&norm).into() {
        ideal
    } else {
        Ideal::new(ideal.left_order(), &[], &Bounded::ZERO)
    })
}

/// None if any is invalid.
pub fn hex(numbers: &[Bounded<L>]) -> Option<Value> {
    numbers
        .iter()
        .map(|x| Some(format!("{:x}", x.to_int::<L>().into_option()?)))
        .collect()
}

fn rows_json(rows: &[Vector<L>; 4]) -> Option<Value> {
    rows.iter().map(|row| hex(row)).collect()
}

pub fn element_json(x: &Element<L>) -> Option<Value> {
    let x = x.lowest_terms();
    Some(json!({"den": hex(&[x.denominator])?[0], "num": hex(&x.numerator)?}))
}

#[allow(dead_code, reason = "the tests share this file")]
pub fn lattice_json(x: &Lattice<L>) -> Option<Value> {
    let json = json!({"den": hex(&[*x.denominator()])?[0], "basis": rows_json(x.basis())?});
    bool::from(x.is_valid()).then_some(json)
}

pub fn hnf(line: &Value) -> Result<Option<Value>> {
    let modulus = line
        .get("exponent_multiple")
        .unwrap_or(&line["det_multiple"]);
    Ok(rows_json(&hermite_form(
        &list(&line["gens"], vector)?,
        &number(modulus)?,
    )))
}

pub fn generator(line: &Value) -> Result<Option<Value>> {
    Ok(element_json(&given_ideal(line)?.generator()))
}

/// Evaluates `$body` with the constant `$w` set to the first width that holds `$bits`.
macro_rules! with_width {
    ($bits:expr, [$($size:literal),+], |$w:ident| $body:expr) => {
        $(if $bits <= $size {
            const $w: usize = width($size);
            $body
        } else)+ {
            return Err("the numbers are too large for this program".into());
        }
    };
}

pub fn equivalent(line: &Value) -> Result<Option<Value>> {
    let (ideal, bits) = (
        given_ideal(line)?,
        number(&line["bound"])?.bits().saturating_sub(1),
    );
    let plan = PrimeNorm::new(bits, FailureBound::default())?;
    // A signer takes these bases from the operating system, so that no input can be made to suit them.
    let rng = &mut SeededRng::new(line.to_string());
    Ok(element_json(
        &with_width!(bits, [236, 428, 1000], |W| plan.solve::<L, W>(&ideal, rng))
    ))
}

pub fn represent(line: &Value) -> Result<Option<Value>> {
    let (algebra, m) = (algebra(line)?, number(&line["m"])?);
    let bits = m.bits().max(algebra.p().bit_length());
    let plan = RepresentInteger::new(&algebra, small(line, "q")?, bits, FailureBound::default())?;
    Ok(hex(&with_width!(bits, [300, 556, 812, 1388], |W| plan
        .solve::<W>(&m))
    .coordinates))
}

pub fn qlapoti(line: &Value) -> Result<Option<Value>> {
    let (algebra, ideal, bound) = (algebra(line)?, given_ideal(line)?, FailureBound::default());
    let plan = Qlapoti::new(&algebra, small(line, "e")?, bound)?;
    let bits = Qlapoti::size(algebra.p().bit_length(), bound);
    Ok(with_width!(bits, [236, 428], |W| plan.solve::<W>(&ideal))
        .iter()
        .map(element_json)
        .collect())
}
