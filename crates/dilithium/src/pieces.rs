//! Rejection sampling that holds one block of its stream at a time.

use pqseal_cpu::{Backend, declassify, is_negative};
use pqseal_ntt::q8380417::N;
use pqseal_xof::Streams;

use crate::params::{Hash, SEED_LEN};
use crate::set::{MaskStreams, MatrixStreams, Set};

/// RejNTTPoly for Â\[i\]\[j\], which is not stored. `take` gets the count of slots so far and more
/// candidates, and returns the new count.
#[inline(always)]
pub fn sample_entry<S: Set>(
    cpu: Backend,
    rho: &[u8; SEED_LEN],
    (i, j): (usize, usize),
    mut take: impl FnMut(usize, &[[u8; 3]]) -> usize,
) {
    let mut filled = 0;
    MatrixStreams::<S>::for_each_block(cpu, rho, (256 * i + j) as u16, |block| {
        filled = take(filled, block.as_chunks().0);
        filled < N
    });
}

/// ExpandMask, for one polynomial. Only round 2 refuses any field.
#[inline(never)]
pub fn expand_mask<S: Set>(cpu: Backend, seed: &Hash, nonce: usize, y: &mut [i32; N]) {
    #[cfg(test)]
    let nonce = {
        let mut nonce = [nonce];
        pqseal_testkit::faults::flip("a nonce", &mut nonce, 3);
        nonce[0]
    };
    let mut progress = (0, 0u32, 0);
    MaskStreams::<S>::for_each_block(cpu, seed, nonce as u16, |block| {
        let (bits, limit) = (S::Z.bits(), S::P.z_top + S::P.gamma1);
        let (mut filled, mut pending, mut count) = progress;
        for &byte in block {
            (pending, count) = (pending | u32::from(byte) << count, count + 8);
            if count >= bits {
                let Some(next) = y.get_mut(filled) else { break };
                let field = (pending & ((1 << bits) - 1)) as i32;
                (*next, pending, count) = (S::Z.decode(field), pending >> bits, count - bits);
                // Public: whether a candidate is refused says nothing about those that are kept.
                filled += usize::from(limit == 1 << bits || declassify(is_negative(field - limit)));
            }
        }
        progress = (filled, pending, count);
        filled < N
    });
}
