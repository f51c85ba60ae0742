//! Single words. A mask is a word of all zeros (false) or all ones (true).

pub(crate) use crypto_bigint::{WideWord, Word};
use subtle::Choice;

pub(crate) const BITS: u32 = Word::BITS;

/// The limbs that hold every integer in [−2^`bits`, 2^`bits`).
///
/// A limb is crypto-bigint's word, of 32 or 64 bits, so portable code names widths through this.
pub const fn limbs_for(bits: u32) -> usize {
    (bits / BITS) as usize + 1
}

/// The numbers that [`fermat_tests`](crate::fermat_tests) takes at once.
pub const FERMAT_LANES: usize = 8;

#[inline(always)]
pub(crate) fn mask(condition: bool) -> Word {
    pqseal_cpu::mask(condition) as Word
}

#[inline(always)]
pub(crate) fn mask_of(choice: Choice) -> Word {
    Word::from(choice.unwrap_u8()).wrapping_neg()
}

#[inline(always)]
pub(crate) fn choice(mask: Word) -> Choice {
    Choice::from(mask as u8 & 1)
}

/// The mask of the top bit.
#[inline(always)]
pub(crate) fn sign(word: Word) -> Word {
    mask(word >> (BITS - 1) == 1)
}

#[inline(always)]
pub(crate) fn select(if_false: Word, if_true: Word, mask: Word) -> Word {
    if_false ^ (mask & (if_false ^ if_true))
}

/// The position of the top set bit, counted from 1; 0 for 0.
#[inline(always)]
pub(crate) fn bit_length(word: Word) -> u32 {
    if cfg!(any(target_arch = "x86_64", target_arch = "aarch64")) {
        // Setting bit 0 removes the special case of zero, which could become a branch.
        return (BITS - (word | 1).leading_zeros()) & mask(word != 0) as u32;
    }
    bit_length_by_halving(word)
}

/// For CPUs that may lack the instruction, where the compiler's substitute branches.
fn bit_length_by_halving(mut word: Word) -> u32 {
    let mut length = 0;
    for step in (0..BITS.ilog2()).rev().map(|k| 1 << k) {
        let high = mask(word >> step != 0);
        length += step & high as u32;
        word = select(word, word >> step, high);
    }
    length + word as u32
}

#[inline(always)]
pub(crate) fn join(high: Word, low: Word) -> WideWord {
    WideWord::from(high) << BITS | WideWord::from(low)
}

#[inline(always)]
pub(crate) fn high(wide: WideWord) -> Word {
    (wide >> BITS) as Word
}

#[inline(always)]
pub(crate) fn product(a: Word, b: Word) -> WideWord {
    WideWord::from(a) * WideWord::from(b)
}

/// −1/`odd` modulo the word size.
pub(crate) fn negated_inverse(odd: Word) -> Word {
    // Right to 5 bits, and each Newton step doubles that.
    let mut inverse = odd.wrapping_mul(3) ^ 2;
    for _ in 0..BITS.ilog2() - 2 {
        inverse = inverse.wrapping_mul(Word::wrapping_sub(2, odd.wrapping_mul(inverse)));
    }
    inverse.wrapping_neg()
}

/// Divides three words by two without a division instruction, whose time depends on its operands.
///
/// Möller and Granlund, "Improved division by invariant integers", Algorithms 5 and 6.
#[derive(Clone, Copy)]
pub(crate) struct Reciprocal {
    d1: Word,
    d0: Word,
    /// floor((B³ − 1)/d) − B, for the word size B.
    v: Word,
}

impl Reciprocal {
    /// The top bit of `d1` must be set.
    pub(crate) fn new(d1: Word, d0: Word) -> Self {
        // Newton's iteration from below for (B² − 1)/d1 − B, starting with two right bits.
        let shortfall = |v: Word| !product(v, d1).wrapping_add(join(d1, 0));
        let mut v = !d1;
        for _ in 0..BITS.ilog2() {
            let error = high(shortfall(v));
            v = v.wrapping_add(error).wrapping_add(high(product(v, error)));
        }
        // Truncation leaves v at most 3 too small.
        let mut rest = shortfall(v);
        for _ in 0..3 {
            let fits = mask(rest >= WideWord::from(d1));
            v = v.wrapping_sub(fits);
            rest = rest.wrapping_sub(WideWord::from(d1 & fits));
        }
        // Taking d0 into account lowers v by at most 4. `excess` is (B + v)·d − B³, over B.
        let low = join(d0, 0).overflowing_add(product(v, d0));
        let mut excess = join(Word::from(low.1), high(low.0)).wrapping_sub(rest.wrapping_add(1));
        let mut fraction = low.0 as Word;
        for _ in 0..4 {
            let over = !sign(high(excess));
            v = v.wrapping_add(over);
            let borrow;
            (fraction, borrow) = fraction.overflowing_sub(d0 & over);
            excess = excess.wrapping_sub(WideWord::from(d1 & over) + WideWord::from(borrow));
        }
        Self { d1, d0, v }
    }

    /// floor((u2, u1, u0)/d), or the largest word if (u2, u1) = d. Takes (u2, u1) ≤ d.
    #[inline(always)]
    pub(crate) fn quotient(&self, u2: Word, u1: Word, u0: Word) -> Word {
        let Self { d1, d0, v } = *self;
        let d = join(d1, d0);
        let estimate = product(v, u2).wrapping_add(join(u2, u1));
        let q = high(estimate);
        let rest = join(u1.wrapping_sub(q.wrapping_mul(d1)), u0)
            .wrapping_sub(product(d0, q))
            .wrapping_sub(d);
        let over = mask(high(rest) >= estimate as Word);
        let rest = rest.wrapping_add(join(d1 & over, d0 & over));
        let q = q.wrapping_add(1).wrapping_add(over);
        q.wrapping_sub(mask(rest >= d)) | mask(join(u2, u1) == d)
    }
}

#[cfg(test)]
mod tests {
    use num_bigint::BigUint;
    use proptest::prelude::*;

    use super::*;

    fn word() -> impl Strategy<Value = Word> {
        let near =
            |centre: Word| (0..9 as Word).prop_map(move |k| centre.wrapping_add(k).wrapping_sub(4));
        prop_oneof![near(0), near(1 << (BITS - 1)), any::<Word>()]
    }

    proptest! {
        #![proptest_config(pqseal_testkit::seeded(20_000))]

        #[test]
        fn reciprocal_is_exact(d1 in word(), d0 in word()) {
            let d1 = d1 | 1 << (BITS - 1);
            let one = BigUint::from(1u8);
            let expected = ((&one << (3 * BITS)) - 1u8) / join(d1, d0) - (one << BITS);
            prop_assert_eq!(BigUint::from(Reciprocal::new(d1, d0).v), expected);
        }

        #[test]
        fn both_bit_lengths_count_like_the_standard_library(word in word(), shift in 0..BITS) {
            let word = word >> shift;
            prop_assert_eq!(bit_length(word), BITS - word.leading_zeros());
            prop_assert_eq!(bit_length_by_halving(word), bit_length(word));
        }
    }
}
