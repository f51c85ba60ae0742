//! Integers that know a public bound on their size.
//!
//! The limbs are always sign-extended to the full capacity, so any prefix that covers the bound is
//! the same number, and operands of different sizes need no special cases.
//!
//! An operation that loops over limbs is never inlined: a formula has dozens, at each of its widths.

use core::ops::{Add, Mul, Neg, Shl, Shr, Sub};

use pqseal_cpu::array::from_fn;
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, CtOption};
use zeroize::DefaultIsZeroes;

use crate::word::{self, BITS, Word, choice, mask, mask_of};
use crate::{Int, limbs, limbs_for};

/// A secret integer in [−2^b, 2^b) for a public b, stored in at most `L` limbs.
///
/// The operators are exact: each result gets the bound that it needs, and takes time for that many
/// limbs only. Where you know better, [`fit`](Self::fit) lowers the bound.
///
/// A value that does not fit, a bound beyond `L` limbs or a division by zero makes the result
/// *invalid*, and so is all that is computed from it, like a floating-point NaN. Validity is
/// secret, so a long formula needs one test at its end. Comparisons ignore it.
///
/// ```
/// use pqseal_ct_bigint::{Bounded, Int, limbs_for};
///
/// type Number = Bounded<{ limbs_for(500) }>;
///
/// let hypotenuse = |x: i64, y: i64| {
///     let (x, y) = (Number::from_i64(x, 20), Number::from_i64(y, 20));
///     (x * x + y * y).sqrt().to_int::<1>().into_option()
/// };
/// assert_eq!(hypotenuse(-300, 400), Some(Int::from(500)));
/// assert_eq!(hypotenuse(1 << 20, 400), None);
/// ```
#[derive(Clone, Copy)]
pub struct Bounded<const L: usize> {
    pub(crate) limbs: [Word; L],
    pub(crate) bits: u32,
    /// A mask.
    pub(crate) invalid: Word,
}

impl<const L: usize> Bounded<L> {
    /// The largest bound, in bits.
    pub const CAPACITY: u32 = L as u32 * BITS - 1;

    /// Zero, with the bound 0.
    pub const ZERO: Self = Self {
        limbs: [0; L],
        bits: 0,
        invalid: 0,
    };

    /// Zero with the bound `bits`, as a place for a result.
    #[inline(always)]
    pub(crate) fn blank(bits: u32, invalid: Word) -> Self {
        Self {
            limbs: [0; L],
            bits: bits.min(Self::CAPACITY),
            invalid: invalid | Word::from(bits > Self::CAPACITY).wrapping_neg(),
        }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        limbs_for(self.bits).min(L)
    }

    #[inline(always)]
    pub(crate) fn used(&self) -> &[Word] {
        &self.limbs[..self.len()]
    }

    #[inline(always)]
    pub(crate) fn used_mut(&mut self) -> &mut [Word] {
        let len = self.len();
        &mut self.limbs[..len]
    }

    #[inline(always)]
    pub(crate) fn sign(&self) -> Word {
        limbs::sign(&self.limbs)
    }

    /// Copies the bit at the bound into all above it.
    #[inline(always)]
    pub(crate) fn extend(&mut self) {
        let (len, position) = (self.len(), self.bits % BITS);
        let top = &mut self.limbs[len - 1];
        let sign = mask(*top >> position & 1 == 1);
        *top = word::select(*top, sign, Word::MAX << position);
        self.limbs[len..].fill(sign);
    }

    /// The two's-complement number `source`, invalid if it is out of range.
    #[inline(never)]
    pub(crate) fn from_limbs(source: &[Word], bits: u32, invalid: Word) -> Self {
        let mut out = Self::blank(bits, invalid);
        let (len, sign) = (out.len(), limbs::sign(source));
        for (i, limb) in out.used_mut().iter_mut().enumerate() {
            *limb = source.get(i).copied().unwrap_or(sign);
        }
        let stray = (out.limbs[len - 1] ^ sign) >> (out.bits % BITS);
        let above = source.get(len..).unwrap_or_default();
        out.invalid |= mask(stray != 0) | !limbs::all_equal(above, sign);
        out.extend();
        out
    }

