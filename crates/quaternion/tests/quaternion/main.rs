//! What the tests share. They are one program, so that one build serves all.

mod diagnosis;
mod identities;
mod inert;
mod lines;
mod outside;
#[path = "../../examples/solve/program.rs"]
mod program;
mod skewed;

use std::array::from_fn;
use std::collections::HashMap;

use clap::Parser;
use num_integer::Integer;
use pqseal_lines::{Field, Notation, Program};
use pqseal_quaternion::{
    Algebra, Bounded, Element, Error, FailureBound, Ideal, InertIdeal, Int, Lattice, Order, Pace,
    PrimeNorm, Qlapoti, RepresentInteger, cornacchia, hermite_form, is_probable_prime, width,
};
use pqseal_testkit::lattice::{
    self as exact, Basis, BigInt, Ideals, convert, random_bits, random_signed,
};
use pqseal_testkit::vectors::{self, Value};
use pqseal_testkit::{SeededRng, long_run};
use program::L;
use serde_json::json;
use subtle::ConstantTimeEq;

const SHORT: usize = width(300);

fn big(value: &Value) -> BigInt {
    BigInt::parse_bytes(value.as_str().unwrap().as_bytes(), 16).unwrap()
}

fn row(value: &Value) -> [BigInt; 4] {
    from_fn(|j| big(&value[j]))
}

fn bounded(x: &BigInt) -> Bounded<L> {
    Bounded::new(&convert::<Int<L>>(x), x.bits() as u32)
}

fn plain(x: &Bounded<L>) -> BigInt {
    convert(&x.to_int::<L>().expect("a valid number"))
}

fn number(value: &Value) -> Bounded<L> {
    bounded(&big(value))
}

/// None if any is invalid.
fn hex(numbers: &[Bounded<L>]) -> Option<Value> {
    numbers
        .iter()
        .map(|x| Some(format!("{:x}", x.to_int::<L>().into_option()?)))
        .collect()
}

fn element_json(x: &Element<L>) -> Option<Value> {
    let x = x.lowest_terms();
    Some(json!({"den": hex(&[x.denominator])?[0], "num": hex(&x.numerator)?}))
}

fn lattice_json(x: &Lattice<L>) -> Option<Value> {
    let rows: Option<Value> = x.basis().iter().map(|row| hex(row)).collect();
    let json = json!({"den": hex(&[*x.denominator()])?[0], "basis": rows?});
    bool::from(x.is_valid()).then_some(json)
}

/// What `solve` prints for `input`, and whether every line had an answer.
fn run(arguments: &str, input: &str) -> (String, bool) {
    let program = program::Solve::parse_from(["solve"].into_iter().chain(arguments.split(' ')));
    let mut output = Vec::new();
    let all_answered = program.serve(input.as_bytes(), &mut output).unwrap();
    (String::from_utf8(output).unwrap(), all_answered)
}

/// The answer or the error for one line, whose strings are hex.
fn solve(routine: &str, line: &Value) -> Result<Value, String> {
    let (output, answered) = run(&format!("{routine} --radix 16"), &line.to_string());
    let reply: Value = serde_json::from_str(&output).unwrap();
    assert_eq!(reply["answer"].is_null(), !answered);
    match reply["error"].as_str() {
        Some(error) => Err(error.into()),
        None => Ok(reply["answer"].clone()),
    }
}

fn element(value: &Value) -> Element<L> {
    Element {
        numerator: row(&value["num"]).each_ref().map(bounded),
        denominator: number(&value["den"]),
    }
}

fn lattice_of(basis: &Basis, denominator: &BigInt) -> Lattice<L> {
    let rows = basis.each_ref().map(|row| row.each_ref().map(bounded));
    Lattice::new(
        &rows,
        &bounded(&exact::determinant(basis).magnitude().clone().into()),
        &bounded(denominator),
    )
}

fn basis(lattice: &Value) -> Basis {
    from_fn(|r| row(&lattice["basis"][r]))
}

/// The numerators of an element over `denominator`.
fn over(element: &Value, denominator: &BigInt) -> [BigInt; 4] {
    assert!(denominator.is_multiple_of(&big(&element["den"])));
    row(&element["num"]).map(|x| x * denominator / big(&element["den"]))
}

/// nrd(x)/nrd(I), for an x that must lie in the line's ideal.
fn cofactor(line: &Value, algebra: &Algebra<L>, x: &Value) -> BigInt {
    let d = big(&line["ideal"]["den"]);
    assert!(exact::contains(&basis(&line["ideal"]), &over(x, &d)));
    exact::norm(&over(x, &d), &convert(&algebra.p())) / (&d * &d * big(&line["norm"]))
}

fn algebra(p: &BigInt) -> Algebra<L> {
    Algebra::new(&convert(p)).unwrap()
}

fn p248() -> BigInt {
    (BigInt::from(5) << 248) - 1
}

/// A random left O0-ideal, and its Hermite form in doubled coordinates.
fn random_ideal(p: &BigInt, bits: u32, label: &str) -> (Ideal<L>, Basis) {
    let basis = Ideals::new(p, bits, label).left();
    let alpha = Element {
        numerator: basis[2].each_ref().map(bounded),
        denominator: Bounded::constant(2),
    };
    (
        Ideal::new(
            &algebra(p).standard_order(),
            &[alpha],
            &bounded(&(&basis[0][0] / 2)),
        ),
        basis,
    )
}

fn same(a: &Ideal<L>, b: &Ideal<L>) -> bool {
    (a.lattice().ct_eq(&b.lattice()) & a.left_order().lattice().ct_eq(b.left_order().lattice()))
        .into()
}
