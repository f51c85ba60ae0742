//! The quadratic extension.
//!
//! Operators take and return reduced values. Hot formulas use [`Fp2::plus`], [`Fp2::minus`] and
//! [`Loose::times`] instead, which copy nothing and skip the reduction of a sum.

use core::fmt;
use core::ops::{Add, Deref, Mul, Neg, Sub};

use subtle::Choice;

use super::{Field, Fp, Words, montgomery};
use crate::Uint;

/// An element of Fp2 that may be unreduced, so that it can only be multiplied.
#[derive(Clone, Copy)]
pub struct Loose<F: Field> {
    pub(super) parts: [F::Words; 2],
    field: F,
}

/// An element re + im·i of Fp2.
#[derive(Clone, Copy)]
pub struct Fp2<F: Field>(Loose<F>);

impl<F: Field> Loose<F> {
    /// The field of this element.
    #[inline(always)]
    pub fn field(&self) -> F {
        self.field
    }

    /// The product.
    #[inline(never)]
    pub fn times(&self, other: &Self) -> Fp2<F> {
        self.field.tally(3);
        Fp2(self.with(montgomery::mul_complex(
            self.field,
            &self.parts,
            &other.parts,
        )))
    }

    /// The square.
    #[inline(never)]
    pub fn square(&self) -> Fp2<F> {
        self.field.tally(2);
        Fp2(self.with(montgomery::square_complex(self.field, &self.parts)))
    }

    #[inline(always)]
    fn with(&self, parts: [F::Words; 2]) -> Self {
        Self {
            parts,
            field: self.field,
        }
    }

    #[inline(always)]
    fn zip(&self, other: &Self, op: impl Fn(F, &F::Words, &F::Words) -> F::Words) -> Self {
        let ([a0, a1], [b0, b1]) = (&self.parts, &other.parts);
        self.with([op(self.field, a0, b0), op(self.field, a1, b1)])
    }
}

/// For theta points, which need the slack of 8p. With less, these sums are reduced.
impl<F: Field> Loose<F> {
    #[inline(never)]
    pub(crate) fn mul_all(values: &mut [Self], factors: &[Self]) {
        for (a, b) in values.iter_mut().zip(factors) {
            a.field.tally(3);
            // Each part alone, because a microcontroller calls `memcpy` for the pair.
            [a.parts[0], a.parts[1]] = montgomery::mul_complex(a.field, &a.parts, &b.parts);
        }
    }

    #[inline(never)]
    pub(crate) fn square_all(values: &mut [Self]) {
        for a in values {
            a.field.tally(2);
            [a.parts[0], a.parts[1]] = montgomery::square_complex(a.field, &a.parts);
        }
    }

    #[inline(never)]
    pub(crate) fn add_all(values: &mut [Self], terms: &[Self]) {
        for (a, b) in values.iter_mut().zip(terms) {
            for i in 0..2 {
                a.parts[i] = montgomery::loose_add::<F, 3>(a.field, &a.parts[i], &b.parts[i]);
            }
        }
    }

    /// All must be reduced.
    #[inline(never)]
    pub(crate) fn sub_all(values: &mut [Self], terms: &[Self]) {
        for (a, b) in values.iter_mut().zip(terms) {
            for i in 0..2 {
                a.parts[i] = montgomery::loose_sub::<F, 3>(a.field, &a.parts[i], &b.parts[i]);
            }
        }
    }

    /// The Hadamard transform of reduced values.
    #[inline(never)]
    pub(crate) fn hadamard(values: &mut [Self; 4]) {
        let [x, y, z, t] = values;
        for i in 0..2 {
            montgomery::hadamard(
                x.field,
                [
                    &mut x.parts[i],
                    &mut y.parts[i],
                    &mut z.parts[i],
                    &mut t.parts[i],
                ],
            );
        }
    }

    /// `other` if `choice`, else `self`.
    pub(crate) fn select_loose(&self, other: &Self, choice: Choice) -> Self {
        Fp2(*self).select(&Fp2(*other), choice).0
    }

    pub(crate) fn is_multiple_of_p(&self) -> bool {
        self.parts.iter().fold(true, |all, part| {
            all & montgomery::is_multiple_of_p(self.field, part)
        })
    }
}

impl<F: Field> Deref for Fp2<F> {
    type Target = Loose<F>;

    #[inline(always)]
    fn deref(&self) -> &Loose<F> {
        &self.0
    }
}