    /// `value` with the bound `bits`; invalid if it is out of range.
    pub fn new<const N: usize>(value: &Int<N>, bits: u32) -> Self {
        Self::from_limbs(value.words(), bits, 0)
    }

    /// `value` with its own length as the bound. All that is computed from it reveals that length.
    pub fn new_vartime<const N: usize>(value: &Int<N>) -> Self {
        Self::new(value, value.bit_length())
    }

    /// A secret word with the bound `bits`; invalid if it is out of range.
    pub fn from_i64(value: i64, bits: u32) -> Self {
        Self::new(&Int::<{ limbs_for(63) }>::from(value), bits)
    }

    /// The number in [0, 2^(64·`count`)) whose 64-bit digits `next` gives, lowest first.
    pub fn from_u64_digits(count: u32, mut next: impl FnMut() -> u64) -> Self {
        let mut out = Self::blank(count.saturating_mul(64), 0);
        let places = out.limbs.chunks_mut(64 / BITS as usize);
        for place in places.take(count as usize) {
            let digit = next();
            for (limb, shift) in place.iter_mut().zip([0, 32]) {
                *limb = (digit >> shift) as Word;
            }
        }
        out.extend();
        out
    }

    /// A public word, whose own length is its bound.
    #[inline(never)]
    pub fn constant(value: i64) -> Self {
        Self::from_i64(value, i64::BITS - (value ^ value >> 63).leading_zeros())
    }

    /// The value, if it is valid and fits `N` limbs.
    pub fn to_int<const N: usize>(&self) -> CtOption<Int<N>> {
        let out = Bounded::<N>::from_limbs(self.used(), Bounded::<N>::CAPACITY, self.invalid);
        CtOption::new(Int::from_words(out.limbs), out.is_valid())
    }

    /// The value in `N` limbs, wrapped if it is too large, and arbitrary if it is invalid.
    pub fn to_int_wrapping<const N: usize>(&self) -> Int<N> {
        Int::from_words(self.limbs).resize()
    }

    /// The low 64 bits.
    pub fn low_i64(&self) -> i64 {
        Int::from_words(self.limbs).low_i64()
    }

    /// The public bound.
    pub fn bits(&self) -> u32 {
        self.bits
    }

    /// Whether every step that led here was exact.
    pub fn is_valid(&self) -> Choice {
        choice(!self.invalid)
    }

    /// The same value, invalid unless `condition` holds.
    #[must_use]
    pub fn require(mut self, condition: Choice) -> Self {
        self.invalid |= !mask_of(condition);
        self
    }

    /// The same value with the bound `bits`; invalid if it is out of range.
    #[must_use]
    pub fn fit(&self, bits: u32) -> Self {
        Self::from_limbs(self.used(), bits, self.invalid)
    }

    /// The number in [−2^`bits`, 2^`bits`) that is congruent to this one. It stays valid.
    #[must_use]
    #[inline(never)]
    pub fn wrap(&self, bits: u32) -> Self {
        let mut out = *self;
        out.wrap_in_place(bits);
        out
    }

    /// [`wrap`](Self::wrap) without a copy. Raising the bound costs nothing.
    #[inline]
    pub fn wrap_in_place(&mut self, bits: u32) {
        let narrower = bits < self.bits;
        self.invalid |= Word::from(bits > Self::CAPACITY).wrapping_neg();
        self.bits = bits.min(Self::CAPACITY);
        if narrower {
            self.extend();
        }
    }

    /// Whether this is 0.
    #[inline(never)]
    pub fn is_zero(&self) -> Choice {
        choice(limbs::all_equal(self.used(), 0))
    }

    /// Whether this is below 0.
    pub fn is_negative(&self) -> Choice {
        choice(self.sign())
    }

    /// Whether this is above 0.
    #[inline(never)]
    pub fn is_positive(&self) -> Choice {
        choice(!self.sign() & !limbs::all_equal(self.used(), 0))
    }

    /// Whether this is odd.
    pub fn is_odd(&self) -> Choice {
        choice(self.limbs[0])
    }

