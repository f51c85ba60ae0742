//! High and low bits, and norms: FIPS 204, Algorithms 35 to 40, with no branch or division.
//!
//! The loops over a polynomial are plain Rust, which the compiler vectorises for each token.

use pqseal_cpu::{Backend, Token, is_negative, sign_mask};
use pqseal_ntt::q8380417::{N, Poly, Q, canonical};

use crate::set::Set;

/// From [0, q) to [−q/2, q/2].
#[inline(always)]
pub fn centre(r: i32) -> i32 {
    r - (sign_mask(Q / 2 - r) & Q)
}

/// Negative exactly if |x| ≥ `bound`.
#[inline(always)]
pub fn slack(x: i32, bound: i32) -> i32 {
    (bound - 1 - x) | (bound - 1 + x)
}

/// Power2Round: (r1, r0) for `r` in [0, q).
#[inline(always)]
pub fn power2round<S: Set>(r: i32) -> (i32, i32) {
    let r1 = (r + (1 << (S::P.d - 1)) - 1) >> S::P.d;
    (r1, r - (r1 << S::P.d))
}

/// Decompose: (r1, r0) for `r` in [0, q).
#[inline(always)]
pub fn decompose<S: Set>(r: i32) -> (i32, i32) {
    // 2·gamma2 is a multiple of 128, and 24 bits of the reciprocal of the rest are exact enough.
    let reciprocal = const { (1 << 24) / (S::P.gamma2 >> 6) };
    let r1 = (((r + 127) >> 7) * reciprocal + (1 << 23)) >> 24;
    let wraps = sign_mask(const { S::P.high_values() - 1 } - r1);
    (r1 & !wraps, r - r1 * 2 * S::P.gamma2 + wraps)
}

/// UseHint with a hint of 1. Public: only a verifier calls it.
#[inline(always)]
pub fn use_hint<S: Set>(r: i32) -> i32 {
    let last = const { S::P.high_values() - 1 };
    match decompose::<S>(r) {
        (r1, 1..) if r1 == last => 0,
        (r1, 1..) => r1 + 1,
        (0, _) => last,
        (r1, _) => r1 - 1,
    }
}

/// MakeHint, from w1 and `low` = w0 − c·s2 + c·t0: 1 if `low` carries into the high part.
#[inline(always)]
pub fn make_hint<S: Set>(low: i32, w1: i32) -> u8 {
    // −gamma2 itself is a low part only beside a high part of 0.
    let least = -S::P.gamma2 - sign_mask(-w1);
    (((S::P.gamma2 - low) | (low - least)) as u32 >> 31) as u8
}

/// Calls `step` with each index of a polynomial, in a loop that is compiled for the backend.
#[inline(always)]
pub fn for_each_index(cpu: Backend, mut step: impl FnMut(usize)) {
    cpu.run(
        #[inline(always)]
        || {
            for i in 0..N {
                step(i);
            }
        },
    );
}

/// Whether any |coefficient| ≥ `bound`.
#[inline(never)]
pub fn exceeds(cpu: Backend, values: &[i32; N], bound: i32) -> bool {
    cpu.run(
        #[inline(always)]
        || is_negative(values.iter().fold(0, |all, &x| all | slack(x, bound))),
    )
}

/// Power2Round of t = A·s1 + s2, whose first term is in [0, q).
pub fn split_t<S: Set>(cpu: Backend, s2_then_t1: &mut Poly, product_then_t0: &mut [i32; N]) {
    for_each_index(cpu, |i| {
        let t = canonical(product_then_t0[i] + s2_then_t1.0[i]);
        (s2_then_t1.0[i], product_then_t0[i]) = power2round::<S>(t);
    });
}

/// Decomposes w into w1 and w0.
pub fn split_w<S: Set>(cpu: Backend, w1: &mut [i32; N], w_then_w0: &mut Poly) {
    for_each_index(cpu, |i| {
        (w1[i], w_then_w0.0[i]) = decompose::<S>(w_then_w0.0[i])
    });
}

/// UseHint, with hints of 1 at `positions`, which are distinct.
pub fn use_hints<S: Set>(cpu: Backend, w_then_w1: &mut [i32; N], positions: &[u8]) {
    for i in positions.iter().map(|&position| usize::from(position)) {
        w_then_w1[i] = use_hint::<S>(w_then_w1[i]) * 2 * S::P.gamma2;
    }
    for_each_index(cpu, |i| w_then_w1[i] = decompose::<S>(w_then_w1[i]).0);
}

/// Turns c·t0 in [0, q) into `r0` + c·t0. Returns whether any coefficient of c·t0 reaches gamma2.
pub fn add_to_ct0<S: Set>(
    cpu: Backend,
    ct0_then_sum: &mut [i32; N],
    r0: impl Fn(usize) -> i32,
) -> bool {
    cpu.run(
        #[inline(always)]
        || {
            let mut all = 0;
            for (i, value) in ct0_then_sum.iter_mut().enumerate() {
                let ct0 = centre(*value);
                all |= slack(ct0, S::P.gamma2);
                *value = r0(i) + ct0;
            }
            is_negative(all)
        },
    )
}

/// MakeHint on one row.
pub fn make_hints<S: Set>(
    cpu: Backend,
    hints: &mut [u8; N],
    low: &[i32; N],
    w1: &impl Fn(usize) -> i32,
) {
    for_each_index(cpu, |i| hints[i] = make_hint::<S>(low[i], w1(i)));
}
