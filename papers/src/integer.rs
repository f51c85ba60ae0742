//! The integers of the variable-time baselines: the library's own, with each bound cut down to its
//! value. So a baseline runs the same limb code as its rival, and pays only for the limbs in use.

use std::ops::{Add, Mul, Sub};

use pqseal_ct_bigint::{Bounded, Divisor, Int};

/// An overflow or an inexact division makes it invalid, and all that comes from it.
#[derive(Clone, Copy)]
pub struct Integer<const L: usize>(pub Bounded<L>);

impl<const L: usize> Integer<L> {
    pub const ZERO: Self = Self(Bounded::ZERO);

    pub fn tight(mut value: Bounded<L>) -> Self {
        value.wrap_in_place(value.bit_length());
        Self(value)
    }

    pub fn new(value: &Int<L>) -> Self {
        Self(Bounded::new(value, value.bit_length()))
    }

    pub fn small(value: i64) -> Self {
        Self(Bounded::constant(value))
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_zero().into()
    }

    pub fn is_below(&self, other: &Self) -> bool {
        self.0.ct_lt(&other.0).into()
    }

    fn quotient_bits(&self, divisor: &Self) -> u32 {
        (self.0.bits() + 2).saturating_sub(divisor.0.bits()).max(1)
    }

    /// The quotient and the remainder by a positive `divisor`.
    pub fn floor(self, divisor: Self) -> (Self, Self) {
        let (q, r) = Divisor::new(&divisor.0).floor(&self.0, self.quotient_bits(&divisor));
        (Self::tight(q), Self::tight(r))
    }

    /// The nearest quotient by a positive `divisor`.
    pub fn round(self, divisor: Self) -> Self {
        (self + self + divisor).floor(divisor + divisor).0
    }

    /// The quotient by a positive `divisor` that divides this.
    pub fn exact(self, divisor: Self) -> Self {
        Self::tight(self.0.div_exact(&divisor.0, self.quotient_bits(&divisor)))
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident),+) => {$(
        impl<const L: usize> $trait for Integer<L> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self::tight(self.0.$method(other.0))
            }
        }
    )+};
}

operators!(Add add, Sub sub, Mul mul);

/// The inner product under x² + y² + p·(z² + w²).
pub fn dot<const L: usize>(a: &[Integer<L>; 4], b: &[Integer<L>; 4], p: Integer<L>) -> Integer<L> {
    a[0] * b[0] + a[1] * b[1] + p * (a[2] * b[2] + a[3] * b[3])
}