    /// Whether this is below `other`.
    #[inline(never)]
    pub fn ct_lt(&self, other: &Self) -> Choice {
        let len = self.len().max(other.len());
        let unsigned = limbs::below(&self.limbs[..len], &other.limbs[..len]);
        choice(unsigned ^ self.sign() ^ other.sign())
    }

    /// The least b with this in [−2^b, 2^b). It is as secret as the value.
    #[inline(never)]
    pub fn bit_length(&self) -> u32 {
        limbs::bit_length(self.used(), self.sign())
    }

    /// The negative if `negate` holds.
    #[must_use]
    #[inline(never)]
    pub fn negate_if(&self, negate: Choice) -> Self {
        let mut out = self.wrap(self.bits + 1);
        limbs::flip_and_increment(out.used_mut(), mask_of(negate), mask_of(negate));
        out.extend();
        out
    }

    /// The absolute value.
    #[must_use]
    pub fn abs(&self) -> Self {
        self.negate_if(self.is_negative())
    }

    /// This times 2^`shift`, for a secret `shift`; invalid if that exceeds the public `most`.
    #[must_use]
    pub fn shl_secret(&self, shift: u32, most: u32) -> Self {
        let mut out = self.wrap(self.bits.saturating_add(most));
        out.invalid |= mask(shift > most);
        limbs::shift_left(out.used_mut(), shift, most);
        out.extend();
        out
    }

    /// The floor of this over 2^`shift`, for any secret `shift`.
    #[must_use]
    pub fn shr_secret(&self, shift: u32) -> Self {
        let mut out = *self;
        let shift = shift ^ ((shift ^ self.bits) & mask(shift > self.bits) as u32);
        limbs::shift_right(out.used_mut(), shift, self.bits, self.sign());
        out
    }

    /// The 64 bits below the secret bit position `end`, with zeros below bit 0.
    pub fn bits_below(&self, end: u32) -> i64 {
        const SPAN: usize = limbs_for(64);
        let sign = self.sign();
        let mut words = [0; SPAN];
        // Word k is limb `end / BITS − k`, or the sign if that lies above the bound.
        for (k, word) in words.iter_mut().enumerate() {
            *word = sign & mask(end / BITS >= (self.len() + k) as u32);
            for (i, limb) in self.used().iter().enumerate() {
                *word |= limb & mask(end / BITS == (i + k) as u32);
            }
        }
        let joined = words
            .iter()
            .fold(0, |sum, &word| sum << BITS | u128::from(word));
        (joined >> (end % BITS)) as i64
    }

    /// Adds a·b and [wraps](Self::wrap) to the present bound.
    #[inline(never)]
    pub fn wrapping_add_product(&mut self, a: &Self, b: &Self) {
        self.accumulate::<false>(a, b);
    }

    /// Subtracts a·b and [wraps](Self::wrap) to the present bound.
    #[inline(never)]
    pub fn wrapping_sub_product(&mut self, a: &Self, b: &Self) {
        self.accumulate::<true>(a, b);
    }

    #[inline(always)]
    fn accumulate<const SUBTRACT: bool>(&mut self, a: &Self, b: &Self) {
        let (short, long) = if a.bits <= b.bits { (a, b) } else { (b, a) };
        limbs::accumulate::<SUBTRACT>(self.used_mut(), short.used(), &long.limbs);
        self.invalid |= a.invalid | b.invalid;
        self.extend();
    }

    /// The sum of the products, [wrapped](Self::wrap) to `bits`, in one pass.
    ///
    /// The factors are secret. Their absolute values must add up to less than 2^63.
    pub fn wrapping_combination<const K: usize>(
        factors: [i64; K],
        terms: [&Self; K],
        bits: u32,
    ) -> Self {
        let mut out = Self::blank(bits, terms.iter().fold(0, |any, term| any | term.invalid));
        limbs::combine(out.used_mut(), factors, from_fn(|k| &terms[k].limbs));
        out.extend();
        out
    }

    #[inline(never)]
    fn sum<const SUBTRACT: bool>(&self, other: &Self) -> Self {
        let mut out = self.wrap(self.bits.max(other.bits) + 1);
        let apply = if SUBTRACT {
            limbs::sub_masked
        } else {
            limbs::add_masked
        };
        apply(out.used_mut(), &other.limbs, Word::MAX);
        out.invalid |= other.invalid;
        out.extend();
        out
    }

