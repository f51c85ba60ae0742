//! The product of the challenge and a polynomial of s1 or s2, four coefficients to a machine word.

use pqseal_cpu::{is_negative, unrolled};
use pqseal_ntt::q8380417::N;

use crate::challenge::Challenge;
use crate::encode::packed_s;
use crate::rounding::slack;
use crate::set::Set;

/// The words of the product that stay in registers.
const WORDS: usize = 4;
const RUN: usize = 4 * WORDS;

/// Adds c times polynomial `i` of s1 ‖ −s2. Returns whether a coefficient then reaches `bound` in size.
#[inline(never)]
pub fn add_c_times_s<S: Set>(
    secret: &S::Secret,
    sum: &mut [i32; N],
    c: &Challenge,
    i: usize,
    bound: i32,
) -> bool {
    // eta + s, eta − s and the start of the first again, so that a run of X^power·s is a window.
    let mut table = [0u8; 2 * N + RUN];
    let (plus, minus) = if i < S::P.l { (0, N) } else { (N, 0) };
    S::S.for_each_field(packed_s::<S>(secret, i), |at, field| {
        (table[plus + at], table[minus + at]) = ((2 * S::P.eta - field) as u8, field as u8);
    });
    let (both, again) = table.split_at_mut(2 * N);
    again.copy_from_slice(&both[..RUN]);

    let mut all = 0;
    for powers in c
        .powers()
        .chunks(const { (u8::MAX as i32 / (2 * S::P.eta)) as usize })
    {
        let bias = S::P.eta * powers.len() as i32;
        all = 0;
        for (run, sums) in sum.as_chunks_mut::<RUN>().0.iter_mut().enumerate() {
            let bytes = add_windows(&table, powers, run * RUN);
            for (sum, &byte) in sums.iter_mut().zip(bytes.as_flattened()) {
                *sum += i32::from(byte) - bias;
                all |= slack(*sum, bound);
            }
        }
    }
    is_negative(all)
}

/// There are too few terms for one byte to carry into the next.
#[inline(never)]
fn add_windows(table: &[u8; 2 * N + RUN], powers: &[u16], start: usize) -> [[u8; 4]; WORDS] {
    let mut words = [0u32; WORDS];
    for &power in powers {
        let window = &table[start.wrapping_sub(power.into()) % (2 * N)..][..RUN];
        unrolled!(k < WORDS, {
            words[k % WORDS] =
                words[k % WORDS].wrapping_add(u32::from_le_bytes(window.as_chunks().0[k]));
        });
    }
    words.map(u32::to_le_bytes)
}
