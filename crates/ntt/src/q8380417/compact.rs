//! Polynomials in three bytes a value, for the small memory plan.

use super::N;

/// 256 values below q in size: the slots of a sum, or coefficients.
#[derive(Clone)]
#[repr(C, align(4))]
pub struct Compact {
    low: [u16; N],
    pub(super) high: [i8; N],
}

impl Compact {
    /// The empty sum.
    pub const ZERO: Self = Self {
        low: [0; N],
        high: [0; N],
    };

    /// Value number `i`, below 256.
    #[inline(always)]
    pub fn get(&self, i: usize) -> i32 {
        i32::from(self.high[i]) << 16 | i32::from(self.low[i])
    }

    /// Replaces it.
    #[inline(always)]
    pub fn set(&mut self, i: usize, value: i32) {
        (self.low[i], self.high[i]) = (value as u16, (value >> 16) as i8);
    }
}
