//! Scalars and 2×2 matrices that act on points whose order is a power of 2.
//!
//! All are computed modulo 2^704, and only as many low bits as the points need are right.

use core::ops::Mul;

use pqseal_cpu::array::{Mapped, from_fn};
use pqseal_ct_bigint::{Choice, Int, limbs_for};
use pqseal_isogeny::Uint;

pub type Scalar = Int<{ limbs_for(703) }>;

pub fn is_odd(value: &Scalar) -> Choice {
    (value.low_i64() as u8 & 1).into()
}

/// Reads `N` little-endian integers of equal length from all of `bytes`.
pub fn decode<const N: usize>(bytes: &[u8]) -> [Scalar; N] {
    let len = bytes.len() / N;
    from_fn(|k| Scalar::from(&Uint::from_le_bytes(&bytes[k * len..][..len])))
}

/// Writes the low `bits` bits of each value for [`decode`].
pub fn encode<const N: usize>(values: &[Scalar; N], bits: u32, bytes: &mut [u8]) {
    let len = bytes.len() / N;
    for (k, value) in values.iter().enumerate() {
        Uint::from(value)
            .low_bits(bits)
            .write_le_bytes(&mut bytes[k * len..][..len]);
    }
}

/// Row by row. A basis times a matrix is another pair of points, so columns hold coordinates.
#[derive(Clone, Copy)]
pub struct Matrix(pub [Scalar; 4]);

impl Matrix {
    pub const IDENTITY: Self = Self([Int::ONE, Int::ZERO, Int::ZERO, Int::ONE]);

    pub fn determinant(&self) -> Scalar {
        let [a, b, c, d] = &self.0;
        a.wrapping_mul(d).wrapping_sub(&b.wrapping_mul(c))
    }

    /// For the matrix of a quaternion, that of its conjugate.
    pub fn adjugate(&self) -> Self {
        let [a, b, c, d] = self.0;
        Self([d, b.wrapping_neg(), c.wrapping_neg(), a])
    }

    /// This over an odd `divisor`.
    #[inline(never)]
    pub fn over(&self, divisor: &Scalar) -> Self {
        // An odd number is its own inverse modulo 8, and each Newton step doubles the right bits.
        let newton =
            |x: Scalar, _| x.wrapping_mul(&Scalar::from(2).wrapping_sub(&x.wrapping_mul(divisor)));
        let inverse = (0..8).fold(*divisor, newton);
        Self(self.0.mapped(|entry| entry.wrapping_mul(&inverse)))
    }

    /// For an odd determinant.
    pub fn inverse(&self) -> Self {
        self.adjugate().over(&self.determinant())
    }

    #[inline(never)]
    pub fn apply(&self, [x, y]: &[Scalar; 2]) -> [Scalar; 2] {
        [0, 2].mapped(|row| {
            self.0[row]
                .wrapping_mul(x)
                .wrapping_add(&self.0[row + 1].wrapping_mul(y))
        })
    }

    pub fn columns(&self) -> [[Scalar; 2]; 2] {
        [0, 1].mapped(|column| [self.0[column], self.0[column + 2]])
    }

    pub fn from_columns([[a, c], [b, d]]: [[Scalar; 2]; 2]) -> Self {
        Self([a, b, c, d])
    }

    /// Writes this or its negative modulo 2^`bits`: the one in which the first entry that differs
    /// from its negative has a clear top bit. NormalizeMatrix, Algorithm 3.10.
    #[inline(never)]
    pub fn encode_normalised(&self, bits: u32, bytes: &mut [u8]) {
        let negate = self.0.iter().rfold(Choice::from(0), |later, entry| {
            let raised = entry.wrapping_shl(Scalar::BITS - bits);
            let undecided = raised.wrapping_add(&raised).is_zero();
            undecided & later | !undecided & raised.is_negative()
        });
        encode(
            &self.0.mapped(|entry| entry.wrapping_negate_if(negate)),
            bits,
            bytes,
        );
    }
}

impl Mul for Matrix {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::from_columns(other.columns().mapped(|column| self.apply(&column)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_entry_that_has_a_sign_decides_it() {
        for (entries, expected) in [
            ([3, -1, 0, 5], [3, 63, 0, 5]),
            ([-3, -1, 0, 5], [3, 1, 0, 59]),
            ([32, 33, 1, 0], [32, 31, 63, 0]),
            ([64, 31, -1, 0], [0, 31, 63, 0]),
        ] {
            let mut bytes = [0; 4];
            Matrix(entries.map(Scalar::from)).encode_normalised(6, &mut bytes);
            assert_eq!(bytes, expected);
        }
    }
}
