//! m·P + n·Q for secret m and n, by Bernstein's binary differential addition chain.
//!
//! At bit i, (m, n)/2^i lies in a unit square. The chain holds three of its corners: the one with
//! even coordinates, the one with odd ones, and one of the two mixed ones. Those of the next square
//! take a doubling and two additions, whose differences are among P, Q, P + Q and P − Q.

use pqseal_cpu::array::Mapped;
use subtle::Choice;

use super::{Basis, Curve, Point, with_sum_times_difference};
use crate::{Field, Uint};

const MOST_BITS: u32 = 704;

/// One point, or several that walk side by side, each with scalars of its own.
pub(crate) trait Walker<F: Field> {
    type Points: Copy;

    /// The same point for every walk.
    fn everywhere(&self, point: &Point<F>) -> Self::Points;

    /// Takes `b` in walk k if bit k of `which` is set.
    fn select(&self, a: &Self::Points, b: &Self::Points, which: u8) -> Self::Points;

    /// Adds `other`, given their affine `difference`.
    fn add(&self, sum: &mut Self::Points, other: &Self::Points, difference: &Self::Points);

    fn double(&self, points: &mut Self::Points);
}

impl<F: Field> Walker<F> for Curve<F> {
    type Points = Point<F>;

    fn everywhere(&self, point: &Point<F>) -> Point<F> {
        *point
    }

    fn select(&self, a: &Point<F>, b: &Point<F>, which: u8) -> Point<F> {
        a.select(b, Choice::from(which & 1))
    }

    #[inline(never)]
    fn add(&self, sum: &mut Point<F>, other: &Point<F>, difference: &Point<F>) {
        with_sum_times_difference(&sum.spread(), &other.spread(), |top, bottom| {
            sum.x = *top;
            sum.z.set_product(bottom, &difference.x);
        });
    }

    fn double(&self, point: &mut Point<F>) {
        point.set_double(&point.spread(), &self.a24, None);
    }
}

/// m·P + n·Q for each [m, n] of `scalars`. A mask has one bit for each walk.
#[inline(always)]
pub(crate) fn walk<F: Field, W: Walker<F>, const K: usize>(
    walker: &W,
    &Basis { p, q, difference }: &Basis<F>,
    scalars: &[[Uint; 2]; K],
    bits: u32,
) -> W::Points {
    let mut even = walker.everywhere(&Point::infinity(p.x.field()));
    let [p, q, minus, plus] = Point::affine_all(&[p, q, difference, p.add(&q, &difference)])
        .mapped(|x| walker.everywhere(&Point::affine(x)));
    let bits = bits.min(MOST_BITS - 1);
    let scalars = scalars.mapped(|pair| pair.mapped(|k| k.low_bits(bits)));
    let bit = |k: usize, i: u32| {
        (scalars.iter()).rfold(0, |mask, pair| mask << 1 | u8::from(pair[k].bit(i)))
    };
    // The parities of the corner at bit i + 1 whose double is the even corner at bit i.
    let doubled = |i: u32| [0, 1].mapped(|k| bit(k, i) ^ bit(k, i + 1));
    // Whether the mixed corner at bit i is the one whose first coordinate is odd.
    let mut first_odd = [bit(0, 0); MOST_BITS as usize];
    for i in 0..bits {
        let ([a, b], this) = (doubled(i), first_odd[i as usize]);
        first_odd[i as usize + 1] = this & !b | !this & a;
    }

    let (mut odd, mut mixed) = (plus, walker.select(&q, &p, first_odd[bits as usize]));
    for i in (0..bits).rev() {
        let ([a, b], kind) = (doubled(i), first_odd[i as usize]);
        let half = walker.select(&walker.select(&even, &odd, a), &mixed, a ^ b);
        let partner = walker.select(&even, &odd, kind & b | !kind & a);
        walker.add(&mut mixed, &partner, &walker.select(&q, &p, kind));
        let opposite = bit(0, i + 1) ^ bit(1, i + 1);
        walker.add(&mut odd, &even, &walker.select(&plus, &minus, opposite));
        even = half;
        walker.double(&mut even);
    }
    let (a, b) = (bit(0, 0), bit(1, 0));
    walker.select(&walker.select(&even, &odd, a), &mixed, a ^ b)
}

impl<F: Field> Curve<F> {
    /// m·P + n·Q for the low `bits` bits of m and n. P and Q must have an order above 2.
    #[inline(never)]
    pub fn combine(&self, basis: &Basis<F>, m: &Uint, n: &Uint, bits: u32) -> Point<F> {
        walk(self, basis, &[[*m, *n]], bits)
    }
}
