//! The Montgomery product in 32-bit words.

use pqseal_cpu::unrolled;

use super::Field;
use super::words::{Word, Words, word_of};

/// Σ a·b / R, below 2p. A Cortex-M4 has too few registers for a row's sum, so one pass over it adds
/// every term, reduces and shifts, with one `umaal` for each pair of words.
#[inline(never)]
pub(super) fn sum_of_products<F: Field, const K: usize>(
    field: F,
    terms: [[&F::Words; 2]; K],
) -> F::Words {
    const { assert!(K == 1 || K == 2) };
    let (modulus, mut sum) = (field.modulus(), F::Words::ZERO);
    let zeros = (modulus.two_power() / <F::Words as Words>::Word::BITS) as usize;
    for i in 0..F::Words::LEN {
        let (t, zero) = (sum.as_mut(), <F::Words as Words>::Word::ZERO);
        let factors = [terms[0][0].as_ref()[i], terms[K - 1][0].as_ref()[i]];
        // A carry that is known to be zero makes the compiler take `umaal` apart.
        let (mut carries, mut q, mut top) = ([zero.opaque(), zero], zero, zero);
        if K == 2 {
            carries[1] = carries[0];
        }
        unrolled!(j < F::Words::LEN, {
            let mut word = t[j];
            (word, carries[0]) = terms[0][1].as_ref()[j].mul_add(factors[0], word, carries[0]);
            if K == 2 {
                (word, carries[1]) =
                    terms[K - 1][1].as_ref()[j].mul_add(factors[1], word, carries[1]);
            }
            if j == 0 {
                q = word;
            }
            if j >= zeros {
                (word, top) = q.mul_add(word_of(&modulus.plus_one, j), word, top);
            }
            if let Some(below) = j.checked_sub(1) {
                t[below] = word;
            }
        });
        t[F::Words::LEN - 1] = top
            .add_carry(carries[0], false)
            .0
            .add_carry(carries[1], false)
            .0;
    }
    sum
}
