//! Polynomials from SHAKE streams, with the oddities of the authors' code.
//!
//! The stream of entry (i, j) of a matrix has the nonce 256·i + j.

use pqseal_cpu::{Backend, declassify, mask};
use pqseal_ntt::q12289::{Candidates, Kernels, NttPoly, Poly, Sparse, Swap};
use pqseal_xof::{MAX_LANES, RATE_128, RATE_256, ShakeStreams, Streams};

/// The bytes in rho, tr and r.
pub const HASH_LEN: usize = 32;
/// The bytes in mu, lambda and the seeds of G and D.
pub const SEED_LEN: usize = 48;

pub type Hash = [u8; HASH_LEN];
pub type Seed = [u8; SEED_LEN];
pub type Matrix<const N: usize, const ROWS: usize, const COLUMNS: usize> =
    [[NttPoly<N>; COLUMNS]; ROWS];

type Streams128 = ShakeStreams<RATE_128, HASH_LEN>;
type Streams256 = ShakeStreams<RATE_256, SEED_LEN>;

/// The most entries in a matrix.
const MAX_STREAMS: usize = 4;

/// Room for the first bytes of a matrix's streams. Level 3+ needs the most, for A.
#[repr(align(64))]
struct Buffer([u8; MAX_STREAMS * 9 * RATE_128]);

/// The nonces of a matrix, by rows. It has one or two rows and columns.
pub fn matrix_nonces(rows: usize, columns: usize) -> &'static [u16] {
    let nonces: &[u16] = match columns {
        1 => &[0, 256],
        _ => &[0, 1, 256, 257],
    };
    &nonces[..rows * columns]
}

/// Those of y1 or c, and then those of y2.
pub const VECTOR_NONCES: &[u16; MAX_STREAMS] = &[0, 1, 2, 3];

/// One stream, of which a first piece is at hand.
struct Stream<'a, X> {
    family: &'a X,
    nonce: u16,
    piece: &'a mut [u8],
}

impl<X: Streams> Stream<'_, X> {
    /// Gives `take` each piece and its offset, until it returns that it has enough.
    fn feed(self, mut take: impl FnMut(usize, &mut [u8]) -> bool) {
        let mut offset = 0;
        while !take(offset, self.piece) {
            offset += self.piece.len();
            self.family.resume(self.nonce, offset, self.piece);
        }
    }
}

