//! [`Bounded`] numbers whose bound follows their value.

use core::cmp::Ordering;
use core::fmt;
use core::ops::{Add, Mul, Neg, Rem, Shl, Shr, Sub};

use pqseal_ct_bigint::{Divisor, limbs_for};
use rand_core::CryptoRng;
use subtle::ConstantTimeEq;

use crate::{Bounded, Int};

/// Cornacchia's lattice for the largest prime, of 680 bits, needs the most.
pub(super) const L: usize = limbs_for(2800);

/// An integer of up to 2800 bits, whose arithmetic takes variable time.
///
/// An overflow or a division by a number that is not positive does not panic. The result, and all
/// that comes from it, is then unequal to everything and has no order.
#[derive(Clone, Copy)]
pub struct Integer(pub(super) Bounded<L>);

impl Integer {
    /// 0.
    pub const ZERO: Self = Self(Bounded::ZERO);

    #[inline(never)]
    pub(super) fn tight(mut value: Bounded<L>) -> Self {
        value.wrap_in_place(value.bit_length());
        Self(value)
    }

    pub(super) fn from_int<const N: usize>(value: &Int<N>) -> Self {
        Self(Bounded::new_vartime(value))
    }

    pub(super) fn to_int<const N: usize>(self) -> Int<N> {
        self.0.to_int_wrapping()
    }

    /// The number with these little-endian `bytes`, in two's complement if `signed`.
    pub fn from_le_bytes(bytes: &[u8], signed: bool) -> Self {
        let negative = signed && bytes.last().is_some_and(|&top| top >= 128);
        let byte = |n: usize| *bytes.get(n).unwrap_or(if negative { &255 } else { &0 });
        let digit = |n| u16::from_le_bytes([byte(2 * n), byte(2 * n + 1)]);
        Self::from_int(&Int::<L>::from_digits(digit))
    }

    /// Fills `bytes` with the lowest bytes of the two's complement.
    pub fn write_le_bytes(&self, bytes: &mut [u8]) {
        let value = self.to_int::<L>();
        let sources = value.digits().flat_map(u16::to_le_bytes);
        for (byte, source) in bytes.iter_mut().zip(sources) {
            *byte = source;
        }
    }

    /// A number in [0, `bound`), uniform but for a bias of 2^−64.
    pub fn random_below(bound: Self, rng: &mut dyn CryptoRng) -> Self {
        let digits = bound.bits() as usize / 16 + 5;
        let digit = |n| if n < digits { rng.next_u32() as u16 } else { 0 };
        Self::from_int(&Int::<L>::from_digits(digit)) % bound
    }

    /// The least b with this in [−2^b, 2^b).
    pub fn bits(&self) -> u32 {
        self.0.bits()
    }

    /// The residue modulo 2^`bits`, for up to 63 bits.
    pub(super) fn low(&self, bits: u32) -> i64 {
        self.0.low_i64() & !(-1 << bits)
    }

    /// Whether this is odd.
    pub fn is_odd(&self) -> bool {
        self.low(1) == 1
    }

    /// The quotient by a positive `divisor`, rounded to the nearest.
    pub(super) fn over(self, divisor: Self) -> Self {
        let bits = (self.bits() + 2).saturating_sub(divisor.bits()).max(1);
        // A spare bit, because rounding may go upwards.
        let dividend = self.0.wrap(self.bits() + 1);
        Self::tight(Divisor::new(&divisor.0).round(&dividend, bits).0)
    }

    pub(super) fn sqrt(self) -> Self {
        Self::tight(self.0.sqrt())
    }

    pub(super) fn gcd(self, other: Self) -> Self {
        Self::tight(self.0.gcd(&other.0))
    }

    /// The inverse modulo `modulus`, if there is one.
    pub(super) fn inverse(self, modulus: Self) -> Option<Self> {
        let (gcd, inverse, _) = (self % modulus).0.extended_gcd(&modulus.0);
        (Self::tight(gcd) == 1.into()).then(|| Self::tight(inverse) % modulus)
    }
}

impl From<i64> for Integer {
    fn from(value: i64) -> Self {
        Self(Bounded::constant(value))
    }
}

macro_rules! operators {
    ($($trait:ident, $method:ident, $right:ty, |$a:ident, $b:ident| $value:expr;)+) => {$(
        impl $trait<$right> for Integer {
            type Output = Self;

            #[inline(never)]
            fn $method(self, $b: $right) -> Self {
                let $a = self.0;
                Self::tight($value)
            }
        }
    )+};
}

operators! {
    Add, add, Self, |a, b| a + b.0;
    Sub, sub, Self, |a, b| a - b.0;
    Mul, mul, Self, |a, b| a * b.0;
    // The remainder is never negative, and the shift to the right rounds down.
    Rem, rem, Self, |a, b| Divisor::new(&b.0).remainder(&a);
    Shl, shl, u32, |a, b| a << b;
    Shr, shr, u32, |a, b| a >> b;
}

impl Neg for Integer {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl PartialEq for Integer {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Integer {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let (a, b) = (&self.0, &other.0);
        bool::from(a.is_valid() & b.is_valid()).then(|| match bool::from(a.ct_lt(b)) {
            true => Ordering::Less,
            false if a.ct_eq(b).into() => Ordering::Equal,
            false => Ordering::Greater,
        })
    }
}

impl fmt::Debug for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
