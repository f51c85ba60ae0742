//! The tries of one search, in one ideal class.

use core::array::from_fn;

use pqseal_cpu::{Backend, barrier};
use pqseal_ct_bigint::{Divisor, Modulus};
use pqseal_ct_lattice4::PlanePlan;
use subtle::{ConditionallySelectable, ConstantTimeEq};

use super::gamma::next_gamma;
use super::{GAMMA_BITS, LAMBDA_BITS, Qlapoti};
use crate::algebra::conjugate;
use crate::hermite::Basis;
use crate::prime::from_root;
use crate::search::{BATCH, Search, keep};
use crate::sieve::{self, PRIMES};
use crate::{Bounded, Choice, Element, Ideal, Int, Vector};

/// The squares modulo each of the primes below 64, as sets of bits.
const SQUARES: [u64; 17] = {
    let (mut squares, mut n) = ([0; 17], 0);
    while n < squares.len() {
        squares[n] = PRIMES[n].squares() as u64;
        n += 1;
    }
    squares
};

/// λ, and an inverse and a quotient with 2^e = λ·inverse + n·quotient. If λ divides n, it is
/// replaced by 0.
type Multiplier<const W: usize> = [Int<W>; 3];

/// What all tries with one γ share. A point of the plane is (A, B, j), where u·A + v·B is n·j more
/// than a multiple of the right-hand side. Values wrap at `W` limbs, and the results fit.
///
/// | entries | hold |
/// |---|---|
/// | 0 to 2 | a short point with u·A + v·B = 1 + n·j |
/// | 3 to 8 | a reduced basis of the points with u·A + v·B = n·j |
/// | 9, 10 | the coordinates of the first point on that basis, times half of 2^(width) |
/// | 11 to 13 | the quotient and remainder of r = nrd(γ·f)/n by n, and r itself |
type Plane<const W: usize> = [Int<W>; 14];

/// A, B, Z, and whether Z is in range, 1 modulo 4 and leads to odd degrees.
#[inline(always)]
fn attempt<const W: usize>(
    plane: &Plane<W>,
    [lambda, inverse, quotient]: &Multiplier<W>,
    z_bits: u32,
) -> ([Int<W>; 3], u8) {
    let [points @ .., first, second, r_high, r_low, r] = plane;
    let double = |x: Int<W>| x.wrapping_add(&x);
    let twice_lambda = double(*lambda);
    // u·A + v·B must be 2^e/λ − 2λ·r modulo n.
    let t = inverse.wrapping_sub(&r_low.wrapping_mul(&twice_lambda));
    let (x, y) = (double(t).mul_high(first), double(t).mul_high(second));
    let coordinate = |m: usize| {
        let nearest = x
            .wrapping_mul(&points[3 + m])
            .wrapping_add(&y.wrapping_mul(&points[6 + m]));
        t.wrapping_mul(&points[m]).wrapping_sub(&nearest)
    };
    let (a, b, j) = (coordinate(0), coordinate(1), coordinate(2));
    let k = quotient
        .wrapping_sub(&lambda.wrapping_mul(&r_high.wrapping_mul(&twice_lambda).wrapping_add(&j)));
    let z = double(k)
        .wrapping_sub(&a.wrapping_mul(&a))
        .wrapping_sub(&b.wrapping_mul(&b));

    let low = |x: &Int<W>| x.low_i64() as u8;
    let (a_low, b_low, z_low) = (low(&a), low(&b), low(&z));
    let exceeds = |x: &Int<W>, bits: u32| (bits.wrapping_sub(x.bit_length()) >> 31) as u8;
    let half = z_bits.div_ceil(2);
    let outside =
        exceeds(&a, half) | exceeds(&b, half) | exceeds(&z, z_bits) | z.is_negative().unwrap_u8();
    // A degree has the parity of r + (E + y)/2, for the even part E of X and the even part y of ξ,
    // and y/2 is odd when Z = 5 mod 8.
    let half_even = a_low >> 1 & !a_low | b_low >> 1 & !b_low;
    let odd_degree = low(r) ^ half_even ^ z_low >> 2;
    (
        [a, b, z],
        low(lambda) & !outside & z_low & !(z_low >> 1) & odd_degree & 1,
    )
}

