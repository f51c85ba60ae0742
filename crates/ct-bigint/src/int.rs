//! Integers of a fixed number of limbs.
//!
//! Sums, products, comparison and selection are crypto-bigint's. Its shifts, division, gcd and
//! square root have panic branches on secrets, so those are ours.

use crypto_bigint::CtSelect;
use pqseal_cpu::array::{Mapped, from_fn};
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};
use zeroize::DefaultIsZeroes;

use crate::limbs;
use crate::word::{BITS, Word, high, mask, mask_of, negated_inverse, product};

const DIGITS: usize = BITS as usize / 16;

/// A two's-complement integer of `L` limbs. [`limbs_for`](crate::limbs_for) turns bits into limbs.
///
/// It converts to and from `crypto_bigint::Int` at no cost. `==` takes constant time but reveals
/// its verdict; parsing and printing take variable time.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Int<const L: usize>(crypto_bigint::Int<L>);

impl<const L: usize> Int<L> {
    /// 0.
    pub const ZERO: Self = Self(crypto_bigint::Int::ZERO);
    /// 1.
    pub const ONE: Self = Self(crypto_bigint::Int::ONE);
    /// The width, with the sign bit.
    pub const BITS: u32 = L as u32 * BITS;

    #[inline(always)]
    pub(crate) const fn from_words(words: [Word; L]) -> Self {
        Self(crypto_bigint::Int::from_words(words))
    }

    #[inline(always)]
    pub(crate) const fn words(&self) -> &[Word; L] {
        self.0.as_words()
    }

    /// The same value in `N` limbs, wrapped if it does not fit.
    #[inline]
    pub fn resize<const N: usize>(&self) -> Int<N> {
        let (words, sign) = (self.words(), limbs::sign(self.words()));
        Int::from_words(from_fn(|i| words.get(i).copied().unwrap_or(sign)))
    }

    /// The number whose two's complement has the 16-bit digits `digit(0)`, `digit(1)` and so on.
    pub fn from_digits(mut digit: impl FnMut(usize) -> u16) -> Self {
        let mut words = [0; L];
        for n in 0..L * DIGITS {
            words[n / DIGITS] |= Word::from(digit(n)) << (n % DIGITS * 16);
        }
        Self::from_words(words)
    }

    /// The 16-bit digits of the two's complement, lowest first.
    #[inline(always)]
    pub fn digits(&self) -> impl DoubleEndedIterator<Item = u16> + ExactSizeIterator {
        (0..L * DIGITS).map(|n| (self.words()[n / DIGITS] >> (n % DIGITS * 16)) as u16)
    }

    /// The low 64 bits.
    #[inline]
    pub fn low_i64(&self) -> i64 {
        let low = self.resize::<{ crate::limbs_for(63) }>();
        let words = low.words().iter().rev();
        words.fold(0, |sum, &word| sum << BITS | i128::from(word)) as i64
    }

    /// The sum, modulo 2^[`BITS`](Self::BITS).
    #[inline]
    #[must_use]
    pub fn wrapping_add(&self, other: &Self) -> Self {
        Self(self.0.wrapping_add(&other.0))
    }

    /// The difference, modulo 2^[`BITS`](Self::BITS).
    #[inline]
    #[must_use]
    pub fn wrapping_sub(&self, other: &Self) -> Self {
        Self(*self.0.as_uint().wrapping_sub(other.0.as_uint()).as_int())
    }

    /// The negative, modulo 2^[`BITS`](Self::BITS).
    #[inline]
    #[must_use]
    pub fn wrapping_neg(&self) -> Self {
        Self::ZERO.wrapping_sub(self)
    }

    /// The negative if `negate` holds, modulo 2^[`BITS`](Self::BITS).
    #[inline]
    #[must_use]
    pub fn wrapping_negate_if(&self, negate: Choice) -> Self {
        let mut words = *self.words();
        limbs::flip_and_increment(&mut words, mask_of(negate), mask_of(negate));
        Self::from_words(words)
    }

    /// The product, modulo 2^[`BITS`](Self::BITS).
    #[inline]
    #[must_use]
    pub fn wrapping_mul(&self, other: &Self) -> Self {
        Self(*self.0.as_uint().wrapping_mul(other.0.as_uint()).as_int())
    }

    /// The sum of the products, modulo 2^[`BITS`](Self::BITS), in one pass.
    ///
    /// The factors are secret. Their absolute values must add up to less than 2^63.
    #[inline]
    #[must_use]
    pub fn wrapping_combination<const K: usize>(factors: [i64; K], terms: [&Self; K]) -> Self {
        let mut words = [0; L];
        limbs::combine(&mut words, factors, from_fn(|k| terms[k].words()));
        Self::from_words(words)
    }

