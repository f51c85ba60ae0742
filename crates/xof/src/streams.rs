//! Families of streams that one seed and a 16-bit nonce select.

use pqseal_cpu::{Backend, LOW_MEMORY};

use crate::Shake;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use crate::{avx2, avx512, lanes::Batch, sliced};

/// The most streams that any backend of this build computes together.
pub const MAX_LANES: usize =
    if cfg!(all(target_arch = "x86_64", target_feature = "sse2")) && !LOW_MEMORY {
        16
    } else {
        1
    };

/// A family of streams. Offsets and lengths are multiples of [`BLOCK`](Self::BLOCK).
pub trait Streams {
    /// As large as the stack that these streams use beyond SHAKE's, for a caller that wipes it.
    type Stack;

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

    /// Fills `out` from one stream, from `offset` on. SHAKE computes all that comes before again.
    fn resume(&self, nonce: u16, offset: usize, out: &mut [u8]);
}

/// SHAKE(seed ‖ nonce), the nonce being little-endian. `SEED` is a multiple of 8 below `RATE`.
pub struct ShakeStreams<const RATE: usize, const SEED: usize> {
    backend: Backend,
    seed: [u8; SEED],
}

impl<const RATE: usize, const SEED: usize> Streams for ShakeStreams<RATE, SEED> {
    type Stack = ();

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
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Backend::Avx2(_) => 4,
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Backend::Avx512(_) => 8,
            _ => 1,
        }
    }

    fn start(&self, mut nonces: &[u16], len: usize, mut out: &mut [u8]) {
        debug_assert!(len.is_multiple_of(RATE));
        while !nonces.is_empty() {
            let done = self.start_some(nonces, len, out);
            (nonces, out) = (&nonces[done..], &mut out[done * len..]);
        }
    }

    fn resume(&self, nonce: u16, offset: usize, out: &mut [u8]) {
        let mut shake = Shake::<RATE>::new(self.backend);
        shake.absorb(&self.seed);
        shake.absorb(&nonce.to_le_bytes());
        shake.end_input();
        let mut skipped = 0;
        while skipped < offset {
            shake.skip_block();
            skipped += RATE;
        }
        shake.squeeze(out);
    }
}

impl<const RATE: usize, const SEED: usize> ShakeStreams<RATE, SEED> {
    /// Starts the first streams with the kernel that suits their number, and returns how many.
    fn start_some(&self, nonces: &[u16], len: usize, out: &mut [u8]) -> usize {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if nonces.len() > 1 && self.lanes() > 1 {
            let sliced =
                matches!(self.backend, Backend::Avx2(_)) && nonces.len() >= sliced::WORTHWHILE;
            let count = nonces
                .len()
                .min(if sliced { sliced::LANES } else { self.lanes() });
            let batch = &mut Batch::new(RATE, &self.seed, &nonces[..count], len, out);
            match self.backend {
                Backend::Avx2(token) if sliced => sliced::squeeze(token, batch),
                Backend::Avx2(token) => avx2::squeeze(token, batch),
                Backend::Avx512(token) => avx512::squeeze(token, batch),
                _ => unreachable!("the others have one lane"),
            }
            return count;
        }
        self.resume(nonces[0], 0, &mut out[..len]);
        1
    }
}
