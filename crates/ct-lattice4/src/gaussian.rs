//! The shortcut for left O0-ideals, which are modules of rank 2 over Z\[i\].
//!
//! Left multiplication by i sends (x, y, z, w) to (−y, x, −w, z) and keeps Q. If (e, f) is a
//! Lagrange-reduced Z\[i\]-basis, then (e, ie, f, if) satisfies Minkowski's inequalities.

use pqseal_cpu::array::Mapped;
use pqseal_ct_bigint::{Bounded, Divisor, limbs_for};
use subtle::ConstantTimeEq;

use crate::lagrange::{Pair, Scalar, is_reduced};
use crate::matrix::{Row, inner_product, is_unit};
use crate::schedule::max;
use crate::{Ideal, Int, Matrix, Reduction};

/// Public sizes for the shortcut that reduces a left O0-ideal as a module over Z\[i\].
///
/// It needs the first two pivots of the Hermite form to be equal. They are unless the ideal, made
/// primitive, lies in O0·π for a Gaussian prime π; if its norm is a large prime, that is negligibly
/// rare. Other ideals get a false flag and need [`Plan::ideal`](crate::Plan::ideal).
/// The steps are windowed, so their count is argued and measured, not proven.
///
/// ```
/// use pqseal_ct_lattice4::{GaussianPlan, Int};
///
/// // An ideal of norm 13 for p = 103, in doubled coordinates.
/// const PLAN: GaussianPlan = GaussianPlan::new(7, 4);
/// type Number = Int<{ PLAN.limbs() }>;
/// let basis = [[26, 0, 0, 0], [0, 26, 0, 0], [0, 1, 1, 0], [25, 0, 0, 1]];
/// let reduced = PLAN.reduce(&basis.map(|row| row.map(Number::from)), &Number::from(103));
/// assert!(bool::from(reduced.is_certified()));
/// assert_eq!(reduced.gram()[0][0], Number::from(4));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GaussianPlan(pub(crate) Ideal);

fn times_i<const L: usize>(x: &Row<L>) -> Row<L> {
    [-x[1], x[0], -x[3], x[2]]
}

fn product<const L: usize>(x: &Scalar<2, L>, y: &Scalar<2, L>) -> Scalar<2, L> {
    [x[0] * y[0] - x[1] * y[1], x[0] * y[1] + x[1] * y[0]]
}

impl GaussianPlan {
    /// For ideals of norm N < 2^`norm_bits`, in the algebra of a p of exactly `p_bits` bits.
    pub const fn new(p_bits: u32, norm_bits: u32) -> Self {
        Self(Ideal::new(p_bits, norm_bits))
    }

    /// The limbs that `reduce` needs.
    pub const fn limbs(&self) -> usize {
        let Ideal { p_bits, scale_bits } = self.0;
        limbs_for(scale_bits + max(scale_bits, p_bits + scale_bits / 2) + 24)
    }

    /// Reduces an ideal in doubled coordinates and Hermite form, as [`Plan::ideal`](crate::Plan::ideal)
    /// does. The new basis is (e, ie, f, if).
    pub fn reduce<const L: usize>(&self, basis: &Matrix<L>, p: &Int<L>) -> Reduction<L> {
        if self.limbs() > L {
            return Reduction::refused();
        }
        let Ideal { p_bits, scale_bits } = self.0;
        let (b, p, mut accepted) = self.0.admit(basis, p);
        // b0 = (m, 0, 0, 0) and b2 = (x, y, g, 0) generate the module if b1 = i·b0 and
        // b3 = i·b2 + shift·b0 for a Gaussian integer `shift`. Then 2N = m·g.
        let (m, offset, g) = (b[0][0], [b[2][0], b[2][1]], b[2][2]);
        accepted &= m.ct_eq(&b[1][1]) & g.ct_eq(&b[3][3]) & b[1][0].is_zero() & b[3][2].is_zero();
        let by_m = Divisor::new(&m);
        let shift = [b[3][0] + offset[1], b[3][1] - offset[0]].mapped_ref(|x| by_m.exact(x, 2));

        // The form over 2N. As g divides m, a·c − |h|² = p bounds all that follows.
        let (by_g, bits) = (Divisor::new(&g), max(scale_bits + 1, p_bits) + 2);
        let a = by_g.exact(&m, scale_bits);
        let h = offset.mapped_ref(|x| by_g.exact(x, scale_bits));
        let c = (h[0] * h[0] + h[1] * h[1] + p).div_exact(&a, bits);
        let mut pair = Pair::new((&a, &h, &c), bits, scale_bits / 2 + 3);
        pair.reduce((scale_bits + 1).saturating_sub(p_bits / 2));

        // The rest trusts only that `pair` holds integers, and recomputes exactly.
        let plus = product(&pair.e[0], &pair.f[1]);
        let minus = product(&pair.e[1], &pair.f[0]);
        accepted &= is_unit(&((plus[0] - minus[0]).abs() + (plus[1] - minus[1]).abs()));
        // The coordinates over g of u·b0 + v·b2. Q over 2N is then their form over a.
        let half = (scale_bits + p_bits) / 2 + 3;
        let [e, f] = [&pair.e, &pair.f].mapped(|[u, v]| {
            let [x, y] = product(v, &h);
            [
                (u[0] * a + x).fit(half),
                (u[1] * a + y).fit(half),
                v[0],
                v[1],
            ]
        });
        let by_a = Divisor::new(&a);
        let form = |x: &Row<L>, y: &Row<L>| by_a.exact(&inner_product(x, y, &p), p_bits + 2);
        let (a, c) = (form(&e, &e), form(&f, &f));
        let (re, im) = (form(&f, &e), form(&f, &times_i(&e)));
        let zero = Bounded::ZERO;
        let gram = [
            [a, zero, re, -im],
            [zero, a, im, re],
            [re, im, c, zero],
            [-im, re, zero, c],
        ];

        let [e, f] = [e, f].mapped_ref(|vector| vector.mapped(|x| x * g));
        // u·b0 + v·b2 = (u − Im(v)·shift)·b0 + Re(v)·b2 + Im(v)·b3.
        let row = |[u, v]: &[Scalar<2, L>; 2]| {
            [u[0] - v[1] * shift[0], u[1] - v[1] * shift[1], v[0], v[1]]
        };
        let turned = |pair: &[Scalar<2, L>; 2]| pair.mapped(|[x, y]| [-y, x]);
        let transform = [
            row(&pair.e),
            row(&turned(&pair.e)),
            row(&pair.f),
            row(&turned(&pair.f)),
        ];
        accepted &= (m * g).fit(scale_bits).is_valid();
        let basis = [e, times_i(&e), f, times_i(&f)];
        let reduced = is_reduced(&a, &[re, im], &c);
        Reduction::from_parts([&basis, &transform, &gram], accepted, reduced)
    }
}
