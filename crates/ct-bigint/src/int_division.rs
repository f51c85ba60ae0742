//! The operations of [`Int`] that go through [`Bounded`]: quotients, square roots and gcds.

use subtle::{Choice, CtOption};

use crate::{Bounded, Divisor, Int};

impl<const L: usize> Int<L> {
    fn bounded(&self) -> Bounded<L> {
        Bounded::new(self, Bounded::<L>::CAPACITY)
    }

    /// The floor of this over 2^`shift`, for any secret `shift`.
    #[must_use]
    pub fn shr_floor(&self, shift: u32) -> Self {
        Self::from_words(self.bounded().shr_secret(shift).limbs)
    }

    /// Divides after giving the divisor's sign to the dividend.
    fn divide(
        &self,
        divisor: &Self,
        divide: fn(&Divisor<L>, &Bounded<L>, u32) -> (Bounded<L>, Bounded<L>),
    ) -> ((Self, Self), Choice) {
        let flip = divisor.is_negative();
        let dividend = self.wrapping_negate_if(flip);
        let wrapped = flip & self.is_negative() & dividend.is_negative();
        let divisor = Divisor::new(&divisor.wrapping_negate_if(flip).bounded());
        let (quotient, remainder) = divide(&divisor, &dividend.bounded(), Self::BITS);
        let remainder = Self::from_words(remainder.limbs).wrapping_negate_if(flip);
        (
            (Self::from_words(quotient.limbs), remainder),
            quotient.is_valid() & !wrapped,
        )
    }

    /// q = floor(self/divisor) and self − q·divisor.
    ///
    /// None if the divisor is 0, or is negative while either operand is the least value.
    pub fn div_floor(&self, divisor: &Self) -> CtOption<(Self, Self)> {
        let (results, valid) = self.divide(divisor, Divisor::floor);
        CtOption::new(results, valid)
    }

    /// q = floor(self/divisor + 1/2) and self − q·divisor. None where `div_floor` is.
    pub fn div_round(&self, divisor: &Self) -> CtOption<(Self, Self)> {
        let (results, valid) = self.divide(divisor, Divisor::round);
        CtOption::new(results, valid)
    }

    /// self/divisor. None where `div_floor` is, or if a remainder is left.
    pub fn div_exact(&self, divisor: &Self) -> CtOption<Self> {
        let ((quotient, remainder), valid) = self.divide(divisor, Divisor::floor);
        CtOption::new(quotient, valid & remainder.is_zero())
    }

    /// The floor of the square root. None for a negative number.
    pub fn sqrt(&self) -> CtOption<Self> {
        self.bounded().sqrt().to_int()
    }

    /// (g, u, v) with g = gcd(self, other) = u·self + v·other, as [`Bounded::extended_gcd`].
    ///
    /// None if either operand is the least value.
    pub fn extended_gcd(&self, other: &Self) -> CtOption<(Self, Self, Self)> {
        let (g, u, v) = self.bounded().extended_gcd(&other.bounded());
        let int = |x: Bounded<L>| Self::from_words(x.limbs);
        CtOption::new((int(g), int(u), int(v)), g.is_valid())
    }
}
