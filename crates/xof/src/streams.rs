//! Many streams SHAKE(seed ‖ nonce) at once, one to each 64-bit lane of a vector.

use pqseal_cpu::Backend;

use crate::sponge::{copy_from, pad, permute, xor_into};

/// The most that [`lanes`] returns on this architecture.
pub const MAX_LANES: usize = if cfg!(target_arch = "x86_64") { 8 } else { 1 };

/// How many streams `backend` computes for the price of one.
#[inline]
pub fn lanes(backend: Backend) -> usize {
    match backend {
        Backend::Portable => 1,
        #[cfg(target_arch = "x86_64")]
        Backend::Avx2(_) => 4,
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512(_) => 8,
    }
}

/// Streams whose first blocks differ in one word.
pub(crate) struct Batch<'a> {
    pub rate: usize,
    /// The padded first block, with a nonce of 0.
    pub common: [u64; 25],
    /// The word that holds the nonce, in its low bits.
    pub nonce_word: usize,
    pub nonces: &'a [u16],
    /// `len` bytes for each nonce, a whole number of blocks.
    pub out: &'a mut [u8],
    pub len: usize,
}

/// Fills `out[i]` with the start of SHAKE(`seed` ‖ `nonces[i]`), the nonce being little-endian.
///
/// `SEED` is a multiple of 8 below `RATE`, and `LEN` a multiple of `RATE`.
///
/// # Panics
/// If `nonces` and `out` differ in length.
#[inline]
pub fn squeeze_streams<const RATE: usize, const SEED: usize, const LEN: usize>(
    backend: Backend,
    seed: &[u8; SEED],
    nonces: &[u16],
    out: &mut [[u8; LEN]],
) {
    const { assert!(SEED.is_multiple_of(8) && SEED < RATE && LEN.is_multiple_of(RATE)) };
    assert_eq!(nonces.len(), out.len());
    let mut batch = Batch {
        rate: RATE,
        common: [0; 25],
        nonce_word: SEED / 8,
        nonces: &[],
        out: &mut [],
        len: LEN,
    };
    xor_into(&mut batch.common, 0, seed);
    pad(&mut batch.common, RATE, SEED + 2);
    for (nonces, out) in nonces
        .chunks(lanes(backend))
        .zip(out.chunks_mut(lanes(backend)))
    {
        (batch.nonces, batch.out) = (nonces, out.as_flattened_mut());
        squeeze_batch(backend, &mut batch);
    }
}

fn squeeze_batch(backend: Backend, batch: &mut Batch<'_>) {
    match (backend, batch.nonces) {
        #[cfg(target_arch = "x86_64")]
        (Backend::Avx2(token), [_, _, ..]) => crate::avx2::squeeze(token, batch),
        #[cfg(target_arch = "x86_64")]
        (Backend::Avx512(token), [_, _, ..]) => crate::avx512::squeeze(token, batch),
        _ => {
            let mut state = batch.common;
            state[batch.nonce_word] ^= u64::from(batch.nonces[0]);
            for block in batch.out.chunks_exact_mut(batch.rate) {
                permute(backend, &mut state);
                copy_from(&state, 0, block);
            }
        }
    }
}

/// Vectors of `N` words, one from each of `N` states.
#[cfg(target_arch = "x86_64")]
pub(crate) trait Lanes<const N: usize>: crate::keccak::Words {
    fn load(self, words: [u64; N]) -> Self::Word;
    fn store(self, vector: Self::Word) -> [[u8; 8]; N];
    fn transpose(self, vectors: &[Self::Word; N]) -> [Self::Word; N];
}

/// Computes a batch of at most `N` streams.
#[cfg(target_arch = "x86_64")]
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
        crate::keccak::permute(w, &mut state);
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
