//! Plane lattices under Q = x² + q·y²: reduction, and the vectors near a target.
//!
//! For a basis (e, f) put a = Q(e), h = ⟨e, f⟩, D = a·Q(f) − h², S = ⟨t, e⟩, K = a·⟨t, f⟩ − h·S.
//! Then a·D·Q(x·e + y·f − t) = D·(a·x + h·y − S)² + (D·y − K)². So Q ≤ R puts y within
//! sqrt(a·R/D) of K/D, and x within sqrt(R/a) of (S − h·y)/a.

use core::fmt;

use pqseal_cpu::array::{Mapped, from_fn};
use pqseal_cpu::wipe;
use pqseal_ct_bigint::{Bounded, Divisor, all_valid, limbs_for, widest};

use crate::lagrange::{Pair, is_reduced};
use crate::matrix::{bounded, is_unit, unbounded};
use crate::schedule::{LARGEST_SIZE, min};
use crate::{Choice, Int};

type Vector<const L: usize> = [Bounded<L>; 2];

/// Public sizes for a plane lattice under the form Q = x² + q·y².
///
/// ```
/// use pqseal_ct_lattice4::{Int, PlanePlan, Window};
///
/// const PLAN: PlanePlan = PlanePlan::new(1, 20);
/// type Number = Int<{ PLAN.limbs() }>;
///
/// let basis = [[1009, 0], [469, 1]].map(|row| row.map(Number::from));
/// let plane = PLAN.reduce(&basis, &Number::ONE);
/// let (target, radius_squared) = ([500, 500].map(Number::from), Number::from(1000));
/// let mut found = 0;
/// let window = Window { rows: 2, columns: 2 };
/// let complete = plane.close_vectors(&target, &radius_squared, window, |_vector, close| {
///     found += close.unwrap_u8();
/// });
/// assert!(bool::from(complete));
/// assert_eq!(found, 4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlanePlan {
    pub(crate) q_bits: u32,
    pub(crate) entry_bits: u32,
}

/// How far [`ReducedPlane::close_vectors`] looks to each side of the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// Multiples of the longer vector. With V the lattice's covolume under Q and R the bound,
    /// 1.08·sqrt(R/V) suffices.
    pub rows: u16,
    /// Multiples of the shorter vector e. It must reach sqrt(R/Q(e)) − 1/2.
    pub columns: u16,
}

/// A Lagrange-reduced plane lattice. It is wiped on drop.
#[must_use]
pub struct ReducedPlane<const L: usize> {
    plan: PlanePlan,
    basis: [Vector<L>; 2],
    q: Bounded<L>,
    certified: Choice,
}

fn inner_product<const L: usize>(x: &Vector<L>, y: &Vector<L>, q: &Bounded<L>) -> Bounded<L> {
    x[0] * y[0] + *q * (x[1] * y[1])
}

fn combination<const L: usize>(x: &Vector<L>, [e, f]: &[Vector<L>; 2], bits: u32) -> Vector<L> {
    from_fn(|j| (x[0] * e[j] + x[1] * f[j]).fit(bits))
}

/// Makes `steps` exact Lagrange steps on short `rows`, under the form with the Gram entries `[a, h, c]`.
/// Returns the new rows and their Gram entries, with no certificate.
pub fn reduce_pair<const L: usize>(
    rows @ [e, f]: &[Vector<L>; 2],
    [a, h, c]: &[Bounded<L>; 3],
    steps: u32,
) -> ([Vector<L>; 2], [Bounded<L>; 3]) {
    let row_bits = widest(rows.as_flattened());
    let bits = a.bits().max(c.bits()) + 2 * row_bits + 3;
    let value = |x: &Vector<L>, y: &Vector<L>| {
        *a * (x[0] * y[0]) + *h * (x[0] * y[1] + x[1] * y[0]) + *c * (x[1] * y[1])
    };
    let mut pair = Pair::new((&value(e, e), &[value(e, f)], &value(f, f)), bits, 1);
    [pair.e, pair.f] = rows.mapped_ref(|row| row.mapped_ref(|x| [x.wrap(row_bits + 2)]));
    pair.run(steps, false);
    (pair.rows(), [pair.a, pair.h[0], pair.c])
}

impl PlanePlan {
    /// For 0 < q < 2^`q_bits`, and bases and targets with entries in [−2^`entry_bits`, 2^`entry_bits`).
    pub const fn new(q_bits: u32, entry_bits: u32) -> Self {
        Self {
            q_bits: min(q_bits, LARGEST_SIZE),
            entry_bits: min(entry_bits, LARGEST_SIZE),
        }
    }

    /// Bounds the norm of an accepted vector.
    const fn norm_bits(&self) -> u32 {
        2 * self.entry_bits + self.q_bits + 1
    }

