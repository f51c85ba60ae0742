//! Unsigned integers for primes, exponents and scalars.
//!
//! One width serves every prime, so that constants come from plain `const fn`s and can be cut into
//! words of either size. A verifier on a microcontroller links these functions, so none may panic.
//!
//! The difference, the right shift and the public comparison are loops of our own: with
//! crypto-bigint's, a step of a Euclidean chain takes more than twice the instructions.

use crypto_bigint::{CtLt, Limb, U704};
use subtle::Choice;

use crate::int::Int;
use crate::word::{BITS, WideWord, Word};

const WORDS: usize = U704::LIMBS;
const WORDS_PER_LIMB: usize = WORDS / Uint::LIMBS;

/// An integer below 2^704. Arithmetic wraps.
///
/// `==` and `<` take constant time, but reveal their verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Uint(U704);

impl Uint {
    /// 0.
    pub const ZERO: Self = Self(U704::ZERO);
    /// 1.
    pub const ONE: Self = Self(U704::ONE);
    /// The width in limbs of 64 bits, whatever the target's word.
    pub const LIMBS: usize = 11;

    /// Widens a word.
    #[inline]
    pub const fn new(value: u64) -> Self {
        Self(U704::from_u64(value))
    }

    /// The constant with these hexadecimal digits.
    ///
    /// # Panics
    /// On any other character, or more than 176 digits.
    pub const fn from_hex_vartime(digits: &str) -> Self {
        let mut padded = [b'0'; 16 * Self::LIMBS];
        let (_, tail) = padded.split_at_mut(16 * Self::LIMBS - digits.len());
        tail.copy_from_slice(digits.as_bytes());
        match str::from_utf8(&padded) {
            Ok(padded) => Self(U704::from_be_hex(padded)),
            Err(_) => unreachable!(),
        }
    }

    /// The number with these limbs, lowest first.
    #[inline]
    pub fn from_limbs(limbs: &[u64; Self::LIMBS]) -> Self {
        let word = |i: usize| limbs[i / WORDS_PER_LIMB] >> (i as u32 * BITS % 64);
        Self(U704::from_words(core::array::from_fn(|i| word(i) as Word)))
    }

    /// Reads up to 88 little-endian bytes.
    pub fn from_le_bytes(bytes: &[u8]) -> Self {
        let mut words = [0; WORDS];
        for (word, chunk) in words.iter_mut().zip(bytes.chunks(Limb::BYTES)) {
            *word = chunk.iter().rfold(0, |sum, &b| sum << 8 | Word::from(b));
        }
        Self(U704::from_words(words))
    }

    /// Fills `bytes` with the lowest little-endian bytes.
    pub fn write_le_bytes(&self, bytes: &mut [u8]) {
        for (i, byte) in bytes.iter_mut().enumerate() {
            *byte = (self.limb(i / 8) >> (8 * (i % 8))) as u8;
        }
    }

    /// Zero beyond the top.
    #[inline(always)]
    const fn word(&self, index: usize) -> Word {
        if index < WORDS {
            self.0.as_limbs()[index].0
        } else {
            0
        }
    }

    /// Bits 64·index and up; zero beyond the top.
    #[inline(always)]
    pub const fn limb(&self, index: usize) -> u64 {
        // With words of 64 bits, these two are the same one.
        let low = self.word(index * WORDS_PER_LIMB) as WideWord;
        let high = self.word((index + 1) * WORDS_PER_LIMB - 1) as WideWord;
        (low | high << (64 - BITS)) as u64
    }

    /// The bit of weight 2^index, for a public index.
    #[inline]
    pub const fn bit(&self, index: u32) -> bool {
        self.0.bit_vartime(index)
    }

    /// [`Self::bit`] of a secret.
    #[inline]
    pub fn secret_bit(&self, index: u32) -> Choice {
        u8::from(self.bit(index)).into()
    }

    /// Whether this is below `other`.
    #[inline]
    pub fn ct_lt(&self, other: &Self) -> Choice {
        self.0.ct_lt(&other.0).into()
    }

    /// `<` for public numbers.
    #[inline]
    pub const fn is_below_vartime(&self, other: &Self) -> bool {
        let mut i = WORDS - 1;
        while i > 0 && self.word(i) == other.word(i) {
            i -= 1;
        }
        self.word(i) < other.word(i)
    }

