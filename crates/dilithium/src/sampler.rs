//! The streams that a seed and a nonce select, several at a time.

use core::cmp::Ordering;

use pqseal_cpu::Backend;
use pqseal_ntt::q8380417::N;
use pqseal_xof::{Passenger, RATE_128, Streams};

use crate::vector::Blank;

/// The most bytes of one stream that are made at a time.
const MAX_CHUNK: usize = 5 * RATE_128;

/// A sampler borrows this. If it owned it, some opt-levels would copy it as the sampler is returned,
/// and the frame would outgrow the stack that is wiped.
#[derive(Clone)]
#[cfg_attr(target_arch = "x86_64", repr(align(64)))]
pub struct Buffer<const LANES: usize>([[u8; MAX_CHUNK]; LANES]);

impl<const LANES: usize> Blank for Buffer<LANES> {
    const BLANK: Self = Self(Blank::BLANK);
}

/// Hands out a grid of streams in order, and starts as many together as there are lanes.
///
/// The stream in row i and column j has the nonce 256·i + j; a single row may be longer. `LANES` is
/// a power of two.
pub struct Sampler<'a, X, const LANES: usize> {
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
    buffer: &'a mut Buffer<LANES>,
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

impl<'a, X: Streams, const LANES: usize> Sampler<'a, X, LANES> {
    /// For a row of streams of which only the first few are likely to be needed.
    #[inline(always)]
    pub fn on_demand(
        cpu: Backend,
        seed: &[u8],
        width: usize,
        buffer: &'a mut Buffer<LANES>,
    ) -> Self {
        let streams = X::new(cpu, seed);
        Self::with_batch(streams.lanes().min(LANES), streams, 1, width, buffer)
    }

    /// For streams that are all needed.
    #[inline(always)]
    pub fn new(
        cpu: Backend,
        seed: &[u8],
        height: usize,
        width: usize,
        buffer: &'a mut Buffer<LANES>,
    ) -> Self {
        let streams = X::new(cpu, seed);
        Self::with_batch(
            streams.most_lanes().clamp(1, LANES),
            streams,
            height,
            width,
            buffer,
        )
    }

    #[inline(always)]
    fn with_batch(
        batch: usize,
        streams: X,
        height: usize,
        width: usize,
        buffer: &'a mut Buffer<LANES>,
    ) -> Self {
        Self {
            streams,
            batch,
            width: width as u16,
            next: 0,
            remaining: height * width,
            nonces: [0; LANES],
            started: 0,
            taken: 0,
            buffer,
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

    #[cfg(test)]
    pub fn disturb(&mut self) {
        pqseal_testkit::faults::flip("a nonce", core::slice::from_mut(&mut self.next), 3);
    }

    /// Where the last stream that was handed out is.
    #[inline(always)]
    fn lane(&self) -> usize {
        (self.taken - 1) & (LANES - 1)
    }

    /// If the next stream starts a batch, gives one of its lanes to `passenger` where that saves time:
    /// the lane is free, or the hash fills it and another batch follows anyway.
    #[inline]
    pub fn offer_lane(&mut self, len: usize, passenger: Passenger<'_>) {
        let count = self.remaining.min(self.batch - 1);
        let saves_time = match self.remaining.cmp(&self.batch) {
            Ordering::Less => passenger.waiting() > 0,
            Ordering::Equal => false,
            Ordering::Greater => passenger.waiting() * X::BLOCK >= len,
        };
        if self.taken == self.started && saves_time && self.streams.has_room_beside(count) {
            self.choose_nonces(count);
            let (nonces, out) = (&self.nonces[..count], self.buffer.0.as_flattened_mut());
            self.streams.start_beside(nonces, len, out, passenger);
        }
    }

    #[inline(always)]
    fn choose_nonces(&mut self, count: usize) {
        debug_assert!(count > 0);
        (self.started, self.taken) = (count, 0);
        self.remaining -= count;
        for nonce in &mut self.nonces[..count.min(LANES)] {
            *nonce = self.next;
            self.next += 1;
            if self.next & 255 == self.width {
                self.next += 256 - self.width;
            }
        }
    }

    #[inline]
    fn start_batch(&mut self, len: usize) {
        self.choose_nonces(self.remaining.min(self.batch));
        let nonces = &self.nonces[..self.started.min(LANES)];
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
