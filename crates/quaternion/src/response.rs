//! A random short element of conj(I)·J: the response of SQIsign.
//!
//! Let G be the Gram matrix of a reduced basis under 2·nrd/(nrd(I)·nrd(J)), whose determinant is p².
//! A vector of degree at most R has c_k² ≤ 2R·(G⁻¹)_kk for each coefficient. So drawing from that box
//! and rejecting is uniform whatever the basis, which only decides how often a draw is kept.

use pqseal_cpu::array::{Mapped, from_fn};
use pqseal_ct_bigint::{Divisor, all_valid, limbs_for};
use rand_core::CryptoRng;
use subtle::ConstantTimeEq;

use crate::hermite::{Basis, combination};
use crate::ideal::positive_product;
use crate::inert::THOROUGH;
use crate::{Bounded, Element, InertIdeal, Pace, random};

/// The ball fills π²/32 of the box of an orthogonal basis, and at least an eighth of that for any
/// Minkowski basis. Three degrees in eight are odd. So by volume a trial succeeds with probability
/// above 0.0144, and this many all fail with probability below 2^−68.
const TRIALS: u32 = 3300;

/// A coefficient is one word, so that a trial is a few short products.
const COEFFICIENT_BITS: u32 = 60;

/// The determinant of `gram` without its row and column `k`.
fn minor<const L: usize>(gram: &Basis<L>, k: usize) -> Bounded<L> {
    let [r, s, t] = [1, 2, 3].mapped(|n| (k + n) % 4);
    let (a, b, c) = (gram[r][r], gram[s][s], gram[t][t]);
    let (x, y, z) = (gram[s][t], gram[r][t], gram[r][s]);
    a * (b * c - x * x) + z * (((x * y) << 1) - c * z) - b * (y * y)
}

impl<const L: usize> InertIdeal<L> {
    /// A Hermite basis of conj(I)·J, which for coprime norms is conj(I) ∩ J.
    #[inline(never)]
    fn connecting_basis(&self, other: &Self, scale: &Bounded<L>) -> Basis<L> {
        let ([s, t, one, zero], [u, v, ..]) = (self.generator(), other.generator());
        let (n, by_scale) = (*self.norm(), Divisor::new(scale));
        let (gcd, inverse, _) = n.extended_gcd(&(*other.norm() << 1));
        let unit = (n * inverse).require(gcd.ct_eq(&one));
        // The number that is x modulo nrd(I) and y modulo 2·nrd(J).
        let join = |x: Bounded<L>, y: Bounded<L>| by_scale.remainder(&(x + (y - x) * unit));
        [
            [*scale, zero, zero, zero],
            [zero, *scale, zero, zero],
            [join(-s, u), join(t, v), one, zero],
            [join(t, -v), join(s, u), zero, one],
        ]
    }

    /// A reduced basis of conj(I)·J, and G.
    fn reduced_product(&self, other: &Self) -> [Basis<L>; 2] {
        let scale = positive_product(self.norm(), other.norm()) << 1;
        let basis = self.connecting_basis(other, &scale);
        let valid = basis[2][0].is_valid() & other.is_valid();
        THOROUGH.reduce(&self.algebra, &basis, &scale, valid)
    }

    /// An element α of conj(I)·J, for J = `other`, and its degree nrd(α)/(nrd(I)·nrd(J)). It is
    /// uniform among those whose degree is odd and below 2^`bits`.
    ///
    /// Invalid unless the norms are coprime and 2^`bits` is less than 2^116 times the least degree. If 2^`bits` is well above the lattice's last minimum,
    /// which is near sqrt(p), the search fails with probability below 2^−68.
    #[inline(never)]
    pub fn random_connecting(
        &self,
        other: &Self,
        bits: u32,
        pace: Pace,
        rng: &mut dyn CryptoRng,
    ) -> (Element<L>, Bounded<L>) {
        let ([basis, gram], p) = (&self.reduced_product(other), self.algebra.p);
        let by_determinant = Divisor::new(&(p * p));
        let reach: [_; 4] = from_fn(|k| {
            let (square, _) = by_determinant.floor(&(minor(gram, k) << (bits + 1)), bits + 6);
            square.sqrt().fit(COEFFICIENT_BITS)
        });
        let degree = |c: [i64; 4]| {
            let wide = gram[0][0].bits() + 2 * (COEFFICIENT_BITS + 2);
            let rows = combination(c, gram, wide);
            let doubled = Bounded::wrapping_combination(c, rows.each_ref(), wide);
            (doubled >> 1).fit(bits)
        };
        let words = reach.mapped_ref(Bounded::low_i64);
        let c = pace.first_valid(TRIALS, || {
            let c = words.mapped(|reach| {
                (random::word_below((reach as u64) << 1 | 1, rng) as i64).wrapping_sub(reach)
            });
            let degree = degree(c);
            let suits = degree.is_valid() & degree.is_odd();
            c.mapped(|x| Bounded::<{ limbs_for(63) }>::from_i64(x, COEFFICIENT_BITS).require(suits))
        });
        let valid = all_valid(&c) & all_valid(&reach);
        let c = c.mapped_ref(|x| x.low_i64());
        let alpha = combination(c, basis, basis[0][0].bits() + COEFFICIENT_BITS + 2);
        let alpha = alpha.mapped_ref(|x| x.require(valid));
        (Element::halves(alpha), degree(c).require(valid))
    }
}
