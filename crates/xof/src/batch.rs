//! The streams that one call of a kernel computes.

use crate::kernels::Request;
use crate::state::pad;

/// Streams whose first blocks differ in one word.
pub(crate) struct Batch<'a> {
    pub rate: usize,
    /// The padded first block, with a nonce of 0.
    pub common: [u64; 25],
    /// The word that holds the nonce, in its low bits.
    pub nonce_word: usize,
    pub nonces: &'a [u16],
    /// `len` bytes for each nonce.
    pub out: &'a mut [u8],
    pub len: usize,
}

impl<'a> Batch<'a> {
    /// The first streams of `request`, at most `lanes` of them.
    #[inline]
    pub fn new(request: &Request<'a>, lanes: usize, out: &'a mut [u8]) -> Self {
        let Request {
            rate, seed, len, ..
        } = *request;
        let nonces = &request.nonces[..request.nonces.len().min(lanes)];
        let mut common = [0; 25];
        for (word, bytes) in common.iter_mut().zip(seed.as_chunks().0) {
            *word = u64::from_le_bytes(*bytes);
        }
        pad(&mut common, rate, seed.len() + 2);
        Self {
            rate,
            common,
            nonce_word: seed.len() / 8,
            nonces,
            out: &mut out[..nonces.len() * len],
            len,
        }
    }
}
