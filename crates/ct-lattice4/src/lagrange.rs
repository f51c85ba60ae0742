//! Lagrange reduction of a pair (e, f) over Z or Z\[i\]: the paper's Algorithm 3.4.
//!
//! A scalar is `D` integers: 1 for Z, or 2 for the real and imaginary part. The form is Hermitian,
//! with a = Q(e), h = ⟨f, e⟩ and c = Q(f). Only the form and the transform are kept.

use core::mem::swap;

use pqseal_cpu::array::{Mapped, from_fn};
use pqseal_ct_bigint::{Bounded, Divisor};
use subtle::ConditionallySelectable;

use crate::Choice;
use crate::matrix::swap_rows;
use crate::schedule::ROUND_GAIN;
use crate::window::{self, Small};

pub(crate) type Scalar<const D: usize, const L: usize> = [Bounded<L>; D];

pub(crate) struct Pair<const D: usize, const L: usize> {
    pub a: Bounded<L>,
    pub h: Scalar<D, L>,
    pub c: Bounded<L>,
    /// e and f in terms of the first pair. They wrap at their bound.
    pub e: [Scalar<D, L>; 2],
    pub f: [Scalar<D, L>; 2],
    /// Bounds the form. No step lengthens the longer vector by more than a rounding error.
    bits: u32,
    quotient_bits: u32,
}

impl<const D: usize, const L: usize> Pair<D, L> {
    /// Takes a, c < 2^(`bits` − 1).
    pub(crate) fn new(
        (a, h, c): (&Bounded<L>, &Scalar<D, L>, &Bounded<L>),
        bits: u32,
        transform_bits: u32,
    ) -> Self {
        let scalar =
            |value: i64| from_fn(|t| Bounded::from_i64(value * i64::from(t == 0), transform_bits));
        Self {
            a: a.fit(bits),
            h: from_fn(|t| h[t].fit(bits)),
            c: c.fit(bits),
            e: [scalar(1), scalar(0)],
            f: [scalar(0), scalar(1)],
            bits,
            // |h/a| ≤ sqrt(c/a), and a ≥ 1.
            quotient_bits: bits / 2 + 2,
        }
    }

    /// (e, f) ← (f − q·e, e) with q = round(h/a).
    fn step(&mut self) {
        let divisor = Divisor::new(&self.a);
        for t in 0..D {
            let (q, rest) = divisor.round(&self.h[t], self.quotient_bits);
            self.c.wrapping_sub_product(&q, &(self.h[t] + rest));
            self.h[t] = rest;
            for (f, e) in self.f.iter_mut().zip(&self.e) {
                f[t].wrapping_sub_product(&q, &e[0]);
                match (D, t) {
                    (1, _) => {}
                    (_, 0) => f[D - 1].wrapping_sub_product(&q, &e[D - 1]),
                    _ => f[0].wrapping_add_product(&q, &e[D - 1]),
                }
            }
        }
        swap(&mut self.a, &mut self.c);
        swap(&mut self.e, &mut self.f);
        if D == 2 {
            self.h[D - 1] = (-self.h[D - 1]).wrap(self.bits);
        }
    }

    /// Many steps at once, found from the leading bits. Leaves e the shorter vector, or nearly so.
    fn window(&mut self) {
        let end = (self.a + self.c)
            .bit_length()
            .wrapping_add(64 - window::LENGTH);
        let h = Small::new(|t| self.h.get(t).map_or(0, |part| part.bits_below(end)));
        let [e, f] = window::reduce::<D>(self.a.bits_below(end), h, self.c.bits_below(end));
        let (a, c) = (self.inner_product(e, e, 0), self.inner_product(f, f, 0));
        self.h = from_fn(|t| self.inner_product(f, e, t));
        (self.a, self.c) = (a, c);
        for j in 0..2 {
            (self.e[j], self.f[j]) = (self.combination(e, j), self.combination(f, j));
        }
    }

    /// Part `t` of ⟨x0·e + x1·f, y0·e + y1·f⟩.
    fn inner_product(&self, x: [Small; 2], y: [Small; 2], t: usize) -> Bounded<L> {
        let product = |i: usize, j: usize| x[i].times(y[j].conjugate());
        let (on_h, on_conjugate) = (product(1, 0), product(0, 1));
        let [a, c, real] =
            [product(0, 0), product(1, 1), on_h.plus(on_conjugate)].mapped_ref(|z| z.0[t]);
        if D == 1 {
            let terms = [&self.a, &self.c, &self.h[0]];
            return Bounded::wrapping_combination([a, c, real], terms, self.bits);
        }
        let imaginary = on_h.minus(on_conjugate).times(Small::I).0[t];
        let terms = [&self.a, &self.c, &self.h[0], &self.h[D - 1]];
        Bounded::wrapping_combination([a, c, real, imaginary], terms, self.bits)
    }

    /// Coordinate `j` of x0·e + x1·f.
    fn combination(&self, x: [Small; 2], j: usize) -> Scalar<D, L> {
        let (e, f, bits) = (&self.e[j], &self.f[j], self.e[j][0].bits());
        from_fn(|t| {
            let ([a, b], [c, d]) = (
                x.mapped_ref(|z| z.0[t]),
                x.mapped_ref(|z| z.times(Small::I).0[t]),
            );
            match D {
                1 => Bounded::wrapping_combination([a, b], [&e[0], &f[0]], bits),
                _ => Bounded::wrapping_combination(
                    [a, b, c, d],
                    [&e[0], &f[0], &e[D - 1], &f[D - 1]],
                    bits,
                ),
            }
        })
    }

    /// Makes `steps` exact steps, each after a window if `windowed`, and puts the shorter first.
    pub(crate) fn run(&mut self, steps: u32, windowed: bool) {
        for _ in 0..steps {
            if windowed {
                self.window();
            }
            self.step();
        }
        let exchange = self.c.ct_lt(&self.a);
        Bounded::conditional_swap(&mut self.a, &mut self.c, exchange);
        swap_rows(
            self.e.as_flattened_mut(),
            self.f.as_flattened_mut(),
            exchange,
        );
        if D == 2 {
            self.h[D - 1] = self.h[D - 1].negate_if(exchange).wrap(self.bits);
        }
    }

    /// Reduces fully, if the longer vector's norm has at most `fall` bits to lose.
    pub(crate) fn reduce(&mut self, fall: u32) {
        self.run(fall / ROUND_GAIN + 1, true);
        // A window may misjudge a near tie.
        self.run(2, false);
    }
}

impl<const L: usize> Pair<1, L> {
    /// e and f over Z.
    pub(crate) fn rows(&self) -> [[Bounded<L>; 2]; 2] {
        [self.e, self.f].mapped(|[[x], [y]]| [x, y])
    }
}

/// Whether 0 < a ≤ c and no part of h exceeds a/2.
pub(crate) fn is_reduced<const L: usize>(
    a: &Bounded<L>,
    h: &[Bounded<L>],
    c: &Bounded<L>,
) -> Choice {
    let ordered = a.is_valid() & c.is_valid() & a.is_positive() & !c.ct_lt(a);
    h.iter().fold(ordered, |all, part| {
        let doubled = part.abs() << 1;
        all & doubled.is_valid() & !a.ct_lt(&doubled)
    })
}
