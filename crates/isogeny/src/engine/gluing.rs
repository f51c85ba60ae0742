//! The first step of a (2, 2)-chain, from a product of curves to a Jacobian: FirstIsogeny,
//! Algorithm 4.131.
//!
//! The four components of the two generators T1 and T2 walk down together, as pairs
//! (2^k·T, (2^k − 1)·T), so that the sign of each multiple relative to T is known. The walk stops
//! on the way for the chain's strategy, and its end, of order 8, gives the gluing.

use pqseal_cpu::array::Mapped;
use pqseal_cpu::declassify;
use subtle::Choice;

use super::Lanes;
use super::error::{ChainError, require};
use super::stack::Stack;
use crate::{Curve, Field, Fp2, Point};

/// The X and Z of four points: T1 on each curve, then T2 on each.
type Four<L> = [<L as Lanes>::Quad; 2];
type Matrix<F> = [[Fp2<F>; 2]; 2];

/// Fills `stack` with images of multiples of the generators, and `null` with the null point of the
/// codomain, all in standard coordinates. `carry` gets the change of basis and that null point.
///
/// The parts write through references and have frames of their own, to keep the stack small.
#[inline(always)]
pub(super) fn glue<L: Lanes, const SLOTS: usize>(
    lanes: L,
    curves: [&Curve<L::Field>; 2],
    generators: &[[Point<L::Field>; 2]; 2],
    n: u32,
    stack: &mut Stack<L, SLOTS>,
    null: &mut L::Quad,
    carry: impl FnOnce(&[L::Quad; 4], &L::Quad),
) -> Result<(), ChainError> {
    let (high, low) = stack.stop(0);
    first_stop(lanes, generators, high, low);
    let last = walk(lanes, curves, n, stack);
    let mut columns = [lanes.zero(); 4];
    change_of_basis(lanes, curves, stack.stop(last).0, &mut columns)?;
    push_stops(lanes, &columns, last, stack, null)?;
    carry(&columns, null);
    Ok(())
}

/// (T, 0), with T affine. Infinity gives x = 0, whose order `translations` refuses.
#[inline(never)]
fn first_stop<L: Lanes>(
    lanes: L,
    [[a, b], [c, d]]: &[[Point<L::Field>; 2]; 2],
    high: &mut Four<L>,
    low: &mut Four<L>,
) {
    let mut inverses = [a.z, b.z, c.z, d.z];
    Fp2::invert_all(&mut inverses);
    high[0] = lanes.load(&[a.x, b.x, c.x, d.x]);
    lanes.mul(&mut high[0], &lanes.load(&inverses));
    high[1] = lanes.load(&[Fp2::one(lanes.field()); 4]);
    (low[0], low[1]) = (high[1], lanes.zero());
}

/// (X + Z, X − Z).
#[inline(never)]
fn spread<L: Lanes>(lanes: L, [x, z]: &mut Four<L>) {
    let mut difference = *x;
    lanes.sub(&mut difference, z);
    lanes.add(x, z);
    *z = difference;
}

/// Turns the spread of Q into x(P + Q)·x(P − Q), given the spread of P.
fn sum_times_difference<L: Lanes>(lanes: L, q: &mut Four<L>, p: &Four<L>) {
    lanes.mul(&mut q[0], &p[1]);
    lanes.mul(&mut q[1], &p[0]);
    spread(lanes, q);
    q.iter_mut().for_each(|half| lanes.square(half));
}

/// Leaves a stop in each two slots, and returns the index of the last.
#[inline(never)]
fn walk<L: Lanes, const SLOTS: usize>(
    lanes: L,
    curves: [&Curve<L::Field>; 2],
    n: u32,
    stack: &mut Stack<L, SLOTS>,
) -> usize {
    let [first, second] = curves.mapped(Curve::a24);
    let a24 = lanes.load(&[first, second, first, second]);
    let top = &{ stack.stop(0).0[0] };
    let (mut height, mut stop) = (n, 0);
    *stack.height(0) = n;
    while height > 1 {
        let lower = Stack::<L, SLOTS>::next_stop(height, stop);
        stack.copy_stop(stop);
        stop += 1;
        *stack.height(stop) = lower;
        let (high, low) = stack.stop(stop);
        for _ in lower..height {
            spread(lanes, high);
            spread(lanes, low);
            sum_times_difference(lanes, low, high);
            let [plus, minus] = high;
            lanes.square(plus);
            lanes.square(minus);
            lanes.mul(&mut low[1], top);
            let mut cross = *plus;
            lanes.sub(&mut cross, minus);
            let mut tail = cross;
            lanes.mul(&mut tail, &a24);
            lanes.mul(plus, minus);
            lanes.add(minus, &tail);
            lanes.mul(minus, &cross);
        }
        height = lower;
    }
    stop
}

