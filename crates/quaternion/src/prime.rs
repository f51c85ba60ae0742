//! Primality and x² + q·y² = n, for a secret n.

use pqseal_cpu::array::Mapped;
use pqseal_ct_bigint::{Modulus, Residue};
use pqseal_ct_lattice4::PlanePlan;
use rand_core::CryptoRng;
use subtle::{ConditionallySelectable, ConstantTimeEq, ConstantTimeGreater};

use crate::{Bounded, Choice, FailureBound, Int};

/// Bit `position` of `x`, for a public position.
fn bit<const W: usize>(x: &Int<W>, position: u32) -> Choice {
    let digit = x.digits().nth(position as usize / 16).unwrap_or(0);
    Choice::from((digit >> (position % 16)) as u8 & 1)
}

/// Whether `n` is a prime below 2^`bits`, by Miller and Rabin's test with random bases.
///
/// A prime always passes. Any other number, however it was chosen, passes with probability at most
/// `bound`. The power of 2 in n − 1 stays secret too.
pub fn is_probable_prime<const W: usize>(
    n: &Int<W>,
    bits: u32,
    bound: FailureBound,
    rng: &mut (impl CryptoRng + ?Sized),
) -> Choice {
    let (modulus, exponent) = (Modulus::new(n), n.wrapping_sub(&Int::ONE));
    let (one, twos) = (modulus.one(), exponent.trailing_zeros());
    let minus_one = modulus.neg(&one);
    let mut prime = modulus.is_valid() & !exponent.is_zero();
    // At most a quarter of the bases lie for a composite, or a third if 0 counts, as it must.
    for _ in 0..bound.bits() * 2 / 3 + 1 {
        let mut random = || modulus.residue(&Int::from_digits(|_| rng.next_u32() as u16));
        // One draw alone is biased if n nearly fills the limbs.
        let (x, y, z) = (random(), random(), random());
        let base = modulus.add(&modulus.mul(&x, &y), &z);
        let (mut power, mut passed) = (one, base.ct_eq(&Residue::default()));
        for position in (1..bits.min(Int::<W>::BITS)).rev() {
            let factor = Residue::conditional_select(&one, &base, bit(&exponent, position));
            power = modulus.mul(&modulus.square(&power), &factor);
            passed |= power.ct_eq(&one) & position.ct_eq(&twos);
            passed |= power.ct_eq(&minus_one) & !position.ct_gt(&twos);
        }
        prime &= passed;
    }
    (prime | n.ct_eq(&Int::from(2))) & !n.bit_length().ct_gt(&bits)
}

/// Non-negative x and y with x² + q·y² = n, and x ≤ y if q = 1.
///
/// The result is invalid if there are none. For a prime n it is otherwise valid, except with
/// probability `bound`; for a composite it may be either. `W` limbs must hold n, and `L` must be at
/// least [`limbs`](crate::limbs) for its size.
///
/// ```
/// use pqseal_quaternion::{Bounded, FailureBound, cornacchia, limbs, width};
///
/// let n = Bounded::from_i64(29, 8);
/// let roots = cornacchia::<{ limbs(8, 8) }, { width(8) }>(1, &n, FailureBound::default());
/// assert_eq!(roots.map(|x| x.low_i64()), [2, 5]);
/// ```
pub fn cornacchia<const L: usize, const W: usize>(
    q: u16,
    n: &Bounded<L>,
    bound: FailureBound,
) -> [Bounded<L>; 2] {
    let value = n.to_int_wrapping::<W>();
    let (modulus, exponent) = (Modulus::new(&value), value.shr_floor(1));
    let a = modulus.residue(&Int::from(-i64::from(q)));
    // If a = ω² is a square, (t + ω)^((n−1)/2) is ±1 at each of the two roots. For half of all t the
    // signs differ, and then it is y·ω with (a·y)² = a. That needs no non-square and no power of 2.
    // The start is a root if n is 2 or q.
    let (mut root, mut t) = (Int::from(i64::from(q & 1)), Residue::default());
    root.conditional_assign(&Int::ZERO, value.ct_eq(&Int::from(i64::from(q))));
    for _ in 0..=bound.bits() {
        let (mut x, mut y) = (modulus.one(), Residue::default());
        for position in (0..n.bits().min(Int::<W>::BITS)).rev() {
            let (xy, ay) = (modulus.mul(&x, &y), modulus.mul(&a, &y));
            (x, y) = (
                modulus.add(&modulus.square(&x), &modulus.mul(&ay, &y)),
                modulus.add(&xy, &xy),
            );
            let next_x = modulus.add(&modulus.mul(&t, &x), &modulus.mul(&a, &y));
            let next_y = modulus.add(&modulus.mul(&t, &y), &x);
            x.conditional_assign(&next_x, bit(&exponent, position));
            y.conditional_assign(&next_y, bit(&exponent, position));
        }
        let candidate = modulus.mul(&a, &y);
        let found = modulus.square(&candidate).ct_eq(&a) & modulus.is_valid();
        root.conditional_assign(&modulus.retrieve(&candidate), found);
        t = modulus.add(&t, &modulus.one());
    }
    let [mut x, mut y] = from_root(q, n, &root).mapped_ref(|x| x.abs().fit(n.bits().div_ceil(2)));
    let descending = y.ct_lt(&x) & q.ct_eq(&1);
    Bounded::conditional_swap(&mut x, &mut y, descending);
    [x, y]
}

/// x and y with x² + q·y² = n and x = `root`·y modulo n; invalid if there are none.
///
/// For a root of −q, n divides the norm of every vector with that congruence, so only a shortest one
/// can do. Reducing their lattice is Cornacchia's algorithm.
pub(crate) fn from_root<const L: usize, const W: usize>(
    q: u16,
    n: &Bounded<L>,
    root: &Int<W>,
) -> [Bounded<L>; 2] {
    let q = Bounded::<L>::constant(q.into());
    let basis = [[n.to_int_wrapping(), Int::ZERO], [root.resize(), Int::ONE]];
    let plane = PlanePlan::new(q.bits(), n.bits()).reduce::<L>(&basis, &q.to_int_wrapping());
    let [x, y] = plane.basis()[0].mapped_ref(|x| Bounded::new(x, n.bits().div_ceil(2)));
    let error = x * x + q * (y * y) - *n;
    [x, y].mapped_ref(|part| part.require(error.is_valid() & error.is_zero()))
}