    /// The limbs that `reduce` needs.
    pub const fn limbs(&self) -> usize {
        limbs_for(2 * self.norm_bits() + 64)
    }

    /// (a, h, c) of a basis.
    fn form<const L: usize>(&self, [e, f]: &[Vector<L>; 2], q: &Bounded<L>) -> [Bounded<L>; 3] {
        [(e, e), (e, f), (f, f)].mapped(|(x, y)| inner_product(x, y, q).fit(self.norm_bits()))
    }

    /// Reduces a basis that is not singular, with windowed steps.
    pub fn reduce<const L: usize>(&self, basis: &[[Int<L>; 2]; 2], q: &Int<L>) -> ReducedPlane<L> {
        let basis = bounded(basis, self.entry_bits);
        let (q, bits) = (Bounded::new(q, self.q_bits), self.norm_bits());
        let [a, h, c] = self.form(&basis, &q);
        // By Cramer's rule no coefficient exceeds the product of two entries.
        let mut pair = Pair::new((&a, &[h], &c), bits + 1, bits + 1);
        pair.reduce(bits);
        let [u, v] = pair.rows();
        let basis = [u, v].mapped_ref(|row| combination(row, &basis, bits / 2 + 1));
        let [a, h, c] = self.form(&basis, &q);
        let unimodular = is_unit(&(u[0] * v[1] - u[1] * v[0]));
        let certified = q.is_positive() & unimodular & is_reduced(&a, &[h], &c);
        ReducedPlane {
            plan: *self,
            basis,
            q,
            certified,
        }
    }
}

impl<const L: usize> ReducedPlane<L> {
    /// True proves that the input was accepted and [`basis`](Self::basis) attains its two minima.
    pub fn is_certified(&self) -> Choice {
        self.certified
    }

    /// The new vectors, shorter first.
    pub fn basis(&self) -> [[Int<L>; 2]; 2] {
        unbounded(&self.basis)
    }

    /// Calls `visit` once for each lattice vector v in a window around `target`, with whether
    /// Q(v − `target`) ≤ `bound`. The number of calls depends on `window` alone.
    ///
    /// Returns whether that provably covered all such vectors. The bound must be below
    /// 2^(2·`entry_bits` + `q_bits` + 3).
    pub fn close_vectors(
        &self,
        target: &[Int<L>; 2],
        bound: &Int<L>,
        window: Window,
        mut visit: impl FnMut(&[Int<L>; 2], Choice),
    ) -> Choice {
        let (plan, q, basis @ [e, f]) = (&self.plan, &self.q, &self.basis);
        let t = target.mapped_ref(|x| Bounded::new(x, plan.entry_bits));
        let bound = Bounded::new(bound, plan.norm_bits() + 2);
        let [a, h, c] = plan.form(basis, q);
        let (d, s) = (a * c - h * h, inner_product(&t, e, q));
        // Coefficients and coordinates are at most a few times the length of t, plus the window.
        let bits = plan.norm_bits() / 2 + 20;
        let k = a * inner_product(&t, f, q) - h * s;
        let (middle_row, _) = Divisor::new(&d).round(&k, bits);

        let (rows, columns) = (i64::from(window.rows), i64::from(window.columns));
        let span = |half: i64| Bounded::constant((2 * half + 1).pow(2));
        let sides = [
            (a * bound) << 2,
            d * span(rows),
            bound << 2,
            a * span(columns),
        ];
        let mut complete = self.certified & all_valid(&sides);
        complete &= sides[0].ct_lt(&sides[1]) & sides[2].ct_lt(&sides[3]);

        let by_a = Divisor::new(&a);
        for row in -rows..=rows {
            let y = middle_row + Bounded::constant(row);
            let x = by_a.round(&(s - h * y), bits).0 - Bounded::constant(columns);
            let mut v = combination(&[x, y], basis, bits);
            for _ in -columns..=columns {
                let offset = [v[0] - t[0], v[1] - t[1]];
                let slack = bound - inner_product(&offset, &offset, q);
                complete &= slack.is_valid();
                let close = self.certified & slack.is_valid() & !slack.is_negative();
                visit(&v.mapped_ref(|x| x.to_int_wrapping()), close);
                v = from_fn(|j| (v[j] + e[j]).fit(bits));
            }
        }
        complete
    }
}

impl<const L: usize> Drop for ReducedPlane<L> {
    fn drop(&mut self) {
        wipe(self.basis.as_flattened_mut());
        wipe(core::slice::from_mut(&mut self.q));
    }
}

impl<const L: usize> fmt::Debug for ReducedPlane<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ReducedPlane").finish_non_exhaustive()
    }
}
