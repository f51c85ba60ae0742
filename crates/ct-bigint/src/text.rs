//! Parsing and printing, in variable time.

use core::fmt;
use core::str::FromStr;

use crate::word::{BITS, WideWord, Word, join};
use crate::{Bounded, Int, limbs};

/// Why a text is not an [`Int`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseError {
    /// It is empty, or has a character that is not a digit of the radix.
    NotANumber,
    /// The number does not fit the width.
    TooLarge,
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotANumber => "not an integer",
            Self::TooLarge => "the integer is too large",
        })
    }
}

impl core::error::Error for ParseError {}

impl<const L: usize> Int<L> {
    /// Reads an optional `-` and digits of a `radix` up to 36. Variable time in the text.
    ///
    /// # Errors
    /// If the text is not such a number, or the number does not fit.
    pub fn from_str_radix_vartime(text: &str, radix: u32) -> Result<Self, ParseError> {
        let digits = text.strip_prefix('-').unwrap_or(text);
        if digits.is_empty() {
            return Err(ParseError::NotANumber);
        }
        let mut words = [0; L];
        for digit in digits.chars() {
            let digit = digit.to_digit(36).filter(|&digit| digit < radix);
            let mut carry = digit.ok_or(ParseError::NotANumber)? as Word;
            for word in &mut words {
                (*word, carry) = Word::carrying_mul(*word, radix as Word, carry);
            }
            if carry != 0 {
                return Err(ParseError::TooLarge);
            }
        }
        let negative = digits.len() < text.len() && words != [0; L];
        let value = Self::from_words(words).wrapping_negate_if(u8::from(negative).into());
        let fits = bool::from(value.is_negative()) == negative;
        fits.then_some(value).ok_or(ParseError::TooLarge)
    }

    /// Writes the sign and the magnitude, in radix 10 or 16.
    fn write(&self, f: &mut fmt::Formatter<'_>, radix: Word, prefix: &str) -> fmt::Result {
        let sign = limbs::sign(self.words());
        let mut words = *self.words();
        limbs::flip_and_increment(&mut words, sign, sign);
        // A word has at most `BITS / 3` digits.
        let mut digits = [[0; BITS as usize / 3]; L];
        let digits = digits.as_flattened_mut();
        let mut start = digits.len();
        while start == digits.len() || words != [0; L] {
            let mut rest = 0;
            for word in words.iter_mut().rev() {
                let wide = join(rest, *word);
                *word = (wide / WideWord::from(radix)) as Word;
                rest = (wide % WideWord::from(radix)) as Word;
            }
            start -= 1;
            digits[start] = b"0123456789abcdef"[rest as usize];
        }
        let text = core::str::from_utf8(&digits[start..]).map_err(|_| fmt::Error)?;
        f.pad_integral(sign == 0, prefix, text)
    }
}

/// Decimal, in variable time.
impl<const L: usize> FromStr for Int<L> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::from_str_radix_vartime(text, 10)
    }
}

impl<const L: usize> fmt::Display for Int<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 10, "")
    }
}

impl<const L: usize> fmt::Debug for Int<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A sign and the magnitude, not two's complement.
impl<const L: usize> fmt::LowerHex for Int<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 16, "0x")
    }
}

/// The secret value in decimal, or `invalid`.
impl<const L: usize> fmt::Display for Bounded<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_int::<L>().into_option() {
            Some(value) => value.fmt(f),
            None => f.pad("invalid"),
        }
    }
}
