//! Families of streams that one seed and a 16-bit nonce select.

use pqseal_cpu::Backend;

use crate::Shake;
use crate::sponge::{copy_from, pad, permute, xor_into};

/// The most streams that any backend of this architecture computes together.
pub const MAX_LANES: usize = if cfg!(target_arch = "x86_64") { 16 } else { 1 };

/// A family of streams. Offsets and lengths are positive multiples of [`BLOCK`](Self::BLOCK).
pub trait Streams {
    /// The bytes in a block.
    const BLOCK: usize;
    /// The bytes of seed that select the family.
    const SEED: usize;

    /// The family of the first [`SEED`](Self::SEED) bytes of `seed`.
    ///
    /// # Panics
    /// If `seed` is shorter.
    fn new(backend: Backend, seed: &[u8]) -> Self;

    /// How many streams cost no more than two. Start this many if you may not use them all, and
    /// otherwise up to [`MAX_LANES`].
    fn lanes(&self) -> usize;

    /// Writes the first `len` bytes of each nonce's stream, one stream after another.
    ///
    /// # Panics
    /// If `out` is shorter than that.
    fn start(&self, nonces: &[u16], len: usize, out: &mut [u8]);

    /// Fills `out` from one stream, from `offset` on. Slow: it is for the rare sampler that
    /// needs more than was started.
    fn resume(&self, nonce: u16, offset: usize, out: &mut [u8]);
}

/// SHAKE(seed ‖ nonce), the nonce being little-endian. `SEED` is a multiple of 8 below `RATE`.
pub struct ShakeStreams<const RATE: usize, const SEED: usize> {
    backend: Backend,
    seed: [u8; SEED],
}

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

impl<const RATE: usize, const SEED: usize> Streams for ShakeStreams<RATE, SEED> {
    const BLOCK: usize = RATE;
    const SEED: usize = SEED;

    #[inline]
    fn new(backend: Backend, seed: &[u8]) -> Self {
        const { assert!(SEED.is_multiple_of(8) && SEED < RATE) };
        let mut streams = Self {
            backend,
            seed: [0; SEED],
        };
        streams.seed.copy_from_slice(&seed[..SEED]);
        streams
    }

    #[inline]
    fn lanes(&self) -> usize {
        match self.backend {
            Backend::Portable => 1,
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(_) => 4,
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(_) => 8,
        }
    }

    fn start(&self, mut nonces: &[u16], len: usize, mut out: &mut [u8]) {
        debug_assert!(len.is_multiple_of(RATE));
        let mut batch = Batch {
            rate: RATE,
            common: [0; 25],
            nonce_word: SEED / 8,
            nonces: &[],
            out: &mut [],
            len,
        };
        xor_into(&mut batch.common, 0, &self.seed);
        pad(&mut batch.common, RATE, SEED + 2);
        while !nonces.is_empty() {
            let count = match self.backend {
                #[cfg(target_arch = "x86_64")]
                Backend::Avx2(_) if nonces.len() >= crate::sliced::WORTHWHILE => {
                    crate::sliced::LANES
                }
                _ => self.lanes(),
            }
            .min(nonces.len());
            (batch.nonces, nonces) = nonces.split_at(count);
            (batch.out, out) = out.split_at_mut(count * len);
            squeeze_batch(self.backend, &mut batch);
        }
    }

    #[cold]
    fn resume(&self, nonce: u16, offset: usize, out: &mut [u8]) {
        let mut shake = Shake::<RATE>::new(self.backend);
        shake.absorb(&self.seed);
        shake.absorb(&nonce.to_le_bytes());
        let (mut reader, mut skipped) = (shake.finish(), 0);
        while skipped < offset {
            reader.read(&mut out[..RATE]);
            skipped += RATE;
        }
        reader.read(out);
    }
}

fn squeeze_batch(backend: Backend, batch: &mut Batch<'_>) {
    match (backend, batch.nonces.len()) {
        #[cfg(target_arch = "x86_64")]
        (Backend::Avx2(token), 5..) => crate::sliced::squeeze(token, batch),
        #[cfg(target_arch = "x86_64")]
        (Backend::Avx2(token), 2..) => crate::avx2::squeeze(token, batch),
        #[cfg(target_arch = "x86_64")]
        (Backend::Avx512(token), 2..) => crate::avx512::squeeze(token, batch),
        _ => {
            let mut state = batch.common;
            state[batch.nonce_word] ^= u64::from(batch.nonces[0]);
            let mut out = &mut *batch.out;
            while let Some(block) = out.split_off_mut(..batch.rate) {
                permute(backend, &mut state);
                copy_from(&state, 0, block);
            }
        }
    }
}
