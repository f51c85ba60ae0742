//! Barrett's product and Montgomery's reduction modulo Dilithium's q, whose domains are too large to
//! exhaust.

use std::array::from_fn;

use super::instructions::{Factors, V, neon, simd128, x86};
use super::term::{self, Narrow, Term, Wide, assume};
use crate::copies::long::field::Q_INVERSE;
use crate::range::Range;
use crate::runner::{Outcome, Runner};
use crate::stated::long::{Q, REDUCED, SUM};
use crate::z3;

/// The premises say what the copies assert.
macro_rules! assumed {
    ($condition:expr) => {};
}

macro_rules! portable_copies {
    ($($name:ident: $file:literal),+) => {$(
        #[allow(dead_code, non_camel_case_types, unused_parens, reason = "it is a copy")]
        mod $name {
            use pqseal_ntt::q8380417::Q;

            use super::{Narrow, Q_INVERSE, Wide};

            type i32 = Narrow;
            type i64 = Wide;

            pub struct Factor {
                pub value: Narrow,
                pub quotient: Narrow,
                pub bits: u32,
            }

            crate::copies::shipped!($file);
        }
    )+};
}
portable_copies!(portable: "reduce_portable.rs", faulty: "reduce_faulty.rs");

type Times<'a> = &'a dyn Fn(V, Factors<V>) -> V;
/// Two products in each lane, summed and reduced.
type Reduction<'a> = &'a dyn Fn([[V; 2]; 2]) -> V;

macro_rules! reduction_of {
    ($token:expr) => {
        &|products| {
            let add = |sums, [a, b]: [V; 2]| $token.add_products(sums, a, b);
            $token.montgomery_reduce(products.into_iter().fold($token.zero_sums(), add))
        }
    };
}

