//! Montgomery's Euclidean chain for m·P + n·Q (Costello and Smith, ePrint 2017/212, Algorithm 9),
//! and the short multiples that it makes worthwhile. All in variable time.

use pqseal_cpu::array::Mapped;

use super::{Basis, Curve, Point};
use crate::{Field, Uint};

/// A step on three slots, which start as P, Q and P − Q.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    /// Where the sum of `other` and `doubled` goes.
    pub sum: usize,
    pub other: usize,
    pub doubled: usize,
    pub difference: usize,
    /// Whether `doubled` is then doubled.
    pub doubles: bool,
}

/// The result is s·U + t·V throughout, and D = U − V.
pub(crate) struct Euclid {
    /// Indexed by `smaller` for s, and by the other index for t.
    scalars: [Uint; 2],
    smaller: bool,
    /// The slots of U, V and D.
    slots: [usize; 3],
}

impl Euclid {
    pub fn new(m: &Uint, n: &Uint) -> Self {
        Self {
            scalars: [*m, *n],
            smaller: false,
            slots: [0, 1, 2],
        }
    }

    pub fn step(&mut self) -> Option<Step> {
        let [first, second] = &mut self.scalars;
        let (mut s, mut t) = if self.smaller {
            (second, first)
        } else {
            (first, second)
        };
        if t.is_below_vartime(s) {
            (s, t, self.smaller) = (t, s, !self.smaller);
            self.slots.swap(0, 1);
        }
        if s.bits_vartime() == 0 {
            return None;
        }
        let [u, v, d] = self.slots.mapped(|slot| slot.min(2));
        let doubling = |other, doubled, difference| Step {
            sum: other,
            other,
            doubled,
            difference,
            doubles: true,
        };
        Some(if t.shifted_right(2).is_below_vartime(s) {
            (*t, self.slots) = (t.minus(s), [d, v, u]);
            Step {
                sum: d,
                doubles: false,
                ..doubling(u, v, d)
            }
        } else if t.bit(0) == s.bit(0) {
            *t = t.minus(s).shifted_right(1);
            doubling(u, v, d)
        } else if s.bit(0) {
            *t = t.shifted_right(1);
            doubling(d, v, u)
        } else {
            *s = s.shifted_right(1);
            doubling(d, u, v)
        })
    }

    /// After the last step, the result is this multiple of this slot.
    pub fn rest(&self) -> (usize, &Uint) {
        (
            self.slots[1].min(2),
            &self.scalars[usize::from(!self.smaller)],
        )
    }
}

impl<F: Field> Curve<F> {
    /// m·P + n·Q.
    pub fn combine_vartime(&self, basis: &Basis<F>, m: &Uint, n: &Uint) -> Point<F> {
        let (point, rest) = &self.euclid_vartime(basis, m, n);
        self.multiply_vartime(point, rest)
    }

    /// m·P + n·Q as a multiple of one point.
    #[inline(never)]
    fn euclid_vartime(&self, basis: &Basis<F>, m: &Uint, n: &Uint) -> (Point<F>, Uint) {
        let (mut slots, mut chain) = ([basis.p, basis.q, basis.difference], Euclid::new(m, n));
        while let Some(step) = chain.step() {
            let spread = slots[step.doubled % 3].spread();
            let other = slots[step.other % 3].spread();
            let difference = slots[step.difference % 3];
            slots[step.sum % 3].set_sum(&spread, &other, &difference);
            if step.doubles {
                slots[step.doubled % 3].set_double(&spread, &self.a24, None);
            }
        }
        let (slot, rest) = chain.rest();
        (slots[slot % 3], *rest)
    }

    /// A unit multiple of P + `scalar` · Q, apart from a multiple of `order` · Q. So it generates the
    /// same kernel, for half the work. The order has no prime factors but 2 and 3.
    ///
    /// Euclid's algorithm finds m and n, each near the square root of the order, with
    /// n ≡ ±m · `scalar`.
    pub fn generator_vartime(&self, basis: &Basis<F>, scalar: &Uint, order: &Uint) -> Point<F> {
        let (m, n, negative) = short_multiple_vartime(scalar, order);
        let mut signed = *basis;
        if negative {
            signed.difference = basis.p.add(&basis.q, &basis.difference);
        }
        let generator = self.combine_vartime(&signed, &m, &n);
        // The chain fails if it meets a point of order 2 or less, which a chosen scalar can arrange.
        if generator.z.is_zero_vartime() {
            self.add_multiple_vartime(basis, scalar)
        } else {
            generator
        }
    }
}

/// Short m and n with m prime to `order`, and whether n ≡ −m · `scalar`, not m · `scalar`.
#[inline(never)]
fn short_multiple_vartime(scalar: &Uint, order: &Uint) -> (Uint, Uint, bool) {
    let shares_three = order.rem_word_vartime(3) == 0;
    let is_unit =
        |m: &Uint| (m.bit(0) || order.bit(0)) && !(shares_three && m.rem_word_vartime(3) == 0);
    // Each row is (m, n). The two have opposite signs.
    let (mut above, mut row, mut negative) = ((Uint::ZERO, *order), (Uint::ONE, *scalar), false);
    let (mut best, half) = ((row.0, row.1, negative), order.bits_vartime() / 2);
    while row.1.bits_vartime() > 0
        && best.1.bits_vartime() > half
        && row.0.is_below_vartime(&best.1)
    {
        while !above.1.is_below_vartime(&row.1) {
            let shift = (above.1.bits_vartime() - row.1.bits_vartime()).saturating_sub(1);
            above = (
                above.0.plus(&row.0.shifted_left(shift)),
                above.1.minus(&row.1.shifted_left(shift)),
            );
        }
        (above, row, negative) = (row, above, !negative);
        if row.0.is_below_vartime(&best.1) && is_unit(&row.0) {
            best = (row.0, row.1, negative);
        }
    }
    best
}