pub(super) struct Class<'a, const L: usize, const W: usize> {
    plan: &'a Qlapoti<L>,
    ideal: &'a Ideal<L>,
    /// A shortest element of I, doubled.
    delta: Vector<L>,
    n: Bounded<L>,
    by_n: Divisor<L>,
    /// The second generator of J, doubled, and its norm over n.
    f: Vector<L>,
    r: Bounded<L>,
    /// One for each of the first odd primes.
    multipliers: &'a [Multiplier<W>; BATCH],
    /// Those of the first batches. Finding one again costs several times as much as a test.
    planes: &'a mut [Plane<W>],
    batches: usize,
    gamma: [i64; 2],
}

/// With 2^e = n·Q + R, the quotient is Q − k for the k that makes R + n·k a multiple of λ.
#[inline(never)]
fn fill_multipliers<const L: usize, const W: usize>(
    plan: &Qlapoti<L>,
    n: &Bounded<L>,
    multipliers: &mut [Multiplier<W>; BATCH],
) {
    let (quotient, rest) = Divisor::new(n).floor(&(Bounded::constant(1) << plan.e), plan.z_bits);
    let (valid, bits) = (quotient.is_valid(), n.bits());
    let [n, quotient, rest] = [n, &quotient, &rest].map(Bounded::to_int_wrapping::<W>);
    for (multiplier, l) in multipliers.iter_mut().zip(&PRIMES) {
        let [n_residue, rest_residue] = [&n, &rest].map(|x| l.residue_below(x, bits));
        let k = l.reduce(
            l.value
                .wrapping_sub(rest_residue)
                .wrapping_mul(l.pow(n_residue, l.value - 2)),
        );
        let (k, lambda) = (Int::from(i64::from(k)), Int::from(i64::from(l.value)));
        *multiplier = [
            Int::conditional_select(&Int::ZERO, &lambda, valid & !n_residue.ct_eq(&0)),
            l.divide_exactly(&rest.wrapping_add(&n.wrapping_mul(&k))),
            quotient.wrapping_sub(&k),
        ];
    }
}

impl<'a, const L: usize, const W: usize> Class<'a, L, W> {
    #[inline(never)]
    pub fn new(
        plan: &'a Qlapoti<L>,
        ideal: &'a Ideal<L>,
        [basis, gram]: [&Basis<L>; 2],
        multipliers: &'a mut [Multiplier<W>; BATCH],
        planes: &'a mut [Plane<W>],
    ) -> Self {
        let p_bits = plan.algebra.p.bits();
        let n = (gram[0][0] >> 1).fit(p_bits.div_ceil(2));
        let (delta, by_n, by_norm) = (
            basis[0],
            Divisor::new(&n),
            Divisor::new(&(ideal.norm() << 1)),
        );
        let moved = |k: usize| {
            plan.algebra
                .product(&basis[k], &conjugate(&delta))
                .map(|x| by_norm.exact(&x, n.bits() + 2))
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
            planes,
            batches: 0,
            gamma: [1, 0],
        }
    }

    /// γ·f, doubled.
    fn alpha(&self, gamma: [i64; 2]) -> Vector<L> {
        let ([x, y], [a, b, c, d]) = (
            gamma.map(|part| Bounded::from_i64(part, GAMMA_BITS)),
            self.f,
        );
        [x * a - y * b, x * b + y * a, x * c - y * d, x * d + y * c]
    }