    /// This over a secret odd number, modulo 2^[`BITS`](Self::BITS): the quotient, if that is exact.
    #[inline]
    #[must_use]
    pub fn wrapping_div_odd(&self, odd: u32) -> Self {
        let (odd, mut owed) = (Word::from(odd), 0);
        let inverse = negated_inverse(odd).wrapping_neg();
        Self::from_words(self.words().mapped_ref(|word| {
            let (rest, borrow) = word.overflowing_sub(owed);
            let digit = rest.wrapping_mul(inverse);
            owed = high(product(digit, odd)).wrapping_add(borrow.into());
            digit
        }))
    }

    /// The low `L` and the high `R` limbs of the product.
    #[inline(always)]
    fn signed_halves<const R: usize>(&self, other: &Int<R>) -> ([Word; L], [Word; R]) {
        let (low, high) = self.0.as_uint().widening_mul(other.0.as_uint());
        let (mut low, mut high) = (low.to_words(), high.to_words());
        limbs::sub_masked(&mut high, other.words(), limbs::sign(self.words()));
        let (negative, mut borrow) = (limbs::sign(other.words()), false);
        for (x, y) in low.iter_mut().chain(&mut high).skip(R).zip(self.words()) {
            (*x, borrow) = x.borrowing_sub(y & negative, borrow);
        }
        (low, high)
    }

    /// The exact product. A `WIDE` below `L + R` does not compile.
    #[inline]
    pub fn widening_mul<const R: usize, const WIDE: usize>(&self, other: &Int<R>) -> Int<WIDE> {
        const { assert!(WIDE >= L + R, "the product needs L + R limbs") };
        let (low, high) = self.signed_halves(other);
        let mut words = [limbs::sign(&high); WIDE];
        words[..L].copy_from_slice(&low);
        words[L..L + R].copy_from_slice(&high);
        Int::from_words(words)
    }

    /// The product over 2^[`BITS`](Self::BITS), rounded to the nearest: a fixed-point product.
    #[inline]
    #[must_use]
    pub fn mul_high(&self, other: &Self) -> Self {
        let (low, mut words) = self.signed_halves(other);
        limbs::flip_and_increment(&mut words, 0, limbs::sign(&low));
        Self::from_words(words)
    }

    /// Whether this is 0.
    #[inline]
    pub fn is_zero(&self) -> Choice {
        self.0.is_zero().into()
    }

    /// Whether this is below 0.
    #[inline]
    pub fn is_negative(&self) -> Choice {
        self.0.is_negative().into()
    }

    /// Whether this is below `other`.
    #[inline]
    pub fn ct_lt(&self, other: &Self) -> Choice {
        crypto_bigint::CtLt::ct_lt(&self.0, &other.0).into()
    }

    /// The least b with this in [−2^b, 2^b). It is as secret as the value.
    pub fn bit_length(&self) -> u32 {
        limbs::bit_length(self.words(), limbs::sign(self.words()))
    }

    /// The number of times that 2 divides this; 0 for 0.
    pub fn trailing_zeros(&self) -> u32 {
        limbs::trailing_zeros(self.words())
    }

    /// This times 2^`shift`, modulo 2^[`BITS`](Self::BITS), for any secret `shift`.
    #[must_use]
    pub fn wrapping_shl(&self, shift: u32) -> Self {
        let kept = mask(shift < Self::BITS);
        let mut words = self.words().mapped(|word| word & kept);
        limbs::shift_left(&mut words, shift, Self::BITS - 1);
        Self::from_words(words)
    }

    /// Row `index` of `table`, or zeros if there is none. It reads every row, so the index is secret.
    #[inline(always)]
    pub fn look_up<const N: usize>(table: &[[Self; N]], index: usize) -> [Self; N] {
        let mut found = [[0; L]; N];
        for (position, row) in table.iter().enumerate() {
            let chosen = mask(position == index);
            for (words, value) in found.iter_mut().zip(row) {
                for (word, limb) in words.iter_mut().zip(value.words()) {
                    *word |= limb & chosen;
                }
            }
        }
        found.map(Self::from_words)
    }
}

/// Wraps if `L` limbs are fewer than 64 bits.
impl<const L: usize> From<i64> for Int<L> {
    #[inline]
    fn from(value: i64) -> Self {
        Self::from_words(from_fn(|i| (value >> (i as u32 * BITS).min(63)) as Word))
    }
}

impl<const L: usize> From<crypto_bigint::Int<L>> for Int<L> {
    fn from(value: crypto_bigint::Int<L>) -> Self {
        Self(value)
    }
}

impl<const L: usize> From<Int<L>> for crypto_bigint::Int<L> {
    fn from(value: Int<L>) -> Self {
        value.0
    }
}

impl<const L: usize> ConstantTimeEq for Int<L> {
    #[inline]
    fn ct_eq(&self, other: &Self) -> Choice {
        crypto_bigint::CtEq::ct_eq(&self.0, &other.0).into()
    }
}

impl<const L: usize> ConditionallySelectable for Int<L> {
    #[inline]
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self(a.0.ct_select(&b.0, choice.into()))
    }
}

impl<const L: usize> DefaultIsZeroes for Int<L> {}
