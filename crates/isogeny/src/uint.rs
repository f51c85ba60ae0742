//! Unsigned integers for primes, exponents and scalars.
//!
//! One width serves every prime, so that constants come from plain `const fn`s and can be cut into
//! words of either size.

use core::cmp::Ordering;

const LIMBS: usize = 11;

/// An integer below 2^704. Arithmetic wraps. Comparisons take variable time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Uint(pub(crate) [u64; LIMBS]);

impl Uint {
    /// 0.
    pub const ZERO: Self = Self::new(0);
    /// 1.
    pub const ONE: Self = Self::new(1);

    /// Widens a word.
    pub const fn new(value: u64) -> Self {
        let mut limbs = [0; LIMBS];
        limbs[0] = value;
        Self(limbs)
    }

    /// The constant with these lowercase hexadecimal digits.
    pub(crate) const fn from_hex(digits: &str) -> Self {
        let digits = digits.as_bytes();
        let (mut limbs, mut i) = ([0; LIMBS], 0);
        while i < digits.len() {
            let digit = digits[digits.len() - 1 - i] as char;
            limbs[i / 16] |= (digit.to_digit(16).unwrap() as u64) << (4 * (i % 16));
            i += 1;
        }
        Self(limbs)
    }

    /// Reads up to 88 little-endian bytes.
    pub fn from_le_bytes(bytes: &[u8]) -> Self {
        let mut value = Self::ZERO;
        for (limb, chunk) in value.0.iter_mut().zip(bytes.chunks(8)) {
            *limb = chunk.iter().rfold(0, |sum, &b| sum << 8 | u64::from(b));
        }
        value
    }

    /// Fills `bytes` with the lowest little-endian bytes.
    pub fn write_le_bytes(&self, bytes: &mut [u8]) {
        for (i, byte) in bytes.iter_mut().enumerate() {
            *byte = (self.limb(i / 8) >> (8 * (i % 8))) as u8;
        }
    }

    /// Bits 64·index and up; zero beyond the top.
    #[inline(always)]
    pub const fn limb(&self, index: usize) -> u64 {
        if index < LIMBS { self.0[index] } else { 0 }
    }

    /// The 64 bits from `shift` upwards.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    #[inline]
    pub(crate) fn word_at(&self, shift: usize) -> u64 {
        let (whole, part) = (shift / 64, shift % 64);
        self.limb(whole) >> part | self.limb(whole + 1) << 1 << (63 - part)
    }

    /// Sets the bits of `word` from `shift` upwards.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    #[inline]
    pub(crate) fn or_word_at(&mut self, shift: usize, word: u64) {
        let halves = [word << (shift % 64), word >> 1 >> (63 - shift % 64)];
        self.0
            .iter_mut()
            .skip(shift / 64)
            .zip(halves)
            .for_each(|(limb, half)| *limb |= half);
    }

    /// The bit of weight 2^index.
    #[inline]
    pub const fn bit(&self, index: u32) -> bool {
        self.limb(index as usize / 64) >> (index % 64) & 1 == 1
    }

    /// Whether `self` is less than `other`, for secrets below 2^703.
    pub(crate) fn is_below(&self, other: &Self) -> subtle::Choice {
        self.minus(other).secret_bit(64 * LIMBS as u32 - 1)
    }

    /// [`Self::bit`] of a secret.
    pub(crate) fn secret_bit(&self, index: u32) -> subtle::Choice {
        u8::from(self.bit(index)).into()
    }

    /// The least n with `self` < 2^n.
    pub const fn bits_vartime(&self) -> u32 {
        let mut i = LIMBS;
        while i > 0 {
            i -= 1;
            if self.limb(i) != 0 {
                return 64 * (i as u32 + 1) - self.limb(i).leading_zeros();
            }
        }
        0
    }

    /// `self` + `other`.
    #[must_use]
    pub const fn plus(&self, other: &Self) -> Self {
        let (mut sum, mut carry, mut i) = (Self::ZERO, 0, 0);
        while i < LIMBS {
            let wide = self.0[i] as u128 + other.0[i] as u128 + carry;
            (sum.0[i], carry) = (wide as u64, wide >> 64);
            i += 1;
        }
        sum
    }