/// For a point K of order 8, finds the translation by 4K as the matrix on (X, Z) that fixes 2K.
/// For x(2K) = u and x(4K) = w that is [[w, u² − 2uw], [1, −w]] / (u − w); this leaves out the
/// division, and returns the divisor and whether the order is right.
#[inline(never)]
fn translation<F: Field>(
    curve: &Curve<F>,
    point: &Point<F>,
    [top, bottom]: &mut Matrix<F>,
) -> (Fp2<F>, Choice) {
    let u = curve.double(point, 1);
    let w = curve.double(&u, 1);
    let (zz, cross) = (u.z.square(), w.x * u.z);
    let gap = u.x * w.z - cross;
    top[0].set_product(&w.x, &zz);
    top[1].set_product(&u.x, &gap.minus(&cross));
    bottom[0].set_product(&w.z, &zz);
    bottom[1] = -top[0];
    (u.z * gap, !w.z.is_zero() & curve.double(&w, 1).z.is_zero())
}

/// The translations for both generators on curve `i`, whose 2-torsion they must generate.
#[inline(never)]
fn translations<L: Lanes>(
    lanes: L,
    curve: &Curve<L::Field>,
    [x, z]: &Four<L>,
    i: u8,
    matrices: &mut [Matrix<L::Field>; 2],
) -> Result<(), ChainError> {
    let (mut divisors, mut valid) = ([Fp2::zero(lanes.field()); 2], Choice::from(1));
    for ((j, matrix), divisor) in [i, i + 2]
        .into_iter()
        .zip(&mut *matrices)
        .zip(&mut divisors)
    {
        let point = Point {
            x: lanes.element(x, j),
            z: lanes.element(z, j),
        };
        let exact;
        (*divisor, exact) = translation(curve, &point, matrix);
        valid &= exact;
    }
    Fp2::invert_all(&mut divisors);
    for (matrix, inverse) in matrices.iter_mut().zip(&divisors) {
        matrix
            .as_flattened_mut()
            .iter_mut()
            .for_each(|entry| *entry = entry.times(inverse));
    }
    // The first column of each is its point of order 2.
    let [[[x1, _], [z1, _]], [[x2, _], [z2, _]]] = &*matrices;
    let apart = !(x1.times(z2) - x2.times(z1)).is_zero();
    require(declassify(valid & apart).into(), ChainError::Generators)
}

/// Composes a linear form on (X1·X2, X1·Z2, Z1·X2, Z1·Z2) with `g` on the first curve and `h` on
/// the second.
#[inline(never)]
fn compose<F: Field>([w, x, y, z]: &mut [Fp2<F>; 4], g: Option<&Matrix<F>>, h: Option<&Matrix<F>>) {
    let mix = |a: &mut Fp2<F>, b: &mut Fp2<F>, matrix: Option<&Matrix<F>>| {
        if let Some([top, bottom]) = matrix {
            let first = a.times(&top[0]) + b.times(&bottom[0]);
            *b = a.times(&top[1]) + b.times(&bottom[1]);
            *a = first;
        }
    };
    mix(w, y, g);
    mix(x, z, g);
    mix(w, x, h);
    mix(y, z, h);
}

/// Finds the `columns` of the matrix that takes (X1·X2, X1·Z2, Z1·X2, Z1·Z2) to theta coordinates.
/// ThetaChangeOfCoordinates, Algorithm 4.119.
#[inline(never)]
fn change_of_basis<L: Lanes>(
    lanes: L,
    curves: [&Curve<L::Field>; 2],
    kernel: &Four<L>,
    columns: &mut [L::Quad; 4],
) -> Result<(), ChainError> {
    let [g, h] = &mut [[[[Fp2::zero(lanes.field()); 2]; 2]; 2]; 2];
    translations(lanes, curves[0], kernel, 0, g)?;
    translations(lanes, curves[1], kernel, 1, h)?;
    fill_columns(lanes, g, h, columns);
    Ok(())
}

#[inline(never)]
fn fill_columns<L: Lanes>(
    lanes: L,
    g: &[Matrix<L::Field>; 2],
    h: &[Matrix<L::Field>; 2],
    columns: &mut [L::Quad; 4],
) {
    // The first row is the form that the kernel leaves invariant.
    let mut first = [Fp2::zero(lanes.field()); 4];
    first[0] = Fp2::one(lanes.field());
    for (g, h) in g.iter().zip(h) {
        let mut moved = first;
        compose(&mut moved, Some(g), Some(h));
        first
            .iter_mut()
            .zip(&moved)
            .for_each(|(entry, more)| *entry = *entry + *more);
    }
    for index in 0..4 {
        let mut row = first;
        compose(
            &mut row,
            (index >= 2).then_some(&g[0]),
            (index % 2 == 1).then_some(&h[1]),
        );
        // Each row enters the columns from below.
        let row = lanes.load(&row);
        for (j, column) in (4..8).zip(columns.iter_mut()) {
            *column = lanes.gather(column, &row, [1, 2, 3, j]);
        }
    }
}

