//! Formulas over the integers, which are linear: a product of two unknowns stands as a third
//! unknown, bounded by one of the [`LEMMAS`].

use std::fmt::{self, Display};
use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::BigUint;
use pqseal_isogeny::Uint;

use crate::runner::{Failure, Outcome};
use crate::z3;

/// What [`Model`] assumes of products: a name, the premise, the claim, and a false twin of it.
pub const LEMMAS: [[&str; 4]; 3] = [
    [
        "a product",
        "(and (<= 0 a A) (<= 0 b B))",
        "(<= 0 (* a b) (* A B))",
        "(< (* a b) (* A B))",
    ],
    [
        "a signed product",
        "(and (<= (- A) a A) (<= (- B) b B))",
        "(<= (- (* A B)) (* a b) (* A B))",
        "(<= 0 (* a b))",
    ],
    [
        "a product whose factors have a bounded sum",
        "(and (<= 0 a) (<= 0 b) (<= (+ a b) A))",
        "(<= 0 (* 4 a b) (* A A))",
        "(<= (* 5 a b) (* A A))",
    ],
];

/// An integer or a truth value, in SMT-LIB. Its text is leaked so that formulas need no `clone`.
#[derive(Clone, Copy)]
pub struct Term(&'static str);

fn term(text: String) -> Term {
    Term(text.leak())
}

impl Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl From<u32> for Term {
    fn from(value: u32) -> Self {
        term(value.to_string())
    }
}

impl From<&Uint> for Term {
    fn from(value: &Uint) -> Self {
        let mut bytes = [0; 8 * Uint::LIMBS];
        value.write_le_bytes(&mut bytes);
        term(BigUint::from_bytes_le(&bytes).to_string())
    }
}

pub fn two_to(exponent: u32) -> Term {
    term((BigUint::from(1u8) << exponent).to_string())
}

macro_rules! binary {
    ($($trait:ident $method:ident $symbol:literal),+; $($name:ident $relation:literal),+) => {
        $(impl<T: Into<Term>> $trait<T> for Term {
            type Output = Term;

            fn $method(self, other: T) -> Term {
                term(format!("({} {self} {})", $symbol, other.into()))
            }
        })+

        impl Term {
            $(pub fn $name(self, other: impl Into<Term>) -> Term {
                term(format!("({} {self} {})", $relation, other.into()))
            })+
        }
    };
}
binary!(
    Add add "+", Sub sub "-", Mul mul "*";
    below "<", at_most "<=", equals "=", and "and", or "or", implies "=>", over "div", modulo "mod"
);

impl Neg for Term {
    type Output = Term;

    fn neg(self) -> Term {
        term(format!("(- {self})"))
    }
}

impl Term {
    /// Both ends are included.
    pub fn within(self, least: impl Into<Term>, most: impl Into<Term>) -> Term {
        least.into().at_most(self).and(self.at_most(most))
    }

    /// `value` if this holds, and otherwise 0.
    pub fn then(self, value: Term) -> Term {
        term(format!("(ite {self} {value} 0)"))
    }

    /// Whether this is k·`p` for some k in `multiples`.
    pub fn is_multiple(self, p: Term, multiples: std::ops::RangeInclusive<u32>) -> Term {
        let cases = multiples.map(|k| self.equals(p * k));
        cases.fold(Term("false"), Term::or)
    }
}

/// Unknowns with their ranges, and named claims about them. A claim never becomes a premise.
#[derive(Default)]
pub struct Model {
    premises: String,
    unknowns: usize,
    claims: Vec<(String, Term)>,
}

impl Model {
    pub fn unknown(&mut self) -> Term {
        self.unknowns += 1;
        self.premises += &format!("(declare-const x{} Int)\n", self.unknowns);
        term(format!("x{}", self.unknowns))
    }

    fn assume(&mut self, premise: Term) {
        self.premises += &format!("(assert {premise})\n");
    }

    pub fn claim(&mut self, name: impl Into<String>, claim: Term) {
        self.claims.push((name.into(), claim));
    }

    /// Any value between two constants, which are included.
    pub fn any(&mut self, least: impl Into<Term>, most: impl Into<Term>) -> Term {
        let value = self.unknown();
        self.assume(value.within(least, most));
        value
    }

    /// The quotient and the remainder, which is not negative.
    pub fn split(&mut self, value: Term, base: Term) -> (Term, Term) {
        let (high, low) = (self.unknown(), self.any(0, base - 1));
        self.assume(value.equals(high * base + low));
        (high, low)
    }

    /// The product of two factors, each given with its greatest value.
    pub fn product(&mut self, factors: [(Term, Term); 2]) -> Term {
        for (factor, most) in factors {
            self.claim("a factor keeps its range", factor.within(0, most));
        }
        self.any(0, factors[0].1 * factors[1].1)
    }

    /// The same for factors of either sign, of which only the greatest sizes are known.
    pub fn signed_product(&mut self, a: Term, b: Term) -> Term {
        self.any(-(a * b), a * b)
    }

    /// The product of two factors whose sum is at most `most`.
    pub fn balanced_product(&mut self, [a, b]: [Term; 2], most: Term) -> Term {
        let bounded = a.within(0, most - b).and(b.within(0, most));
        self.claim("two factors keep the bound on their sum", bounded);
        self.any(0, (most * most).over(4))
    }

    /// Proves all claims, or names the first that is false.
    pub fn prove(self) -> Outcome {
        let prove = |claim: Term| z3::prove(&self.premises, claim.0);
        let claims = self.claims.iter().map(|&(_, claim)| claim);
        match prove(claims.fold(Term("true"), Term::and)) {
            Err(Failure::Refuted(_)) => {}
            outcome => return outcome,
        }
        // Halving finds it in a few calls.
        let first = (1..=self.claims.len())
            .collect::<Vec<_>>()
            .partition_point(|&count| {
                let claims = self.claims[..count].iter().map(|&(_, claim)| claim);
                prove(claims.fold(Term("true"), Term::and)).is_ok()
            });
        let name = &self.claims[first.min(self.claims.len() - 1)].0;
        Err(Failure::Refuted(format!("not always: {name}")))
    }
}
