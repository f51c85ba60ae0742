//! A chain of (2, 2)-isogenies in theta coordinates of level 2, between two products of curves.
//!
//! Products and squares act on each coordinate, and H is the Hadamard transform, which turns
//! standard coordinates into dual ones and back. Each step has points of order 8 above its kernel,
//! so none needs a square root. After the gluing, points are standard; from then on, dual.
//! The whole is Isogeny22Chain, Algorithm 4.132.

use pqseal_cpu::array::Mapped;

use super::cargo::{Cargo, Carried, MOST_CARRIED};
use super::error::{ChainError, require};
use super::lanes::{each, squared_transform};
use super::stack::Stack;
use super::{Factor, Lanes, ThetaNull, gluing};
use crate::{Curve, Fp2, Point};

#[inline(never)]
pub(super) fn split_chain<L: Lanes, const SLOTS: usize>(
    lanes: L,
    curves: [&Curve<L::Field>; 2],
    generators: &[[Point<L::Field>; 2]; 2],
    n: u32,
) -> Result<[ThetaNull<L::Field>; 2], ChainError> {
    chain::<L, SLOTS>(lanes, curves, generators, n, &mut ())
}

/// [`split_chain`], which also finds the images of (P, 0) on both factors for each of `points`.
#[inline(never)]
pub(super) fn split_chain_carrying<L: Lanes, const SLOTS: usize>(
    lanes: L,
    curves: [&Curve<L::Field>; 2],
    generators: &[[Point<L::Field>; 2]; 2],
    n: u32,
    points: &[Point<L::Field>],
) -> Result<[Factor<L::Field>; 2], ChainError> {
    let mut carried = Carried::new(lanes, points);
    let nulls = chain::<L, SLOTS>(lanes, curves, generators, n, &mut carried)?;
    let images = [Point::infinity(lanes.field()); MOST_CARRIED];
    let mut factors = nulls.mapped(|null| Factor { null, images });
    for (k, image) in carried.images().iter().enumerate() {
        let [x, y, z, _] = product_coordinates(lanes, image);
        (factors[0].images[k], factors[1].images[k]) = (Point { x, z }, Point { x, z: y });
    }
    Ok(factors)
}

#[inline(always)]
fn chain<L: Lanes, const SLOTS: usize>(
    lanes: L,
    curves: [&Curve<L::Field>; 2],
    generators: &[[Point<L::Field>; 2]; 2],
    n: u32,
    cargo: &mut impl Cargo<L>,
) -> Result<[ThetaNull<L::Field>; 2], ChainError> {
    const { assert!(SLOTS >= 4) };
    require(n >= 3, ChainError::Generators)?;
    let mut stack = Stack::<L, SLOTS> {
        pairs: &mut [[lanes.zero(); 2]; SLOTS],
        heights: [0; SLOTS],
        len: 0,
    };
    let mut null = lanes.zero();
    let carry = |columns: &_, null: &_| cargo.glue(lanes, columns, null);
    gluing::glue(lanes, curves, generators, n, &mut stack, &mut null, carry)?;
    generic_steps(lanes, &mut null, n, &mut stack, cargo)?;
    factors(lanes, &null)
}

