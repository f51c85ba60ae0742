//! Lagrange steps on the leading bits of a form, in machine words: Lehmer's idea for the gcd.
//!
//! The transform is unimodular whatever the quotients are, so an error here costs progress and
//! never correctness. A window ends in one of two ways. Either all its steps ran, and lowered the
//! longer vector's norm by 26 bits or finished. Or the shorter one is 26 bits below where the longer
//! began, and the exact step that follows brings the longer one down to it or finishes.

use pqseal_cpu::mask;
use pqseal_ct_bigint::{Int, limbs_for};

/// a + c is scaled to this many bits.
pub(crate) const LENGTH: u32 = 61;

/// Steps stop when a falls below this. Until then the transform's entries are at most about 2^14,
/// so truncation errors stay below about 2^30.
const NOISE: i64 = 1 << 33;

/// A Gaussian integer of two words, real part first. Arithmetic wraps.
#[derive(Clone, Copy)]
pub(crate) struct Small(pub [i64; 2]);

impl Small {
    const ZERO: Self = Self([0, 0]);
    const ONE: Self = Self([1, 0]);
    pub(crate) const I: Self = Self([0, 1]);

    #[inline(always)]
    pub(crate) fn new(part: impl Fn(usize) -> i64) -> Self {
        Self([part(0), part(1)])
    }

    #[inline(always)]
    pub(crate) fn plus(self, other: Self) -> Self {
        Self::new(|t| self.0[t].wrapping_add(other.0[t]))
    }

    #[inline(always)]
    pub(crate) fn minus(self, other: Self) -> Self {
        Self::new(|t| self.0[t].wrapping_sub(other.0[t]))
    }

    #[inline(always)]
    pub(crate) fn conjugate(self) -> Self {
        Self([self.0[0], self.0[1].wrapping_neg()])
    }

    #[inline(always)]
    pub(crate) fn times(self, Self([c, d]): Self) -> Self {
        let Self([a, b]) = self;
        let real = a.wrapping_mul(c).wrapping_sub(b.wrapping_mul(d));
        Self([real, a.wrapping_mul(d).wrapping_add(b.wrapping_mul(c))])
    }
}

#[inline(always)]
fn swap_masked(x: &mut i64, y: &mut i64, mask: i64) {
    let difference = (*x ^ *y) & mask;
    *x ^= difference;
    *y ^= difference;
}

/// round(h/a) to within 2^−8 of its size, or 0 if a is noise. Takes |h/a| ≤ 2^15.
#[inline(always)]
fn quotient<const D: usize>(h: Small, a: i64) -> Small {
    let length = Int::<{ limbs_for(63) }>::from(a).bit_length();
    // a/2^length in [1/2, 1) with 30 fractional bits, and its inverse: 48/17 − 32/17·x and one
    // Newton step.
    let x = a.wrapping_shr(length.wrapping_sub(30));
    let guess = ((48i64 << 30) / 17).wrapping_sub(x.wrapping_mul((32 << 30) / 17) >> 30);
    let correction = (2i64 << 30).wrapping_sub(x.wrapping_mul(guess) >> 30);
    let inverse = (guess.wrapping_mul(correction) >> 30) & !mask(a < NOISE) as i64;
    Small::new(|t| {
        let scaled = h.0[t].wrapping_shr(length.wrapping_sub(16));
        if t < D {
            scaled.wrapping_mul(inverse).wrapping_add(1 << 45) >> 46
        } else {
            0
        }
    })
}

/// The new e and f in terms of the old, with e the shorter.
#[inline(never)]
pub(crate) fn reduce<const D: usize>(mut a: i64, mut h: Small, mut c: i64) -> [[Small; 2]; 2] {
    // In the long run a step divides a by at least 3 + √8 over Z, and by 2 + √3 over Z[i].
    let steps = if D == 1 { 11 } else { 14 };
    let (mut e, mut f) = ([Small::ONE, Small::ZERO], [Small::ZERO, Small::ONE]);
    for step in 0..=steps {
        let exchange = mask(c < a) as i64;
        swap_masked(&mut a, &mut c, exchange);
        for (j, t) in (0..2).flat_map(|j| (0..D).map(move |t| (j, t))) {
            swap_masked(&mut e[j].0[t], &mut f[j].0[t], exchange);
        }
        if D == 2 {
            h.0[1] = (h.0[1] ^ exchange).wrapping_sub(exchange);
        }
        if step < steps {
            let q = quotient::<D>(h, a);
            let rest = h.minus(q.times(Small([a, 0])));
            c = c.wrapping_sub(q.conjugate().times(h.plus(rest)).0[0]);
            h = rest;
            f = [0, 1].map(|j| f[j].minus(q.times(e[j])));
        }
    }
    [e, f]
}
