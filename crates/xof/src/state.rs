//! Bytes into and out of one state.

use crate::scalar::{from_stored, to_stored};

/// SHAKE's domain bits and the first bit of the padding.
const SUFFIX: u8 = 0x1F;

/// Pads a block that holds `used` < `rate` bytes.
#[inline(always)]
pub(crate) fn pad(state: &mut [u64; 25], rate: usize, used: usize) {
    xor_into(state, used, &[SUFFIX]);
    state[rate / 8 - 1] ^= const { to_stored(1 << 63) };
}

/// How many of `len` bytes at `offset` come before a word boundary.
fn unaligned_len(offset: usize, len: usize) -> usize {
    len.min(offset.wrapping_neg() % 8)
}

/// Adds `bytes` to the state from byte `offset` on, within one block.
#[inline]
pub(crate) fn xor_into(state: &mut [u64; 25], offset: usize, bytes: &[u8]) {
    let gather = |bytes: &[u8]| {
        bytes
            .iter()
            .rfold(0, |word, &byte| word << 8 | u64::from(byte))
    };
    let (head, rest) = bytes.split_at(unaligned_len(offset, bytes.len()));
    let (words, tail) = rest.as_chunks::<8>();
    let mut state = state[(offset / 8).min(25)..].iter_mut();
    if !head.is_empty()
        && let Some(word) = state.next()
    {
        *word ^= to_stored(gather(head) << (offset % 8 * 8));
    }
    let (whole, after) = split_at_most(state.into_slice(), words.len());
    for (word, bytes) in whole.iter_mut().zip(words) {
        *word ^= to_stored(u64::from_le_bytes(*bytes));
    }
    if !tail.is_empty()
        && let Some(word) = after.first_mut()
    {
        *word ^= to_stored(gather(tail));
    }
}

fn split_at_most<T>(values: &mut [T], len: usize) -> (&mut [T], &mut [T]) {
    values.split_at_mut(len.min(values.len()))
}

/// Copies the state from byte `offset` on, within one block.
#[inline]
pub(crate) fn copy_from(state: &[u64; 25], offset: usize, out: &mut [u8]) {
    let scatter = |index: usize, skipped: usize, out: &mut [u8]| {
        if !out.is_empty()
            && let Some(&word) = state.get(index)
        {
            let bytes = (from_stored(word) >> (8 * skipped)).to_le_bytes();
            out.iter_mut()
                .zip(bytes)
                .for_each(|(out, byte)| *out = byte);
        }
    };
    let (head, rest) = out.split_at_mut(unaligned_len(offset, out.len()));
    let (words, tail) = rest.as_chunks_mut::<8>();
    let first = offset.div_ceil(8).min(25);
    scatter(offset / 8, offset % 8, head);
    for (bytes, &word) in words.iter_mut().zip(&state[first..]) {
        *bytes = from_stored(word).to_le_bytes();
    }
    scatter(first + words.len(), 0, tail);
}
