//! Division by a secret number, and the square root.
//!
//! Knuth's Algorithm D. Both operands are shifted until the divisor fills its limbs, which hides
//! its length, and every correction is masked. crypto-bigint's division has panic branches on the
//! divisor, and cannot use a public bound on the quotient.

use subtle::ConditionallySelectable;

use crate::word::{BITS, Reciprocal, Word, mask};
use crate::{Bounded, limbs, limbs_for};

/// A secret positive number, prepared for dividing by it.
///
/// Each division takes `quotient_bits`, a public bound on its result, and takes time in proportion
/// to it. The results are invalid if the quotient exceeds it or the divisor is not positive.
///
/// ```
/// use pqseal_ct_bigint::{Bounded, Divisor};
///
/// let ten = Divisor::new(&Bounded::<4>::constant(10));
/// let (quotient, remainder) = ten.round(&Bounded::constant(-47), 6);
/// assert_eq!((quotient.low_i64(), remainder.low_i64()), (-5, 3));
/// assert!(!bool::from(ten.exact(&Bounded::constant(-47), 6).is_valid()));
/// ```
#[derive(Clone, Copy)]
pub struct Divisor<const L: usize> {
    /// The divisor times 2^`shift`: the top bit of limb `len − 1` is set.
    normalised: [Word; L],
    len: usize,
    bits: u32,
    shift: u32,
    reciprocal: Reciprocal,
    invalid: Word,
}

impl<const L: usize> Divisor<L> {
    /// Prepares `divisor`.
    #[inline(never)]
    pub fn new(divisor: &Bounded<L>) -> Self {
        // A positive number needs no sign bit.
        let len = limbs_for(divisor.bits.saturating_sub(1)).min(L);
        let width = len as u32 * BITS;
        let mut normalised = divisor.limbs;
        let used = &mut normalised[..len];
        let zero = limbs::all_equal(used, 0);
        used[0] |= zero & 1;
        let shift = width.wrapping_sub(limbs::bit_length(used, 0));
        limbs::shift_left(used, shift, width - 1);
        let second = len.checked_sub(2).map_or(0, |i| used[i]);
        Self {
            reciprocal: Reciprocal::new(used[len - 1], second),
            normalised,
            len,
            bits: divisor.bits,
            shift,
            invalid: divisor.invalid | zero | divisor.sign(),
        }
    }

    /// Divides x by d, where the quotient must fit `work.len() − len` limbs. Leaves the remainder
    /// times 2^`shift` in the low `len` limbs of `work`. Above them it leaves floor(x/d), or its
    /// complement if x is `negative`.
    fn divide(&self, x: &[Word], negative: Word, work: &mut [Word]) {
        let (len, divisor) = (self.len, &self.normalised[..self.len]);
        for (i, limb) in work.iter_mut().enumerate() {
            *limb = x.get(i).copied().unwrap_or(negative);
        }
        limbs::shift_left(work, self.shift, len as u32 * BITS - 1);
        // If !x = q·d + r, then x = !q·d + (d + !r).
        work.iter_mut().for_each(|limb| *limb ^= negative);
        for start in (0..work.len() - len).rev() {
            let (rest, top) = work[start..].split_at_mut(len);
            let third = len.checked_sub(2).map_or(0, |i| rest[i]);
            // At most one too large.
            let digit = self.reciprocal.quotient(top[0], rest[len - 1], third);
            let over = mask(limbs::accumulate_row::<true>(rest, divisor, digit) > top[0]);
            limbs::add_masked(rest, divisor, over);
            top[0] = digit.wrapping_add(over);
        }
        work[..len].iter_mut().for_each(|limb| *limb ^= negative);
        limbs::add_masked(work, divisor, negative);
    }

    fn unshift(&self, remainder: &mut [Word], sign: Word) {
        limbs::shift_right(remainder, self.shift, self.len as u32 * BITS - 1, sign);
    }

    /// `value`·2^(limb bits · `L`) modulo the divisor, for an unsigned `value`.
    pub(crate) fn shifted_remainder(&self, value: &[Word; L]) -> [Word; L] {
        let mut work = [[0; L]; 3];
        let used = &mut work.as_flattened_mut()[..2 * L + self.len];
        self.divide([[0; L], *value].as_flattened(), 0, used);
        used[self.len..].fill(0);
        self.unshift(&mut used[..self.len], 0);
        work[0]
    }

    /// The remainder of a signed `value` whose quotient fits one limb.
    pub(crate) fn signed_remainder(&self, value: &[Word]) -> Bounded<L> {
        let (len, negative) = (self.len, limbs::sign(value));
        let mut work = [[0; L]; 2];
        let work = &mut work.as_flattened_mut()[..=len];
        self.divide(value, negative, work);
        self.remainder_from(&mut work[..len], 0, self.invalid)
    }

