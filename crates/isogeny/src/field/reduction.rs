//! What every Montgomery product needs: the radix, the multiples of p, and one step of reduction.

use super::modulus::Radix;
use super::words::{self, Word, Words, from_uint};
use super::{Backend, Field};

#[inline(always)]
pub(super) fn radix<F: Field>(field: F) -> &'static Radix {
    field.modulus().radix::<<F::Words as Words>::Word>()
}

/// 2^log · p, for log ≤ 3.
#[inline(always)]
pub(super) fn multiple<F: Field>(field: F, log: usize) -> F::Words {
    let mut words: F::Words = from_uint(&field.modulus().multiples[log % 4]);
    // A constant lowest word makes the compiler break the carry chain that it starts.
    words.as_mut()[0] = words.as_ref()[0].opaque();
    words
}

/// Divides the integer whose words are `sum` and then `top` by the word size, mod p.
///
/// p ≡ −1 modulo the word size, so the multiple of p that clears a low word q is q·p itself, and
/// adding it means dropping q and adding q·(p + 1), whose low words are zero.
#[inline(always)]
pub(super) fn reduce_word<F: Field>(field: F, sum: &mut F::Words, top: <F::Words as Words>::Word) {
    let plus_one: F::Words = from_uint(&field.modulus().plus_one);
    let zeros = (field.modulus().two_power() / <F::Words as Words>::Word::BITS) as usize;
    let (zeros, sum) = (zeros.min(F::Words::LEN), sum.as_mut());
    let q = sum[0];
    let top = field
        .backend()
        .mul_add_row(&mut sum[zeros..], top, &plus_one.as_ref()[zeros..], q);
    words::shift_in(sum, top);
}
