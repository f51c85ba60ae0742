//! One SHAKE stream to each 64-bit lane of a vector.

use pqseal_cpu::Token;

use crate::batch::Batch;
use crate::kernels::Request;
use crate::rounds::{self, Words};

/// Vectors of `N` words, one from each of `N` states.
pub(crate) trait Lanes<const N: usize>: Words {
    fn load(self, words: [u64; N]) -> Self::Word;
    fn store(self, vector: Self::Word) -> [[u8; 8]; N];
    fn transpose(self, vectors: &[Self::Word; N]) -> [Self::Word; N];

    /// Keccak-f\[1600\] on each state.
    #[inline(always)]
    fn permute_lanes(self, state: &mut [Self::Word; 25]) {
        rounds::permute(self, state);
    }
}

/// Computes the first streams of `request`, one to a lane, and returns how many.
#[inline(always)]
pub(crate) fn squeeze_lanes<W: Lanes<N> + Token, const N: usize>(
    w: W,
    request: &Request<'_>,
    out: &mut [u8],
) -> usize {
    let batch = &mut Batch::new(request, N, out);
    w.run(
        #[inline(always)]
        || squeeze_batch(w, batch),
    );
    batch.nonces.len()
}

#[inline(always)]
pub(crate) fn first_blocks<W: Lanes<N>, const N: usize>(w: W, batch: &Batch<'_>) -> [W::Word; 25] {
    let mut state = [w.splat(0); 25];
    for (word, &common) in state.iter_mut().zip(&batch.common) {
        *word = w.splat(common);
    }
    let mut nonces = [0; N];
    for (wide, &nonce) in nonces.iter_mut().zip(batch.nonces) {
        *wide = u64::from(nonce);
    }
    state[batch.nonce_word] = w.xor(state[batch.nonce_word], w.load(nonces));
    state
}

#[inline(always)]
fn squeeze_batch<W: Lanes<N>, const N: usize>(w: W, batch: &mut Batch<'_>) {
    let (mut state, mut offset) = (first_blocks(w, batch), 0);
    while offset < batch.len {
        w.permute_lanes(&mut state);
        write_block(w, &state, batch, offset, 0, 1);
        offset += batch.rate;
    }
}

/// Writes the block at `offset` of each stream in `state`. Lane i is stream `first + i * step`.
#[inline(always)]
pub(crate) fn write_block<W: Lanes<N>, const N: usize>(
    w: W,
    state: &[W::Word; 25],
    batch: &mut Batch<'_>,
    offset: usize,
    first: usize,
    step: usize,
) {
    let (words, len) = (batch.rate / 8, batch.len);
    for group in 0..words.div_ceil(N) {
        // The last group overlaps the one before it.
        let word = (group * N).min(words - N);
        let Some(vectors) = state[word..].first_chunk() else {
            break;
        };
        for (lane, &vector) in w.transpose(vectors).iter().enumerate() {
            let at = (first + lane * step) * len + offset + 8 * word;
            if let Some(out) = batch.out.get_mut(at..at + 8 * N) {
                out.copy_from_slice(w.store(vector).as_flattened());
            }
        }
    }
}