    #[inline(never)]
    fn plane(&self, gamma: [i64; 2]) -> Plane<W> {
        let ([u, v, ..], n, by_n, bits) = (self.alpha(gamma), self.n, &self.by_n, self.n.bits());
        // s·u = g modulo n, and x·g + y·v = 1 modulo n.
        let (g, s, _) = by_n.remainder(&u).extended_gcd(&n);
        let (one, x, y) = g.fit(bits).extended_gcd(&by_n.remainder(&v));
        let rows = [
            [n.div_exact(&g, bits), Bounded::ZERO],
            [by_n.remainder(&-(s * v)), g],
        ];
        let rows = rows.map(|row| row.map(|x| x.to_int_wrapping()));
        let reduced = PlanePlan::new(1, bits)
            .reduce::<L>(&rows, &Int::ONE)
            .basis();
        let [e, f] = reduced.map(|row| row.map(|x| Bounded::new(&x, bits + 1)));
        let cross = |a: &[Bounded<L>; 2], b: &[Bounded<L>; 2]| a[0] * b[1] - a[1] * b[0];
        let flip = cross(&e, &f).is_negative();
        let f = f.map(|x| x.negate_if(flip));

        let unit = [by_n.remainder(&(x * s)), y];
        let [(x, x_rest), (y, y_rest)] =
            [cross(&unit, &f), cross(&e, &unit)].map(|x| by_n.round(&x, bits + 4));
        let unit = [0, 1].map(|m| (unit[m] - x * e[m] - y * f[m]).fit(bits + 1));
        let point = |[a, b]: [Bounded<L>; 2], offset: Bounded<L>| {
            let j = by_n.exact(&(u * a + v * b - offset), u.bits() + 4);
            [a, b, j].map(|x| x.to_int_wrapping())
        };
        let shift = Int::<W>::BITS - 1;
        let norm = gamma
            .iter()
            .fold(0i64, |sum, x| sum.wrapping_add(x.wrapping_mul(*x)));
        let r = self.r * Bounded::from_i64(norm, 2 * GAMMA_BITS + 1);
        let (high, low) = by_n.floor(&r, r.bits());
        let points = [
            point(unit, one),
            point(e, Bounded::ZERO),
            point(f, Bounded::ZERO),
        ];
        let [x, y] = [x_rest, y_rest].map(|x| by_n.floor(&(x << shift), shift).0);
        let mut plane = [Int::ZERO; 14];
        plane[..9].copy_from_slice(points.as_flattened());
        plane[9..].copy_from_slice(&[&x, &y, &high, &low, &r].map(Bounded::to_int_wrapping));
        plane
    }

    /// A, B, Z and λ of a tag, a square root of −1 modulo Z if that is prime, and whether it is one.
    #[inline(never)]
    fn root(&self, tag: u64) -> ([Int<W>; 4], Int<W>, Choice) {
        let (gamma, position, batch) = untag(tag);
        let plane = match self.planes.get(..self.batches) {
            Some(planes) => Int::look_up(planes, batch),
            None => self.plane(gamma),
        };
        let multiplier = Int::look_up(self.multipliers, position);
        let ([a, b, z], _) = attempt(&plane, &multiplier, self.plan.z_bits);
        // By reciprocity l is a non-square modulo Z if Z is one modulo l. One Z in 2^17 has no such l.
        let base = PRIMES.iter().zip(SQUARES).fold(2, |base, (l, squares)| {
            // The barrier prevents a bit test, which Valgrind takes for a secret address.
            let is_square = barrier(squares.wrapping_shr(l.residue(&z)) as usize) as u8 & 1;
            u8::conditional_select(&(l.value as u8), &base, is_square.into())
        });
        let modulus = Modulus::new(&z);
        let root = modulus
            .pow_small(base, &z.shr_floor(2), self.plan.z_bits - 2)
            .unwrap_or(modulus.one());
        (
            [a, b, z, multiplier[0]],
            modulus.retrieve(&root),
            modulus.square(&root).ct_eq(&modulus.neg(&modulus.one())),
        )
    }
}

