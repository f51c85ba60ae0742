//! Arithmetic modulo a secret odd number m, on residues x·R mod m with R = 2^(limb bits · L).
//!
//! crypto-bigint sets its parameters up with its own division, which has panic branches on m.

use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, CtOption};
use zeroize::DefaultIsZeroes;

use crate::word::{BITS, Word, choice, mask, negated_inverse, select};
use crate::{Bounded, Divisor, Int, limbs};

/// The top bits of its limbs that a modulus must leave free for [`Modulus::pow_small`].
pub const HEADROOM: u32 = 18;

/// A secret modulus that is odd and positive.
///
/// ```
/// use pqseal_ct_bigint::{Int, Modulus};
///
/// let modulus = Modulus::<2>::new(&Int::from(1_000_003));
/// assert!(bool::from(modulus.is_valid()));
/// let power = modulus.pow(&modulus.residue(&Int::from(-5)), &Int::from(1_000_002), 20);
/// assert_eq!(modulus.retrieve(&power), Int::ONE);
/// ```
#[derive(Clone, Copy)]
pub struct Modulus<const L: usize> {
    m: [Word; L],
    /// −1/m modulo the word size.
    inverse: Word,
    divisor: Divisor<L>,
    one: Residue<L>,
}

/// A number modulo a [`Modulus`], in Montgomery form. It has meaning only with that modulus.
#[derive(Clone, Copy)]
pub struct Residue<const L: usize>([Word; L]);

impl<const L: usize> Modulus<L> {
    /// Prepares `m`. If it is even or negative, all results are arbitrary.
    pub fn new(m: &Int<L>) -> Self {
        let divisor = Divisor::new(&Bounded::new(m, Bounded::<L>::CAPACITY));
        Self {
            m: *m.words(),
            inverse: negated_inverse(m.words()[0]),
            one: Residue(divisor.shifted_remainder(Int::ONE.words())),
            divisor,
        }
    }

    /// Whether the modulus is odd and positive.
    pub fn is_valid(&self) -> Choice {
        choice(self.m[0] & !limbs::sign(&self.m))
    }

    /// The residue of 1.
    pub fn one(&self) -> Residue<L> {
        self.one
    }

    /// The residue of any integer.
    pub fn residue(&self, value: &Int<L>) -> Residue<L> {
        let negative = value.is_negative();
        let magnitude = value.wrapping_negate_if(negative);
        let residue = Residue(self.divisor.shifted_remainder(magnitude.words()));
        Residue::conditional_select(&residue, &self.neg(&residue), negative)
    }

    /// The integer in [0, m) that a residue stands for.
    pub fn retrieve(&self, x: &Residue<L>) -> Int<L> {
        Int::from_words(self.reduce([x.0, [0; L]]).0)
    }

    /// Brings a value below 2m into [0, m). As m has a sign bit to spare, 2m fits.
    #[inline(always)]
    fn normalise(&self, mut x: [Word; L]) -> Residue<L> {
        let original = x;
        let borrow = limbs::sub_masked(&mut x, &self.m, Word::MAX);
        limbs::assign_masked(&mut x, &original, mask(borrow));
        Residue(x)
    }

    /// x/R modulo m, below x/R + m.
    #[inline(always)]
    fn reduce_lazily(&self, mut x: [[Word; L]; 2]) -> [Word; L] {
        let wide = x.as_flattened_mut();
        let mut carries = [0; L];
        for (i, carry) in carries.iter_mut().enumerate() {
            let factor = wide[i].wrapping_mul(self.inverse);
            *carry = limbs::accumulate_row::<false>(&mut wide[i..], &self.m, factor);
        }
        limbs::add_masked(&mut x[1], &carries, Word::MAX);
        x[1]
    }

    /// x/R modulo m, for x < m·R.
    #[inline(always)]
    fn reduce(&self, x: [[Word; L]; 2]) -> Residue<L> {
        self.normalise(self.reduce_lazily(x))
    }

    /// a + b.
    #[inline]
    pub fn add(&self, a: &Residue<L>, b: &Residue<L>) -> Residue<L> {
        let mut sum = a.0;
        limbs::add_masked(&mut sum, &b.0, Word::MAX);
        self.normalise(sum)
    }

    /// a − b.
    #[inline]
    pub fn sub(&self, a: &Residue<L>, b: &Residue<L>) -> Residue<L> {
        let mut difference = a.0;
        let borrow = limbs::sub_masked(&mut difference, &b.0, Word::MAX);
        limbs::add_masked(&mut difference, &self.m, mask(borrow));
        Residue(difference)
    }

