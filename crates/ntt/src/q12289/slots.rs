//! Sums, products and inverses, slot by slot.

use super::field::{R, product, reduce, to_montgomery_vartime};
use super::lanes::{Lanes, vectors};
use super::{MAX_TERMS, NttPoly, Q, Terms};

#[inline(always)]
pub(super) fn add<S: Lanes, const N: usize>(s: S, sum: &mut [i16; N], term: &[i16; N]) {
    for at in vectors::<S>(N) {
        let total = s.plus(s.load(sum, at), s.load(term, at));
        s.store(sum, at, reduce(s, total));
    }
}

/// A Montgomery product is below 7170 in size, so a lane holds four.
#[inline(always)]
pub(super) fn dot<S: Lanes, const N: usize>(
    s: S,
    out: &mut NttPoly<N>,
    plus: Terms<'_, N>,
    minus: Terms<'_, N>,
) {
    debug_assert!(plus.0.len() + minus.0.len() <= MAX_TERMS);
    let sums = &mut out.0;
    sums.fill(0);
    for ((row, column), sign) in [(plus, 1), (minus, -1)] {
        debug_assert_eq!(row.len(), column.len());
        for (a, b) in row.iter().zip(column) {
            for at in vectors::<S>(N) {
                let signed = s.mul_low(s.load(&a.0, at), s.splat(sign));
                let sum = s.plus(s.load(sums, at), product(s, signed, s.load(&b.0, at)));
                s.store(sums, at, sum);
            }
        }
    }
    // R² mod q is −1337, so undoing the factor 1/R also brings the sum below 6740.
    let r_squared = s.splat(const { to_montgomery_vartime(R) });
    for at in vectors::<S>(N) {
        let sum = product(s, s.load(sums, at), r_squared);
        s.store(sums, at, sum);
    }
}

/// The slots are inverted as this many independent batches.
const ROW: usize = 64;
type Row = [i16; ROW];

#[inline(always)]
fn row_product<S: Lanes>(s: S, a: &Row, b: &Row) -> Row {
    let mut out = [0; ROW];
    for at in vectors::<S>(ROW) {
        s.store(&mut out, at, product(s, s.load(a, at), s.load(b, at)));
    }
    out
}

/// Montgomery's trick: one power x^(q − 2) for each batch, and three products for each slot.
#[inline(always)]
pub(super) fn invert<S: Lanes, const N: usize>(
    s: S,
    out: &mut NttPoly<N>,
    poly: &NttPoly<N>,
) -> bool {
    let (rows, before) = (poly.0.as_chunks().0, out.0.as_chunks_mut().0);
    let mut total = [R as i16; ROW];
    for (before, row) in before.iter_mut().zip(rows) {
        *before = total;
        total = row_product(s, &total, row);
    }
    // A product is smaller than q, so 0 has one form. This has its top bit set only for 0.
    let zeros = total.iter().fold(0, |any, x| any | !x & x.wrapping_sub(1));

    const EXPONENT: i16 = Q - 2;
    let mut inverse = total;
    for bit in (0..EXPONENT.ilog2()).rev() {
        inverse = row_product(s, &inverse, &inverse);
        if EXPONENT >> bit & 1 == 1 {
            inverse = row_product(s, &inverse, &total);
        }
    }
    // Read as a Montgomery form, a slot x is x/R, and the form of its inverse is R²/x.
    for _ in 0..2 {
        inverse = row_product(s, &inverse, &[1; ROW]);
    }
    for (before, row) in before.iter_mut().zip(rows).rev() {
        *before = row_product(s, before, &inverse);
        inverse = row_product(s, &inverse, row);
    }
    zeros >= 0
}
