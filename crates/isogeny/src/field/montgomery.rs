//! Montgomery arithmetic on bare words.
//!
//! x stands as x·R mod p. Where R leaves slack above p, a *reduced* value is below 2p, so a
//! product needs no final subtraction, and a *loose* value, fit only to be a factor, is at most
//! 2^slack · p. Without slack both are below p.

use super::modulus::Radix;
use super::words::{self, Word, Words, from_uint};
use super::{Backend, Field};

#[inline(always)]
pub(super) fn radix<F: Field>(field: F) -> &'static Radix {
    field.modulus().radix::<<F::Words as Words>::Word>()
}

/// 2^log · p, for log ≤ 3.
#[inline(always)]
fn multiple<F: Field>(field: F, log: usize) -> F::Words {
    let mut words: F::Words = from_uint(&field.modulus().multiples[log % 4]);
    // A constant lowest word makes the compiler break the carry chain that it starts.
    words.as_mut()[0] = words.as_ref()[0].opaque();
    words
}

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

/// The sum of two values below 2^LOG · p, unreduced if the slack allows.
#[inline(always)]
pub(super) fn loose_add<F: Field, const LOG: usize>(
    field: F,
    a: &F::Words,
    b: &F::Words,
) -> F::Words {
    if radix(field).slack > LOG {
        words::add(a, b)
    } else {
        add(field, a, b)
    }
}

/// The difference of two values below 2^LOG · p, unreduced if the slack allows.
#[inline(always)]
pub(super) fn loose_sub<F: Field, const LOG: usize>(
    field: F,
    a: &F::Words,
    b: &F::Words,
) -> F::Words {
    if radix(field).slack > LOG {
        words::sub(&words::add(a, &multiple(field, LOG)), b).0
    } else {
        sub(field, a, b)
    }
}

/// The representative in [0, p) of a value below 2p.
#[inline(always)]
pub(super) fn canonical<F: Field>(field: F, a: &F::Words) -> F::Words {
    field.backend().reduce_once(a, &multiple(field, 0))
}

/// Σ a·b / R, reduced. The sum must be below R·p, and p + Σ b below R.
///
/// p ≡ −1 modulo the word size, so the multiple of p that clears a low word q is q·p itself, and
/// adding it means dropping q and adding q·(p + 1), whose low words are zero.
#[inline(always)]
fn sum_of_products<F: Field, const K: usize>(field: F, terms: [[&F::Words; 2]; K]) -> F::Words {
    let (backend, len) = (field.backend(), F::Words::LEN);
    let plus_one: F::Words = from_uint(&field.modulus().plus_one);
    let zeros = (field.modulus().two_power() / <F::Words as Words>::Word::BITS) as usize;
    let zeros = zeros.min(len);
    let mut sum = F::Words::ZERO;
    for i in 0..len {
        let (t, mut top) = (sum.as_mut(), Word::ZERO);
        for (k, [a, b]) in terms.iter().enumerate() {
            top = match (i, k) {
                (0, 0) => backend.mul_row(t, b.as_ref(), a.as_ref()[i]),
                _ => backend.mul_add_row(t, top, b.as_ref(), a.as_ref()[i]),
            };
        }
        let q = t[0];
        top = backend.mul_add_row(&mut t[zeros..], top, &plus_one.as_ref()[zeros..], q);
        // Written as a plain shift, this becomes a `memmove` and the sum leaves the registers.
        for j in 0..len {
            t[j] = t.get(j + 1).copied().unwrap_or(top);
        }
    }
    debug_assert!(words::sub(&sum, &multiple(field, 1)).1);
    if radix(field).slack == 0 {
        canonical(field, &sum)
    } else {
        sum
    }
}

#[inline(never)]
pub(super) fn mul<F: Field>(field: F, a: &F::Words, b: &F::Words) -> F::Words {
    sum_of_products(field, [[a, b]])
}

/// (a0 + a1·i)(b0 + b1·i) for loose factors, as two sums of two products.
#[inline(always)]
pub(super) fn mul_complex<F: Field>(
    field: F,
    [a0, a1]: &[F::Words; 2],
    [b0, b1]: &[F::Words; 2],
) -> [F::Words; 2] {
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
