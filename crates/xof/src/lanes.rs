//! One SHAKE stream to each 64-bit lane of a vector.

use crate::keccak::{self, Words};
use crate::streams::Batch;

/// Vectors of `N` words, one from each of `N` states.
pub(crate) trait Lanes<const N: usize>: Words {
    fn load(self, words: [u64; N]) -> Self::Word;
    fn store(self, vector: Self::Word) -> [[u8; 8]; N];
    fn transpose(self, vectors: &[Self::Word; N]) -> [Self::Word; N];
}

/// Computes a batch of at most `N` streams.
#[inline(always)]
pub(crate) fn squeeze_lanes<W: Lanes<N>, const N: usize>(w: W, batch: &mut Batch<'_>) {
    let mut state = [w.splat(0); 25];
    for (word, &common) in state.iter_mut().zip(&batch.common) {
        *word = w.splat(common);
    }
    let mut nonces = [0; N];
    for (wide, &nonce) in nonces.iter_mut().zip(batch.nonces) {
        *wide = u64::from(nonce);
    }
    state[batch.nonce_word] = w.xor(state[batch.nonce_word], w.load(nonces));

    let (words, stride) = (batch.rate / 8, batch.len / 8);
    let out = batch.out.as_chunks_mut::<8>().0;
    for block in (0..stride).step_by(words) {
        keccak::permute(w, &mut state);
        for group in 0..words.div_ceil(N) {
            // The last group overlaps the one before it.
            let first = (group * N).min(words - N);
            let Some(vectors) = state[first..].first_chunk() else {
                break;
            };
            for (lane, vector) in w.transpose(vectors).into_iter().enumerate() {
                let at = lane * stride + block + first;
                if let Some(out) = out.get_mut(at..at + N) {
                    out.copy_from_slice(&w.store(vector));
                }
            }
        }
    }
}
