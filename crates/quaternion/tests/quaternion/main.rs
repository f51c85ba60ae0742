//! What the tests share. They are one program, so that one build serves all.

mod identities;
mod inert;
#[path = "../../examples/solve/line.rs"]
mod line;
mod outside;
mod skewed;

use std::array::from_fn;
use std::collections::HashMap;

use line::{L, element_json, hex, lattice_json, number};
use num_integer::Integer;
use pqseal_quaternion::{
    Algebra, Bounded, Element, Error, FailureBound, Ideal, InertIdeal, Int, Lattice, Order, Pace,
    PrimeNorm, Qlapoti, RepresentInteger, cornacchia, hermite_form, is_probable_prime, width,
};
use pqseal_testkit::lattice::{
    self as exact, Basis, BigInt, Ideals, convert, random_bits, random_signed,
};
use pqseal_testkit::vectors::{self, Value};
use pqseal_testkit::{SeededRng, long_run};
use subtle::ConstantTimeEq;

const SHORT: usize = width(236);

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

fn element(value: &Value) -> Element<L> {
    Element {
        numerator: row(&value["num"]).each_ref().map(bounded),
        denominator: number(&value["den"]).unwrap(),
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
