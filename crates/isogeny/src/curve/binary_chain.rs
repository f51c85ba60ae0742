//! m·P + n·Q for secret m and n, by Bernstein's binary differential addition chain.
//!
//! At bit i, (m, n)/2^i lies in a unit square. The chain holds three of its corners: the one with
//! even coordinates, the one with odd ones, and one of the two mixed ones. Those of the next square
//! take a doubling and two additions, whose differences are among P, Q, P + Q and P − Q.

use subtle::Choice;

use super::{Basis, Curve, Point, with_sum_times_difference};
use crate::{Field, Fp2, Uint};

const MOST_BITS: u32 = 704;

impl<F: Field> Point<F> {
    /// Adds `other`, given the affine x of the difference.
    #[inline(never)]
    fn add_assign(&mut self, other: &Self, difference: &Fp2<F>) {
        with_sum_times_difference(&self.spread(), &other.spread(), |top, bottom| {
            self.x = *top;
            self.z.set_product(bottom, difference);
        });
    }
}

impl<F: Field> Curve<F> {
    /// m·P + n·Q for the low `bits` bits of m and n. P and Q must have an order above 2.
    #[inline(never)]
    pub fn combine(&self, basis: &Basis<F>, m: &Uint, n: &Uint, bits: u32) -> Point<F> {
        let Basis { p, q, difference } = *basis;
        let [p, q, minus, plus] = Point::affine_all(&[p, q, difference, p.add(&q, &difference)]);
        let bits = bits.min(MOST_BITS - 1);
        let (m, n) = (m.low_bits(bits), n.low_bits(bits));
        // The parities of the corner at bit i + 1 whose double is the even corner at bit i.
        let doubled = |i: u32| [&m, &n].map(|k| u8::from(k.bit(i) ^ k.bit(i + 1)));
        // Whether the mixed corner at bit i is the one whose first coordinate is odd.
        let mut first_odd = [u8::from(m.bit(0)); MOST_BITS as usize];
        for i in 0..bits {
            let ([a, b], this) = (doubled(i), first_odd[i as usize]);
            first_odd[i as usize + 1] = this & !b | !this & a;
        }

        let kind = |i: u32| Choice::from(first_odd[i as usize]);
        let (mut even, mut odd) = (Point::infinity(self.field()), Point::affine(plus));
        let mut mixed = Point::affine(q.select(&p, kind(bits)));
        for i in (0..bits).rev() {
            let ([a, b], kind) = (doubled(i).map(Choice::from), kind(i));
            let half = even.select(&odd, a).select(&mixed, a ^ b);
            let partner = even.select(&odd, kind & b | !kind & a);
            mixed.add_assign(&partner, &q.select(&p, kind));
            let opposite = m.secret_bit(i + 1) ^ n.secret_bit(i + 1);
            odd.add_assign(&even, &plus.select(&minus, opposite));
            even.set_double(&half.spread(), &self.a24, None);
        }
        let (a, b) = (m.secret_bit(0), n.secret_bit(0));
        even.select(&odd, a).select(&mixed, a ^ b)
    }
}
