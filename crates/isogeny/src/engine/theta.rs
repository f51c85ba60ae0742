//! A chain of (2, 2)-isogenies in theta coordinates of level 2, between two products of curves.
//!
//! Products and squares act on each coordinate, and H is the Hadamard transform, which turns
//! standard coordinates into dual ones and back. Each step has points of order 8 above its kernel,
//! so none needs a square root. After the gluing, points are standard; from then on, dual.

use pqseal_cpu::declassify;

use super::cargo::{Cargo, Carried, MOST_CARRIED};
use super::{Factor, Lanes, ThetaNull, gluing};
use crate::strategy::Strategy;
use crate::{Curve, Fp2, Point};

/// In Fp products for a pair of points: a doubling before the gluing and after it, and an image.
static STRATEGY: Strategy = Strategy::optimal(104, 80, 40);

/// Why the generators give no chain between two products.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChainError {
    /// On one of the curves they are not a basis of the stated order.
    Generators,
    /// The first step does not have the shape of a gluing.
    Gluing,
    /// A surface inside the chain is a product.
    EarlyProduct,
    /// The kernel is not isotropic.
    NotIsotropic,
    /// The last surface is not a product.
    NotSplit,
}

#[inline]
pub(super) fn require(condition: bool, otherwise: ChainError) -> Result<(), ChainError> {
    // Public: the caller learns which check failed.
    if declassify(condition) {
        Ok(())
    } else {
        Err(otherwise)
    }
}

/// The pairs of points that wait, each with the number of steps that it still covers.
///
/// During the gluing two slots hold one stop of its walk, which the stop's image then overwrites.
pub(super) struct Stack<'a, L: Lanes, const SLOTS: usize> {
    /// Borrowed, because moving it in would copy it.
    pairs: &'a mut [[L::Quad; 2]; SLOTS],
    heights: [u32; SLOTS],
    pub len: usize,
}

impl<L: Lanes, const SLOTS: usize> Stack<'_, L, SLOTS> {
    /// The height of the next point to keep below one of `height`, with so many slots `free`.
    fn split(height: u32, free: usize, first: bool) -> u32 {
        match free {
            0 | 1 => 1,
            // A stop takes two slots, so a small stack holds only those of halving.
            _ if first && SLOTS < 24 => height.div_ceil(2),
            _ => STRATEGY.split(height, first),
        }
    }

    pub fn next_stop(height: u32, stop: usize) -> u32 {
        // Pushing a stop through the gluing costs as much as five doublings.
        if height < 12 {
            1
        } else {
            Self::split(height, SLOTS / 2 - 1 - stop, true)
        }
    }

    pub fn pair(&mut self, index: usize) -> &mut [L::Quad; 2] {
        &mut self.pairs[index.min(SLOTS - 1)]
    }

    pub fn height(&mut self, index: usize) -> &mut u32 {
        &mut self.heights[index.min(SLOTS - 1)]
    }

    pub fn stop(&mut self, index: usize) -> (&mut [L::Quad; 2], &mut [L::Quad; 2]) {
        let [high, low] = &mut self.pairs.as_chunks_mut().0[index.min(SLOTS / 2 - 1)];
        (high, low)
    }

    fn copy_pair(&mut self, from: usize, to: usize) {
        if let Ok([from, to]) = self.pairs.get_disjoint_mut([from, to]) {
            *to = *from;
        }
    }

    pub fn copy_stop(&mut self, index: usize) {
        self.copy_pair(2 * index, 2 * index + 2);
        self.copy_pair(2 * index + 1, 2 * index + 3);
    }
}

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
    let mut factors = nulls.map(|null| Factor { null, images });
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
    gluing::glue(lanes, curves, generators, n, &mut stack, &mut null, cargo)?;
    generic_steps(lanes, &mut null, n, &mut stack, cargo)?;
    factors(lanes, &null)
}

/// Applies one operation to all points before the next, so that neighbouring calls are independent.
#[inline(always)]
fn each<Q>(points: &mut [Q], operation: impl Fn(&mut Q)) {
    points.iter_mut().for_each(operation);
}

/// H(P²), for standard points; for dual ones, H(H(P)²).
#[inline(always)]
pub(super) fn squared_transform<L: Lanes>(lanes: L, points: &mut [L::Quad], dual: bool) {
    if dual {
        each(points, |point| lanes.hadamard(point));
    }
    each(points, |point| lanes.square(point));
    each(points, |point| lanes.hadamard(point));
}

/// Steps 2 to n. Leaves the last dual null point in `null`.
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
/// a product has.
#[inline(always)]
fn product_coordinates<L: Lanes>(lanes: L, point: &L::Quad) -> [Fp2<L::Field>; 4] {
    let [a, b, c, d] = lanes.store(point);
    [a + c, b + d, b - d, a - c]
}

#[inline(never)]
fn factors<L: Lanes>(lanes: L, null: &L::Quad) -> Result<[ThetaNull<L::Field>; 2], ChainError> {
    let [x, y, z, t] = product_coordinates(lanes, null);
    let split = !(x * t).is_zero() & (x * t - y * z).is_zero();
    require(split.into(), ChainError::NotSplit)?;
    Ok([[x, z], [x, y]])
}
