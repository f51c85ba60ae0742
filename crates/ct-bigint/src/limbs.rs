//! Kernels on little-endian slices of words, whose lengths are public.
//!
//! crypto-bigint fixes lengths at compile time. These take them at run time, so that one copy of
//! an algorithm pays only for the limbs that each of its values can occupy.

use crate::word::{self, BITS, Word, high, join, mask, select};

/// The sign mask of a two's-complement number.
#[inline(always)]
pub(crate) fn sign(x: &[Word]) -> Word {
    x.last().map_or(0, |&top| word::sign(top))
}

/// The mask of "every limb equals `word`".
#[inline]
pub(crate) fn all_equal(x: &[Word], word: Word) -> Word {
    mask(x.iter().fold(0, |sum, limb| sum | (limb ^ word)) == 0)
}

/// `x += y & mask`. Returns the carry.
#[inline]
pub(crate) fn add_masked(x: &mut [Word], y: &[Word], mask: Word) -> bool {
    let mut carry = false;
    for (x, y) in x.iter_mut().zip(y) {
        (*x, carry) = x.carrying_add(y & mask, carry);
    }
    carry
}

/// `x -= y & mask`. Returns the borrow.
#[inline]
pub(crate) fn sub_masked(x: &mut [Word], y: &[Word], mask: Word) -> bool {
    let mut borrow = false;
    for (x, y) in x.iter_mut().zip(y) {
        (*x, borrow) = x.borrowing_sub(y & mask, borrow);
    }
    borrow
}

/// `x = (x ^ flip) + (increment & 1)`. With one mask for both, that negates under it.
#[inline]
pub(crate) fn flip_and_increment(x: &mut [Word], flip: Word, increment: Word) {
    let mut carry = increment & 1 == 1;
    for x in x {
        (*x, carry) = (*x ^ flip).overflowing_add(Word::from(carry));
    }
}

/// The mask of x < y, both unsigned.
#[inline]
pub(crate) fn below(x: &[Word], y: &[Word]) -> Word {
    let borrow = |borrow, (x, y): (&Word, &Word)| x.borrowing_sub(*y, borrow).1;
    mask(x.iter().zip(y).fold(false, borrow))
}

#[inline]
pub(crate) fn assign_masked(x: &mut [Word], y: &[Word], mask: Word) {
    for (x, y) in x.iter_mut().zip(y) {
        *x = select(*x, *y, mask);
    }
}

#[inline]
pub(crate) fn swap_masked(x: &mut [Word], y: &mut [Word], mask: Word) {
    for (x, y) in x.iter_mut().zip(y) {
        let difference = (*x ^ *y) & mask;
        *x ^= difference;
        *y ^= difference;
    }
}

/// `x += y·factor`, or `-=`, over the shorter length. Returns the word that carries out.
#[inline(always)]
pub(crate) fn accumulate_row<const SUBTRACT: bool>(
    x: &mut [Word],
    y: &[Word],
    factor: Word,
) -> Word {
    let mut carry = 0;
    for (x, y) in x.iter_mut().zip(y) {
        // x − t is the complement of !x + t.
        let flip = if SUBTRACT { Word::MAX } else { 0 };
        let low;
        (low, carry) = y.carrying_mul_add(factor, *x ^ flip, carry);
        *x = low ^ flip;
    }
    carry
}

/// `x += short·long`, or `-=`, wrapping. Both are signed, and `long` is at least as long as `x`.
#[inline]
pub(crate) fn accumulate<const SUBTRACT: bool>(x: &mut [Word], short: &[Word], long: &[Word]) {
    for (i, &factor) in short.iter().enumerate().take(x.len()) {
        accumulate_row::<SUBTRACT>(&mut x[i..], long, factor);
    }
    if let Some(top) = x.get_mut(short.len()..) {
        let undo = if SUBTRACT { add_masked } else { sub_masked };
        undo(top, long, sign(short));
    }
}