pub fn all(runner: &mut Runner) {
    let name = |what: &str| format!("reductions: {what}");
    runner.prove(&name("the error of a factor, times x"), || error_scales(0));
    runner.catch(&name("a bound on that, one too narrow"), || error_scales(1));

    let products: [(&str, u32, usize, Times<'_>); 6] = [
        ("portable", 32, 1, &portable_times(32)),
        ("portable on AArch64", 31, 1, &portable_times(31)),
        ("x86", 32, 1, &|x, f| x86::Token.times(x, f)),
        ("x86 with runs", 32, 2, &|x, f| x86::Token.times(x, f)),
        ("neon", 31, 1, &|x, f| neon::Token.times(x, f)),
        ("simd128", 32, 1, &|x, f| simd128::Token.times(x, f)),
    ];
    for (token, bits, run, times) in products {
        let name = name(&format!("Barrett's product, {token}"));
        runner.prove(&name, || barrett(bits, run, times));
    }
    runner.catch(&name("Barrett's product, neon with 32 bits"), || {
        barrett(32, 1, &|x, f| neon::Token.times(x, f))
    });

    let reductions: [(&str, Reduction<'_>); 4] = [
        ("portable", &portable_reduction(portable::montgomery_reduce)),
        ("x86", reduction_of!(x86::Token)),
        ("neon", reduction_of!(neon::Token)),
        ("simd128", reduction_of!(simd128::Token)),
    ];
    for (token, reduction) in reductions {
        let name = name(&format!("Montgomery's reduction, {token}"));
        runner.prove(&name, || montgomery(SUM, reduction));
    }
    // z3 is slow to find an input that fails, so these name one. The first gives q itself.
    runner.catch(&name("Montgomery's reduction of 256.3q²"), || {
        montgomery(Range::exactly((Q << 31) + Q), reductions[0].1)
    });
    runner.catch(&name("Montgomery's reduction with a wrong sign"), || {
        montgomery(
            Range::exactly(1),
            &portable_reduction(faulty::montgomery_reduce),
        )
    });
}

fn portable_times(bits: u32) -> impl Fn(V, Factors<V>) -> V {
    move |x, factors| {
        let [x, values, quotients] = [x, factors.values, factors.quotients].map(V::lanes);
        let factor = |value, quotient| portable::Factor {
            value,
            quotient,
            bits,
        };
        V::Lanes(from_fn(|i| factor(values[i], quotients[i]).times(x[i])))
    }
}

fn portable_reduction(reduce: fn(Wide) -> Narrow) -> impl Fn([[V; 2]; 2]) -> V {
    move |[first, second]| {
        let product = |[a, b]: [V; 2], i: usize| Wide::from(a.lanes()[i]) * b.lanes()[i].into();
        V::Lanes(from_fn(|i| reduce(product(first, i) + product(second, i))))
    }
}

/// Any words, of which each `run` neighbours are equal.
fn words(name: &str, run: usize) -> [Term; 4] {
    let words = from_fn(|i| Term::symbol(&format!("{name}{}", i / run)));
    (words.iter()).for_each(|word| assume(word.within(Range::of_word(32))));
    words
}

fn vector(words: [Term; 4]) -> V {
    V::Lanes(words.map(Narrow))
}

/// The product of two words.
fn product(a: Term, b: Term) -> Term {
    assume((a * b).within(Range::up_to(1 << 62)));
    a * b
}

/// The one step that is not linear, which `barrett` assumes. z3 decides it only over the reals.
fn error_scales(narrower: i64) -> Outcome {
    let half = Q / 2;
    z3::prove(
        &format!("(declare-const x Real) (declare-const e Real) (assert (<= (abs e) {half}))"),
        &format!("(<= (abs (* x e)) (* (abs x) {}))", half - narrower),
    )
}

/// For any x and any factor with |value·2^`bits` − quotient·q| ≤ q/2.
fn barrett(bits: u32, run: usize, times: Times<'_>) -> Outcome {
    let (q, unit) = (Term::number(Q), Term::number(1 << bits));
    (0..4).try_for_each(|i| {
        term::prove(|| {
            let (x, v, u) = (words("x", 1), words("v", run), words("u", run));
            let size = |i: usize, scale: i64| format!("(* (abs {}) {scale})", x[i]);
            for i in 0..4 {
                let error = product(x[i], v[i]) * unit - product(x[i], u[i]) * q;
                assume(format!("(<= (abs {error}) {})", size(i, Q / 2)));
                // A value is at most q/2 in size, so a quotient is below 2^(bits − 1).
                assume((x[i] * u[i]).within(Range::below(1 << (bits + 30))));
            }
            let (values, quotients) = (vector(v), vector(u));
            let factors = Factors {
                values,
                quotients,
                run,
            };
            let result = times(vector(x), factors).lanes()[i].0.fitting(32);
            let [scaled, top] = [result, q].map(|term| term * unit * Term::number(2));
            let (excess, difference) = (size(i, Q), result - x[i] * v[i]);
            format!(
                "(<= (- {excess}) {scaled}) (< {scaled} (+ {top} {excess}))
                (= 0 (mod {difference} {q}))"
            )
        })
    })
}

fn montgomery(input: Range, reduction: Reduction<'_>) -> Outcome {
    (0..4).try_for_each(|i| {
        term::prove(|| {
            let [a, b, c, d] = ["a", "b", "c", "d"].map(|name| words(name, 1));
            let sums: [_; 4] = from_fn(|i| product(a[i], b[i]) + product(c[i], d[i]));
            sums.iter().for_each(|sum| assume(sum.within(input)));
            let result = reduction([[a, b].map(vector), [c, d].map(vector)]).lanes()[i].0;
            is_montgomery_reduction(result, sums[i])
        })
    })
}

/// That `result` is below q in size, and times 2^32 is congruent to `x`.
fn is_montgomery_reduction(result: Term, x: Term) -> String {
    // z3 does not find the multiple of q by itself, so it gets those that the code has formed.
    let difference = result * Term::number(1 << 32) - x;
    let is_either =
        |multiple| format!("(= {difference} {multiple}) (= (- {difference}) {multiple})");
    let choices: String = term::multiples_of(Q).into_iter().map(is_either).collect();
    format!("{} (or false {choices})", result.within(REDUCED))
}
