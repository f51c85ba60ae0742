//! Bytes into and out of one state.

use crate::scalar::{from_stored, to_stored};

/// SHAKE's domain bits and the first bit of the padding.
const SUFFIX: u8 = 0x1F;

/// Pads a block that holds `used` < `rate` bytes.
#[inline(always)]
pub(crate) fn pad(state: &mut [u64; 25], rate: usize, used: usize) {
    xor_into(state, used, &[SUFFIX]);
    state[rate / 8 - 1] ^= to_stored(rate / 8 - 1, 1 << 63);
}

/// Adds whole words, from number `first` on.
#[cfg_attr(target_arch = "arm", inline(never))]
#[cfg_attr(not(target_arch = "arm"), inline(always))]
fn xor_words(state: &mut [u64; 25], first: usize, words: &[[u8; 8]]) {
    for (index, bytes) in (first..).zip(words) {
        let Some(word) = state.get_mut(index) else {
            return;
        };
        *word ^= to_stored(index, u64::from_le_bytes(*bytes));
    }
}

#[cfg_attr(target_arch = "arm", inline(never))]
#[cfg_attr(not(target_arch = "arm"), inline(always))]
pub(crate) fn copy_words(state: &[u64; 25], first: usize, words: &mut [[u8; 8]]) {
    for (index, bytes) in (first..).zip(words) {
        let Some(&word) = state.get(index) else {
            return;
        };
        *bytes = from_stored(index, word).to_le_bytes();
    }
}

/// How many of `len` bytes at `offset` come before a word boundary.
fn unaligned_len(offset: usize, len: usize) -> usize {
    len.min(offset.wrapping_neg() % 8)
}

/// Adds `bytes` to the state from byte `offset` on, within one block.
#[cfg_attr(target_arch = "arm", inline(never))]
#[cfg_attr(not(target_arch = "arm"), inline)]
pub(crate) fn xor_into(state: &mut [u64; 25], offset: usize, bytes: &[u8]) {
    let (head, rest) = bytes.split_at(unaligned_len(offset, bytes.len()));
    let ((words, tail), first) = (rest.as_chunks::<8>(), offset.div_ceil(8));
    xor_words(state, first, words);
    for (offset, bytes) in [(offset, head), (8 * (first + words.len()), tail)] {
        if !bytes.is_empty() {
            let gather = |word: u64, &byte| word << 8 | u64::from(byte);
            let word = bytes.iter().rfold(0, gather) << (offset % 8 * 8);
            xor_words(state, offset / 8, &[word.to_le_bytes()]);
        }
    }
}

/// Copies the state from byte `offset` on, within one block.
#[inline]
pub(crate) fn copy_from(state: &[u64; 25], offset: usize, out: &mut [u8]) {
    let scatter = |offset: usize, out: &mut [u8]| {
        if !out.is_empty() {
            let mut word = [[0; 8]];
            copy_words(state, offset / 8, &mut word);
            let mut word = u64::from_le_bytes(word[0]) >> (offset % 8 * 8);
            for byte in out {
                (*byte, word) = (word as u8, word >> 8);
            }
        }
    };
    let (head, rest) = out.split_at_mut(unaligned_len(offset, out.len()));
    let ((words, tail), first) = (rest.as_chunks_mut::<8>(), offset.div_ceil(8));
    scatter(offset, head);
    copy_words(state, first, words);
    scatter(8 * (first + words.len()), tail);
}