    #[inline(always)]
    fn remainder_from(&self, shifted: &mut [Word], sign: Word, invalid: Word) -> Bounded<L> {
        self.unshift(shifted, sign);
        let mut limbs = [sign; L];
        limbs[..shifted.len()].copy_from_slice(shifted);
        let mut remainder = Bounded {
            limbs,
            bits: self.bits,
            invalid,
        };
        remainder.extend();
        remainder
    }

    /// The quotient, rounded down or to the nearest, and the sign of the remainder. The first `len`
    /// limbs of `work` become that remainder times 2^`shift`.
    #[inline(always)]
    fn quotient(
        &self,
        dividend: &Bounded<L>,
        quotient_bits: u32,
        nearest: bool,
        work: &mut [[Word; L]; 2],
    ) -> (Bounded<L>, Word) {
        // No quotient is longer than its dividend.
        let bits = quotient_bits.min(dividend.bits);
        let (len, digits) = (self.len, limbs_for(bits));
        let divisor = &self.normalised[..len];
        let negative = dividend.sign();
        let work = &mut work.as_flattened_mut()[..len + digits];
        let mut invalid = self.invalid | dividend.invalid;
        if bits < dividend.bits {
            let length = dividend.bit_length().wrapping_add(self.shift);
            invalid |= mask(length >= work.len() as u32 * BITS);
        }
        self.divide(dividend.used(), negative, work);
        let (remainder, quotient) = work.split_at_mut(len);
        invalid |= limbs::sign(quotient);
        let mut up = 0;
        if nearest {
            // Round up if 2r ≥ d, and then r − d is negative.
            let (mut borrow, mut previous) = (false, 0);
            for (&r, &d) in remainder.iter().zip(divisor) {
                borrow = (r << 1 | previous >> (BITS - 1)).borrowing_sub(d, borrow).1;
                previous = r;
            }
            up = mask(!borrow) | limbs::sign(remainder);
            limbs::sub_masked(remainder, divisor, up);
        }
        limbs::flip_and_increment(quotient, negative, up);
        // Rounding up may have carried into the sign bit.
        invalid |= limbs::sign(quotient) & !negative;
        (Bounded::from_limbs(quotient, bits, invalid), up)
    }

    fn with_remainder(
        &self,
        dividend: &Bounded<L>,
        quotient_bits: u32,
        nearest: bool,
    ) -> (Bounded<L>, Bounded<L>) {
        let mut work = [[0; L]; 2];
        let (quotient, sign) = self.quotient(dividend, quotient_bits, nearest, &mut work);
        let remainder = self.remainder_from(&mut work[0][..self.len], sign, quotient.invalid);
        (quotient, remainder)
    }

    /// q = floor(x/d) and x − q·d, which lies in [0, d).
    pub fn floor(&self, x: &Bounded<L>, quotient_bits: u32) -> (Bounded<L>, Bounded<L>) {
        self.with_remainder(x, quotient_bits, false)
    }

    /// q = floor(x/d + 1/2) and x − q·d, which lies in [−d/2, d/2).
    pub fn round(&self, x: &Bounded<L>, quotient_bits: u32) -> (Bounded<L>, Bounded<L>) {
        self.with_remainder(x, quotient_bits, true)
    }

    /// x/d; invalid unless d divides x.
    pub fn exact(&self, x: &Bounded<L>, quotient_bits: u32) -> Bounded<L> {
        let mut work = [[0; L]; 2];
        let (mut quotient, _) = self.quotient(x, quotient_bits, false, &mut work);
        quotient.invalid |= !limbs::all_equal(&work[0][..self.len], 0);
        quotient
    }

    /// x modulo d, in [0, d).
    pub fn remainder(&self, x: &Bounded<L>) -> Bounded<L> {
        self.floor(x, x.bits).1
    }
}

impl<const L: usize> Bounded<L> {
    /// This over the positive `divisor`; invalid unless that divides it. See [`Divisor::exact`].
    #[must_use]
    pub fn div_exact(&self, divisor: &Self, quotient_bits: u32) -> Self {
        Divisor::new(divisor).exact(self, quotient_bits)
    }

    /// The floor of the square root; invalid for a negative number.
    #[must_use]
    pub fn sqrt(&self) -> Self {
        let (one, half) = (Self::constant(1), self.bits.div_ceil(2));
        let zero = self.is_zero();
        let square = Self::conditional_select(self, &one, zero);
        // Newton's iteration falls from at most twice the root, and stops at its floor.
        let start = square.bit_length().wrapping_add(1) / 2;
        let mut root = one.shl_secret(start, half.max(1));
        for _ in 0..(half + 1).ilog2() + 3 {
            let next = (root + Divisor::new(&root).floor(&square, half + 2).0) >> 1;
            root = Self::conditional_select(&root, &next, next.ct_lt(&root)).wrap(root.bits);
        }
        root.conditional_assign(&Self::ZERO, zero);
        root.invalid |= self.invalid | self.sign();
        root.wrap(half)
    }
}
