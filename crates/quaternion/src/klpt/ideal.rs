//! Left O0-ideals with a cyclic kernel, and equivalent ones of prime norm.

use pqseal_cpu::array::{Mapped, from_fn};
use pqseal_ct_lattice4::{Plan, unbounded};
use rand_core::CryptoRng;

use super::integer::L;
use super::primes::is_inert_prime;
use super::{Integer, Quaternion, StandardOrder};
use crate::hermite_form;

/// About one element in 600 has a norm that serves.
const PRIME_TRIES: i64 = 1 << 14;

/// The ideal O0·`generator` + O0·`norm`.
#[derive(Clone, Copy, Debug)]
pub struct CyclicIdeal {
    /// Its norm is a multiple of `norm`, and no prime of `norm` divides it in O0.
    pub generator: Quaternion,
    /// The norm of the ideal.
    pub norm: Integer,
}

/// A reduced basis of an ideal.
#[derive(Clone, Debug)]
pub struct ReducedIdeal {
    basis: [Quaternion; 4],
    /// Of twice the norm, over the norm of the ideal.
    gram: [[Integer; 4]; 4],
}

impl CyclicIdeal {
    /// The ideal, if `norm` is a prime above 2^10 that is 3 modulo 4 and fits the generator.
    pub fn of_prime_norm_vartime(
        order: &StandardOrder,
        generator: Quaternion,
        norm: Integer,
    ) -> Option<Self> {
        let fits = order.norm(&generator) % norm == Integer::ZERO
            && generator.0.iter().any(|&x| x % norm > Integer::ZERO);
        (fits && is_inert_prime(norm)).then_some(Self { generator, norm })
    }

    /// The intersection with an ideal whose norm is coprime.
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        let norm = self.norm * other.norm;
        let generator = (self.generator * other.norm + other.generator * self.norm) % norm;
        Self { generator, norm }
    }

    /// Reduces the lattice. `None` if the generator and the norm do not belong together.
    pub fn reduce_vartime(&self, order: &StandardOrder) -> Option<ReducedIdeal> {
        let (generator, scale) = (self.generator % self.norm, self.norm << 1);
        let units = Quaternion::basis();
        let rows: [_; 6] = from_fn(|n| match units.get(n) {
            Some(unit) => order.mul(unit, &generator).bounded(),
            None => (units[n - 2] * self.norm).bounded(),
        });
        let form = unbounded(&hermite_form(&rows, &scale.0));
        let plan = Plan::ideal(order.p.bits(), self.norm.bits());
        let reduced = plan.reduce::<L>(&form, &order.p.to_int(), &scale.to_int());
        let integers = |row: &[_; 4]| row.mapped_ref(Integer::from_int);
        bool::from(reduced.spans_input()).then(|| ReducedIdeal {
            basis: reduced.basis().mapped_ref(|row| Quaternion(integers(row))),
            gram: reduced.gram().mapped_ref(integers),
        })
    }

    /// The linear form modulo a prime norm that vanishes on Z + the ideal.
    ///
    /// If the generator is a + b·j over Z\[i\], then s + t·j is there when s − t·a/b is an integer.
    pub(super) fn eichler_form(&self, element: &Quaternion) -> Integer {
        let ([a0, a1, b0, b1], [_, y, z, w]) = ((self.generator % self.norm).0, element.0);
        ((b0 * b0 + b1 * b1) * y - (a0 * b0 + a1 * b1) * w - (a1 * b0 - a0 * b1) * z) % self.norm
    }
}

impl ReducedIdeal {
    /// A random equivalent ideal whose norm is a small prime that is 3 modulo 4. Its generator is
    /// the conjugate of the element of this ideal that gives the equivalence.
    ///
    /// The norm is a few bits above √p, unless the class has an unusually short element. Then it
    /// is larger, or is that element's own.
    pub fn prime_equivalent_vartime(&self, rng: &mut dyn CryptoRng) -> Option<CyclicIdeal> {
        let (generator, norm) = (self.basis[0].conjugate(), self.gram[0][0] >> 1);
        if norm.bits() + 16 < self.gram[3][3].bits() && is_inert_prime(norm) {
            return Some(CyclicIdeal { generator, norm });
        }
        // Machine words hold the top and the bottom of each entry, and refuse most candidates.
        let shift = self.gram[3][3].bits().saturating_sub(40);
        let top = self
            .gram
            .mapped_ref(|row| row.mapped(|x| (x >> shift).0.low_i64()));
        let bottom = self.gram.mapped_ref(|row| row.mapped_ref(|x| x.low(3)));
        let form = |gram: &[[i64; 4]; 4], c: [i64; 4]| -> i128 {
            let term = |n: usize| i128::from(gram[n / 4][n % 4]) * i128::from(c[n / 4] * c[n % 4]);
            (0..16).map(term).sum()
        };
        (0..PRIME_TRIES).find_map(|tries| {
            let bound = top[3][3] * (3 + tries / 256);
            let c = from_fn(|n| {
                let reach = (bound / top[n][n].max(1)).clamp(1, 1 << 24).isqrt();
                i64::from(rng.next_u32()) % (2 * reach + 1) - reach
            });
            if form(&top, c) > bound.into() || form(&bottom, c) & 7 != 6 {
                return None;
            }
            let term = |n: usize| self.gram[n / 4][n % 4] * (c[n / 4] * c[n % 4]).into();
            let norm = (0..16).fold(Integer::ZERO, |sum, n| sum + term(n)) >> 1;
            is_inert_prime(norm).then(|| {
                let [a, b, c, d] = from_fn(|n| self.basis[n] * c[n].into());
                let generator = (a + b + c + d).conjugate();
                CyclicIdeal { generator, norm }
            })
        })
    }
}
