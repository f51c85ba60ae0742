//! What all rounds of a search share: the class's least ideal, and the way from a prime Z to the answer.

use pqseal_cpu::array::{Mapped, from_fn};
use pqseal_ct_bigint::{Divisor, Modulus, all_valid};
use subtle::{ConditionallySelectable, ConstantTimeEq};

use super::gamma::{GAUSSIAN_BITS, Gaussian, LAMBDA_BITS};
use crate::algebra::conjugate;
use crate::effort::BATCH;
use crate::hermite::Basis;
use crate::prime::from_root;
use crate::search::{Schedule, keep};
use crate::sieve::{PRIMES, SHALLOW};
use crate::{Algebra, Bounded, Element, Ideal, Int, Vector};

/// The public values that all rounds share.
#[derive(Clone, Debug)]
pub(super) struct Plan<const L: usize> {
    pub algebra: Algebra<L>,
    pub e: u32,
    /// Its bits bound Z, and with it how small n may be.
    pub schedule: Schedule,
    /// How many candidates of a batch are computed in full.
    pub kept: usize,
}

/// 2^e = λ·`inverse` + n·`quotient`.
#[derive(Clone, Copy, Default)]
pub(super) struct Multiplier<const W: usize> {
    /// 0 in place of one that divides n.
    pub lambda: u32,
    pub inverse: Int<W>,
    pub quotient: Int<W>,
}

pub(super) struct Class<'a, const L: usize, const W: usize> {
    pub plan: &'a Plan<L>,
    ideal: &'a Ideal<L>,
    /// A shortest element of I, doubled.
    delta: Vector<L>,
    pub n: Bounded<L>,
    pub by_n: Divisor<L>,
    /// The second generator of J, doubled, and its norm over n.
    f: Vector<L>,
    pub r: Bounded<L>,
    /// One for each of the first odd primes.
    pub multipliers: &'a [Multiplier<W>; BATCH],
}

/// `gamma`·`x`.
#[inline(never)]
fn times<const L: usize>(gamma: Gaussian, &[a, b, c, d]: &Vector<L>) -> Vector<L> {
    let [x, y] = gamma.mapped(|part| Bounded::from_i64(part, GAUSSIAN_BITS));
    [x * a - y * b, x * b + y * a, x * c - y * d, x * d + y * c]
}

/// A square root of −1 modulo a prime z = 1 mod 4 below 2^`bits`.
#[inline(never)]
fn root_of_minus_one<const W: usize>(z: &Int<W>, bits: u32) -> Int<W> {
    // By reciprocity l is a non-square modulo z if z is one modulo l. One z in 2^53 has no such l.
    let base = PRIMES[..SHALLOW].iter().fold(2, |base, l| {
        let is_square = l.pow(l.residue_below(z, bits), l.value / 2).ct_eq(&1);
        u8::conditional_select(&(l.value as u8), &base, is_square)
    });
    let modulus = Modulus::new(z);
    let root = modulus.pow_small(base, &z.shr_floor(2), bits - 2);
    modulus.retrieve(&root.unwrap_or(modulus.one()))
}

/// With 2^e = n·Q + R, the quotient is Q − k for the k that makes R + n·k a multiple of λ.
#[inline(never)]
fn fill_multipliers<const L: usize, const W: usize>(
    plan: &Plan<L>,
    n: &Bounded<L>,
    multipliers: &mut [Multiplier<W>; BATCH],
) {
    let (quotient, rest) =
        Divisor::new(n).floor(&(Bounded::constant(1) << plan.e), plan.schedule.bits);
    let (valid, bits) = (quotient.is_valid(), n.bits());
    let [n, quotient, rest] = [n, &quotient, &rest].map(Bounded::to_int_wrapping::<W>);
    for (multiplier, l) in multipliers.iter_mut().zip(&PRIMES) {
        let [n_residue, rest_residue] = [&n, &rest].mapped(|x| l.residue_below(x, bits));
        let inverse = l.pow(n_residue, l.value - 2);
        let k = l.reduce(l.value.wrapping_sub(rest_residue).wrapping_mul(inverse));
        let usable = valid & !n_residue.ct_eq(&0);
        *multiplier = Multiplier {
            lambda: keep(l.value.into(), usable.unwrap_u8()) as u32,
            inverse: Int::wrapping_combination([1, k.into()], [&rest, &n])
                .wrapping_div_odd(l.value),
            quotient: quotient.wrapping_sub(&i64::from(k).into()),
        };
    }
}

