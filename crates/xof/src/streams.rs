//! Families of streams that one seed and a 16-bit nonce select.

use pqseal_cpu::{Backend, dispatch};

use crate::Shake;
use crate::kernels::{Kernels, MAX_LANES, Request, permute};
use crate::passenger::Passenger;
use crate::state::{copy_words, pad, xor_into};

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

    /// How many streams cost no more than two. Start this many if you may not use them all.
    fn lanes(&self) -> usize;

    /// How many to start together if all are needed: at most [`MAX_LANES`].
    fn most_lanes(&self) -> usize {
        MAX_LANES
    }

    /// Writes the first `len` bytes of each nonce's stream, one stream after another.
    ///
    /// # Panics
    /// If `out` is shorter than that.
    fn start(&self, nonces: &[u16], len: usize, out: &mut [u8]);

    /// Whether a hash can advance beside this many streams.
    fn has_room_beside(&self, _count: usize) -> bool {
        false
    }

    /// [`start`](Self::start). If there is room, `passenger` takes a block for each one of a stream.
    fn start_beside(&self, nonces: &[u16], len: usize, out: &mut [u8], _passenger: Passenger<'_>) {
        self.start(nonces, len, out);
    }

    /// Fills `out` from one stream, from `offset` on. SHAKE computes all that comes before again.
    fn resume(&self, nonce: u16, offset: usize, out: &mut [u8]);

    /// Lends one stream a block at a time, for as long as `wants_more` says so. The blocks of
    /// SHAKE128 and of AES are whole groups of three bytes.
    ///
    /// # Panics
    /// As [`new`](Self::new).
    fn for_each_block(
        backend: Backend,
        seed: &[u8],
        nonce: u16,
        wants_more: impl FnMut(&[u8]) -> bool,
    );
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
        dispatch!(self.backend, |token| token.lanes())
    }

    #[inline]
    fn most_lanes(&self) -> usize {
        dispatch!(self.backend, |token| token.most_lanes())
    }

    fn start(&self, mut nonces: &[u16], len: usize, mut out: &mut [u8]) {
        debug_assert!(len.is_multiple_of(RATE));
        while !nonces.is_empty() {
            let done = self.start_some(nonces, len, out);
            (nonces, out) = (&nonces[done..], &mut out[done * len..]);
        }
    }

    #[inline]
    fn has_room_beside(&self, count: usize) -> bool {
        let fewest = dispatch!(self.backend, |token| token.fewest_beside());
        fewest.is_some_and(|fewest| (fewest..self.most_lanes()).contains(&count))
    }

    fn start_beside(&self, nonces: &[u16], len: usize, out: &mut [u8], passenger: Passenger<'_>) {
        if !self.has_room_beside(nonces.len()) {
            return self.start(nonces, len, out);
        }
        let request = &self.request(nonces, len);
        dispatch!(self.backend, |token| token
            .squeeze_beside(request, out, passenger));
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

    #[inline(always)]
    fn for_each_block(
        backend: Backend,
        seed: &[u8],
        nonce: u16,
        mut wants_more: impl FnMut(&[u8]) -> bool,
    ) {
        let mut state = [0; 25];
        xor_into(&mut state, 0, &seed[..SEED]);
        xor_into(&mut state, SEED, &nonce.to_le_bytes());
        pad(&mut state, RATE, SEED + 2);
        loop {
            permute(backend, &mut state);
            if !lend_block::<RATE>(&state, &mut wants_more) {
                return;
            }
        }
    }
}

/// Never inlined, so that the block shares its stack with the permutation.
#[inline(never)]
fn lend_block<const RATE: usize>(state: &[u64; 25], take: &mut impl FnMut(&[u8]) -> bool) -> bool {
    let block = &mut [0; RATE];
    copy_words(state, 0, block.as_chunks_mut().0);
    take(block)
}

impl<const RATE: usize, const SEED: usize> ShakeStreams<RATE, SEED> {
    fn request<'a>(&'a self, nonces: &'a [u16], len: usize) -> Request<'a> {
        Request {
            rate: RATE,
            seed: &self.seed,
            nonces,
            len,
            blocks: len / RATE,
        }
    }

    /// Starts the first streams with the kernel that suits their number, and returns how many.
    fn start_some(&self, nonces: &[u16], len: usize, out: &mut [u8]) -> usize {
        let request = &self.request(nonces, len);
        if nonces.len() > 1
            && let count @ 1.. =
                dispatch!(self.backend, |token| token.squeeze_together(request, out))
        {
            return count;
        }
        self.resume(nonces[0], 0, &mut out[..len]);
        1
    }
}
