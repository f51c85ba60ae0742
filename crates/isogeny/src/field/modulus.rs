//! The constants of a prime, derived from c and f.

use super::Word;
use crate::Uint;

/// A prime p = c·2^f − 1 and what the arithmetic needs to know about it.
#[derive(Debug, PartialEq, Eq)]
pub struct Modulus {
    cofactor: Uint,
    two_power: u32,
    bits: u32,
    /// p, 2p, 4p and 8p.
    pub(crate) multiples: [Uint; 4],
    pub(crate) plus_one: Uint,
    radix32: Radix,
    radix64: Radix,
}

/// The constants that depend on the Montgomery radix R = 2^bits, and so on the word size.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Radix {
    pub bits: u32,
    /// R mod p.
    pub one: Uint,
    /// R² mod p.
    pub r_squared: Uint,
    /// A factor of a product may be as large as 2^slack · p.
    ///
    /// For factors up to k·p the largest value to reduce is that of a square in Fp2,
    /// (a + b)(a − b + k·p) ≤ (3k·p/2)². The result is below 2p if that is below R·p, so k = 4
    /// needs R > 36p and k = 8 needs R > 144p. With less room than that the slack is 0.
    pub slack: usize,
}

impl Modulus {
    /// The modulus `cofactor` · 2^`two_power` − 1, which the caller knows to be prime.
    ///
    /// # Panics
    /// Unless the cofactor is odd, `two_power` is at least 64 and p is below 2^696.
    pub const fn new(cofactor: Uint, two_power: u32) -> Self {
        assert!(cofactor.bit(0) && two_power >= 64 && cofactor.bits_vartime() + two_power <= 696);
        let plus_one = cofactor.shifted_left(two_power);
        let p = plus_one.minus(&Uint::ONE);
        Self {
            cofactor,
            two_power,
            bits: p.bits_vartime(),
            multiples: [p, p.shifted_left(1), p.shifted_left(2), p.shifted_left(3)],
            plus_one,
            radix32: Radix::new(&p, 32),
            radix64: Radix::new(&p, 64),
        }
    }

    /// p.
    #[inline(always)]
    pub const fn prime(&self) -> &Uint {
        &self.multiples[0]
    }

    /// c, the odd part of p + 1.
    #[inline(always)]
    pub const fn cofactor(&self) -> &Uint {
        &self.cofactor
    }

    /// f, where 2^f is the largest power of two in p + 1.
    #[inline(always)]
    pub const fn two_power(&self) -> u32 {
        self.two_power
    }

    /// The length of p.
    #[inline(always)]
    pub const fn bits(&self) -> u32 {
        self.bits
    }

    #[inline(always)]
    pub(crate) const fn radix<W: Word>(&self) -> &Radix {
        if W::BITS == 32 {
            &self.radix32
        } else {
            &self.radix64
        }
    }

    /// 2^exponent mod p, for an exponent of at least the length of p.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    pub(crate) const fn power_of_two(&self, exponent: u32) -> Uint {
        doubled(
            Uint::ONE.shifted_left(self.bits - 1),
            exponent + 1 - self.bits,
            self.prime(),
        )
    }

    /// Whether `n` is a non-zero square mod p.
    pub fn is_square_vartime(&self, n: u32) -> bool {
        if n == 0 {
            return false;
        }
        // p ≡ 7 mod 8, so 2 is a square, and reciprocity turns (n/p) into (−p/n) for an odd n.
        let mut n = n >> n.trailing_zeros();
        let mut a = n - self.prime().rem_word_vartime(n);
        let mut square = true;
        while a != 0 {
            let twos = a.trailing_zeros();
            a >>= twos;
            square ^= twos % 2 == 1 && matches!(n % 8, 3 | 5);
            square ^= a & n & 2 != 0;
            (a, n) = (n.checked_rem(a).unwrap_or(0), a);
        }
        square
    }
}

impl Radix {
    const fn new(p: &Uint, word_bits: u32) -> Self {
        let length = p.bits_vartime();
        let bits = (length + 2).next_multiple_of(word_bits);
        let one = doubled(Uint::ONE.shifted_left(length - 1), bits + 1 - length, p);
        let slack = if p.times_power(144, 1).bits_vartime() <= bits {
            3
        } else if p.times_power(36, 1).bits_vartime() <= bits {
            2
        } else {
            0
        };
        Self {
            bits,
            one,
            r_squared: doubled(one, bits, p),
            slack,
        }
    }
}

/// `value` · 2^times mod p.
const fn doubled(mut value: Uint, mut times: u32, p: &Uint) -> Uint {
    while times > 0 {
        value = value.plus(&value);
        if !value.is_below_vartime(p) {
            value = value.minus(p);
        }
        times -= 1;
    }
    value
}
