//! Polynomials over Fp2, as their coefficients from the constant upwards. None is empty.

use alloc::{vec, vec::Vec};
use core::slice::{from_mut, from_ref};

use crate::{Field, Fp2};

/// The product. It is cheaper if both are the same slice.
pub(super) fn product<F: Field>(a: &[Fp2<F>], b: &[Fp2<F>]) -> Vec<Fp2<F>> {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let (n, len) = (long.len(), a.len() + b.len() - 1);
    let zero = Fp2::zero(a[0].field());
    if 3 * short.len() < 2 * n {
        let mut result = vec![zero; len];
        for (i, x) in short.iter().enumerate() {
            add_scaled(&mut result[i..], long, x);
        }
        return result;
    }
    let padded: Vec<_>;
    let short = if short.len() < n {
        padded = (0..n).map(|i| *short.get(i).unwrap_or(&zero)).collect();
        &padded
    } else {
        short
    };
    let mut result = vec![zero; 2 * n - 1 + scratch_len(n)];
    let (out, scratch) = result.split_at_mut(2 * n - 1);
    karatsuba(out, short, long, scratch);
    result.truncate(len);
    result
}

/// Adds `terms` to the start of `sums`.
///
/// Karatsuba's method adds far more often than it multiplies. Working on the parts keeps them in registers,
/// where the operators of Fp2 would store a result and copy it at once, which stalls.
#[inline(never)]
pub(super) fn add<F: Field>(sums: &mut [Fp2<F>], terms: &[Fp2<F>]) {
    for (x, y) in sums.iter_mut().zip(terms) {
        *x = Fp2::new(x.re() + y.re(), x.im() + y.im());
    }
}

/// As [`add`].
#[inline(never)]
pub(super) fn subtract<F: Field>(differences: &mut [Fp2<F>], terms: &[Fp2<F>]) {
    for (x, y) in differences.iter_mut().zip(terms) {
        *x = Fp2::new(x.re() - y.re(), x.im() - y.im());
    }
}

/// Adds `factor` times `terms` to the start of `sums`.
#[inline(never)]
pub(super) fn add_scaled<F: Field>(sums: &mut [Fp2<F>], terms: &[Fp2<F>], factor: &Fp2<F>) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        add(from_mut(sum), from_ref(&term.times(factor)));
    }
}

fn scratch_len(n: usize) -> usize {
    match n.div_ceil(2) {
        _ if n <= 3 => 0,
        half => 4 * half - 1 + scratch_len(half),
    }
}

/// [`karatsuba`] for up to three coefficients: one product for each, and one for each pair.
fn short_product<F: Field>(out: &mut [Fp2<F>], a: &[Fp2<F>], b: &[Fp2<F>]) {
    let squaring = core::ptr::eq(a, b);
    let cross = |out: &mut [Fp2<F>], i: usize, j: usize| {
        let sum = a[i].plus(&a[j]);
        let both = if squaring {
            sum.square()
        } else {
            sum.times(&b[i].plus(&b[j]))
        };
        let (x, y) = (&out[2 * i], &out[2 * j]);
        out[i + j] = Fp2::new(both.re() - x.re() - y.re(), both.im() - x.im() - y.im());
    };
    for (out, (a, b)) in out.iter_mut().step_by(2).zip(a.iter().zip(b)) {
        if squaring {
            *out = a.square();
        } else {
            out.set_product(a, b);
        }
    }
    for i in 1..a.len() {
        cross(out, i - 1, i);
    }
    if a.len() == 3 {
        let middle = [out[2]];
        cross(out, 0, 2);
        add(&mut out[2..], &middle);
    }
}

/// Sets `out` to the product of two polynomials of one length.
fn karatsuba<F: Field>(out: &mut [Fp2<F>], a: &[Fp2<F>], b: &[Fp2<F>], scratch: &mut [Fp2<F>]) {
    if a.len() <= 3 {
        return short_product(out, a, b);
    }
    let half = a.len().div_ceil(2);
    let (sums, scratch) = scratch.split_at_mut(2 * half);
    let factors = if core::ptr::eq(a, b) { 1 } else { 2 };
    for (sum, whole) in sums.chunks_mut(half).zip([a, b]).take(factors) {
        sum.copy_from_slice(&whole[..half]);
        add(sum, &whole[half..]);
    }
    let (middle, scratch) = scratch.split_at_mut(2 * half - 1);
    karatsuba(
        middle,
        &sums[..half],
        &sums[(factors - 1) * half..][..half],
        scratch,
    );

    let (low, high) = out.split_at_mut(2 * half - 1);
    high[0] = Fp2::zero(a[0].field());
    karatsuba(low, &a[..half], &b[..half], scratch);
    karatsuba(&mut high[1..], &a[half..], &b[half..], scratch);
    subtract(middle, low);
    subtract(middle, &high[1..]);
    add(&mut out[half..], middle);
}

/// The product of at least one factor, by a balanced tree.
pub(super) fn product_of_all<F: Field>(factors: &[impl AsRef<[Fp2<F>]>]) -> Vec<Fp2<F>> {
    if let [only] = factors {
        return only.as_ref().to_vec();
    }
    let (first, second) = factors.split_at(factors.len() / 2);
    product(&product_of_all(first), &product_of_all(second))
}

/// The value at `x` of the polynomial whose `coefficients` run from the leading one downwards.
pub(super) fn horner<'a, F: Field + 'a>(
    mut coefficients: impl Iterator<Item = &'a Fp2<F>>,
    x: &Fp2<F>,
) -> Fp2<F> {
    let mut value = *coefficients.next().unwrap_or(&Fp2::zero(x.field()));
    for coefficient in coefficients {
        let product = value.times(x);
        value = Fp2::new(
            product.re() + coefficient.re(),
            product.im() + coefficient.im(),
        );
    }
    value
}

/// Inverts every value with one call of `invert`.
pub(super) fn invert_all<T: Clone>(
    values: &mut [T],
    multiply: impl Fn(&T, &T) -> T,
    invert: impl Fn(&T) -> T,
) {
    let mut prefixes: Vec<T> = Vec::with_capacity(values.len());
    for value in &*values {
        prefixes.push(match prefixes.last() {
            Some(prefix) => multiply(prefix, value),
            None => value.clone(),
        });
    }
    let Some(mut inverse) = prefixes.pop().as_ref().map(invert) else {
        return;
    };
    for (value, prefix) in values[1..].iter_mut().zip(&prefixes).rev() {
        (*value, inverse) = (multiply(&inverse, prefix), multiply(&inverse, value));
    }
    values[0] = inverse;
}
