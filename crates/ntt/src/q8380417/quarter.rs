//! A quarter of a transform, for a plan that has no room for a whole one.

use super::N;
use super::field::in_montgomery_form;
use super::twiddles::quarter_root_power;

/// A polynomial modulo one of the four factors X^64 − r of X^256 + 1. Once it is transformed, its
/// values are the slots from 64·`number` on.
pub struct Quarter {
    /// The coefficients, and then the slots.
    pub values: [i32; Self::LEN],
    pub(super) number: usize,
}

/// The powers of each r.
static POWERS: [[i32; 4]; 4] = {
    let (mut powers, mut i) = ([[0; 4]; 4], 0);
    while i < 16 {
        powers[i / 4][i % 4] = in_montgomery_form(quarter_root_power(i / 4, i as u32 % 4));
        i += 1;
    }
    powers
};

impl Quarter {
    /// The values in a quarter.
    pub const LEN: usize = N / 4;

    /// Room for one.
    pub const ZERO: Self = Self {
        values: [0; _],
        number: 0,
    };

    /// Starts quarter `number` < 4 of the zero polynomial.
    #[inline(always)]
    pub fn start(&mut self, number: usize) {
        self.values.fill(0);
        self.number = number;
    }

    /// What X^`power` is, in Montgomery form, beside X^(`power` mod 64).
    #[inline(always)]
    pub(super) fn factor_of(&self, power: usize) -> i32 {
        POWERS[self.number % 4][power / Self::LEN % 4]
    }
}
