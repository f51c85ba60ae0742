//! Arithmetic modulo q.

use pqseal_cpu::sign_mask;

use super::Q;

/// q⁻¹ mod 2^32.
pub(super) const Q_INVERSE: i32 = 58_728_449;
const _: () = assert!(Q.wrapping_mul(Q_INVERSE) == 1);

/// The precision of a [`Factor`]: that of the target's instruction for the high half of a product.
const QUOTIENT_BITS: u32 = if cfg!(target_arch = "aarch64") {
    31
} else {
    32
};

/// A constant factor, ready for Barrett multiplication.
#[derive(Clone, Copy)]
pub(super) struct Factor {
    /// In [−q/2, q/2].
    pub value: i32,
    /// `value` · 2^`QUOTIENT_BITS` / q, rounded.
    pub quotient: i32,
}

impl Factor {
    /// For constants only: this divides.
    pub const fn new(value: i64) -> Self {
        let q = Q as i64;
        let value = (value + q / 2).rem_euclid(q) - q / 2;
        Self {
            value: value as i32,
            quotient: ((value << QUOTIENT_BITS) + q / 2).div_euclid(q) as i32,
        }
    }

    /// The product with any `x`, in [−e, q + e) for e = |x|·q / 2^(`QUOTIENT_BITS` + 1) ≤ q/2.
    #[inline(always)]
    pub fn times(self, x: i32) -> i32 {
        let quotient = ((i64::from(x) * i64::from(self.quotient)) >> QUOTIENT_BITS) as i32;
        x.wrapping_mul(self.value)
            .wrapping_sub(quotient.wrapping_mul(Q))
    }
}

/// `x` / 2^32 mod q. Takes |x| < 256q² and gives a size below q.
#[inline(always)]
pub(super) fn montgomery_reduce(x: i64) -> i32 {
    debug_assert!(x.abs() < 256 * i64::from(Q) * i64::from(Q));
    let multiple = i64::from((x as i32).wrapping_mul(-Q_INVERSE)) * i64::from(Q);
    ((x + multiple) >> 32) as i32
}

/// For constants only: `x`·2^32 mod q, in [−q/2, q/2].
pub(super) const fn in_montgomery_form(x: i64) -> i32 {
    Factor::new(x << 32).value
}

/// Brings a size below 2^30 to one below 0.63q.
#[inline(always)]
pub fn shrink(x: i32) -> i32 {
    x - ((x + (1 << 22)) >> 23) * Q
}

/// Brings `x` from [−q, 2q) to [0, q).
#[inline(always)]
pub fn canonical(x: i32) -> i32 {
    let lift = |x: i32| x + (sign_mask(x) & Q);
    lift(lift(x) - Q)
}

/// For constants only: this branches on the exponent and divides.
pub(super) const fn pow_vartime(base: i64, exponent: u32) -> i64 {
    if exponent == 0 {
        return 1;
    }
    let rest = pow_vartime(base * base % Q as i64, exponent / 2);
    if exponent % 2 == 1 {
        rest * base % Q as i64
    } else {
        rest
    }
}
