//! Fixed-length integers in words of 32 or 64 bits.

use core::fmt::Debug;
use core::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

use pqseal_cpu::{mask, unrolled, with_armv7em};

use crate::Uint;

/// `u32` or `u64`.
pub trait Word:
    Copy
    + Debug
    + Eq
    + Into<u64>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The width.
    const BITS: u32;
    /// 0.
    const ZERO: Self;

    /// The low bits of `value`.
    fn truncate(value: u64) -> Self;
    /// The sum and the carry.
    fn add_carry(self, other: Self, carry: bool) -> (Self, bool);
    /// The difference and the borrow.
    fn sub_borrow(self, other: Self, borrow: bool) -> (Self, bool);
    /// The low and high words of `self` · `factor` + `a` + `b`.
    fn mul_add(self, factor: Self, a: Self, b: Self) -> (Self, Self);

    /// The same word, hidden from the optimiser.
    #[inline(always)]
    fn opaque(self) -> Self {
        if Self::BITS > usize::BITS {
            return core::hint::black_box(self);
        }
        Self::truncate(pqseal_cpu::barrier(self.into() as usize) as u64)
    }
}

macro_rules! word {
    ($word:ty) => {
        impl Word for $word {
            const BITS: u32 = <$word>::BITS;
            const ZERO: Self = 0;

            #[inline(always)]
            fn truncate(value: u64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn add_carry(self, other: Self, carry: bool) -> (Self, bool) {
                self.carrying_add(other, carry)
            }

            #[inline(always)]
            fn sub_borrow(self, other: Self, borrow: bool) -> (Self, bool) {
                self.borrowing_sub(other, borrow)
            }

            #[inline(always)]
            fn mul_add(self, factor: Self, a: Self, b: Self) -> (Self, Self) {
                self.carrying_mul_add(factor, a, b)
            }
        }
    };
}
word!(u32);
word!(u64);

/// An array of words, least significant first.
pub trait Words: Copy + Debug + AsRef<[Self::Word]> + AsMut<[Self::Word]> {
    /// One word.
    type Word: Word;
    /// The number of words.
    const LEN: usize;
    /// The width of all of them.
    const BITS: u32 = Self::LEN as u32 * Self::Word::BITS;
    /// 0.
    const ZERO: Self;
}

impl<W: Word, const N: usize> Words for [W; N] {
    type Word = W;
    const LEN: usize = N;
    const ZERO: Self = [W::ZERO; N];
}

#[inline(always)]
pub(crate) fn word_of<W: Word>(value: &Uint, index: usize) -> W {
    let bit = index * W::BITS as usize;
    W::truncate(value.limb(bit / 64) >> (bit % 64))
}

#[inline(always)]
pub(crate) fn from_uint<T: Words>(value: &Uint) -> T {
    let mut words = T::ZERO;
    unrolled!(i < T::LEN, {
        words.as_mut()[i] = word_of(value, i);
    });
    words
}

pub(crate) fn to_uint<T: Words>(words: &T) -> Uint {
    let mut limbs = [0; Uint::LIMBS];
    let groups = words.as_ref().chunks(64 / T::Word::BITS as usize);
    for (limb, group) in limbs.iter_mut().zip(groups) {
        *limb = group.iter().rfold(0, |sum, &word| sum << 32 | word.into());
    }
    Uint::from_limbs(&limbs)
}

#[inline(always)]
pub(crate) fn add<T: Words>(a: &T, b: &T) -> T {
    if const { T::Word::BITS == 32 } {
        with_armv7em!(if T::LEN > 1 {
            return super::umaal::add(a, b);
        });
        return add_narrow(a, b);
    }
    let (mut sum, mut carry) = (T::ZERO, false);
    for i in 0..T::LEN {
        (sum.as_mut()[i], carry) = a.as_ref()[i].add_carry(b.as_ref()[i], carry);
    }
    sum
}

/// The wrapped difference, and whether `a` < `b`.
#[inline(always)]
pub(crate) fn sub<T: Words>(a: &T, b: &T) -> (T, bool) {
    if const { T::Word::BITS == 32 } {
        let mut negative = false;
        with_armv7em!(if T::LEN > 1 {
            return (super::umaal::sub(a, b, &mut negative), negative);
        });
        return (sub_narrow(a, b, &mut negative), negative);
    }
    sub_with_borrow(a, b, false)
}

/// With 32-bit words a sum is unrolled once and called, which is both faster and smaller on a
/// microcontroller than a loop at each use.
#[inline(never)]
fn add_narrow<T: Words>(a: &T, b: &T) -> T {
    chain(a, b, Word::add_carry, &mut false)
}

/// The wrapped difference, as a + !b + 1, of which the compiler makes one carry chain. Sets
/// `negative` to whether `a` < `b`.
#[inline(never)]
fn sub_narrow<T: Words>(a: &T, b: &T, negative: &mut bool) -> T {
    let (ones, mut carry) = (T::Word::truncate(u64::MAX), true);
    let difference = chain(a, b, |a, b, carry| a.add_carry(b ^ ones, carry), &mut carry);
    *negative = !carry;
    difference
}

#[inline(always)]
fn chain<T: Words>(
    a: &T,
    b: &T,
    step: impl Fn(T::Word, T::Word, bool) -> (T::Word, bool),
    carry: &mut bool,
) -> T {
    let mut result = T::ZERO;
    unrolled!(i < T::LEN, {
        (result.as_mut()[i], *carry) = step(a.as_ref()[i], b.as_ref()[i], *carry);
    });
    result
}

#[inline(always)]
pub(crate) fn sub_with_borrow<T: Words>(a: &T, b: &T, mut borrow: bool) -> (T, bool) {
    if cfg!(target_arch = "aarch64") {
        // As in `sub_narrow`: the compiler would save each borrow in a register.
        let (ones, mut carry) = (T::Word::truncate(u64::MAX), !borrow);
        let difference = chain(a, b, |a, b, carry| a.add_carry(b ^ ones, carry), &mut carry);
        return (difference, !carry);
    }
    let mut difference = T::ZERO;
    for i in 0..T::LEN {
        (difference.as_mut()[i], borrow) = a.as_ref()[i].sub_borrow(b.as_ref()[i], borrow);
    }
    (difference, borrow)
}

/// `a` − `b`, plus `modulus` if that is negative.
#[inline(always)]
pub(crate) fn sub_wrapping_at<T: Words>(a: &T, b: &T, modulus: &T) -> T {
    let (difference, negative) = sub(a, b);
    add(&difference, &select(&T::ZERO, modulus, negative))
}

/// `b` if `take_b`, else `a`.
#[inline(always)]
pub(crate) fn select<T: Words>(a: &T, b: &T, take_b: bool) -> T {
    let (mut chosen, mask) = (*a, T::Word::truncate(mask(take_b)));
    for (word, &other) in chosen.as_mut().iter_mut().zip(b.as_ref()) {
        *word = *word ^ (*word ^ other) & mask;
    }
    chosen
}

#[inline(always)]
pub(crate) fn is_zero<T: Words>(a: &T) -> bool {
    let zero = T::Word::ZERO;
    a.as_ref().iter().fold(zero, |any, &word| any | word) == zero
}

/// Drops the lowest word and appends `top`.
#[inline(always)]
pub(crate) fn shift_in<W: Word>(words: &mut [W], top: W) {
    // Written as a plain shift, this becomes a `memmove` and the words leave the registers.
    for i in 0..words.len() {
        words[i] = words.get(i + 1).copied().unwrap_or(top);
    }
}
