//! Exact arithmetic on square matrices, mostly 4×4.

use pqseal_cpu::array::from_fn;
use pqseal_ct_bigint::Bounded;
use subtle::{ConditionallySelectable, ConstantTimeEq};

use crate::{Choice, Int};

pub(crate) type Row<const L: usize> = [Bounded<L>; 4];
pub(crate) type Square<const L: usize> = [Row<L>; 4];

/// The entries with the bound `bits`.
#[inline(never)]
pub fn bounded<const L: usize, const N: usize>(
    matrix: &[[Int<L>; N]; N],
    bits: u32,
) -> [[Bounded<L>; N]; N] {
    from_fn(|k| from_fn(|j| Bounded::new(&matrix[k][j], bits)))
}

/// The entries without their bounds; arbitrary where they are invalid.
#[inline(never)]
pub fn unbounded<const L: usize, const N: usize>(
    matrix: &[[Bounded<L>; N]; N],
) -> [[Int<L>; N]; N] {
    from_fn(|k| from_fn(|j| matrix[k][j].to_int_wrapping()))
}

/// Calls `entry(k, j)` for j ≤ k only.
pub(crate) fn symmetric<const L: usize>(entry: impl Fn(usize, usize) -> Bounded<L>) -> Square<L> {
    let mut matrix = [[Bounded::ZERO; 4]; 4];
    for (k, j) in (0..4).flat_map(|k| (0..=k).map(move |j| (k, j))) {
        matrix[k][j] = entry(k, j);
        matrix[j][k] = matrix[k][j];
    }
    matrix
}

/// x0·y0 + x1·y1 + p·(x2·y2 + x3·y3).
pub(crate) fn inner_product<const L: usize>(x: &Row<L>, y: &Row<L>, p: &Bounded<L>) -> Bounded<L> {
    x[0] * y[0] + x[1] * y[1] + *p * (x[2] * y[2] + x[3] * y[3])
}

/// The sum of the products of `row` with `column(0..4)`.
pub(crate) fn dot<'a, const L: usize>(
    row: &Row<L>,
    column: impl Fn(usize) -> &'a Bounded<L>,
) -> Bounded<L> {
    let term = |m: usize| row[m] * *column(m);
    (term(0) + term(1)) + (term(2) + term(3))
}

pub(crate) fn product<const L: usize>(left: &Square<L>, right: &Square<L>) -> Square<L> {
    from_fn(|k| from_fn(|j| dot(&left[k], |m| &right[m][j])))
}

/// The determinant, by the minors of the first two rows.
#[inline(always)]
pub fn determinant<const L: usize>(m: &Square<L>) -> Bounded<L> {
    let minor = |k: usize, i: usize, j: usize| m[k][i] * m[k + 1][j] - m[k][j] * m[k + 1][i];
    let pair = |[a, b, c, d]: [usize; 4]| {
        minor(0, a, b) * minor(2, c, d) + minor(2, a, b) * minor(0, c, d)
    };
    pair([0, 1, 2, 3]) + pair([0, 2, 3, 1]) + pair([0, 3, 1, 2])
}

/// Exchanges `x` and `y` if `exchange` holds.
#[inline(never)]
pub(crate) fn swap_rows<const L: usize>(
    x: &mut [Bounded<L>],
    y: &mut [Bounded<L>],
    exchange: Choice,
) {
    for (x, y) in x.iter_mut().zip(y) {
        Bounded::conditional_swap(x, y, exchange);
    }
}

/// Whether `x` is valid and ±1.
pub(crate) fn is_unit<const L: usize>(x: &Bounded<L>) -> Choice {
    x.is_valid() & x.abs().ct_eq(&Bounded::constant(1))
}