    /// `self` − `other`.
    #[must_use]
    pub const fn minus(&self, other: &Self) -> Self {
        let (mut difference, mut borrow, mut i) = (Self::ZERO, 0, 0);
        while i < LIMBS {
            let wide = (self.0[i] as u128).wrapping_sub(other.0[i] as u128 + borrow);
            (difference.0[i], borrow) = (wide as u64, wide >> 127);
            i += 1;
        }
        difference
    }

    /// `self` · base^exponent.
    #[must_use]
    pub const fn times_power(&self, base: u32, mut exponent: u32) -> Self {
        let mut product = *self;
        while exponent > 0 {
            let (mut carry, mut i) = (0, 0);
            while i < LIMBS {
                let wide = product.0[i] as u128 * base as u128 + carry;
                (product.0[i], carry) = (wide as u64, wide >> 64);
                i += 1;
            }
            exponent -= 1;
        }
        product
    }

    /// `self` · 2^shift, for a public shift.
    #[must_use]
    pub const fn shifted_left(&self, shift: u32) -> Self {
        let (whole, part) = (shift as usize / 64, shift % 64);
        let (mut result, mut i) = (Self::ZERO, whole);
        while i < LIMBS {
            let below = self.limb((i - whole).wrapping_sub(1));
            result.0[i] = self.limb(i - whole) << part | below >> 1 >> (63 - part);
            i += 1;
        }
        result
    }

    /// `self` / 2^shift rounded down, for a public shift.
    #[must_use]
    #[inline]
    pub const fn shifted_right(&self, shift: u32) -> Self {
        let (whole, part) = (shift as usize / 64, shift % 64);
        let (mut result, mut i) = (Self::ZERO, 0);
        while i < LIMBS {
            let above = self.limb(i + whole + 1);
            result.0[i] = self.limb(i + whole) >> part | above << 1 << (63 - part);
            i += 1;
        }
        result
    }

    /// `self` mod 2^bits, for a public number of bits.
    #[must_use]
    pub const fn low_bits(&self, bits: u32) -> Self {
        self.minus(&self.shifted_right(bits).shifted_left(bits))
    }

    /// Quotient and remainder. A divisor of 0 counts as 1.
    pub const fn div_rem_vartime(&self, divisor: u32) -> (Self, u32) {
        let divisor = if divisor == 0 { 1 } else { divisor as u64 };
        let (mut quotient, mut rest, mut i) = (Self::ZERO, 0, LIMBS);
        while i > 0 {
            i -= 1;
            if rest != 0 || self.0[i] != 0 {
                let high = rest << 32 | self.0[i] >> 32;
                let low = (high % divisor) << 32 | self.0[i] & 0xffff_ffff;
                (quotient.0[i], rest) = (((high / divisor) << 32) | (low / divisor), low % divisor);
            }
        }
        (quotient, rest as u32)
    }

    /// The remainder of [`Self::div_rem_vartime`], for which a 32-bit core links no long division.
    pub(crate) fn rem_word_vartime(&self, divisor: u32) -> u32 {
        let divisor = divisor.max(1);
        if usize::BITS >= 64 {
            return self.div_rem_vartime(divisor).1;
        }
        (0..self.bits_vartime()).rev().fold(0, |rest, bit| {
            let raised = 2 * u64::from(rest) + u64::from(self.bit(bit));
            raised.checked_sub(divisor.into()).unwrap_or(raised) as u32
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

    #[inline]
    pub(crate) const fn compare_vartime(&self, other: &Self) -> Ordering {
        let mut i = LIMBS;
        while i > 0 {
            i -= 1;
            if self.0[i] != other.0[i] {
                let less = self.0[i] < other.0[i];
                return if less {
                    Ordering::Less
                } else {
                    Ordering::Greater
                };
            }
        }
        Ordering::Equal
    }
}

impl Ord for Uint {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.compare_vartime(other)
    }
}

impl PartialOrd for Uint {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