    /// The least n with `self` < 2^n.
    #[inline]
    pub const fn bits_vartime(&self) -> u32 {
        self.0.bit_width_vartime()
    }

    /// `self` + `other`.
    #[must_use]
    #[inline]
    pub const fn plus(&self, other: &Self) -> Self {
        Self(self.0.wrapping_add(&other.0))
    }

    /// `self` − `other`.
    #[must_use]
    #[inline]
    pub const fn minus(&self, other: &Self) -> Self {
        let (mut words, mut borrow, mut i) = (self.0.to_words(), 0, 0);
        while i < WORDS {
            let wide = (words[i] as WideWord).wrapping_sub(other.word(i) as WideWord + borrow);
            (words[i], borrow) = (wide as Word, wide >> (2 * BITS - 1));
            i += 1;
        }
        Self(U704::from_words(words))
    }

    /// `self` · base^exponent, for a public exponent.
    #[must_use]
    pub const fn times_power(&self, base: u32, mut exponent: u32) -> Self {
        // crypto-bigint's product would link Karatsuba's method, for a factor of one word.
        let mut words = self.0.to_words();
        while exponent > 0 {
            let (mut carry, mut i) = (0, 0);
            while i < WORDS {
                let wide = words[i] as WideWord * base as WideWord + carry;
                (words[i], carry) = (wide as Word, wide >> BITS);
                i += 1;
            }
            exponent -= 1;
        }
        Self(U704::from_words(words))
    }

    /// `self` · 2^shift, for a public shift.
    #[must_use]
    #[inline]
    pub const fn shifted_left(&self, shift: u32) -> Self {
        Self(self.0.unbounded_shl_vartime(shift))
    }

    /// `self` / 2^shift rounded down, for a public shift.
    #[must_use]
    #[inline]
    pub const fn shifted_right(&self, shift: u32) -> Self {
        let (whole, part) = ((shift / BITS) as usize, shift % BITS);
        let (mut words, mut i) = ([0; WORDS], 0);
        while i < WORDS {
            let above = self.word(i + whole + 1);
            words[i] = self.word(i + whole) >> part | above << 1 << (BITS - 1 - part);
            i += 1;
        }
        Self(U704::from_words(words))
    }

    /// `self` mod 2^bits, for a public number of bits.
    #[must_use]
    pub const fn low_bits(&self, bits: u32) -> Self {
        self.minus(&self.shifted_right(bits).shifted_left(bits))
    }

    /// Quotient and remainder. A divisor of 0 counts as 1.
    pub const fn div_rem_vartime(&self, divisor: u32) -> (Self, u32) {
        // crypto-bigint's division has a panic site.
        let divisor = if divisor == 0 { 1 } else { divisor as WideWord };
        let (mut words, mut rest, mut i) = (self.0.to_words(), 0, WORDS);
        while i > 0 {
            i -= 1;
            let wide = rest << BITS | words[i] as WideWord;
            if wide != 0 {
                (words[i], rest) = ((wide / divisor) as Word, wide % divisor);
            }
        }
        (Self(U704::from_words(words)), rest as u32)
    }

    /// The remainder of [`Self::div_rem_vartime`], for which a 32-bit core links no long division.
    pub fn rem_word_vartime(&self, divisor: u32) -> u32 {
        if usize::BITS >= 64 {
            return self.div_rem_vartime(divisor).1;
        }
        (0..self.bits_vartime()).rev().fold(0, |rest, bit| {
            let raised = 2 * u64::from(rest) + u64::from(self.bit(bit));
            raised.checked_sub(divisor.max(1).into()).unwrap_or(raised) as u32
        })
    }

    /// `self` mod `modulus`, for a modulus above 0.
    #[must_use]
    pub fn rem_vartime(&self, modulus: &Self) -> Self {
        let mut rest = *self;
        for shift in (0..=self.bits_vartime().saturating_sub(modulus.bits_vartime())).rev() {
            let multiple = modulus.shifted_left(shift);
            if rest >= multiple {
                rest = rest.minus(&multiple);
            }
        }
        rest
    }
}

/// The same bits, in two's complement.
impl From<&Uint> for Int<WORDS> {
    #[inline]
    fn from(value: &Uint) -> Self {
        Self::from_words(value.0.to_words())
    }
}

/// The value modulo 2^704.
impl From<&Int<WORDS>> for Uint {
    #[inline]
    fn from(value: &Int<WORDS>) -> Self {
        Self(U704::from_words(*value.words()))
    }
}
