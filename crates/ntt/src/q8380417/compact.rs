//! Sums of products in three bytes a value, for the small-stack path. Portable only.

use super::field::{canonical, montgomery_reduce};
use super::portable::inverse;
use super::{N, NttPoly, Poly};

/// 256 values in [0, q): the slots of a sum until [`finish`](Self::finish), then its coefficients.
#[derive(Clone)]
pub struct Compact {
    low: [u16; N],
    high: [u8; N],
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

    #[inline(always)]
    fn set(&mut self, i: usize, value: i32) {
        (self.low[i], self.high[i]) = (value as u16, (value >> 16) as u8);
    }

    /// Adds a product of two values below 10q in size.
    pub fn add_product(&mut self, a: &NttPoly, b: &NttPoly) {
        for i in 0..N {
            let product = montgomery_reduce(i64::from(a.0[i]) * i64::from(b.0[i]));
            self.set(i, canonical(self.get(i) + product));
        }
    }

    /// Transforms the sum back to coefficients, both here and in `out`.
    pub fn finish(&mut self, out: &mut Poly) {
        for i in 0..N {
            out.0[i] = self.get(i);
        }
        inverse(&mut out.0);
        for i in 0..N {
            self.set(i, out.0[i]);
        }
    }
}