    /// −a.
    #[inline]
    pub fn neg(&self, a: &Residue<L>) -> Residue<L> {
        self.sub(&Residue::default(), a)
    }

    /// a·b.
    #[inline]
    pub fn mul(&self, a: &Residue<L>, b: &Residue<L>) -> Residue<L> {
        let mut product = [[0; L]; 2];
        let wide = product.as_flattened_mut();
        for (i, &factor) in a.0.iter().enumerate() {
            wide[i + L] = limbs::accumulate_row::<false>(&mut wide[i..], &b.0, factor);
        }
        self.reduce(product)
    }

    /// a².
    #[inline]
    pub fn square(&self, a: &Residue<L>) -> Residue<L> {
        self.reduce(square(&a.0))
    }

    /// [`pow`](Self::pow) for a secret base of one byte, at little more than the cost of the
    /// squarings. None unless the modulus leaves the top 18 bits of its limbs free.
    pub fn pow_small(&self, base: u8, exponent: &Int<L>, bits: u32) -> CtOption<Residue<L>> {
        // The power stays below 2m·base without any subtraction, as R ≥ 4m·base².
        let mut power = self.one.0;
        for position in (0..bits.min(Int::<L>::BITS)).rev() {
            let bit = exponent.words()[(position / BITS) as usize] >> (position % BITS) & 1;
            let factor = select(1, base.into(), mask(bit == 1));
            let squared = self.reduce_lazily(square(&power));
            power = [0; L];
            limbs::accumulate_row::<false>(&mut power, &squared, factor);
        }
        let has_room = mask(self.m[L - 1] >> (BITS - HEADROOM) == 0);
        CtOption::new(self.mul(&Residue(power), &self.one), choice(has_room))
    }

    /// `base` to the power of the low `bits` bits of `exponent`. Only `bits` is public.
    pub fn pow(&self, base: &Residue<L>, exponent: &Int<L>, bits: u32) -> Residue<L> {
        const WINDOW: u32 = 4;
        let mut table = [self.one; 1 << WINDOW];
        for k in 1..table.len() {
            table[k] = self.mul(&table[k - 1], base);
        }
        let (bits, mut power) = (bits.min(Int::<L>::BITS), self.one);
        for position in (0..bits.div_ceil(WINDOW)).rev().map(|k| k * WINDOW) {
            let kept = (1 << WINDOW.min(bits - position)) - 1;
            let digit = exponent.words()[(position / BITS) as usize] >> (position % BITS) & kept;
            let mut factor = self.one;
            for (k, entry) in table.iter().enumerate() {
                limbs::assign_masked(&mut factor.0, &entry.0, mask(digit == k as Word));
            }
            for _ in 0..WINDOW {
                power = self.square(&power);
            }
            power = self.mul(&power, &factor);
        }
        power
    }
}

#[inline(always)]
fn square<const L: usize>(a: &[Word; L]) -> [[Word; L]; 2] {
    let mut product = [[0; L]; 2];
    let wide = product.as_flattened_mut();
    for i in 0..L - 1 {
        wide[i + L] = limbs::accumulate_row::<false>(&mut wide[2 * i + 1..], &a[i + 1..], a[i]);
    }
    // Double the products of different limbs, and add the squares.
    let (mut previous, mut carry) = (0, false);
    for (pair, limb) in wide.as_chunks_mut::<2>().0.iter_mut().zip(a) {
        let (low, high) = limb.carrying_mul(*limb, 0);
        for (word, term) in pair.iter_mut().zip([low, high]) {
            let doubled = *word << 1 | previous >> (BITS - 1);
            previous = *word;
            (*word, carry) = doubled.carrying_add(term, carry);
        }
    }
    product
}

/// The residue of 0, for any modulus.
impl<const L: usize> Default for Residue<L> {
    fn default() -> Self {
        Self([0; L])
    }
}

impl<const L: usize> DefaultIsZeroes for Residue<L> {}

impl<const L: usize> ConstantTimeEq for Residue<L> {
    #[inline]
    fn ct_eq(&self, other: &Self) -> Choice {
        Int::from_words(self.0).ct_eq(&Int::from_words(other.0))
    }
}

impl<const L: usize> ConditionallySelectable for Residue<L> {
    #[inline]
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        let (a, b) = (Int::from_words(a.0), Int::from_words(b.0));
        Self(*Int::conditional_select(&a, &b, choice).words())
    }
}
