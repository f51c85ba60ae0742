//! High and low bits, and norms: FIPS 204, Algorithms 35 to 40, with no branch or division.
//!
//! The loops over a polynomial are plain Rust, which the compiler vectorises for each token.

use pqseal_cpu::{Token, is_negative, sign_mask};
use pqseal_ntt::q8380417::{N, Poly, Q, canonical};

use crate::params::Set;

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

/// UseHint with a hint of 1. Variable time in `r`.
#[inline(always)]
pub fn use_hint_vartime<S: Set>(r: i32) -> i32 {
    let last = const { S::P.high_values() - 1 };
    match decompose::<S>(r) {
        (r1, 1..) => {
            if r1 == last {
                0
            } else {
                r1 + 1
            }
        }
        (r1, _) => {
            if r1 == 0 {
                last
            } else {
                r1 - 1
            }
        }
    }
}

/// MakeHint, from w1 and `low` = w0 − c·s2 + c·t0: 1 if `low` carries into the high part.
#[inline(always)]
pub fn make_hint<S: Set>(low: i32, w1: i32) -> u8 {
    // −gamma2 itself is a low part only beside a high part of 0.
    let least = -S::P.gamma2 - sign_mask(-w1);
    (((S::P.gamma2 - low) | (low - least)) as u32 >> 31) as u8
}

/// Whether any |coefficient| ≥ `bound`.
pub fn exceeds(token: impl Token, poly: &Poly, bound: i32) -> bool {
    token.run(
        #[inline(always)]
        || is_negative(poly.0.iter().fold(0, |all, &x| all | slack(x, bound))),
    )
}

/// Splits t = `t_then_t0` + `s2` into t1 and t0. The first term is in [0, q), the second small.
pub fn split_key<S: Set>(token: impl Token, t1: &mut Poly, t_then_t0: &mut Poly, s2: &Poly) {
    token.run(
        #[inline(always)]
        || {
            for i in 0..N {
                let t = canonical(t_then_t0.0[i] + s2.0[i]);
                (t1.0[i], t_then_t0.0[i]) = power2round::<S>(t);
            }
        },
    );
}

/// Decomposes w into w1 and w0.
pub fn split_commitment<S: Set>(token: impl Token, w1: &mut Poly, w_then_w0: &mut Poly) {
    token.run(
        #[inline(always)]
        || {
            for i in 0..N {
                (w1.0[i], w_then_w0.0[i]) = decompose::<S>(w_then_w0.0[i]);
            }
        },
    );
}

/// UseHint on `w`, whose hints are 1 at `positions`.
pub fn use_hints_vartime<S: Set>(token: impl Token, w1: &mut Poly, w: &Poly, positions: &[u8]) {
    token.run(
        #[inline(always)]
        || {
            for i in 0..N {
                w1.0[i] = decompose::<S>(w.0[i]).0;
            }
        },
    );
    for i in positions.iter().map(|&position| usize::from(position)) {
        w1.0[i] = use_hint_vartime::<S>(w.0[i]);
    }
}

/// The hints of one row, from `low` = w0 − c·s2 and `ct0` in [0, q).
/// Returns whether any coefficient of c·t0 reaches gamma2.
pub fn make_hints<S: Set>(
    token: impl Token,
    hints: &mut [u8; N],
    low: &Poly,
    ct0: &Poly,
    w1: &Poly,
) -> bool {
    token.run(
        #[inline(always)]
        || {
            let mut all = 0;
            for (i, hint) in hints.iter_mut().enumerate() {
                let ct0 = centre(ct0.0[i]);
                all |= slack(ct0, S::P.gamma2);
                *hint = make_hint::<S>(low.0[i] + ct0, w1.0[i]);
            }
            is_negative(all)
        },
    )
}
