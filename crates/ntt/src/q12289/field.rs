//! Arithmetic modulo q in 16-bit lanes, with the Montgomery factor R = 2^16.

use super::lanes::Lanes;
use super::{HALF_Q, Q};

const WIDE_Q: i32 = Q as i32;
/// R mod q.
pub(super) const R: i32 = (1 << 16) % WIDE_Q;
/// q⁻¹ mod R.
pub(super) const Q_INVERSE: i16 = -12287;
const _: () = assert!(Q.wrapping_mul(Q_INVERSE) == 1);

/// `value`·R, centred. For constants only: this divides.
pub(super) const fn to_montgomery_vartime(value: i32) -> i16 {
    ((value % WIDE_Q * R + HALF_Q as i32) % WIDE_Q) as i16 - HALF_Q
}

/// For constants only: this loops over the exponent and divides.
pub(super) const fn pow_vartime(base: i32, mut exponent: u32) -> i32 {
    let (mut power, mut square) = (1, base % WIDE_Q);
    while exponent > 0 {
        if exponent % 2 == 1 {
            power = power * square % WIDE_Q;
        }
        (square, exponent) = (square * square % WIDE_Q, exponent / 2);
    }
    power
}

/// A factor and its product with q⁻¹ mod R.
#[derive(Clone, Copy)]
pub(super) struct Factor<V>(pub V, pub V);

#[inline(always)]
pub(super) fn factor<S: Lanes>(s: S, value: S::V) -> Factor<S::V> {
    Factor(value, s.mul_low(value, s.splat(Q_INVERSE)))
}

/// a·b / R, of a size up to (q + 1)/2 + |a·b| / R.
#[inline(always)]
pub(super) fn times<S: Lanes>(s: S, a: S::V, b: Factor<S::V>) -> S::V {
    let multiple = s.mul_high(s.mul_low(a, b.1), s.splat(Q));
    s.minus(s.mul_high(a, b.0), multiple)
}

/// [`times`] for a factor that is used once.
#[inline(always)]
pub(super) fn product<S: Lanes>(s: S, a: S::V, b: S::V) -> S::V {
    times(s, a, factor(s, b))
}

/// Barrett reduction: centred if |a| ≤ 2q, and at most one larger otherwise.
#[inline(always)]
pub(super) fn reduce<S: Lanes>(s: S, a: S::V) -> S::V {
    const RECIPROCAL: i16 = (((1 << 28) + WIDE_Q / 2) / WIDE_Q) as i16;
    let quotient = s.round_12(s.mul_high(a, s.splat(RECIPROCAL)));
    s.minus(a, s.mul_low(quotient, s.splat(Q)))
}

#[cfg(test)]
mod tests {
    use pqseal_cpu::Portable;

    use super::*;

    #[test]
    fn reduce_keeps_its_bounds_for_every_input() {
        for a in i16::MIN..=i16::MAX {
            let reduced = reduce(Portable, a);
            assert_eq!((i32::from(a) - i32::from(reduced)) % WIDE_Q, 0);
            let slack = i16::from(!(-2 * Q..=2 * Q).contains(&a));
            assert!(reduced.abs() <= HALF_Q + slack, "{a}");
        }
    }
}
