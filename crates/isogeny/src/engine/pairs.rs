//! Curve arithmetic on two points at once, held as (X1, Z1, X2, Z2). Vectors gain from it even
//! when the second point is only a copy of the first.

use pqseal_cpu::array::Mapped;

use super::pairing::{Ladders, PAIRS};
use super::{Lanes, ThetaNull};
use crate::curve::binary_chain::{Walker, walk};
use crate::curve::{Euclid, Step};
use crate::strategy::{Pending, Strategy, places};
use crate::{Basis, Curve, Fp2, KernelError, Point, Uint};

/// Two doublings of one point take about three times as long as its half of an image.
static STRATEGY: Strategy = Strategy::optimal(3, 3, 1);

const FIRSTS: [u8; 4] = [0, 1, 4, 5];
const SWAPPED: [u8; 4] = [1, 0, 3, 2];
/// The first point of one quad and the second of another.
const MIXED: [u8; 4] = [0, 1, 6, 7];

pub(super) trait Pairs: Lanes {
    /// (X + Z, X − Z) for both points.
    fn spread(self, pair: &Self::Quad) -> Self::Quad;

    fn load_pair(self, [a, b]: [&Point<Self::Field>; 2]) -> Self::Quad {
        self.load(&[a.x, a.z, b.x, b.z])
    }

    fn store_pair(self, pair: &Self::Quad) -> [Point<Self::Field>; 2] {
        let [x1, z1, x2, z2] = self.store(pair);
        [Point { x: x1, z: z1 }, Point { x: x2, z: z2 }]
    }

    /// The denominator and numerator of (A + 2)/4, twice.
    fn load_curve(self, curve: &Curve<Self::Field>) -> Self::Quad {
        let one = Fp2::one(self.field());
        self.load(&[one, curve.a24(), one, curve.a24()])
    }

    #[inline(always)]
    fn double(self, pair: &mut Self::Quad, curve: &Self::Quad) {
        let mut squares = self.spread(pair);
        self.square(&mut squares);
        let cross = self.spread(&squares);
        let mut scaled = self.gather(&squares, &cross, [1, 5, 3, 7]);
        self.mul(&mut scaled, curve);
        *pair = self.gather(&squares, &cross, [0, 5, 2, 7]);
        self.mul(
            pair,
            &self.gather(&scaled, &self.spread(&scaled), [0, 4, 2, 6]),
        );
    }

    /// x(P + Q)·x(P − Q), given the spread of Q with its halves swapped.
    #[inline(always)]
    fn sum_times_difference(self, p: &Self::Quad, swapped_q: &Self::Quad) -> Self::Quad {
        let mut cross = self.spread(p);
        self.mul(&mut cross, swapped_q);
        let mut result = self.spread(&cross);
        self.square(&mut result);
        result
    }

    #[inline(always)]
    fn swapped_spread(self, pair: &Self::Quad) -> Self::Quad {
        let spread = self.spread(pair);
        self.gather(&spread, &spread, SWAPPED)
    }
}

#[inline(always)]
pub(super) fn double_both<L: Pairs>(
    lanes: L,
    curve: &Curve<L::Field>,
    points: &mut [Point<L::Field>; 2],
    times: u32,
) {
    let (mut pair, curve) = (lanes.load_pair(points.each_ref()), lanes.load_curve(curve));
    for _ in 0..times {
        lanes.double(&mut pair, &curve);
    }
    *points = lanes.store_pair(&pair);
}

/// Two points of one curve.
struct OnCurve<L: Pairs> {
    lanes: L,
    curve: L::Quad,
}

impl<L: Pairs> Walker<L::Field> for OnCurve<L> {
    type Points = L::Quad;

    fn everywhere(&self, point: &Point<L::Field>) -> L::Quad {
        self.lanes.load_pair([point; 2])
    }

    #[inline(always)]
    fn select(&self, a: &L::Quad, b: &L::Quad, which: u8) -> L::Quad {
        let firsts = which & 1 | (which & 2) << 1;
        self.lanes.select(a, b, firsts | firsts << 1)
    }

    #[inline(always)]
    fn add(&self, sum: &mut L::Quad, other: &L::Quad, difference: &L::Quad) {
        let lanes = self.lanes;
        *sum = lanes.sum_times_difference(sum, &lanes.swapped_spread(other));
        lanes.mul(sum, &lanes.gather(difference, difference, SWAPPED));
    }

    #[inline(always)]
    fn double(&self, pair: &mut L::Quad) {
        self.lanes.double(pair, &self.curve);
    }
}

#[inline(always)]
pub(super) fn combine_both<L: Pairs>(
    lanes: L,
    curve: &Curve<L::Field>,
    basis: &Basis<L::Field>,
    scalars: &[[Uint; 2]; 2],
    bits: u32,
) -> [Point<L::Field>; 2] {
    let curve = lanes.load_curve(curve);
    lanes.store_pair(&walk(&OnCurve { lanes, curve }, basis, scalars, bits))
}