impl<F: Field> Fp2<F> {
    /// re + im·i.
    pub fn new(re: Fp<F>, im: Fp<F>) -> Self {
        Self(Loose {
            parts: [re.words, im.words],
            field: re.field,
        })
    }

    /// 0.
    pub fn zero(field: F) -> Self {
        Self(Loose {
            parts: [Words::ZERO; 2],
            field,
        })
    }

    /// 1.
    pub fn one(field: F) -> Self {
        Self::new(Fp::one(field), Fp::zero(field))
    }

    /// re + im·i for public integers.
    #[inline(never)]
    pub fn small(field: F, re: u32, im: u32) -> Self {
        Self::one(field).times_small(re, im)
    }

    /// Reads the real part and then the imaginary part from the two halves of `bytes`, both
    /// little-endian. `None` unless both are below p.
    pub fn decode_vartime(field: F, bytes: &[u8]) -> Option<Self> {
        let part = |bytes| {
            let value = Uint::from_le_bytes(bytes);
            (value < *field.modulus().prime()).then(|| Fp::new(field, &value))
        };
        let (re, im) = bytes.split_at(bytes.len() / 2);
        Some(Self::new(part(re)?, part(im)?))
    }

    /// Writes what [`Self::decode_vartime`] reads.
    pub fn encode(&self, bytes: &mut [u8]) {
        let (re, im) = bytes.split_at_mut(bytes.len() / 2);
        self.re().to_uint().write_le_bytes(re);
        self.im().to_uint().write_le_bytes(im);
    }

    /// The real part.
    pub fn re(&self) -> Fp<F> {
        Fp {
            words: self.parts[0],
            field: self.field,
        }
    }

    /// The imaginary part.
    pub fn im(&self) -> Fp<F> {
        Fp {
            words: self.parts[1],
            field: self.field,
        }
    }

    /// The sum, as a factor.
    #[inline(never)]
    pub fn plus(&self, other: &Self) -> Loose<F> {
        self.zip(other, montgomery::loose_add::<F, 2>)
    }

    /// The difference, as a factor.
    #[inline(never)]
    pub fn minus(&self, other: &Self) -> Loose<F> {
        self.zip(other, montgomery::loose_sub::<F, 2>)
    }

    /// The sum and the difference, as factors.
    #[doc(hidden)]
    #[inline(never)]
    pub fn plus_minus(&self, other: &Self) -> [Loose<F>; 2] {
        [
            self.zip(other, montgomery::loose_add::<F, 2>),
            self.zip(other, montgomery::loose_sub::<F, 2>),
        ]
    }

    /// Becomes `a` · `b`. An assignment would copy the product while it is still being stored,
    /// which stalls the processor.
    #[doc(hidden)]
    #[inline(never)]
    pub fn set_product(&mut self, a: &Loose<F>, b: &Loose<F>) {
        a.field.tally(3);
        self.0.parts = montgomery::mul_complex(a.field, &a.parts, &b.parts);
    }

    /// 2·self.
    #[must_use]
    pub fn double(&self) -> Self {
        *self + *self
    }

    /// re − im·i.
    #[must_use]
    pub fn conjugate(&self) -> Self {
        Self::new(self.re(), -self.im())
    }

    /// i·self.
    #[must_use]
    pub fn times_i(&self) -> Self {
        Self::new(-self.im(), self.re())
    }

    /// The product with an element of Fp.
    #[must_use]
    #[inline(never)]
    pub fn scale(&self, factor: Fp<F>) -> Self {
        Self::new(self.re() * factor, self.im() * factor)
    }

    /// The product with re + im·i for public integers, by additions.
    #[must_use]
    #[inline(never)]
    pub fn times_small(&self, re: u32, im: u32) -> Self {
        let multiple = |n: u32| {
            let mut sum = *self;
            for bit in (0..n.checked_ilog2()?).rev() {
                sum = sum.double();
                if n >> bit & 1 == 1 {
                    sum = sum + *self;
                }
            }
            Some(sum)
        };
        let straight = multiple(re).unwrap_or(Self::zero(self.field));
        match multiple(im) {
            Some(turned) => Self::new(straight.re() - turned.im(), straight.im() + turned.re()),
            None => straight,
        }
    }

    /// re² + im².
    #[inline(never)]
    pub fn norm(&self) -> Fp<F> {
        self.re() * self.re() + self.im() * self.im()
    }