/// Steps 2 to n. Leaves the last dual null point in `null`.
/// Each is GenericCodomain and GenericEval, Algorithms 4.116 and 4.117.
#[inline(never)]
fn generic_steps<L: Lanes, const SLOTS: usize>(
    lanes: L,
    null: &mut L::Quad,
    n: u32,
    stack: &mut Stack<L, SLOTS>,
    cargo: &mut impl Cargo<L>,
) -> Result<(), ChainError> {
    let mut inverse = lanes.reciprocal(null);
    for step in 2..=n {
        descend(lanes, null, &inverse, stack);
        stack.len = stack.len.saturating_sub(1);
        let (waiting, dual) = (stack.len, step > 2);
        // The null point is needed only to double or to split.
        let needs_null = step == n || *stack.height(waiting.saturating_sub(1)) > 2;
        let all = stack.pairs[..=waiting.min(SLOTS - 1)].as_flattened_mut();
        squared_transform(lanes, all, dual);
        let Some((points, [s, t])) = all.split_last_chunk_mut() else {
            return Err(ChainError::Generators);
        };

        // The inverse of the new dual null point is I = (s1·t3·t2, s0·t2·t3, s1·t3·t0, s0·t2·t1).
        let extra = usize::from(needs_null);
        let w = lanes.products(2 + extra, s, t, [1, 0, 4, 0], [7, 6, 5, 0]);
        inverse = lanes.products(4, &w, t, [0, 1, 0, 1], [6, 7, 4, 5]);
        each(points, |point| lanes.mul(point, &inverse));
        cargo.step(lanes, &inverse, dual);
        // (s2·I2, s3·I3), and the start (t0·t1·s0, t0·t1·s1) of the null point.
        let mut more = lanes.gather(&inverse, &w, [2, 3, 6, 6]);
        lanes.mul_first(2 + 2 * extra, &mut more, &lanes.gather(s, s, [2, 3, 0, 1]));
        if needs_null {
            *null = lanes.gather(&more, &inverse, [2, 3, 7, 6]);
        }
        // The generators are isotropic only to order 2^n, so the last step is exempt.
        if step < n {
            check_step(lanes, &more, &inverse)?;
        }
        stack
            .heights
            .iter_mut()
            .take(waiting)
            .for_each(|height| *height -= 1);
    }
    Ok(())
}

/// None of s0, s1 and the t is zero exactly if I2 and I3 are not. Isotropy is s2·I2 = s3·I3.
/// That is VerifyKernel, Algorithm 4.115.
#[inline(never)]
fn check_step<L: Lanes>(lanes: L, sides: &L::Quad, inverse: &L::Quad) -> Result<(), ChainError> {
    let mut values = lanes.gather(sides, inverse, [0, 6, 7, 7]);
    lanes.sub(
        &mut values,
        &lanes.gather(sides, &lanes.zero(), [1, 4, 4, 4]),
    );
    let zeros = lanes.zeros(3, &values);
    require(zeros & 0b110 == 0, ChainError::EarlyProduct)?;
    require(zeros & 1 == 1, ChainError::NotIsotropic)
}

/// Doubles the top pair down to order 8: 2P = H(H(P²)²/H(N²))·I, for the null point N = 1/I.
/// That is Dim2DBL, Algorithm 4.114.
#[inline(never)]
fn descend<L: Lanes, const SLOTS: usize>(
    lanes: L,
    null: &L::Quad,
    inverse: &L::Quad,
    stack: &mut Stack<L, SLOTS>,
) {
    let mut height = *stack.height(stack.len.saturating_sub(1));
    if height <= 1 {
        return;
    }
    let mut middle = [*null];
    squared_transform(lanes, &mut middle, false);
    let middle = lanes.reciprocal(&middle[0]);
    while height > 1 {
        let (top, lower) = (
            stack.len,
            Stack::<L, SLOTS>::split(height, SLOTS - stack.len, false),
        );
        stack.copy_pair(top.saturating_sub(1), top);
        (*stack.height(top), stack.len) = (lower, top + 1);
        let pair = stack.pair(top);
        for _ in lower..height {
            squared_transform(lanes, pair, false);
            each(pair, |point| lanes.square(point));
            each(pair, |point| lanes.mul(point, &middle));
            each(pair, |point| lanes.hadamard(point));
            each(pair, |point| lanes.mul(point, inverse));
        }
        height = lower;
    }
}

/// Turns a dual point of the last surface into (x, y, z, t), which is (x : z) on the first factor
/// and (x : y) on the second. The two spare bits of the generators fix which of the ten splittings
/// a product has. NonProdToProd, Algorithm 4.127.
#[inline(always)]
fn product_coordinates<L: Lanes>(lanes: L, point: &L::Quad) -> [Fp2<L::Field>; 4] {
    let [a, b, c, d] = lanes.store(point);
    [a + c, b + d, b - d, a - c]
}

/// The null points of both curves, as in Dim2StructToECCurves, Algorithm 4.128.
#[inline(never)]
fn factors<L: Lanes>(lanes: L, null: &L::Quad) -> Result<[ThetaNull<L::Field>; 2], ChainError> {
    let [x, y, z, t] = product_coordinates(lanes, null);
    let split = !(x * t).is_zero() & (x * t - y * z).is_zero();
    require(split.into(), ChainError::NotSplit)?;
    Ok([[x, z], [x, y]])
}