/// Computes `len` bytes of all streams side by side, then visits them in order.
#[inline(never)]
fn for_each_stream<X: Streams>(
    family: &X,
    nonces: &[u16],
    len: usize,
    mut visit: impl FnMut(usize, Stream<'_, X>),
) {
    let mut buffer = Buffer([0; _]);
    debug_assert!(nonces.len() * len <= buffer.0.len());
    if MAX_LANES > 1 {
        family.start(nonces, len, &mut buffer.0);
    }
    let mut rest = &mut buffer.0[..];
    for (index, &nonce) in nonces.iter().enumerate() {
        let Some(piece) = rest.split_off_mut(..len) else {
            return;
        };
        // Unlike `start`, this links no panic into firmware.
        if MAX_LANES == 1 {
            family.resume(nonce, 0, piece);
        }
        let stream = Stream {
            family,
            nonce,
            piece,
        };
        visit(index, stream);
    }
}

/// Draws Â, directly as slots: the low 14 bits of each 16-bit word, if they are below q.
pub fn expand_a<const N: usize, const K: usize, const L: usize>(
    cpu: Backend,
    rho: &[u8],
    a: &mut Matrix<N, K, L>,
) {
    const SLOTS: &Candidates = &Candidates::BELOW_Q;
    let len = const { SLOTS.bytes_needed_vartime(N).next_multiple_of(RATE_128) };
    let family = Streams128::new(cpu, rho);
    for_each_stream(&family, matrix_nonces(K, L), len, |index, stream| {
        let Some(NttPoly(slots)) = a.as_flattened_mut().get_mut(index) else {
            return;
        };
        let mut filled = 0;
        stream.feed(|_, bytes| {
            filled = cpu.accept(SLOTS, slots, filled, bytes);
            filled == N
        });
        cpu.centre(slots);
    });
}

/// Coefficients that are uniform in [−eta, eta]: a field v ≤ 2·eta gives eta − v.
pub struct Uniform {
    eta: i16,
    candidates: Candidates,
    /// The bytes of a stream that are made at a time.
    piece_len: usize,
}

impl Uniform {
    pub const fn small(eta: i16, n: usize) -> Self {
        let candidates = Candidates::small(eta);
        let piece_len = candidates.bytes_needed_vartime(n).div_ceil(RATE_256 - 1) * RATE_256;
        Self {
            eta,
            candidates,
            piece_len,
        }
    }

    /// Visits the polynomials of these streams in order.
    pub fn draw<const N: usize>(
        &self,
        cpu: Backend,
        seed: &Seed,
        nonces: &[u16],
        visit: &mut dyn FnMut(usize, &Poly<N>),
    ) {
        let (family, mut poly) = (Streams256::new(cpu, seed), Poly::ZERO);
        for_each_stream(&family, nonces, self.piece_len, |index, stream| {
            let mut filled = 0;
            stream.feed(|offset, bytes| {
                // The authors skip the last byte of each block but the first. Every eta refuses
                // all fields of 0xFF.
                let blocks = bytes.as_chunks_mut::<RATE_256>().0;
                for block in &mut blocks[usize::from(offset == 0)..] {
                    block[RATE_256 - 1] = 0xFF;
                }
                if self.eta == 2 {
                    // The second field is bits 5 to 7.
                    bytes
                        .iter_mut()
                        .for_each(|byte| *byte = *byte & 7 | *byte >> 5 << 4);
                }
                filled = cpu.accept(&self.candidates, &mut poly.0, filled, bytes);
                filled == N
            });
            visit(index, &poly);
        });
    }
}

/// Polynomials with `weight` coefficients of ±1, by a shuffle that is not quite uniform.
pub struct Ball {
    weight: usize,
    /// The blocks that nearly always suffice. All of them are read, needed or not.
    blocks: usize,
}

/// The authors discard the start of the stream, and the last word of each block.
const DISCARDED_BLOCKS: usize = 5;
const WORDS: usize = RATE_128 / 2 - 1;

impl Ball {
    pub const fn new(weight: usize) -> Self {
        // A block places at most 64 terms, and seldom fewer than 52.
        let blocks = weight.div_ceil(52);
        Self { weight, blocks }
    }

    /// Draws a vector from the first 32 bytes of `seed`.
    pub fn draw<const N: usize>(&self, cpu: Backend, seed: &[u8], out: &mut [Poly<N>]) {
        let family = Streams128::new(cpu, seed);
        let nonces = &VECTOR_NONCES[..out.len().min(MAX_STREAMS)];
        let len = (DISCARDED_BLOCKS + self.blocks) * RATE_128;
        for_each_stream(&family, nonces, len, |index, stream| {
            let (mut terms, mut next) = (Sparse::highest(N, self.weight), N - self.weight);
            stream.feed(|offset, bytes| {
                let skipped = if offset == 0 { DISCARDED_BLOCKS } else { 0 };
                for block in bytes.as_chunks().0.iter().skip(skipped) {
                    let mut swaps = [Swap::default(); WORDS];
                    next = plan_swaps::<N>(block, next, &mut swaps);
                    cpu.shuffle(&mut terms, &swaps);
                }
                // Public: this shows only the rare stream that needs more blocks.
                declassify(next == N)
            });
            if let Some(out) = out.get_mut(index) {
                cpu.scatter(out, &terms);
            }
        });
    }
}

/// Turns each word of a block into a swap, and returns the new `next`. A word j below `next` moves
/// the term there to j; any other gives a swap that changes nothing.
///
/// The signs are the block's first eight bytes, which serve as words too. The block ends after
/// their highest set bit.
fn plan_swaps<const N: usize>(
    block: &[u8; RATE_128],
    mut next: usize,
    swaps: &mut [Swap; WORDS],
) -> usize {
    let below = |a: usize, b: usize| mask((a.wrapping_sub(b) as isize) < 0) as usize;
    let mut signs = u64::from_le_bytes(block.as_chunks().0[0]);
    // Not `leading_zeros`, which branches on some processors.
    let smeared = (0..6).fold(signs, |bits, i| bits | bits >> (1 << i));
    let end = next + smeared.count_ones() as usize;
    let end = N ^ (N ^ end) & below(end, N);
    for (swap, &word) in swaps.iter_mut().zip(block.as_chunks().0) {
        let j = usize::from(u16::from_le_bytes(word)) & (N - 1);
        let taken = below(j, next) & below(next, end);
        *swap = Swap {
            from: next as i16,
            to: (next ^ (next ^ j) & taken) as i16,
            negative: ((signs as usize & 1).wrapping_neg() & taken) as i16,
        };
        signs ^= (signs ^ signs >> 1) & taken as isize as u64;
        next = next.wrapping_sub(taken);
    }
    next
}

#[cfg(test)]
mod tests;
