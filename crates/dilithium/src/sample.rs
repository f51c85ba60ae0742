//! Polynomials from streams: FIPS 204, Algorithms 30 to 34.

use pqseal_cpu::Backend;
use pqseal_ntt::q8380417::{Codec, Kernels, N, NttPoly, Q};
use pqseal_xof::{MAX_LANES, RATE_128, Streams};

use crate::params::{Profile, Set};
use crate::vector::{Blank, Vector};

/// The most bytes of one stream that are made at a time.
const MAX_CHUNK: usize = 5 * RATE_128;

#[repr(align(64))]
struct Buffer([u8; MAX_LANES * MAX_CHUNK]);

/// Hands out a grid of streams in order, and starts as many together as there are lanes.
///
/// The stream in row i and column j has the nonce 256·i + j; a single row may be longer.
pub struct Sampler<X> {
    streams: X,
    width: u16,
    /// The most streams to start together.
    batch: usize,
    /// The nonce of the first stream that is not started, and how many of those remain.
    next: u16,
    remaining: usize,
    /// The streams in `buffer`, of which `taken` are handed out.
    nonces: [u16; MAX_LANES],
    started: usize,
    taken: usize,
    buffer: Buffer,
}

/// The least length from `needed` on that holds whole blocks and whole groups of `group` bytes.
pub const fn chunk_len<X: Streams>(needed: usize, group: usize) -> usize {
    let mut len = needed.next_multiple_of(X::BLOCK);
    while !len.is_multiple_of(group) {
        len += X::BLOCK;
    }
    assert!(len <= MAX_CHUNK);
    len
}

impl<X: Streams> Sampler<X> {
    /// For a row of streams of which only the first few are likely to be needed.
    #[inline]
    pub fn on_demand(backend: Backend, seed: &[u8], width: usize) -> Self {
        let streams = X::new(backend, seed);
        Self::with_batch(streams.lanes(), streams, 1, width)
    }

    /// For streams that are all needed.
    #[inline]
    pub fn new(backend: Backend, seed: &[u8], height: usize, width: usize) -> Self {
        Self::with_batch(MAX_LANES, X::new(backend, seed), height, width)
    }

    #[inline]
    fn with_batch(batch: usize, streams: X, height: usize, width: usize) -> Self {
        Self {
            streams,
            batch,
            width: width as u16,
            next: 0,
            remaining: height * width,
            nonces: [0; MAX_LANES],
            started: 0,
            taken: 0,
            buffer: Buffer([0; _]),
        }
    }

    /// The first `len` bytes of the next stream. `len` is the same in every call.
    #[inline]
    pub fn next_chunk(&mut self, len: usize) -> &mut [u8] {
        if self.taken == self.started {
            self.start_batch(len);
        }
        self.taken += 1;
        &mut self.buffer.0[(self.taken - 1) * len..][..len]
    }

    fn start_batch(&mut self, len: usize) {
        debug_assert!(self.remaining > 0);
        (self.started, self.taken) = (self.remaining.min(self.batch), 0);
        self.remaining -= self.started;
        let nonces = &mut self.nonces[..self.started];
        for nonce in nonces.iter_mut() {
            *nonce = self.next;
            self.next += 1;
            if self.next & 255 == self.width {
                self.next += 256 - self.width;
            }
        }
        self.streams.start(nonces, len, &mut self.buffer.0);
    }

    /// Feeds the next stream to `accept`, `len` bytes at a time, until it has a whole polynomial.
    /// `accept` takes the count of coefficients so far and returns the new one.
    #[inline]
    pub fn reject(&mut self, len: usize, mut accept: impl FnMut(usize, &mut [u8]) -> usize) {
        let mut filled = accept(0, self.next_chunk(len));
        let (lane, mut offset) = (self.taken - 1, 0);
        while filled < N {
            offset += len;
            let chunk = &mut self.buffer.0[lane * len..][..len];
            self.streams.resume(self.nonces[lane], offset, chunk);
            filled = accept(filled, chunk);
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

/// ExpandA, a row at a time.
struct Rows<S: Set>(Sampler<MatrixStreams<S>>);

impl<S: Set> Rows<S> {
    #[inline]
    fn new(backend: Backend, rho: &[u8]) -> Self {
        Self(Sampler::new(backend, rho, S::P.k, S::P.l))
    }

    fn next(&mut self, b: impl Kernels, row: &mut S::L<NttPoly>) {
        const CANDIDATE: &Codec = &Codec::plain(24).without_top_bit();
        let len = const { chunk_len::<MatrixStreams<S>>(3 * (N + 8), 3) };
        for entry in row.iter_mut() {
            self.0.reject(len, |filled, bytes| {
                b.accept(CANDIDATE, Q, &mut entry.0, filled, bytes)
            });
        }
    }
}

#[inline(never)]
pub fn expand_matrix<S: Set>(b: impl Kernels, rho: &[u8], matrix: &mut Matrix<S>) {
    let mut rows = Rows::<S>::new(b.backend(), rho);
    matrix.iter_mut().for_each(|row| rows.next(b, row));
}

/// Visits the rows of Â in order, and stores only one.
#[inline(never)]
pub fn for_each_row<S: Set>(
    b: impl Kernels,
    rho: &[u8],
    mut visit: impl FnMut(usize, &S::L<NttPoly>),
) {
    let mut rows = Rows::<S>::new(b.backend(), rho);
    let mut row = Blank::BLANK;
    for i in 0..S::P.k {
        rows.next(b, &mut row);
        visit(i, &row);
    }
}
