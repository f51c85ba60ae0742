//! The reductions whose every input can be tried.

use std::ops::RangeInclusive;

use pqseal_cpu::{Backend, Portable};
use pqseal_ntt::q12289::Kernels;
use pqseal_ntt::q8380417::{canonical, shrink};

use crate::copies::long::{field, field_aarch64};
use crate::copies::short::field::{product, reduce};
use crate::range::Range;
use crate::runner::{Outcome, Runner, for_all, require};
use crate::stated::{long, short};

mod vector {
    use pqseal_ntt::q8380417::Q;

    /// What `Simd` says of these methods.
    #[derive(Clone, Copy)]
    pub struct OneLane;

    impl OneLane {
        fn splat(self, value: i32) -> i32 {
            value
        }

        fn add(self, a: i32, b: i32) -> i32 {
            a.wrapping_add(b)
        }

        fn sub(self, a: i32, b: i32) -> i32 {
            a.wrapping_sub(b)
        }

        fn min_unsigned(self, a: i32, b: i32) -> i32 {
            (a as u32).min(b as u32) as i32
        }
    }

    crate::copies::shipped!("vector_canonical.rs");
}

pub fn all(runner: &mut Runner) {
    dilithium(runner);
    eaglesign(runner);
}

fn dilithium(runner: &mut Runner) {
    use long::*;

    let factor: fn(_) -> _ = |x| (field::Factor::new(x).value, field::Factor::new(x).quotient);
    let on_aarch64 = |x| {
        let factor = field_aarch64::Factor::new(x);
        (factor.value, factor.quotient)
    };
    runner.prove("reductions: every factor of Barrett's", || {
        factors_are_close(32, factor).and(factors_are_close(31, on_aarch64))
    });
    runner.catch("reductions: factors of the other precision", || {
        factors_are_close(31, factor)
    });

    runner.prove("reductions: shrink", || {
        reduces(shrink, BEFORE_SHRINK, SHRUNK)
    });
    runner.catch("reductions: shrink, to 0.62q", || {
        reduces(shrink, BEFORE_SHRINK, Range::up_to(62 * Q / 100))
    });

    let in_lanes = |x| vector::canonical(vector::OneLane, x);
    for (token, canonical) in [("portable", canonical as fn(_) -> _), ("vector", in_lanes)] {
        runner.prove(&format!("reductions: canonical, {token}"), || {
            reduces(canonical, BEFORE_CANONICAL, CANONICAL)
        });
        runner.catch(&format!("reductions: canonical of 2q, {token}"), || {
            reduces(canonical, BEFORE_CANONICAL + Range::new(0, 1), CANONICAL)
        });
    }
}

fn factors_are_close(bits: u32, factor: fn(i64) -> (i32, i32)) -> Outcome {
    let half = Range::up_to(long::Q / 2);
    for_all(half.values(), |x| {
        let (value, quotient) = factor(x.into());
        let error = (i64::from(value) << bits) - i64::from(quotient) * long::Q;
        value == x && half.holds(error) && Range::below(1 << (bits - 1)).holds(quotient)
    })
}

fn reduces(reduce: impl Fn(i32) -> i32, from: Range, to: Range) -> Outcome {
    for_all(from.values(), |x| {
        let result = reduce(x);
        to.holds(result) && (x - result) % long::Q as i32 == 0
    })
}

const EVERY_SHORT: RangeInclusive<i32> = i16::MIN as i32..=i16::MAX as i32;

fn eaglesign(runner: &mut Runner) {
    runner.prove("reductions: EagleSign's Montgomery product", || {
        products_are_right(short::montgomery)
    });
    runner.catch("reductions: that product, to one less", || {
        products_are_right(|size| Range::below(short::montgomery(size).high))
    });
    runner.prove("reductions: EagleSign's Barrett reduction", || {
        centres(short::barrett)
    });
    runner.catch("reductions: that reduction, always centred", || {
        centres(|_| short::CENTRED)
    });
}

fn products_are_right(bound: impl Fn(i64) -> Range) -> Outcome {
    short::PASSED.values().try_for_each(|b| {
        for_all(EVERY_SHORT, |a| {
            let result = i32::from(product(Portable, a as i16, b as i16));
            bound((a * b).abs().into()).holds(result)
                && (a * b - (result << 16)) % short::Q as i32 == 0
        })
    })
}

/// The vectors round with an instruction of their own, so this runs on each of them too.
fn centres(bound: fn(i64) -> Range) -> Outcome {
    let every: Vec<i16> = EVERY_SHORT.map(|a| a as i16).collect();
    let expected: Vec<i16> = every.iter().map(|&a| reduce(Portable, a)).collect();
    for_all(EVERY_SHORT, |a| {
        let result = reduce(Portable, a as i16);
        bound(a.abs().into()).holds(result) && (a - i32::from(result)) % short::Q as i32 == 0
    })?;
    Backend::available().try_for_each(|cpu| {
        let mut values = every.clone();
        (values.as_chunks_mut::<1024>().0.iter_mut()).for_each(|poly| cpu.centre(poly));
        require(values == expected, || format!("{} differs", cpu.name()))
    })
}
