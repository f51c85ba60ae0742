//! Montgomery arithmetic on bare words.
//!
//! x stands as x·R mod p. Where R leaves slack above p, a *reduced* value is below 2p, so a
//! product needs no final subtraction, and a *loose* value, fit only to be a factor, is at most
//! 2^slack · p. Without slack both are below p.

use super::reduction::{multiple, radix, reduce_word};
use super::words::{self, Word, Words, from_uint};
use super::{Backend, Field, narrow, wide};

/// What every reduced value is below.
#[inline(always)]
fn bound<F: Field>(field: F) -> F::Words {
    multiple(field, radix(field).slack.min(1))
}

#[inline(always)]
pub(super) fn add<F: Field>(field: F, a: &F::Words, b: &F::Words) -> F::Words {
    field
        .backend()
        .reduce_once(&words::add(a, b), &bound(field))
}

#[inline(always)]
pub(super) fn sub<F: Field>(field: F, a: &F::Words, b: &F::Words) -> F::Words {
    words::sub_wrapping_at(a, b, &bound(field))
}

/// The sum, unreduced if the slack is at least `SLACK`.
#[inline(always)]
pub(super) fn loose_add<F: Field, const SLACK: usize>(
    field: F,
    a: &F::Words,
    b: &F::Words,
) -> F::Words {
    if radix(field).slack >= SLACK {
        words::add(a, b)
    } else {
        add(field, a, b)
    }
}

/// The difference of reduced values, unreduced if the slack is at least `SLACK`.
#[inline(always)]
pub(super) fn loose_sub<F: Field, const SLACK: usize>(
    field: F,
    a: &F::Words,
    b: &F::Words,
) -> F::Words {
    if radix(field).slack >= SLACK {
        words::add(&words::sub(a, b).0, &multiple(field, 1))
    } else {
        sub(field, a, b)
    }
}

/// (x + y + z + t, x − y + z − t, x + y − z − t, x − y − z + t) for reduced values, unreduced if the
/// slack allows 8p. Differences may wrap on the way, and 4p makes them positive.
#[inline(always)]
pub(super) fn hadamard<F: Field>(field: F, [x, y, z, t]: [&mut F::Words; 4]) {
    let roomy = radix(field).slack >= 3;
    let plus = |a: &F::Words, b: &F::Words| loose_add::<F, 3>(field, a, b);
    let minus = |a: &F::Words, b: &F::Words| {
        if roomy {
            words::sub(a, b).0
        } else {
            sub(field, a, b)
        }
    };
    let raised = |a: F::Words| {
        if roomy {
            words::add(&a, &multiple(field, 2))
        } else {
            a
        }
    };
    let (first, second) = (plus(x, y), plus(z, t));
    let third = raised(minus(x, y));
    *x = plus(&first, &second);
    let fourth = minus(z, t);
    *z = raised(minus(&first, &second));
    *y = plus(&third, &fourth);
    *t = minus(&third, &fourth);
}

/// A loose value is k·p exactly if adding k, which its lowest word gives, leaves k·(p + 1).
#[inline(always)]
pub(super) fn is_multiple_of_p<F: Field>(field: F, a: &F::Words) -> bool {
    let (mut k, mut multiple) = (F::Words::ZERO, F::Words::ZERO);
    k.as_mut()[0] = Word::truncate(a.as_ref()[0].into().wrapping_neg() & 15);
    let plus_one: F::Words = from_uint(&field.modulus().plus_one);
    let overflow = field
        .backend()
        .mul_row(multiple.as_mut(), plus_one.as_ref(), k.as_ref()[0]);
    words::is_zero(&words::sub(&words::add(a, &k), &multiple).0) & (overflow == Word::ZERO)
}

/// The representative in [0, p) of a value below 2p.
#[inline(always)]
pub(super) fn canonical<F: Field>(field: F, a: &F::Words) -> F::Words {
    field.backend().reduce_once(a, &multiple(field, 0))
}

