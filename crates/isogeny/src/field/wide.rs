//! Products of double length, reduced afterwards. From six words on they allow Karatsuba's three
//! products in Fp2, and beyond eight they keep each row within the registers.

use super::reduction::{multiple, reduce_word};
use super::words::{self, Word, Words};
use super::{Backend, Field};

/// The longest row whose sum stays in the registers of x86-64.
pub(super) const LONGEST_ROW: usize = 8;

/// The low and high halves.
type Wide<F> = [<F as Field>::Words; 2];

/// Word `i` of `wide`.
#[inline(always)]
fn word<F: Field>(wide: &mut Wide<F>, i: usize) -> &mut <F::Words as Words>::Word {
    &mut wide[i / F::Words::LEN].as_mut()[i % F::Words::LEN]
}

/// `a` times the words `start..end` of `b`, in their place.
#[inline(always)]
fn block<F: Field>(field: F, a: &F::Words, b: &F::Words, start: usize, end: usize) -> Wide<F> {
    let (mut wide, mut sum, row) = ([F::Words::ZERO; 2], F::Words::ZERO, &b.as_ref()[start..end]);
    let sum = &mut sum.as_mut()[..row.len()];
    for (i, &factor) in a.as_ref().iter().enumerate() {
        let top = match i {
            0 => field.backend().mul_row(sum, row, factor),
            _ => field.backend().mul_add_new_row(sum, row, factor),
        };
        *word::<F>(&mut wide, start + i) = sum[0];
        words::shift_in(sum, top);
    }
    for (i, &high) in sum.iter().enumerate() {
        *word::<F>(&mut wide, start + F::Words::LEN + i) = high;
    }
    wide
}

#[inline(always)]
fn product<F: Field>(field: F, a: &F::Words, b: &F::Words) -> Wide<F> {
    if F::Words::LEN <= LONGEST_ROW {
        block(field, a, b, 0, F::Words::LEN)
    } else {
        product_in_halves(field, a, b)
    }
}

#[inline(never)]
fn product_in_halves<F: Field>(field: F, a: &F::Words, b: &F::Words) -> Wide<F> {
    let (len, half) = (F::Words::LEN, F::Words::LEN / 2);
    let (mut low, mut high, mut carry) = (
        block(field, a, b, 0, half),
        block(field, a, b, half, len),
        false,
    );
    for i in half..2 * len {
        let sum = word::<F>(&mut low, i);
        (*sum, carry) = sum.add_carry(*word::<F>(&mut high, i), carry);
    }
    low
}

/// The wrapped difference, and whether `a` < `b`.
#[inline(always)]
fn sub<F: Field>(a: &Wide<F>, b: &Wide<F>) -> (Wide<F>, bool) {
    let (low, borrow) = words::sub(&a[0], &b[0]);
    let (high, borrow) = words::sub_with_borrow(&a[1], &b[1], borrow);
    ([low, high], borrow)
}

/// `wide` / R, below 2p, for a value below R·p.
#[inline(always)]
fn reduce<F: Field>(field: F, [low, high]: &Wide<F>) -> F::Words {
    let (modulus, len) = (field.modulus(), F::Words::LEN);
    if modulus.two_power() / <F::Words as Words>::Word::BITS + 1 == len as u32 {
        // p + 1 is its top word c alone. Then the quotient is the low half, but for a term in its
        // last word, and one row adds all of it times c.
        let (c, mut quotient, mut sum) = (words::word_of(&modulus.plus_one, len - 1), *low, *high);
        let (low, zero) = (low.as_ref(), Word::ZERO);
        quotient.as_mut()[len - 1] = low[0].mul_add(c, low[len - 1], zero).0;
        for i in 0..len {
            sum.as_mut()[i] = *high
                .as_ref()
                .get(i.wrapping_sub(1))
                .unwrap_or(&low[len - 1]);
        }
        let (backend, mut top) = (field.backend(), high.as_ref()[len - 1]);
        // A row that is too long goes in two parts.
        let split = if len > LONGEST_ROW { len / 2 } else { 0 };
        let ((start, rest), digits) = (sum.as_mut().split_at_mut(split), quotient.as_ref());
        if split > 0 {
            let (mut addend, mut carry) =
                (backend.mul_add_new_row(start, &digits[..split], c), false);
            for word in rest.iter_mut() {
                ((*word, carry), addend) = (word.add_carry(addend, carry), zero);
            }
            top = top.add_carry(zero, carry).0;
        }
        top = backend.mul_add_row(rest, top, &digits[split..], c);
        words::shift_in(sum.as_mut(), top);
        return sum;
    }
    let mut sum = *low;
    for _ in 0..F::Words::LEN {
        reduce_word(field, &mut sum, Word::ZERO);
    }
    words::add(&sum, high)
}

#[inline(always)]
pub(super) fn mul<F: Field>(field: F, a: &F::Words, b: &F::Words) -> F::Words {
    reduce(field, &product(field, a, b))
}

/// (a0 + a1·i)(b0 + b1·i) for loose factors, in a field with slack.
#[inline(always)]
pub(super) fn mul_complex<F: Field>(
    field: F,
    [a0, a1]: &[F::Words; 2],
    [b0, b1]: &[F::Words; 2],
) -> [F::Words; 2] {
    let real = product(field, a0, b0);
    let imaginary = product(field, a1, b1);
    let both = product(field, &words::add(a0, a1), &words::add(b0, b1));
    let im = reduce(field, &sub::<F>(&sub::<F>(&both, &real).0, &imaginary).0);
    let ([low, high], negative) = sub::<F>(&real, &imaginary);
    let high = words::add(
        &high,
        &words::select(&Words::ZERO, &multiple(field, 0), negative),
    );
    [reduce(field, &[low, high]), im]
}
