//! Polynomials from streams: FIPS 204, Algorithms 30 to 34.

use pqseal_cpu::Backend;
use pqseal_ntt::q8380417::{Codec, Kernels, N, NttPoly, Q};
use pqseal_xof::{MAX_LANES, RATE_128, Streams};

use crate::params::{Profile, Set};
use crate::vector::{Blank, Vector};

/// The most bytes of one stream that are made at a time.
const MAX_CHUNK: usize = 5 * RATE_128;

#[cfg_attr(target_arch = "x86_64", repr(align(64)))]
struct Buffer<const LANES: usize>([[u8; MAX_CHUNK]; LANES]);

/// Hands out a grid of streams in order, and starts as many together as there are lanes.
///
/// The stream in row i and column j has the nonce 256·i + j; a single row may be longer. `LANES` is
/// a power of two.
pub struct Sampler<X, const LANES: usize = MAX_LANES> {
    streams: X,
    width: u16,
    /// The most streams to start together.
    batch: usize,
    /// The nonce of the first stream that is not started, and how many of those remain.
    next: u16,
    remaining: usize,
    /// The streams in `buffer`, of which `taken` are handed out.
    nonces: [u16; LANES],
    started: usize,
    taken: usize,
    buffer: Buffer<LANES>,
}

/// The sampler of the masks, with room for the largest batch of [`Sampler::on_demand`].
pub type MaskSampler<X> = Sampler<X, { if MAX_LANES > 8 { 8 } else { MAX_LANES } }>;

/// The least length from `needed` on that holds whole blocks and whole groups of `group` bytes.
pub const fn chunk_len<X: Streams>(needed: usize, group: usize) -> usize {
    let mut len = needed.next_multiple_of(X::BLOCK);
    while !len.is_multiple_of(group) {
        len += X::BLOCK;
    }
    assert!(len <= MAX_CHUNK);
    len
}

impl<X: Streams, const LANES: usize> Sampler<X, LANES> {
    /// For a row of streams of which only the first few are likely to be needed.
    #[inline(always)]
    pub fn on_demand(backend: Backend, seed: &[u8], width: usize) -> Self {
        let streams = X::new(backend, seed);
        Self::with_batch(streams.lanes().min(LANES), streams, 1, width)
    }

    /// For one stream.
    #[inline(always)]
    pub fn single(backend: Backend, seed: &[u8], nonce: u16) -> Self {
        let mut sampler = Self::new(backend, seed, 1, 1);
        sampler.next = nonce;
        sampler
    }

    /// For streams that are all needed.
    #[inline(always)]
    pub fn new(backend: Backend, seed: &[u8], height: usize, width: usize) -> Self {
        Self::with_batch(LANES, X::new(backend, seed), height, width)
    }

    #[inline(always)]
    fn with_batch(batch: usize, streams: X, height: usize, width: usize) -> Self {
        Self {
            streams,
            batch,
            width: width as u16,
            next: 0,
            remaining: height * width,
            nonces: [0; LANES],
            started: 0,
            taken: 0,
            buffer: Buffer([[0; _]; _]),
        }
    }

    /// The first `len` bytes of the next stream. `len` is the same in every call.
    #[inline(always)]
    pub fn next_chunk(&mut self, len: usize) -> &mut [u8] {
        if self.taken == self.started {
            self.start_batch(len);
        }
        self.taken += 1;
        let start = self.lane() * len;
        &mut self.buffer.0.as_flattened_mut()[start..][..len]
    }

    /// Where the last stream that was handed out is.
    #[inline(always)]
    fn lane(&self) -> usize {
        (self.taken - 1) & (LANES - 1)
    }

    #[inline]
    fn start_batch(&mut self, len: usize) {
        debug_assert!(self.remaining > 0);
        (self.started, self.taken) = (self.remaining.min(self.batch), 0);
        self.remaining -= self.started;
        let nonces = &mut self.nonces[..self.started.min(LANES)];
        for nonce in nonces.iter_mut() {
            *nonce = self.next;
            self.next += 1;
            if self.next & 255 == self.width {
                self.next += 256 - self.width;
            }
        }
        match LANES {
            1 => self.streams.resume(
                self.nonces[0],
                0,
                &mut self.buffer.0[0][..len.min(MAX_CHUNK)],
            ),
            _ => self
                .streams
                .start(nonces, len, self.buffer.0.as_flattened_mut()),
        }
    }

    /// Feeds the next stream to `accept`, `len` bytes at a time, until it has a whole polynomial.
    /// `accept` takes the count of coefficients so far and returns the new one.
    #[inline(always)]
    pub fn reject(&mut self, len: usize, mut accept: impl FnMut(usize, &mut [u8]) -> usize) {
        self.next_chunk(len);
        let (lane, mut offset, mut filled) = (self.lane(), 0, 0);
        let chunk = &mut self.buffer.0.as_flattened_mut()[lane * len..][..len];
        loop {
            filled = accept(filled, chunk);
            if filled >= N {
                return;
            }
            offset += len;
            self.streams.resume(self.nonces[lane], offset, chunk);
        }
    }
}

/// The bytes that nearly always give 256 coefficients, if `kept` in 16 nibbles are accepted.
pub const fn nibble_bytes_needed(kept: i32) -> usize {
    17 * N / 2 / kept as usize
}

/// Â, by rows.
pub type Matrix<S> = <S as Set>::K<<S as Set>::L<NttPoly>>;

type MatrixStreams<S> = <<S as Set>::Profile as Profile>::MatrixStreams;

/// The next entry of Â.
#[inline]
pub fn sample_entry<S: Set>(
    b: impl Kernels,
    sampler: &mut Sampler<MatrixStreams<S>>,
    entry: &mut NttPoly,
) {
    const CANDIDATE: &Codec = &Codec::plain(24).without_top_bit();
    let len = const { chunk_len::<MatrixStreams<S>>(3 * (N + 8), 3) };
    sampler.reject(len, |filled, bytes| {
        b.accept(CANDIDATE, Q, &mut entry.0, filled, bytes)
    });
}

#[inline(never)]
pub fn expand_matrix<S: Set>(b: impl Kernels, rho: &[u8], matrix: &mut Matrix<S>) {
    let mut sampler = Sampler::new(b.backend(), rho, S::P.k, S::P.l);
    for entry in matrix.iter_mut().flat_map(Vector::iter_mut) {
        sample_entry::<S>(b, &mut sampler, entry);
    }
}

/// Visits the rows of Â in order, and stores only one.
#[inline(never)]
pub fn for_each_row<S: Set>(
    b: impl Kernels,
    rho: &[u8],
    mut visit: impl FnMut(usize, &S::L<NttPoly>),
) {
    let mut sampler = Sampler::new(b.backend(), rho, S::P.k, S::P.l);
    let mut row = S::L::<NttPoly>::BLANK;
    for i in 0..S::P.k {
        row.iter_mut()
            .for_each(|entry| sample_entry::<S>(b, &mut sampler, entry));
        visit(i, &row);
    }
}