/// γ, the position of λ in its batch, and the low bits of the batch's number.
fn tag([x, y]: [i64; 2], position: usize, batch: usize) -> u64 {
    u64::from(x as u16)
        | u64::from(y as u16) << 16
        | (position as u64) << 32
        | u64::from(batch as u8) << 40
}

fn untag(tag: u64) -> ([i64; 2], usize, usize) {
    let gamma = [0, 16].map(|shift| i64::from((tag >> shift) as i16));
    (gamma, usize::from((tag >> 32) as u8), (tag >> 40) as usize)
}

impl<const L: usize, const W: usize> Search<L, 8> for Class<'_, L, W> {
    fn sieve(&mut self, tags: &mut [u64; BATCH]) {
        let plane = self.plane(self.gamma);
        let mut values = [Int::ZERO; BATCH];
        for (k, multiplier) in self.multipliers.iter().enumerate() {
            let ([.., z], passes) = attempt(&plane, multiplier, self.plan.z_bits);
            (tags[k], values[k]) = (keep(tag(self.gamma, k, self.batches), passes), z);
        }
        sieve::reject_multiples(Backend::best(), tags, &values);
        if let Some(kept) = self.planes.get_mut(self.batches) {
            *kept = plane;
        }
        (self.batches, self.gamma) = (self.batches + 1, next_gamma(self.gamma));
    }

    fn test(&self, tag: u64) -> Choice {
        self.root(tag).2
    }

    #[inline(never)]
    fn finish(&mut self, tag: u64) -> [Bounded<L>; 8] {
        let Self {
            plan: Qlapoti {
                algebra, e, z_bits, ..
            },
            ideal,
            n,
            ..
        } = *self;
        let ((gamma, ..), ([point @ .., lambda], root, _)) = (untag(tag), self.root(tag));
        let [a, b, z] = point.map(|x| Bounded::<L>::new(&x, *z_bits));
        let [mut x, mut y] = from_root(1, &z, &root);
        let exchange = (x + a).is_odd();
        Bounded::conditional_swap(&mut x, &mut y, exchange);
        let alpha = self
            .alpha(gamma)
            .map(|x| x * Bounded::new(&lambda, LAMBDA_BITS));
        // Back in I the elements are β·δ/n. Their norms are below 2^e·N.
        let (by_2n, bits) = (Divisor::new(&(n << 1)), (e + ideal.norm().bits()) / 2 + 3);
        let betas = [(x, y), (-x, -y)].map(|(x, y)| {
            let beta = [
                alpha[0] + n * (a + x),
                alpha[1] + n * (b + y),
                alpha[2],
                alpha[3],
            ];
            algebra
                .product(&beta.map(|x| x.fit((e + n.bits()) / 2 + 3)), &self.delta)
                .map(|x| by_2n.exact(&x, bits))
        });

        let [d1, d2] = betas.each_ref().map(|beta| ideal.cofactor(beta, *e));
        let error = d1 + d2 - (Bounded::constant(1) << *e);
        let mut right = error.is_valid() & error.is_zero() & d1.is_odd();
        right &= ideal
            .left_order()
            .lattice()
            .ct_eq(algebra.standard_order().lattice());
        right &= ideal.left_order().algebra.p.ct_eq(&algebra.p);
        right = betas.iter().fold(right, |all, beta| {
            all & ideal.contains(&Element::halves(*beta))
        });
        // In O0 an element is integral if its coordinates on 1 and i are.
        let (theta, by_2norm) = (
            algebra.product(&betas[1], &conjugate(&betas[0])),
            Divisor::new(&(ideal.norm() << 1)),
        );
        let doubled = [0, 1].map(|j| by_2norm.exact(&theta[j], e + 2));
        right &= doubled[0].is_valid()
            & doubled[1].is_valid()
            & (doubled[0].is_odd() | doubled[1].is_odd());
        from_fn(|k| betas[k / 4][k % 4].require(right))
    }
}
