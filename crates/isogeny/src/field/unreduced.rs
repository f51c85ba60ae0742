//! Sums of products that are reduced once, for polynomials, where additions outnumber products.
//! Variable time.

use core::ops::{Add, Sub};

use pqseal_cpu::array::Mapped;

use super::reduction::{multiple, radix};
use super::words::{self, Word, Words, from_uint};
use super::{Backend, Field, Fp, Fp2, Loose, montgomery};

/// A Montgomery form as the signed integer `top`·R + `low`. Its size must stay below 2^28·p.
#[derive(Clone, Copy)]
pub(crate) struct Unreduced<F: Field> {
    low: F::Words,
    top: i64,
}

/// An element of Fp2, as its real and imaginary parts.
#[derive(Clone, Copy)]
pub(crate) struct Sum<F: Field>(pub [Unreduced<F>; 2]);

impl<F: Field> Unreduced<F> {
    const WORD_BITS: u32 = <F::Words as Words>::Word::BITS;

    #[inline(always)]
    fn new(low: F::Words) -> Self {
        Self { low, top: 0 }
    }

    #[inline(always)]
    fn times_small(self, field: F, factor: u8) -> Self {
        let (mut low, word) = (F::Words::ZERO, Word::truncate(factor.into()));
        let carry: u64 = (field.backend())
            .mul_row(low.as_mut(), self.low.as_ref(), word)
            .into();
        let top = self.top * i64::from(factor) + carry as i64;
        Self { low, top }
    }

    /// The value over 2^`shift`, rounded down.
    #[inline(always)]
    fn above(self, shift: u32) -> i64 {
        let words = &self.low.as_ref()[(shift / Self::WORD_BITS) as usize..];
        let high = words.iter().rfold(i128::from(self.top), |high, &word| {
            high << Self::WORD_BITS | i128::from(word.into())
        });
        (high >> (shift % Self::WORD_BITS)) as i64
    }

    #[inline(always)]
    fn reduced(self, field: F) -> Fp<F> {
        let (modulus, mut words) = (field.modulus(), self.low);
        let (plus_one, shift) = (from_uint(&modulus.plus_one), modulus.bits() - 32);
        // 32 bits of p give value/p to within 1/4, so value − q·p is between p/4 and 7p/4.
        let divisor = Self::new(plus_one).above(shift);
        let q = (self.above(shift) - divisor / 2).div_euclid(divisor);
        debug_assert!(q.abs() <= 1 << 28);
        let mut carry = i128::from(q);
        for (word, &other) in words.as_mut().iter_mut().zip(plus_one.as_ref()) {
            carry += i128::from((*word).into()) - i128::from(q) * i128::from(other.into());
            *word = Word::truncate(carry as u64);
            carry >>= Self::WORD_BITS;
        }
        if radix(field).slack == 0 {
            words = montgomery::canonical(field, &words);
        }
        Fp { words, field }
    }
}

impl<F: Field> Add for Unreduced<F> {
    type Output = Self;

    #[inline(always)]
    fn add(mut self, other: Self) -> Self {
        let mut carry = false;
        for (word, &term) in self.low.as_mut().iter_mut().zip(other.low.as_ref()) {
            (*word, carry) = word.add_carry(term, carry);
        }
        self.top = (self.top as u64).carrying_add(other.top as u64, carry).0 as i64;
        self
    }
}

impl<F: Field> Sub for Unreduced<F> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        let (low, borrow) = words::sub_with_borrow(&self.low, &other.low, false);
        let top = (self.top as u64).borrowing_sub(other.top as u64, borrow).0 as i64;
        Self { low, top }
    }
}

impl<F: Field> Sum<F> {
    pub const ZERO: Self = Self(
        [Unreduced {
            low: F::Words::ZERO,
            top: 0,
        }; 2],
    );

    #[inline(always)]
    pub fn new(value: &Fp2<F>) -> Self {
        Self(value.parts.mapped(Unreduced::new))
    }

    #[inline(never)]
    pub fn set_product(&mut self, a: &Loose<F>, b: &Loose<F>) {
        a.field().tally(3);
        let [re, im] = montgomery::mul_complex(a.field(), &a.parts, &b.parts);
        self.0 = [Unreduced::new(re), Unreduced::new(im)];
    }

    #[inline(never)]
    pub fn set_square(&mut self, a: &Loose<F>) {
        a.field().tally(2);
        let [re, im] = montgomery::square_complex(a.field(), &a.parts);
        self.0 = [Unreduced::new(re), Unreduced::new(im)];
    }

    #[inline(always)]
    pub fn add(&mut self, term: &Self) {
        for part in 0..2 {
            self.0[part] = self.0[part] + term.0[part];
        }
    }

    #[inline(always)]
    pub fn add_product(&mut self, a: &Loose<F>, b: &Loose<F>) {
        self.add(&Self::new(&a.times(b)));
    }

    /// Adds (`n` + i) · `term`.
    #[inline(always)]
    pub fn add_small_multiple(&mut self, field: F, term: &Self, n: u8) {
        let [re, im] = &term.0;
        self.0[0] = re.times_small(field, n) + self.0[0] - *im;
        self.0[1] = im.times_small(field, n) + self.0[1] + *re;
    }

    #[inline(always)]
    pub fn reduced(&self, field: F) -> Fp2<F> {
        Fp2::new(self.0[0].reduced(field), self.0[1].reduced(field))
    }
}

/// `a` − `b`, as the reduced sum of `a` and −`b`. On x86-64 that takes half the instructions of the
/// operator, whose mask breaks the chain of carries.
#[inline(always)]
pub(crate) fn difference<F: Field>(a: Fp<F>, b: Fp<F>) -> Fp<F> {
    let bound = multiple(a.field, radix(a.field).slack.min(1));
    let words = montgomery::add(a.field, &a.words, &words::sub(&bound, &b.words).0);
    Fp { words, ..a }
}
