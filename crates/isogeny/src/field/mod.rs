//! Fp and Fp2 = Fp[i], i² = −1, for every prime p = c·2^f − 1 with f ≥ 64.
//!
//! crypto-bigint's Montgomery form cannot use the shape of p, reduce a sum of products once, or
//! leave a sum unreduced. It is the oracle of the tests instead.

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod aarch64;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod adx;
mod fp;
mod fp2;
mod gcd;
mod modulus;
mod montgomery;
mod narrow;
pub mod primes;
mod reduction;
pqseal_cpu::with_armv7em!(
    mod umaal;
);
#[cfg(feature = "extension")]
pub(crate) mod unreduced;
mod wide;
mod words;

use core::fmt::Debug;
use core::marker::PhantomData;

use pqseal_cpu::Portable;

pub use fp::Fp;
pub use fp2::{Fp2, Loose};
pub use modulus::Modulus;
pub use words::{Word, Words};

/// A prime that is known at compile time.
pub trait Prime: Copy + Debug + 'static {
    /// The prime and its constants.
    const MODULUS: &'static Modulus;
    /// The fewest 64-bit words that hold 4p.
    type Words64: Words<Word = u64>;
    /// The fewest 32-bit words that hold 4p.
    type Words32: Words<Word = u32>;
}

/// A word size, and the instructions that multiply words. Only this crate implements it, for tokens
/// of `pqseal_cpu`.
pub trait Backend: Copy + Debug {
    /// One limb.
    #[doc(hidden)]
    type Word: Word;
    /// The limbs of an element modulo `P`.
    #[doc(hidden)]
    type Words<P: Prime>: Words<Word = Self::Word>;

    /// Sets `sum` to `row` · `factor` and returns the word above it.
    #[doc(hidden)]
    #[inline(always)]
    fn mul_row(self, sum: &mut [Self::Word], row: &[Self::Word], factor: Self::Word) -> Self::Word {
        sum.fill(Word::ZERO);
        self.mul_add_row(sum, Word::ZERO, row, factor)
    }

    /// Adds `row` · `factor` to `sum` and returns the word above it.
    #[doc(hidden)]
    #[inline(always)]
    fn mul_add_new_row(
        self,
        sum: &mut [Self::Word],
        row: &[Self::Word],
        factor: Self::Word,
    ) -> Self::Word {
        self.mul_add_row(sum, Word::ZERO, row, factor)
    }

    /// Adds `row` · `factor` to the integer whose words are `sum` and then `top`, and returns the
    /// new `top`. The result must fit.
    #[doc(hidden)]
    #[inline(always)]
    fn mul_add_row(
        self,
        sum: &mut [Self::Word],
        top: Self::Word,
        row: &[Self::Word],
        factor: Self::Word,
    ) -> Self::Word {
        let mut carry = Word::ZERO;
        for (sum, &word) in sum.iter_mut().zip(row) {
            (*sum, carry) = word.mul_add(factor, *sum, carry);
        }
        let (top, overflow) = top.add_carry(carry, false);
        debug_assert!(!overflow);
        top
    }

    /// `value` − `bound`, or `value` if that is negative. The bound is p or 2p.
    #[doc(hidden)]
    #[inline(always)]
    fn reduce_once<T: Words<Word = Self::Word>>(self, value: &T, bound: &T) -> T {
        words::sub_wrapping_at(value, bound, bound)
    }
}

/// Plain Rust on the target's own word size.
impl Backend for Portable {
    core::cfg_select! {
        target_pointer_width = "64" => {
            type Word = u64;
            type Words<P: Prime> = P::Words64;
        }
        _ => {
            type Word = u32;
            type Words<P: Prime> = P::Words32;
        }
    }
}

/// Plain Rust on 32-bit words: what [`Portable`] is on a microcontroller, on any target.
#[cfg(feature = "testing")]
#[derive(Clone, Copy, Debug)]
pub struct Portable32;

#[cfg(feature = "testing")]
impl Backend for Portable32 {
    type Word = u32;
    type Words<P: Prime> = P::Words32;
}

/// A prime and the means to compute modulo it.
pub trait Field: Copy + Debug {
    /// The limbs of an element: the fewest that hold 4p.
    type Words: Words;
    /// What multiplies them.
    type Backend: Backend<Word = <Self::Words as Words>::Word>;

    /// The prime.
    fn modulus(self) -> &'static Modulus;

    /// The token of the instructions in use.
    fn backend(self) -> Self::Backend;

    /// Hears of each operation and its cost in Fp products, by the metric of the AprèsSQI paper:
    /// 3 for a product and 2 for a square in Fp2, and log2 p for an inversion, a square root or a
    /// Legendre symbol in Fp.
    #[inline(always)]
    fn tally(self, _products: u32) {}
}

/// The field of the prime `P` on the backend `B`, with code of its own and every constant folded.
#[derive(Clone, Copy, Debug)]
pub struct Gf<P, B>(B, PhantomData<P>);

impl<P: Prime, B: Backend> Gf<P, B> {
    /// The field on this backend. With the wrong number of words in `P`, this does not compile.
    pub fn new(backend: B) -> Self {
        const {
            let fits = P::MODULUS.radix::<B::Word>().bits == B::Words::<P>::BITS;
            assert!(fits, "a Prime must have the fewest words that hold 4p");
        }
        Self(backend, PhantomData)
    }
}

impl<P: Prime, B: Backend> Field for Gf<P, B> {
    type Words = B::Words<P>;
    type Backend = B;

    #[inline(always)]
    fn modulus(self) -> &'static Modulus {
        P::MODULUS
    }

    #[inline(always)]
    fn backend(self) -> B {
        self.0
    }
}

/// The field of any prime with as many words as `P`: slower than [`Gf`], but one copy of the code
/// serves them all.
#[derive(Clone, Copy, Debug)]
pub struct AnyPrime<P, B>(Gf<P, B>, &'static Modulus);

impl<P: Prime, B: Backend> AnyPrime<P, B> {
    /// The field of `modulus`, if it has the right number of words.
    pub fn new(modulus: &'static Modulus, backend: B) -> Option<Self> {
        let fits = modulus.radix::<B::Word>().bits == B::Words::<P>::BITS;
        fits.then_some(Self(Gf::new(backend), modulus))
    }
}

impl<P: Prime, B: Backend> Field for AnyPrime<P, B> {
    type Words = B::Words<P>;
    type Backend = B;

    #[inline(always)]
    fn modulus(self) -> &'static Modulus {
        self.1
    }

    #[inline(always)]
    fn backend(self) -> B {
        self.0.backend()
    }
}
