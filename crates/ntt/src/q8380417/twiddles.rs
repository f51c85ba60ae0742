//! The roots of unity of the NTT, derived at compile time.
//!
//! The layer whose butterflies span `half` coefficients uses entries `128 / half` and up, one for
//! each block of `2 * half`.

use super::field::{Factor, pow_vartime};
use super::{N, Q};

/// A primitive 512th root of unity.
const ZETA: i64 = 1753;

/// 2^32 / 256: undoes the Montgomery reduction of a product and the doubling in eight layers.
pub(super) const SCALE: i64 = (1 << 24) % Q as i64;

const fn table(root: i64) -> [Factor; N] {
    let mut table = [Factor::new(1); N];
    let mut k = 1;
    while k < N {
        table[k] = Factor::new(pow_vartime(root, (k as u8).reverse_bits() as u32));
        k += 1;
    }
    table
}

pub(super) static FORWARD: [Factor; N] = table(ZETA);

/// A power of the r for which quarter `number` of the slots are the values modulo X^64 − r.
pub(super) const fn quarter_root_power(number: usize, exponent: u32) -> i64 {
    pow_vartime(
        ZETA,
        exponent * (64 + (number as u8).reverse_bits() as u32 * 2),
    )
}

/// The last inverse layer also scales. These are its factors for sums and for differences.
pub(super) const LAST_INVERSE: [Factor; 2] = [
    Factor::new(SCALE),
    Factor::new(SCALE * pow_vartime(ZETA, 512 - 128)),
];

/// The inverses of `FORWARD`, with `LAST_INVERSE` as entries 0 and 1.
#[cfg(any(
    all(target_arch = "x86_64", target_feature = "sse2"),
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128"),
    test
))]
pub(super) static INVERSE: [Factor; N] = {
    let mut table = table(pow_vartime(ZETA, 511));
    [table[0], table[1]] = LAST_INVERSE;
    table
};