/// [`Ladders::climb`], with the two sides of each pairing in one quad.
#[inline(always)]
pub(super) fn climb<L: Pairs>(
    lanes: L,
    curve: &Curve<L::Field>,
    ladders: &mut Ladders<L::Field>,
    steps: u32,
) {
    let (curve, one, inverses) = (
        lanes.load_curve(curve),
        Fp2::one(lanes.field()),
        &ladders.inverses,
    );
    let factors = PAIRS.mapped(|[u, v]| lanes.load(&[inverses[v], one, inverses[u], one]));
    let mut sums = ladders.sums.mapped(|pair| lanes.load_pair(pair.each_ref()));
    let [p, q, r, s] = &ladders.doubled;
    let mut doubled = [[p, q], [r, s]].mapped(|pair| lanes.load_pair(pair));
    for _ in 0..steps {
        let (first, second) = (lanes.spread(&doubled[0]), lanes.spread(&doubled[1]));
        for ((sum, factor), pair) in sums.iter_mut().zip(&factors).zip(PAIRS) {
            let [u, v] = pair.mapped(|k| 2 * k as u8);
            *sum = lanes
                .sum_times_difference(sum, &lanes.gather(&first, &second, [u + 1, u, v + 1, v]));
            lanes.mul(sum, factor);
        }
        for pair in &mut doubled {
            lanes.double(pair, &curve);
        }
    }
    let [[p, q], [r, s]] = doubled.mapped(|pair| lanes.store_pair(&pair));
    ladders.doubled = [p, q, r, s];
    ladders.sums = sums.mapped(|pair| lanes.store_pair(&pair));
}

/// Runs two Euclidean chains in step, one in each half.
#[inline(always)]
pub(super) fn combine_both_vartime<L: Pairs>(
    lanes: L,
    curve: &Curve<L::Field>,
    basis: &Basis<L::Field>,
    scalars: &[[Uint; 2]; 2],
) -> [Point<L::Field>; 2] {
    let mut slots =
        [&basis.p, &basis.q, &basis.difference].mapped(|point| lanes.load_pair([point; 2]));
    let (mut chains, constants) = (
        scalars.mapped_ref(|[m, n]| Euclid::new(m, n)),
        lanes.load_curve(curve),
    );
    loop {
        let steps = chains.each_mut().mapped(Euclid::step);
        let Some(any) = steps[0].or(steps[1]) else {
            break;
        };
        let [first, second] = steps.mapped(|step| step.unwrap_or(any));
        let operand = |role: fn(&Step) -> usize| {
            lanes.gather(&slots[role(&first)], &slots[role(&second)], MIXED)
        };
        let (mut doubled, difference) = (
            operand(|step| step.doubled),
            operand(|step| step.difference),
        );
        let mut sum = lanes
            .sum_times_difference(&operand(|step| step.other), &lanes.swapped_spread(&doubled));
        lanes.mul(&mut sum, &lanes.gather(&difference, &difference, SWAPPED));
        if first.doubles || second.doubles {
            lanes.double(&mut doubled, &constants);
        }
        for (step, picks) in steps.into_iter().zip([[4, 5, 2, 3], MIXED]) {
            let Some(step) = step else { continue };
            slots[step.sum] = lanes.gather(&slots[step.sum], &sum, picks);
            if step.doubles {
                slots[step.doubled] = lanes.gather(&slots[step.doubled], &doubled, picks);
            }
        }
    }
    [0, 1].mapped(|half| {
        let (slot, rest) = chains[half].rest();
        curve.multiply_vartime(&lanes.store_pair(&slots[slot])[half], rest)
    })
}

/// The chain of 4-isogenies. For a kernel (X : Z) and (s : d) = x(P + K)·x(P − K), the image of P is
/// (s·(X²s − Z²d) : d·(X²d − Z²s)), on the curve with (A + 2)/4 = X⁴/Z⁴.
#[inline(always)]
pub(super) fn quotient_null_vartime<L: Pairs>(
    lanes: L,
    curve: &Curve<L::Field>,
    generator: &Point<L::Field>,
    steps: u32,
) -> Result<ThetaNull<L::Field>, KernelError> {
    let mut room = places(&lanes.load_pair([generator; 2]), steps + 1);
    let mut pending = Pending::new(&mut room);
    let mut constants = lanes.load_curve(curve);
    for step in 0..steps {
        while let height = pending.top().1
            && height > 1
        {
            let lower = pending.split(&STRATEGY, height, false);
            let point = pending.descend(lower);
            for _ in 0..2 * (height - lower) {
                lanes.double(point, &constants);
            }
        }
        let mut kernel = pending.top().0;
        if step == 0 {
            curve.is_origin_vartime(&curve.double(&lanes.store_pair(&kernel)[0], 1), false)?;
        }
        let inner = lanes.swapped_spread(&kernel);
        lanes.square(&mut kernel);
        let outer = lanes.swapped_spread(&kernel);
        constants = lanes.gather(&kernel, &kernel, SWAPPED);
        lanes.square(&mut constants);

        let mut points = pending.step(1);
        while let Some(first) = points.next() {
            let second = points.next();
            let squares = lanes.sum_times_difference(
                &lanes.gather(first, second.as_deref().unwrap_or(first), FIRSTS),
                &inner,
            );
            let mut mixed = lanes.spread(&squares);
            lanes.mul(&mut mixed, &outer);
            let mut images = lanes.spread(&mixed);
            lanes.mul(&mut images, &squares);
            *first = lanes.gather(&images, &images, FIRSTS);
            if let Some(second) = second {
                *second = lanes.gather(&images, &images, [2, 3, 2, 3]);
            }
        }
    }
    let [image, _] = lanes.store_pair(&pending.top().0);
    Ok([image.x, image.z])
}
