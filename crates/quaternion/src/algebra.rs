//! The algebra and its elements.

use core::fmt;
use core::ops::{Add, Neg, Sub};

use pqseal_cpu::array::{Mapped, from_fn};
use pqseal_ct_bigint::{Divisor, all_valid};
use subtle::ConstantTimeEq;

use crate::{Bounded, Choice, Error, Int};

/// Integer coordinates on 1, i, j and k.
pub type Vector<const L: usize> = [Bounded<L>; 4];

/// The quaternion algebra that is ramified at a public prime p = 3 mod 4 and at infinity.
#[derive(Clone, Copy, Debug)]
pub struct Algebra<const L: usize> {
    pub(crate) p: Bounded<L>,
}

/// A quaternion. It need not be in lowest terms.
#[derive(Clone, Copy, Debug)]
pub struct Element<const L: usize> {
    /// The coordinates on 1, i, j and k, times the denominator.
    pub numerator: Vector<L>,
    /// Positive, or the element is invalid.
    pub denominator: Bounded<L>,
}

pub(crate) fn conjugate<const L: usize>([a, b, c, d]: &Vector<L>) -> Vector<L> {
    [*a, -*b, -*c, -*d]
}

/// Each of `values` over `divisor`; invalid where that leaves a remainder.
#[inline(never)]
pub(crate) fn divided<const L: usize, const N: usize>(
    values: &[Bounded<L>; N],
    divisor: &Divisor<L>,
) -> [Bounded<L>; N] {
    values.mapped_ref(|x| divisor.exact(x, x.bits()))
}

/// The gcd of a positive `first` and `others`.
pub(crate) fn content<const L: usize>(first: &Bounded<L>, others: &[Bounded<L>]) -> Bounded<L> {
    let modulus = Divisor::new(first);
    others.iter().fold(*first, |gcd, x| {
        gcd.gcd(&modulus.remainder(x)).fit(first.bits())
    })
}

impl<const L: usize> Algebra<L> {
    /// The caller vouches that `p` is prime.
    ///
    /// # Errors
    /// [`Error::NotThreeModFour`].
    pub fn new(p: &Int<L>) -> Result<Self, Error> {
        if bool::from(p.is_negative()) || p.low_i64() & 3 != 3 {
            return Err(Error::NotThreeModFour);
        }
        Ok(Self {
            p: Bounded::new_vartime(p),
        })
    }

    /// The prime.
    pub fn p(&self) -> Int<L> {
        self.p.to_int_wrapping()
    }

    pub(crate) fn require_seven_mod_eight(&self) -> Result<(), Error> {
        (self.p.low_i64() & 7 == 7)
            .then_some(())
            .ok_or(Error::NotSevenModEight)
    }

    pub(crate) fn product(&self, x: &Vector<L>, y: &Vector<L>) -> Vector<L> {
        let (&[a, b, c, d], &[e, f, g, h]) = (x, y);
        [
            a * e - b * f - self.p * (c * g + d * h),
            a * f + b * e + self.p * (c * h - d * g),
            (a * g + c * e) + (d * f - b * h),
            (a * h + d * e) + (b * g - c * f),
        ]
    }

    pub(crate) fn norm_of(&self, &[a, b, c, d]: &Vector<L>) -> Bounded<L> {
        a * a + b * b + self.p * (c * c + d * d)
    }

    /// x·y.
    pub fn mul(&self, x: &Element<L>, y: &Element<L>) -> Element<L> {
        Element {
            numerator: self.product(&x.numerator, &y.numerator),
            denominator: (x.denominator * y.denominator).require(x.is_valid() & y.is_valid()),
        }
    }

    /// The reduced norm x·conj(x), as a numerator and a denominator in lowest terms.
    pub fn norm(&self, x: &Element<L>) -> [Bounded<L>; 2] {
        let denominator = (x.denominator * x.denominator).require(x.is_valid());
        fraction(self.norm_of(&x.numerator), denominator)
    }
}

fn fraction<const L: usize>(numerator: Bounded<L>, denominator: Bounded<L>) -> [Bounded<L>; 2] {
    let common = Divisor::new(&content(&denominator, &[numerator]));
    divided(&[numerator, denominator], &common)
}

impl<const L: usize> Element<L> {
    /// The element (x + y·i + z·j + w·k)/2.
    pub(crate) fn halves(numerator: Vector<L>) -> Self {
        Self {
            numerator,
            denominator: Bounded::constant(2),
        }
    }

    /// Whether all that led here was exact and in range.
    pub fn is_valid(&self) -> Choice {
        all_valid(&self.numerator) & self.denominator.is_valid() & self.denominator.is_positive()
    }

    /// The conjugate.
    #[must_use]
    pub fn conjugate(&self) -> Self {
        Self {
            numerator: conjugate(&self.numerator),
            ..*self
        }
    }

    /// The reduced trace x + conj(x), as a numerator and a denominator in lowest terms.
    pub fn trace(&self) -> [Bounded<L>; 2] {
        let denominator = self.denominator.require(self.is_valid());
        fraction(self.numerator[0] << 1, denominator)
    }

    /// The same element with the least denominator.
    #[must_use]
    pub fn lowest_terms(&self) -> Self {
        let common = Divisor::new(&content(&self.denominator, &self.numerator));
        Self {
            numerator: divided(&self.numerator, &common),
            denominator: common.exact(&self.denominator, self.denominator.bits()),
        }
    }
}

impl<const L: usize> Add for Element<L> {
    type Output = Self;

    #[allow(
        clippy::suspicious_arithmetic_impl,
        reason = "fractions cross-multiply"
    )]
    fn add(self, other: Self) -> Self {
        let (d, e) = (self.denominator, other.denominator);
        Self {
            numerator: from_fn(|m| self.numerator[m] * e + other.numerator[m] * d),
            denominator: (d * e).require(d.is_positive()),
        }
    }
}

impl<const L: usize> Neg for Element<L> {
    type Output = Self;

    fn neg(self) -> Self {
        Self {
            numerator: self.numerator.map(Neg::neg),
            ..self
        }
    }
}

impl<const L: usize> Sub for Element<L> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.add(other.neg())
    }
}

/// Equal as quaternions, and both valid.
impl<const L: usize> ConstantTimeEq for Element<L> {
    fn ct_eq(&self, other: &Self) -> Choice {
        let difference = *self - *other;
        difference
            .numerator
            .iter()
            .fold(difference.is_valid(), |all, x| all & x.is_zero())
    }
}

/// The secret value as Sage reads it, such as `(1 + 0*i - 3*j + 5*k)/2`, or `invalid`. Variable time.
impl<const L: usize> fmt::Display for Element<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !bool::from(self.is_valid()) {
            return f.write_str("invalid");
        }
        write!(f, "({}", self.numerator[0])?;
        for (x, unit) in self.numerator[1..].iter().zip(['i', 'j', 'k']) {
            let sign = if x.is_negative().into() { '-' } else { '+' };
            write!(f, " {sign} {}*{unit}", x.abs())?;
        }
        write!(f, ")/{}", self.denominator)
    }
}