/// Whether products of at least `len` words go through [`wide`]. With 32-bit words an addition
/// costs as much as a multiplication, and they do not.
#[inline(always)]
fn is_wide<F: Field>(field: F, len: usize) -> bool {
    F::Words::LEN >= len && <F::Words as Words>::Word::BITS == 64 && radix(field).slack > 0
}

/// Σ a·b / R, reduced. The sum must be below R·p, and p + Σ b below R.
#[inline(always)]
fn sum_of_products<F: Field, const K: usize>(field: F, terms: [[&F::Words; 2]; K]) -> F::Words {
    pqseal_cpu::feed_watchdog();
    let sum = match terms[..] {
        _ if const { <F::Words as Words>::Word::BITS == 32 } => on_narrow_words(field, terms),
        [[a, b]] if is_wide(field, wide::LONGEST_ROW + 1) => wide::mul(field, a, b),
        _ => by_rows(field, terms),
    };
    debug_assert!(words::sub(&sum, &multiple(field, 1)).1);
    if radix(field).slack == 0 {
        canonical(field, &sum)
    } else {
        sum
    }
}

#[inline(always)]
fn on_narrow_words<F: Field, const K: usize>(field: F, terms: [[&F::Words; 2]; K]) -> F::Words {
    pqseal_cpu::with_armv7em!(
        let (modulus, last) = (field.modulus(), F::Words::LEN - 1);
        if const { pqseal_cpu::Armv7em::HAS_DSP } && modulus.two_power() as usize / 32 == last {
            return super::umaal::sum_of_products(&terms, words::word_of(&modulus.plus_one, last));
        }
    );
    narrow::sum_of_products(field, terms)
}

#[inline(always)]
fn by_rows<F: Field, const K: usize>(field: F, terms: [[&F::Words; 2]; K]) -> F::Words {
    let (backend, mut sum) = (field.backend(), F::Words::ZERO);
    for i in 0..F::Words::LEN {
        let mut top = Word::ZERO;
        for (k, [a, b]) in terms.iter().enumerate() {
            top = match (i, k) {
                (0, 0) => backend.mul_row(sum.as_mut(), b.as_ref(), a.as_ref()[i]),
                (_, 0) => backend.mul_add_new_row(sum.as_mut(), b.as_ref(), a.as_ref()[i]),
                _ => backend.mul_add_row(sum.as_mut(), top, b.as_ref(), a.as_ref()[i]),
            };
        }
        reduce_word(field, &mut sum, top);
    }
    sum
}

#[inline(never)]
pub(super) fn mul<F: Field>(field: F, a: &F::Words, b: &F::Words) -> F::Words {
    sum_of_products(field, [[a, b]])
}

/// (a0 + a1·i)(b0 + b1·i) for loose factors.
#[inline(always)]
pub(super) fn mul_complex<F: Field>(
    field: F,
    a @ [a0, a1]: &[F::Words; 2],
    b @ [b0, b1]: &[F::Words; 2],
) -> [F::Words; 2] {
    if is_wide(field, 6) {
        return wide::mul_complex(field, a, b);
    }
    let im = sum_of_products(field, [[a0, b1], [a1, b0]]);
    let minus_a1 = words::sub(&multiple(field, radix(field).slack), a1).0;
    [sum_of_products(field, [[a0, b0], [&minus_a1, b1]]), im]
}

/// (a0 + a1·i)² for a loose value, as two products.
#[inline(always)]
pub(super) fn square_complex<F: Field>(field: F, [a0, a1]: &[F::Words; 2]) -> [F::Words; 2] {
    let raised = words::add(a0, &multiple(field, radix(field).slack));
    let (sum, difference) = (words::add(a0, a1), words::sub(&raised, a1).0);
    let im = sum_of_products(field, [[&words::add(a0, a0), a1]]);
    [sum_of_products(field, [[&difference, &sum]]), im]
}
