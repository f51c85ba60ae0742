//! The sponge of FIPS 202, section 4, for one message.

use pqseal_cpu::Backend;

use crate::scalar::{self, from_stored, to_stored};
use crate::{RATE_128, RATE_256};

/// SHAKE's domain bits and the first bit of the padding.
const SUFFIX: u8 = 0x1F;

/// SHAKE128, absorbing.
pub type Shake128 = Shake<RATE_128>;
/// SHAKE256, absorbing.
pub type Shake256 = Shake<RATE_256>;

/// A SHAKE that is taking input.
#[derive(Clone)]
pub struct Shake<const RATE: usize> {
    state: [u64; 25],
    /// The bytes of this block that are used, below `RATE` while absorbing.
    used: usize,
    /// Other targets have one permutation. There the field would cost flash: a `Result` keeps its
    /// variant in the spare values, and is then copied piece by piece.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    backend: Backend,
}

/// A SHAKE that is giving output.
#[derive(Clone)]
pub struct Reader<const RATE: usize>(Shake<RATE>);

impl<const RATE: usize> Shake<RATE> {
    /// Starts with no input.
    #[inline]
    pub fn new(backend: Backend) -> Self {
        const { assert!(RATE == RATE_128 || RATE == RATE_256) };
        let _ = backend;
        Self {
            state: [0; 25],
            used: 0,
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            backend,
        }
    }

    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    fn permute(&mut self) {
        match self.backend {
            Backend::Avx2(token) => scalar::permute_with_bmi(token, &mut self.state),
            Backend::Avx512(token) => crate::avx512::permute_one(token, &mut self.state),
            _ => scalar::permute(&mut self.state),
        }
    }

    #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
    #[inline(always)]
    fn permute(&mut self) {
        scalar::permute(&mut self.state);
    }

    /// Hashes the concatenation of `parts` into `out`.
    pub fn hash(backend: Backend, parts: &[&[u8]], out: &mut [u8]) {
        let mut shake = Self::new(backend);
        parts.iter().for_each(|part| shake.absorb(part));
        shake.end_input();
        shake.squeeze(out);
    }

    /// Takes more input.
    pub fn absorb(&mut self, mut input: &[u8]) {
        while !input.is_empty() {
            let (now, later) = input.split_at(input.len().min(RATE - self.used));
            xor_into(&mut self.state, self.used, now);
            (self.used, input) = (self.used + now.len(), later);
            if self.used == RATE {
                self.permute();
                self.used = 0;
            }
        }
    }

    /// Ends the input.
    #[inline]
    pub fn finish(mut self) -> Reader<RATE> {
        self.end_input();
        Reader(self)
    }

    // These three work in place, since each move of a state takes its size in stack.

    #[inline]
    pub(crate) fn end_input(&mut self) {
        pad(&mut self.state, RATE, self.used);
        self.used = RATE;
    }

    /// Passes over one block of output, from the end of the last.
    pub(crate) fn skip_block(&mut self) {
        debug_assert_eq!(self.used, RATE);
        self.permute();
    }

    pub(crate) fn squeeze(&mut self, mut out: &mut [u8]) {
        while !out.is_empty() {
            if self.used == RATE {
                self.skip_block();
                self.used = 0;
            }
            let (now, later) = out.split_at_mut(out.len().min(RATE - self.used));
            copy_from(&self.state, self.used, now);
            (self.used, out) = (self.used + now.len(), later);
        }
    }
}

impl<const RATE: usize> Reader<RATE> {
    /// Fills `out` with the next bytes.
    #[inline]
    pub fn read(&mut self, out: &mut [u8]) {
        self.0.squeeze(out);
    }
}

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
fn copy_from(state: &[u64; 25], offset: usize, out: &mut [u8]) {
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