/// Writes the loose theta coordinates of the pair of points that belongs to `generator`.
/// ProductToTheta, Algorithm 4.121.
#[inline(never)]
pub(super) fn to_theta<L: Lanes>(
    lanes: L,
    columns: &[L::Quad; 4],
    [x, z]: &Four<L>,
    generator: u8,
    sum: &mut L::Quad,
) {
    let i = 2 * generator;
    let segre = lanes.products(4, x, z, [i, i, 4 + i, 4 + i], [1 + i, 5 + i, 1 + i, 5 + i]);
    *sum = lanes.zero();
    for (j, column) in (0..4).zip(columns) {
        let mut term = lanes.gather(&segre, &segre, [j; 4]);
        lanes.mul(&mut term, column);
        lanes.add(sum, &term);
    }
}

/// Takes the theta coordinates of the two points of order 8, and replaces them with the reciprocals
/// of their images. Writes the codomain's dual null point.
/// The end of GluingCodomain, Algorithm 4.122.
#[inline(never)]
fn codomain<L: Lanes>(
    lanes: L,
    [s, t]: &mut [L::Quad; 2],
    null: &mut L::Quad,
) -> Result<(), ChainError> {
    for point in [&mut *s, &mut *t] {
        lanes.square(point);
        lanes.hadamard(point);
    }
    require(
        (lanes.zeros(4, s) == 0b1000) & (lanes.zeros(4, t) & 0b1101 == 0b1000),
        ChainError::Gluing,
    )?;
    // The null point is (a, b, c, 0) = (s0·t0, s1·t0, s0·t2, s3·t3).
    *null = lanes.products(4, s, t, [0, 1, 0, 3], [4, 4, 6, 7]);
    // The images are (x, x, y, y) with x : y = s0/a : s2/c = s0·t2 : s2·t0, and (z, w, z, w) with
    // z : w = t0/a : t1/b = s1·t0 : s0·t1. These shapes settle the signs that x leaves open.
    let rest = lanes.products(2, s, t, [2, 0, 0, 0], [4, 5, 0, 0]);
    *s = lanes.gather(null, &rest, [4, 4, 2, 2]);
    *t = lanes.gather(null, &rest, [5, 1, 5, 1]);
    Ok(())
}

/// Turns `high` into its sum with T, given their `difference`.
#[inline(never)]
fn add_top<L: Lanes>(lanes: L, top: &L::Quad, high: &mut Four<L>, difference: &Four<L>) {
    let mut top = [*top, lanes.load(&[Fp2::one(lanes.field()); 4])];
    spread(lanes, &mut top);
    spread(lanes, high);
    sum_times_difference(lanes, high, &top);
    lanes.mul(&mut high[0], &difference[1]);
    lanes.mul(&mut high[1], &difference[0]);
}

/// Replaces the stops with their images. For pairs U and V, image(U)·image(V) is the Hadamard
/// transform of theta(U + V)·theta(U − V). So the kernel gives the image of T, and T the others.
/// This takes the place of GluingEval, Algorithm 4.123.
#[inline(never)]
fn push_stops<L: Lanes, const SLOTS: usize>(
    lanes: L,
    columns: &[L::Quad; 4],
    last: usize,
    stack: &mut Stack<L, SLOTS>,
    null: &mut L::Quad,
) -> Result<(), ChainError> {
    let [divisors, images] = &mut [[lanes.zero(); 2]; 2];
    for (generator, divisor) in (0..2).zip(&mut *divisors) {
        to_theta(lanes, columns, stack.stop(last).0, generator, divisor);
    }
    codomain(lanes, divisors, null)?;
    lanes.hadamard(null);
    let (top, factor) = (&{ stack.stop(0).0[0] }, &mut lanes.zero());
    for index in 0..last {
        let (sum, difference) = stack.stop(if index == 0 { last } else { index });
        add_top(lanes, top, sum, difference);
        for ((generator, image), divisor) in (0..2).zip(&mut *images).zip(&mut *divisors) {
            to_theta(lanes, columns, sum, generator, image);
            to_theta(lanes, columns, difference, generator, factor);
            lanes.mul(image, factor);
            lanes.hadamard(image);
            lanes.mul(image, divisor);
            if index == 0 {
                *divisor = lanes.reciprocal(image);
            }
            // The dual null point has a zero, so the next step works in standard coordinates.
            lanes.hadamard(image);
        }
        *stack.pair(index) = *images;
        *stack.height(index) -= 1;
    }
    stack.len = last;
    Ok(())
}