impl<'a, const L: usize, const W: usize> Class<'a, L, W> {
    #[inline(never)]
    pub fn new(
        plan: &'a Plan<L>,
        ideal: &'a Ideal<L>,
        [basis, gram]: &[Basis<L>; 2],
        multipliers: &'a mut [Multiplier<W>; BATCH],
    ) -> Self {
        let p_bits = plan.algebra.p.bits();
        let n = (gram[0][0] >> 1).fit(p_bits.div_ceil(2));
        let (delta, by_n) = (basis[0], Divisor::new(&n));
        let by_norm = Divisor::new(&(ideal.norm() << 1));
        let moved = |k: usize| {
            plan.algebra
                .product(&basis[k], &conjugate(&delta))
                .mapped_ref(|x| by_norm.exact(x, n.bits() + 2))
        };
        // The second vector is i times the first, unless all four minima tie.
        let (second, third) = (moved(1), moved(2));
        let tie = third[2].is_zero() & third[3].is_zero();
        fill_multipliers(plan, &n, multipliers);
        Self {
            plan,
            ideal,
            delta,
            n,
            by_n,
            f: from_fn(|j| Bounded::conditional_select(&third[j], &second[j], tie)),
            r: (gram[2][2] >> 1).fit(p_bits),
            multipliers,
        }
    }

    /// `base`·f, doubled.
    pub fn alpha(&self, base: Gaussian) -> Vector<L> {
        times(base, &self.f)
    }

    /// β1 and β2 for α = λ·`base`·`gamma`·f, X = `point` and a prime `z`, checked in full.
    #[inline(never)]
    pub fn answer(
        &self,
        lambda: i64,
        [base, gamma]: [Gaussian; 2],
        point: &[Int<W>; 2],
        z: &Int<W>,
    ) -> [Bounded<L>; 8] {
        let (Plan { algebra, e, .. }, z_bits) = (self.plan, self.plan.schedule.bits);
        let Self { ideal, n, .. } = *self;
        let [a, b] = point.mapped_ref(|x| Bounded::<L>::new(x, z_bits));
        let [mut x, mut y] = from_root(1, &Bounded::new(z, z_bits), &root_of_minus_one(z, z_bits));
        let exchange = (x + a).is_odd();
        Bounded::conditional_swap(&mut x, &mut y, exchange);
        let alpha =
            times(gamma, &self.alpha(base)).mapped(|x| x * Bounded::from_i64(lambda, LAMBDA_BITS));
        // Back in I the elements are β·δ/n. Their norms are below 2^e·N.
        let (by_2n, bits) = (Divisor::new(&(n << 1)), (e + ideal.norm().bits()) / 2 + 3);
        let betas = [(x, y), (-x, -y)].mapped(|(x, y)| {
            let beta = [
                alpha[0] + n * (a + x),
                alpha[1] + n * (b + y),
                alpha[2],
                alpha[3],
            ];
            algebra
                .product(
                    &beta.mapped_ref(|x| x.fit((e + n.bits()) / 2 + 3)),
                    &self.delta,
                )
                .mapped_ref(|x| by_2n.exact(x, bits))
        });

        let [d1, d2] = betas.mapped_ref(|beta| ideal.cofactor(beta, *e));
        let error = d1 + d2 - (Bounded::constant(1) << *e);
        let mut right = error.is_valid() & error.is_zero() & d1.is_odd();
        right &= ideal.left_order().is_standard(algebra);
        right &= ideal.left_order().algebra.p.ct_eq(&algebra.p);
        for beta in betas {
            right &= ideal.contains(&Element::halves(beta));
        }
        // In O0 an element is integral if its coordinates on 1 and i are.
        let theta = algebra.product(&betas[1], &conjugate(&betas[0]));
        let by_2norm = Divisor::new(&(ideal.norm() << 1));
        let doubled: [_; 2] = from_fn(|j| by_2norm.exact(&theta[j], e + 2));
        right &= all_valid(&doubled) & (doubled[0].is_odd() | doubled[1].is_odd());
        from_fn(|k| betas[k / 4][k % 4].require(right))
    }
}
