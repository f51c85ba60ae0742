//! Polynomials over Fp2, as their coefficients from the constant upwards. None is empty.

use alloc::{vec, vec::Vec};

use super::karatsuba::{self, add, reduced};
use crate::field::unreduced::Sum;
use crate::{Field, Fp2};

pub(super) fn product<F: Field>(a: &[Fp2<F>], b: &[Fp2<F>]) -> Vec<Fp2<F>> {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let (field, len) = (a[0].field(), a.len() + b.len() - 1);
    if 3 * short.len() >= 2 * long.len() {
        let mut padded = short.to_vec();
        padded.resize(long.len(), Fp2::zero(field));
        return reduced(field, &karatsuba::product(&padded, long)[..len]);
    }
    let mut sums = vec![Sum::ZERO; len];
    for (i, x) in short.iter().enumerate() {
        add_scaled(&mut sums[i..], long, x);
    }
    reduced(field, &sums)
}

/// The product of two monic polynomials, where all three lack their leading 1.
pub(super) fn monic_product<F: Field>(a: &[Fp2<F>], b: &[Fp2<F>]) -> Vec<Fp2<F>> {
    let mut result = product(a, b);
    result.push(Fp2::zero(a[0].field()));
    add(&mut result[a.len()..], b);
    add(&mut result[b.len()..], a);
    result
}

/// Adds `factor` times `terms` to the start of `sums`.
#[inline(never)]
pub(super) fn add_scaled<F: Field>(sums: &mut [Sum<F>], terms: &[Fp2<F>], factor: &Fp2<F>) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        sum.add_product(term, factor);
    }
}

/// The sum of the products of `pairs`.
pub(super) fn dot<'a, F: Field + 'a>(
    field: F,
    pairs: impl Iterator<Item = (&'a Fp2<F>, &'a Fp2<F>)>,
) -> Fp2<F> {
    let mut sum = Sum::ZERO;
    pairs.for_each(|(a, b)| sum.add_product(a, b));
    sum.reduced(field)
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
