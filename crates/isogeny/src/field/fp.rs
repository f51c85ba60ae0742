//! The prime field.

use core::fmt;
use core::ops::{Add, Mul, Neg, Sub};

use subtle::Choice;

use super::reduction::radix;
use super::words::{self, Words, from_uint};
use super::{Field, gcd, montgomery};
use crate::Uint;

/// An integer mod p.
#[derive(Clone, Copy)]
pub struct Fp<F: Field> {
    /// Reduced, in Montgomery form.
    pub(super) words: F::Words,
    pub(super) field: F,
}

impl<F: Field> Fp<F> {
    #[inline(always)]
    fn with(&self, words: F::Words) -> Self {
        Self { words, ..*self }
    }

    /// 0.
    pub fn zero(field: F) -> Self {
        Self {
            words: Words::ZERO,
            field,
        }
    }

    /// 1.
    pub fn one(field: F) -> Self {
        Self::zero(field).with(from_uint(&radix(field).one))
    }

    /// `value` mod p, for a value with no more bits than p.
    #[inline(never)]
    pub fn new(field: F, value: &Uint) -> Self {
        let zero = Self::zero(field);
        zero.with(from_uint(value)) * zero.with(from_uint(&radix(field).r_squared))
    }

    /// The representative in [0, p).
    #[inline(never)]
    pub fn to_uint(&self) -> Uint {
        words::to_uint(&(*self * self.with(from_uint(&Uint::ONE))).canonical())
    }

    /// The element whose Montgomery form is `form`. Above 2p, it can only be multiplied.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    pub(crate) fn from_form(field: F, form: &Uint) -> Self {
        Self {
            words: from_uint(form),
            field,
        }
    }

    /// The Montgomery form, below 2p.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    pub(crate) fn form(&self) -> Uint {
        words::to_uint(&self.words)
    }

    fn canonical(&self) -> F::Words {
        montgomery::canonical(self.field, &self.words)
    }

    /// Whether this is 0.
    #[inline(never)]
    pub fn is_zero(&self) -> Choice {
        u8::from(words::is_zero(&self.canonical())).into()
    }

    /// `other` if `choice`, else `self`.
    #[must_use]
    pub fn select(&self, other: &Self, choice: Choice) -> Self {
        self.with(words::select(
            &self.words,
            &other.words,
            choice.unwrap_u8() & 1 == 1,
        ))
    }

    /// self^((p − 3)/4). For a square that is the inverse of a square root.
    #[must_use]
    #[inline(never)]
    pub fn inverse_sqrt(&self) -> Self {
        let (field, modulus) = (self.field, self.field.modulus());
        field.tally(modulus.bits());
        let mul = |a: &F::Words, b: &F::Words| montgomery::mul(field, a, b);
        // The exponent is (c − 1)·2^k + 2^k − 1. The run of k ones comes from runs half as long.
        let k = modulus.two_power() - 2;
        let mut ones = self.words;
        for bit in (0..k.checked_ilog2().unwrap_or(0)).rev() {
            let raised = (0..k >> (bit + 1)).fold(ones, |x, _| mul(&x, &x));
            ones = mul(&raised, &ones);
            if k >> bit & 1 == 1 {
                ones = mul(&mul(&ones, &ones), &self.words);
            }
        }
        let (mut base, mut power) = (mul(&ones, &self.words), ones);
        for bit in 1..modulus.bits() - modulus.two_power() {
            base = mul(&base, &base);
            // Public: a bit of p.
            if modulus.cofactor().bit(bit) {
                power = mul(&power, &base);
            }
        }
        self.with(power)
    }

    /// 1/self, or 0 for 0.
    #[must_use]
    #[inline(never)]
    pub fn invert(&self) -> Self {
        let root = self.inverse_sqrt();
        let square = root * root;
        square * square * *self
    }

    /// 1/self, or 0 for 0.
    #[must_use]
    #[inline(never)]
    pub fn invert_vartime(&self) -> Self {
        let (field, radix, a) = (self.field, radix(self.field), self.canonical());
        if words::is_zero(&a) {
            return *self;
        }
        field.tally(field.modulus().bits());
        let (mut inverse, mut twos) =
            gcd::almost_invert_vartime(&a, &from_uint(field.modulus().prime()));
        // That is 2^twos / (self·R), and we want R / self.
        for _ in 0..2 {
            inverse = montgomery::mul(field, &inverse, &from_uint(&radix.r_squared));
        }
        while twos > 0 {
            let step = twos.min(radix.bits);
            let power = from_uint(&Uint::ONE.shifted_left(radix.bits - step));
            inverse = montgomery::mul(field, &power, &inverse);
            twos -= step;
        }
        self.with(inverse)
    }

    /// Whether this is a non-zero square.
    pub fn is_square(&self) -> Choice {
        let root = self.inverse_sqrt();
        (root * root * *self - Self::one(self.field)).is_zero()
    }

    /// Whether this is a non-zero square.
    #[inline(never)]
    pub fn is_square_vartime(&self) -> bool {
        let modulus = self.field.modulus();
        self.field.tally(modulus.bits());
        // R is a square, so the Montgomery form has the same symbol.
        gcd::is_square_vartime(&self.canonical(), &from_uint(modulus.prime()))
    }
}

impl<F: Field> Add for Fp<F> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.with(montgomery::add(self.field, &self.words, &other.words))
    }
}

impl<F: Field> Sub for Fp<F> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.with(montgomery::sub(self.field, &self.words, &other.words))
    }
}

impl<F: Field> Neg for Fp<F> {
    type Output = Self;

    #[inline(never)]
    fn neg(self) -> Self {
        Self::zero(self.field) - self
    }
}

impl<F: Field> Mul for Fp<F> {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        self.field.tally(1);
        self.with(montgomery::mul(self.field, &self.words, &other.words))
    }
}

impl<F: Field> PartialEq for Fp<F> {
    fn eq(&self, other: &Self) -> bool {
        (*self - *other).is_zero().into()
    }
}

impl<F: Field> fmt::Debug for Fp<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (value, limbs) = (self.to_uint(), self.field.modulus().bits().div_ceil(64));
        (0..limbs as usize)
            .rev()
            .try_for_each(|i| write!(f, "{:016x}", value.limb(i)))
    }
}