    /// Whether this is 0.
    #[inline(never)]
    pub fn is_zero(&self) -> Choice {
        self.re().is_zero() & self.im().is_zero()
    }

    /// Whether this is 0.
    pub fn is_zero_vartime(&self) -> bool {
        self.re().is_zero().into() && self.im().is_zero().into()
    }

    /// `other` if `choice`, else `self`.
    #[must_use]
    #[inline(never)]
    pub fn select(&self, other: &Self, choice: Choice) -> Self {
        Self::new(
            self.re().select(&other.re(), choice),
            self.im().select(&other.im(), choice),
        )
    }

    /// 1/self, or 0 for 0.
    #[must_use]
    #[inline(never)]
    pub fn invert(&self) -> Self {
        self.conjugate().scale(self.norm().invert())
    }

    /// 1/self, or 0 for 0.
    #[must_use]
    #[inline(never)]
    pub fn invert_vartime(&self) -> Self {
        self.conjugate().scale(self.norm().invert_vartime())
    }

    /// Inverts every value with one inversion. If any is 0, all results are.
    pub fn invert_all<const N: usize>(values: &mut [Self; N]) {
        Self::invert_all_with(values, Self::invert);
    }

    /// Inverts every value with one inversion. If any is 0, all results are.
    pub fn invert_all_vartime<const N: usize>(values: &mut [Self; N]) {
        Self::invert_all_with(values, Self::invert_vartime);
    }

    fn invert_all_with<const N: usize>(values: &mut [Self; N], invert: impl Fn(&Self) -> Self) {
        let mut prefixes = *values;
        for i in 1..N {
            prefixes[i] = prefixes[i - 1] * values[i];
        }
        let Some(mut inverse) = prefixes.last().map(invert) else {
            return;
        };
        for i in (1..N).rev() {
            (values[i], inverse) = (inverse * prefixes[i - 1], inverse * values[i]);
        }
        values[0] = inverse;
    }

    /// Whether this is a non-zero square.
    pub fn is_square(&self) -> Choice {
        self.norm().is_square()
    }

    /// Whether this is a non-zero square.
    pub fn is_square_vartime(&self) -> bool {
        self.norm().is_square_vartime()
    }

    /// A square root in two exponentiations, and whether it is one.
    ///
    /// The sign is that of SQIsign round 3. For a + b·i let t = a + (a² + b²)^((p + 1)/4), or 2a if
    /// b = 0, and w = (2t)^((p − 3)/4). The root is (t + b·i)·w if 2t is a square mod p, and −i
    /// times that otherwise.
    #[inline(never)]
    pub fn sqrt(&self) -> (Self, Choice) {
        let (a, b, norm) = (self.re(), self.im(), self.norm());
        let t = a + (norm * norm.inverse_sqrt()).select(&a, b.is_zero());
        let candidate = Self::new(t, b).scale((t + t).inverse_sqrt());
        let square = candidate.square();
        let (straight, turned) = ((square - *self).is_zero(), (square + *self).is_zero());
        (
            (-candidate.times_i()).select(&candidate, straight),
            straight | turned,
        )
    }

    /// self^exponent, in a time that depends on the exponent alone.
    #[must_use]
    #[inline(never)]
    pub fn pow_vartime(&self, exponent: &Uint) -> Self {
        let mut power = Self::one(self.field);
        for bit in (0..exponent.bits_vartime()).rev() {
            power = power.square();
            if exponent.bit(bit) {
                power = power * *self;
            }
        }
        power
    }
}

impl<F: Field> Add for Fp2<F> {
    type Output = Self;

    #[inline(never)]
    fn add(self, other: Self) -> Self {
        Self(self.zip(&other, montgomery::add))
    }
}

impl<F: Field> Sub for Fp2<F> {
    type Output = Self;

    #[inline(never)]
    fn sub(self, other: Self) -> Self {
        Self(self.zip(&other, montgomery::sub))
    }
}

impl<F: Field> Neg for Fp2<F> {
    type Output = Self;

    fn neg(self) -> Self {
        Self::zero(self.field) - self
    }
}

impl<F: Field> Mul for Fp2<F> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.times(&other)
    }
}

impl<F: Field> PartialEq for Fp2<F> {
    fn eq(&self, other: &Self) -> bool {
        (*self - *other).is_zero().into()
    }
}

impl<F: Field> fmt::Debug for Fp2<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} + {:?}·i", self.re(), self.im())
    }
}