    #[inline(never)]
    fn product(&self, other: &Self) -> Self {
        let mut out = Self::blank(self.bits + other.bits + 1, self.invalid | other.invalid);
        let (short, long) = if self.bits <= other.bits {
            (self, other)
        } else {
            (other, self)
        };
        limbs::multiply(out.used_mut(), short.used(), long.used());
        out.extend();
        out
    }
}

/// Whether every one of `values` is valid.
#[inline(never)]
pub fn all_valid<const L: usize>(values: &[Bounded<L>]) -> Choice {
    choice(!values.iter().fold(0, |any, x| any | x.invalid))
}

/// The largest of their bounds.
pub fn widest<const L: usize>(values: &[Bounded<L>]) -> u32 {
    values.iter().map(Bounded::bits).fold(0, u32::max)
}

impl<const L: usize> Add for Bounded<L> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.sum::<false>(&other)
    }
}

impl<const L: usize> Sub for Bounded<L> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.sum::<true>(&other)
    }
}

impl<const L: usize> Mul for Bounded<L> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.product(&other)
    }
}

impl<const L: usize> Neg for Bounded<L> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

fn whole_limbs(bits: u32) -> usize {
    (bits / BITS) as usize
}

/// By a public amount.
impl<const L: usize> Shl<u32> for Bounded<L> {
    type Output = Self;

    #[inline(never)]
    fn shl(self, shift: u32) -> Self {
        let mut out = Self::blank(self.bits.saturating_add(shift), self.invalid);
        if let Some(upper) = out.used_mut().get_mut(whole_limbs(shift)..) {
            upper.copy_from_slice(&self.limbs[..upper.len()]);
            limbs::shift_left(upper, shift, 0);
        }
        out.extend();
        out
    }
}

/// By a public amount, rounding down.
impl<const L: usize> Shr<u32> for Bounded<L> {
    type Output = Self;

    #[inline(never)]
    fn shr(self, shift: u32) -> Self {
        let shift = shift.min(self.bits);
        let mut out = Self::blank(self.bits.saturating_sub(shift), self.invalid);
        let upper = &self.used()[whole_limbs(shift)..];
        out.limbs[..upper.len()].copy_from_slice(upper);
        limbs::shift_right(&mut out.limbs[..upper.len()], shift, 0, self.sign());
        out.extend();
        out
    }
}

impl<const L: usize> ConstantTimeEq for Bounded<L> {
    #[inline(never)]
    fn ct_eq(&self, other: &Self) -> Choice {
        let len = self.len().max(other.len());
        let pairs = self.limbs[..len].iter().zip(&other.limbs);
        choice(mask(pairs.fold(0, |sum, (a, b)| sum | (a ^ b)) == 0))
    }
}

/// Results get the larger bound, and the validity of the value that was chosen.
impl<const L: usize> ConditionallySelectable for Bounded<L> {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        let mut out = *a;
        out.conditional_assign(b, choice);
        out
    }

    #[inline(never)]
    fn conditional_assign(&mut self, other: &Self, choice: Choice) {
        self.bits = self.bits.max(other.bits);
        limbs::assign_masked(self.used_mut(), &other.limbs, mask_of(choice));
        self.invalid = word::select(self.invalid, other.invalid, mask_of(choice));
        self.extend();
    }

    #[inline(never)]
    fn conditional_swap(a: &mut Self, b: &mut Self, choice: Choice) {
        a.bits = a.bits.max(b.bits);
        b.bits = a.bits;
        limbs::swap_masked(a.used_mut(), &mut b.limbs, mask_of(choice));
        let difference = (a.invalid ^ b.invalid) & mask_of(choice);
        for x in [a, b] {
            x.invalid ^= difference;
            x.extend();
        }
    }
}

impl<const L: usize> Default for Bounded<L> {
    fn default() -> Self {
        Self::ZERO
    }
}

impl<const L: usize> DefaultIsZeroes for Bounded<L> {}

/// Shows only the bound, which is public.
impl<const L: usize> core::fmt::Debug for Bounded<L> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "Bounded({} bits)", self.bits)
    }
}
