//! The Hermite normal form of an integer lattice that contains m·Z⁴.
//!
//! Row r is zero after position r, its pivot there is positive, and the entries below a pivot lie
//! in [0, pivot). That is the form of PARI's `mathnf`. Working modulo m keeps every entry below m,
//! and starting from m times the identity means that no pivot is ever zero.

use pqseal_cpu::array::{Mapped, from_fn};
use pqseal_ct_bigint::{Divisor, all_valid, widest};
use subtle::ConstantTimeEq;

use crate::{Bounded, Choice, Vector};

pub(crate) type Basis<const L: usize> = [Vector<L>; 4];

/// The Hermite normal form of the lattice that `generators` and `modulus`·Z⁴ span.
///
/// Pass any positive m with m·Z⁴ inside the generators' lattice: 2N will do for an O0-ideal of norm
/// N in doubled coordinates, and the determinant always does. The time depends on the number of
/// generators and on the bounds. Every entry is invalid if any input is, or if m is not positive.
///
/// ```
/// use pqseal_quaternion::{Bounded, hermite_form, limbs};
///
/// let number = |x| Bounded::<{ limbs(8, 8) }>::from_i64(x, 8);
/// let form = hermite_form(&[[3, 1, 0, 0], [0, 2, 4, 1]].map(|row| row.map(number)), &number(12));
/// assert_eq!(form[3].map(|x| x.low_i64()), [6, 0, 4, 1]);
/// ```
pub fn hermite_form<const L: usize>(
    generators: &[Vector<L>],
    modulus: &Bounded<L>,
) -> [Vector<L>; 4] {
    span(&mut generators.iter().copied(), modulus)
}

#[inline(never)]
pub(crate) fn span<const L: usize>(
    generators: &mut dyn Iterator<Item = Vector<L>>,
    m: &Bounded<L>,
) -> Basis<L> {
    let modulus = Divisor::new(m);
    let mut basis = diagonal(m);
    for generator in generators {
        insert(&mut basis, &generator, &modulus, m.bits());
    }
    for r in (0..3).rev() {
        let (pivot_row, pivot) = (basis[r], Divisor::new(&basis[r][r]));
        for row in &mut basis[r + 1..] {
            let quotient;
            (quotient, row[r]) = pivot.floor(&row[r], m.bits());
            for j in 0..r {
                row[j] = modulus.remainder(&(row[j] - quotient * pivot_row[j]));
            }
        }
    }
    let valid = all_valid(basis.as_flattened());
    required(basis, valid)
}

/// Clears the generator from its last position to its first, against each pivot in turn.
fn insert<const L: usize>(
    basis: &mut Basis<L>,
    generator: &Vector<L>,
    modulus: &Divisor<L>,
    bits: u32,
) {
    let mut v = generator.mapped_ref(|x| modulus.remainder(x));
    for r in (1..4).rev() {
        let row = &mut basis[r];
        let (gcd, a, b) = row[r].extended_gcd(&v[r]);
        row_operation(row, &mut v, r, (&gcd.fit(bits), [a, b]), modulus);
    }
    basis[0][0] = basis[0][0].gcd(&v[0]).fit(bits);
}

/// Applies the unimodular matrix that sends (row[r], v[r]) to (gcd, 0).
fn row_operation<const L: usize>(
    row: &mut Vector<L>,
    v: &mut Vector<L>,
    r: usize,
    (gcd, [a, b]): (&Bounded<L>, [Bounded<L>; 2]),
    modulus: &Divisor<L>,
) {
    let (common, bits) = (Divisor::new(gcd), gcd.bits());
    let (c, d) = (common.exact(&v[r], bits), common.exact(&row[r], bits));
    // No factor exceeds m, so each quotient is below 2m.
    let reduce = |x: Bounded<L>| modulus.floor(&x, bits + 1).1;
    for j in 0..r {
        (row[j], v[j]) = (reduce(a * row[j] + b * v[j]), reduce(d * v[j] - c * row[j]));
    }
    row[r] = *gcd;
}

/// The coordinates of `x` on a Hermite basis, and whether they are integers.
pub(crate) fn coordinates<const L: usize>(basis: &Basis<L>, x: &Vector<L>) -> (Vector<L>, Choice) {
    // Entries are smaller than their pivots, so the coordinates at most double from one to the next.
    let bits = widest(x) + 4;
    let (mut x, mut integral) = (*x, Choice::from(1));
    for r in (0..4).rev() {
        let (quotient, remainder) = Divisor::new(&basis[r][r]).floor(&x[r], bits);
        integral &= remainder.is_valid() & remainder.is_zero();
        x[r] = quotient;
        for j in 0..r {
            x[j] = x[j] - quotient * basis[r][j];
        }
    }
    (x, integral)
}

/// Generators of m times the dual lattice, which also contains m·Z⁴.
fn scaled_dual<const L: usize>(basis: &Basis<L>, m: &Bounded<L>) -> Basis<L> {
    let inverse = diagonal(m).mapped_ref(|multiple| {
        let (row, integral) = coordinates(basis, multiple);
        row.mapped_ref(|x| x.require(integral))
    });
    from_fn(|r| from_fn(|j| inverse[j][r]))
}

/// The intersection of two lattices that contain m·Z⁴: the dual of the sum of their duals.
pub(crate) fn intersection<const L: usize>(a: &Basis<L>, b: &Basis<L>, m: &Bounded<L>) -> Basis<L> {
    let sum = hermite_form([scaled_dual(a, m), scaled_dual(b, m)].as_flattened(), m);
    hermite_form(&scaled_dual(&sum, m), m)
}

pub(crate) fn scaled<const L: usize>(basis: &Basis<L>, factor: &Bounded<L>) -> Basis<L> {
    from_fn(|r| from_fn(|j| basis[r][j] * *factor))
}

/// The sum of the rows times the secret `factors`, wrapped to `bits`.
#[inline(never)]
pub(crate) fn combination<const L: usize>(
    factors: [i64; 4],
    rows: &Basis<L>,
    bits: u32,
) -> Vector<L> {
    from_fn(|j| Bounded::wrapping_combination(factors, from_fn(|k| &rows[k][j]), bits))
}

/// The same entries, invalid unless `condition` holds.
#[inline(never)]
pub(crate) fn required<const L: usize>(mut basis: Basis<L>, condition: Choice) -> Basis<L> {
    for x in basis.as_flattened_mut() {
        *x = x.require(condition);
    }
    basis
}

/// The same entries with the bound `bits`.
pub(crate) fn fitted<const L: usize>(basis: &Basis<L>, bits: u32) -> Basis<L> {
    from_fn(|r| from_fn(|j| basis[r][j].fit(bits)))
}

/// m times the identity.
fn diagonal<const L: usize>(m: &Bounded<L>) -> Basis<L> {
    from_fn(|r| from_fn(|j| if j == r { *m } else { Bounded::ZERO }))
}

/// n, if the lattice `inner` has index n² in `outer` and n < 2^`bits` kills the quotient.
pub(crate) fn root_of_index<const L: usize>(
    outer: &Basis<L>,
    inner: &Basis<L>,
    bits: u32,
) -> Bounded<L> {
    let ratios = (0..4).map(|r| inner[r][r].div_exact(&outer[r][r], bits));
    let index = ratios.fold(Bounded::constant(1), |index, ratio| {
        (index * ratio).fit(2 * bits)
    });
    exact_sqrt(&index)
}

/// Invalid unless `x` is a square.
pub(crate) fn exact_sqrt<const L: usize>(x: &Bounded<L>) -> Bounded<L> {
    let root = x.sqrt();
    root.require((root * root).ct_eq(x))
}
