//! Words as terms of SMT-LIB, so that running a function writes down what it computes.
//!
//! A term is an integer of any size that is congruent to its word. It is wrapped only where more than
//! that matters, which keeps the solver's work small.

use std::cell::RefCell;
use std::fmt::{self, Write};
use std::ops::{Add, Mul, Shr, Sub};

use crate::range::Range;
use crate::runner::Outcome;
use crate::z3;

#[derive(Default)]
struct Script {
    premises: String,
    /// What must hold for the terms to be right, such as that a checked sum does not overflow.
    duties: String,
    /// The factors of each product with a number.
    products: Vec<[Term; 2]>,
}

thread_local! {
    static SCRIPT: RefCell<Script> = RefCell::default();
}

/// Proves the claim that `run` returns, from what it assumes.
pub fn prove(run: impl FnOnce() -> String) -> Outcome {
    SCRIPT.take();
    let claim = run();
    let script = SCRIPT.take();
    z3::prove(
        &script.premises,
        &format!("(and {claim} {})", script.duties),
    )
}

/// The products with `number` that have been formed so far.
pub fn multiples_of(number: i64) -> Vec<Term> {
    let products = SCRIPT.with_borrow(|script| script.products.clone());
    let has_it = |factors: &[Term; 2]| factors[1].0 == number.to_string();
    products
        .into_iter()
        .filter(has_it)
        .map(|[a, b]| a * b)
        .collect()
}

pub fn assume(formula: String) {
    SCRIPT.with_borrow_mut(|script| write!(script.premises, "(assert {formula})").unwrap());
}

/// An integer.
#[derive(Clone, Copy)]
pub struct Term(&'static str);

impl Term {
    fn new(text: String) -> Self {
        Self(text.leak())
    }

    pub fn number(value: i64) -> Self {
        match value < 0 {
            true => Self::new(format!("(- {})", value.unsigned_abs())),
            false => Self::new(value.to_string()),
        }
    }

    pub fn symbol(name: &str) -> Self {
        let declaration = format!("(declare-const {name} Int)");
        SCRIPT.with_borrow_mut(|script| {
            if !script.premises.contains(&declaration) {
                script.premises += &declaration;
            }
        });
        Self::new(name.into())
    }

    fn is_number(self) -> bool {
        self.0
            .trim_matches(['(', '-', ' ', ')'])
            .parse::<u64>()
            .is_ok()
    }

    fn is_symbol(self) -> bool {
        self.0.starts_with(char::is_alphabetic)
    }

    pub fn within(self, range: Range) -> String {
        let [low, high] = [range.low, range.high].map(Self::number);
        format!("(<= {low} {self} {high})")
    }

    /// Adds to the claim that this fits a signed word.
    pub fn fitting(self, bits: u32) -> Self {
        SCRIPT.with_borrow_mut(|script| script.duties += &self.within(Range::of_word(bits)));
        self
    }

    /// The value of a 32-bit word.
    pub fn wrapped(self) -> Self {
        if self.is_number() || self.is_symbol() {
            return self.fitting(32);
        }
        self - ((self + Self::number(1 << 31)) >> 32) * Self::number(1 << 32)
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl Add for Term {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(format!("(+ {self} {other})"))
    }
}

impl Sub for Term {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(format!("(- {self} {other})"))
    }
}

/// The product of two symbols is a third, of which the solver knows only what is assumed.
impl Mul for Term {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        if self.is_number() || other.is_number() {
            SCRIPT.with_borrow_mut(|script| script.products.push([self, other]));
            return Self::new(format!("(* {self} {other})"));
        }
        assert!(self.is_symbol() && other.is_symbol(), "a nested product");
        Self::symbol(&format!("{}*{}", self.0.min(other.0), self.0.max(other.0)))
    }
}

/// Rounds down. z3 is slow with its own `div`, so the quotient is a new symbol.
impl Shr<u32> for Term {
    type Output = Self;

    fn shr(self, bits: u32) -> Self {
        let unique = SCRIPT.with_borrow(|script| script.premises.len());
        let quotient = Self::symbol(&format!("k{unique}"));
        let remainder = self - quotient * Self::number(1 << bits);
        assume(remainder.within(Range::new(0, (1 << bits) - 1)));
        // The parentheses keep it from passing for an input.
        quotient + Self::number(0)
    }
}

/// An `i32`.
#[derive(Clone, Copy)]
pub struct Narrow(pub Term);

/// An `i64` that equals its term, since its arithmetic must not overflow.
#[derive(Clone, Copy)]
pub struct Wide(pub Term);

impl Narrow {
    pub fn wrapping_mul(self, other: impl Into<Self>) -> Self {
        Self(self.0 * other.into().0)
    }

    pub fn wrapping_sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Wide {
    pub fn low_half(self) -> Narrow {
        Narrow(self.0)
    }

    pub fn high_half(self) -> Narrow {
        Narrow(self.0 >> 32)
    }
}

impl From<i32> for Narrow {
    fn from(value: i32) -> Self {
        Self(Term::number(value.into()))
    }
}

impl<T: Into<Narrow>> From<T> for Wide {
    fn from(value: T) -> Self {
        Self(value.into().0.wrapped())
    }
}

macro_rules! checked {
    ($($operator:ident::$method:ident),+) => {$(
        impl $operator for Wide {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0).fitting(64))
            }
        }
    )+};
}
checked!(Add::add, Sub::sub, Mul::mul);

impl Shr<u32> for Wide {
    type Output = Self;

    fn shr(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }
}
