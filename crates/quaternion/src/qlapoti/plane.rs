//! The plane lattice of one round, in which every candidate of that round is a point.
//!
//! Let the round's generator have the doubled coordinates (u, v, ..) and the norm n·r, and put
//! φ(A + B·i) = u·A + v·B. For α = λ·γ times that generator, N = |γ|² and Y = conj(γ)·X, the equation
//! asks for a multiple Y of conj(γ) with
//!
//! λ·φ(Y) + 2λ²·N·r + n·k = 2^e, and then Z = 2k − |Y|²/N.
//!
//! Given short points P(λ) and R on which φ is 2^e/λ and r modulo n, and a reduced basis (E, F) of
//! the points on which it is 0, that is Y = P(λ) − 2λ·N·R + a·E + b·F for two words a and b.

use pqseal_cpu::array::{Mapped, from_fn};
use pqseal_ct_bigint::Divisor;
use pqseal_ct_lattice4::{PlanePlan, bounded, unbounded};

use super::class::Class;
use super::gamma::{GAUSSIAN_BITS, Gaussian, norm};
use crate::{Bounded, Int};

/// A, B, and the multiple of n by which φ exceeds its stated value. They wrap at `W` limbs, and
/// the results fit.
pub(super) type Point<const W: usize> = [Int<W>; 3];

pub(super) type Pair<const L: usize> = [Bounded<L>; 2];

pub(super) fn cross<const L: usize>(a: &Pair<L>, b: &Pair<L>) -> Bounded<L> {
    a[0] * b[1] - a[1] * b[0]
}

/// For gcd(u, v, n) = 1: a basis of the (A, B) with u·A + v·B = 0 modulo n, and a pair that gives 1.
pub(super) fn kernel<const L: usize>([u, v]: &Pair<L>, n: &Bounded<L>) -> ([Pair<L>; 2], Pair<L>) {
    let (by_n, bits) = (Divisor::new(n), n.bits());
    // s·u = g modulo n, and x·g + y·v = 1 modulo n.
    let (g, s, _) = by_n.remainder(u).extended_gcd(n);
    let g = g.fit(bits);
    let (_, x, y) = g.extended_gcd(&by_n.remainder(v));
    let rows = [
        [n.div_exact(&g, bits), Bounded::ZERO],
        [by_n.remainder(&-(s * *v)), g],
    ];
    (rows, [by_n.remainder(&(x * s)), y])
}

/// The basis with a positive determinant.
pub(super) fn oriented<const L: usize>([e, f]: [Pair<L>; 2]) -> [Pair<L>; 2] {
    let flip = cross(&e, &f).is_negative();
    [e, f.mapped_ref(|x| x.negate_if(flip))]
}

/// What a round computes once, in long numbers.
pub(super) struct Plane<const L: usize, const W: usize> {
    /// R, E and F.
    pub points: [Point<W>; 3],
    /// The coordinates of R on (E, F), times 2^63.
    pub position: [i64; 2],
    /// n times |E|², ⟨E, F⟩ and |F|².
    pub form: [Bounded<L>; 3],
    /// A short point on which φ is 1.
    unit: Point<W>,
    /// Its coordinates, times half of 2^(width).
    unit_position: [Int<W>; 2],
}

impl<const L: usize, const W: usize> Plane<L, W> {
    #[inline(never)]
    pub fn new(class: &Class<'_, L, W>, base: Gaussian) -> Self {
        let ([u, v, ..], n, by_n, bits) = (class.alpha(base), class.n, &class.by_n, class.n.bits());
        let (rows, unit) = kernel(&[u, v], &n);
        let reduced = PlanePlan::new(1, bits).reduce::<L>(&unbounded(&rows), &Int::ONE);
        let [e, f] = oriented(bounded(&reduced.basis(), bits + 1));

        // The short point of a coset, and n times its coordinates.
        let shorten = |point: Pair<L>| {
            let [(x, x_rest), (y, y_rest)] =
                [cross(&point, &f), cross(&e, &point)].mapped_ref(|x| by_n.round(x, x.bits()));
            let short = from_fn(|m| (point[m] - x * e[m] - y * f[m]).fit(bits + 1));
            (short, [x_rest, y_rest])
        };
        let point = |[a, b]: Pair<L>, value: Bounded<L>| {
            let excess = u * a + v * b - value;
            [a, b, by_n.exact(&excess, excess.bits())].mapped_ref(|x| x.to_int_wrapping())
        };
        let scaled = |x: Bounded<L>, shift: u32| by_n.floor(&(x << shift), shift).0;
        let r = class.r * Bounded::from_i64(norm(base), 2 * GAUSSIAN_BITS);
        let (unit, unit_position) = shorten(unit);
        let (for_r, position) = shorten(unit.mapped(|x| x * by_n.remainder(&r)));
        Self {
            points: [
                point(for_r, r),
                point(e, Bounded::ZERO),
                point(f, Bounded::ZERO),
            ],
            position: position.mapped(|x| scaled(x, 63).low_i64()),
            form: [(e, e), (e, f), (f, f)].mapped(|(x, y)| (x[0] * y[0] + x[1] * y[1]) * n),
            unit: point(unit, Bounded::constant(1)),
            unit_position: unit_position
                .mapped(|x| scaled(x, Int::<W>::BITS - 1).to_int_wrapping()),
        }
    }

    /// The short point on which φ is `value`, for 0 ≤ `value` < n, and its coordinates times 2^32.
    pub fn point_for(&self, value: &Int<W>) -> (Point<W>, [i32; 2]) {
        let (doubled, [_, e, f]) = (value.wrapping_add(value), &self.points);
        let [x, y] = self.unit_position.mapped_ref(|x| doubled.mul_high(x));
        let point = from_fn(|m| {
            let nearest = x.wrapping_mul(&e[m]).wrapping_add(&y.wrapping_mul(&f[m]));
            value.wrapping_mul(&self.unit[m]).wrapping_sub(&nearest)
        });
        let fraction = |x: Int<W>| {
            let low = doubled.wrapping_mul(&x);
            let top = low.digits().rev().take(2);
            top.fold(0, |sum, digit| sum << 16 | i32::from(digit))
        };
        (point, self.unit_position.map(fraction))
    }
}