/// The signed product, wrapped to the length of `out`. That starts as zero, and is no longer than
/// both factors together and no shorter than either.
pub(crate) fn multiply(out: &mut [Word], short: &[Word], long: &[Word]) {
    for (i, &factor) in short.iter().enumerate() {
        let carry = accumulate_row::<false>(&mut out[i..], long, factor);
        if let Some(top) = out.get_mut(i + long.len()) {
            *top = carry;
        }
    }
    sub_masked(&mut out[short.len()..], long, sign(short));
    sub_masked(&mut out[long.len()..], short, sign(long));
}

/// The sum of the products, wrapped to the length of `out`. The absolute values of the factors must
/// add up to less than 2^63.
#[inline(always)]
pub(crate) fn combine<const K: usize, const L: usize>(
    out: &mut [Word],
    factors: [i64; K],
    terms: [&[Word; L]; K],
) {
    let mut sum = 0i128;
    for (i, limb) in out.iter_mut().enumerate().take(L) {
        for (factor, term) in factors.iter().zip(terms) {
            sum = sum.wrapping_add(i128::from(*factor) * i128::from(term[i]));
        }
        *limb = sum as Word;
        sum >>= BITS;
    }
}

/// The bit length of the unsigned number whose limbs are those of `x ^ flip`.
#[inline]
pub(crate) fn bit_length(x: &[Word], flip: Word) -> u32 {
    let (mut top, mut below) = (0, 0);
    for (i, limb) in x.iter().enumerate() {
        let occupied = mask(*limb != flip);
        top = select(top, limb ^ flip, occupied);
        below = select(below, i as Word, occupied);
    }
    (below as u32)
        .wrapping_mul(BITS)
        .wrapping_add(word::bit_length(top))
}

/// The number of zero bits below the lowest one; 0 for 0.
pub(crate) fn trailing_zeros(x: &[Word]) -> u32 {
    let (mut lowest, mut below) = (1, 0);
    for (i, &limb) in x.iter().enumerate().rev() {
        let occupied = mask(limb != 0);
        lowest = select(lowest, limb, occupied);
        below = select(below, i as Word, occupied);
    }
    let within = word::bit_length(!lowest & lowest.wrapping_sub(1));
    (below as u32).wrapping_mul(BITS).wrapping_add(within)
}

/// The stages of a barrel shifter for a secret `shift` ≤ `most`: (limbs to move, whether to).
#[inline(always)]
fn stages(shift: u32, most: u32) -> impl Iterator<Item = (usize, Word)> {
    let count = u32::BITS - (most / BITS).leading_zeros();
    (0..count).map(move |k| (1 << k, mask((shift / BITS) >> k & 1 == 1)))
}

/// Shifts left by a secret `shift` that is at most the public `most`.
pub(crate) fn shift_left(x: &mut [Word], shift: u32, most: u32) {
    let mut previous = 0;
    for x in x.iter_mut() {
        (*x, previous) = (high(join(*x, previous) << (shift % BITS)), *x);
    }
    for (step, active) in stages(shift, most) {
        let step = step.min(x.len());
        for i in (step..x.len()).rev() {
            x[i] = select(x[i], x[i - step], active);
        }
        x[..step].iter_mut().for_each(|x| *x &= !active);
    }
}

/// Shifts right like [`shift_left`], bringing in copies of the mask `fill`.
pub(crate) fn shift_right(x: &mut [Word], shift: u32, most: u32, fill: Word) {
    let mut next = fill;
    for x in x.iter_mut().rev() {
        (*x, next) = ((join(next, *x) >> (shift % BITS)) as Word, *x);
    }
    for (step, active) in stages(shift, most) {
        let kept = x.len().saturating_sub(step);
        for i in 0..kept {
            x[i] = select(x[i], x[i + step], active);
        }
        x[kept..]
            .iter_mut()
            .for_each(|x| *x = select(*x, fill, active));
    }
}
