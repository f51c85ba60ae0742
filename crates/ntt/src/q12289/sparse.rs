//! Polynomials with few terms, each ±1, whose positions are secret.
//!
//! A position is never an index: each step compares it with every candidate, under a mask.

use super::Poly;
use super::lanes::{Lanes, vectors};

const MAX_WEIGHT: usize = 160;

/// A list of terms.
#[repr(align(64))]
pub struct Sparse {
    positions: [i16; MAX_WEIGHT],
    /// −1 for a negative term, and 0 for a positive one.
    negative: [i16; MAX_WEIGHT],
    weight: usize,
}

impl Sparse {
    /// The `weight` highest powers of X below `n`. `weight` is at most 160.
    #[inline]
    pub fn highest(n: usize, weight: usize) -> Self {
        debug_assert!(weight <= MAX_WEIGHT);
        Self {
            // The spare entries lie from n on, where no swap meets them.
            positions: core::array::from_fn(|i| (n - weight + i) as i16),
            negative: [0; MAX_WEIGHT],
            weight,
        }
    }
}

/// A step of a shuffle, which swaps two coefficients.
#[derive(Clone, Copy, Debug, Default)]
pub struct Swap {
    /// A position, which is below n if anything is to change.
    pub from: i16,
    /// Another, or the same for a step that moves nothing.
    pub to: i16,
    /// −1 to make the term that was at `from` negative, or 0 to leave its sign.
    pub negative: i16,
}

#[inline(always)]
pub(super) fn shuffle<S: Lanes>(s: S, sparse: &mut Sparse, swaps: &[Swap]) {
    // A fixed length lets the list stay in registers.
    match sparse.weight {
        ..=64 => shuffle_first::<S, 64>(s, sparse, swaps),
        65..=96 => shuffle_first::<S, 96>(s, sparse, swaps),
        _ => shuffle_first::<S, MAX_WEIGHT>(s, sparse, swaps),
    }
}

#[inline(always)]
fn shuffle_first<S: Lanes, const LEN: usize>(s: S, sparse: &mut Sparse, swaps: &[Swap]) {
    let (mut positions, mut negative) = (sparse.positions, sparse.negative);
    for swap in swaps {
        let (from, to, sign) = (s.splat(swap.from), s.splat(swap.to), s.splat(swap.negative));
        for at in vectors::<S>(LEN) {
            let position = s.load(&positions, at);
            let leaves = s.equal(position, from);
            let change = s.and(s.or(leaves, s.equal(position, to)), s.xor(from, to));
            s.store(&mut positions, at, s.xor(position, change));
            let signs = s.or(s.load(&negative, at), s.and(leaves, sign));
            s.store(&mut negative, at, signs);
        }
    }
    (sparse.positions, sparse.negative) = (positions, negative);
}

/// In a map, position p is bit p / `COLUMNS` of lane p mod `COLUMNS`.
const COLUMNS: usize = 64;

#[inline(always)]
pub(super) fn scatter<S: Lanes, const N: usize>(s: S, out: &mut Poly<N>, sparse: &Sparse) {
    let columns: [i16; COLUMNS] = core::array::from_fn(|i| i as i16);
    let (mut present, mut negative) = ([0; COLUMNS], [0; COLUMNS]);
    let terms = sparse.positions.iter().zip(&sparse.negative);
    for (&position, &sign) in terms.take(sparse.weight) {
        let column = s.splat(position & (COLUMNS as i16 - 1));
        let bit = s.splat(1i16.wrapping_shl((position >> COLUMNS.ilog2()) as u32));
        for at in vectors::<S>(COLUMNS) {
            let here = s.and(s.equal(s.load(&columns, at), column), bit);
            let more = s.or(s.load(&present, at), here);
            s.store(&mut present, at, more);
            let more = s.or(s.load(&negative, at), s.and(here, s.splat(sign)));
            s.store(&mut negative, at, more);
        }
    }
    for (bit, row) in out.0.as_chunks_mut::<COLUMNS>().0.iter_mut().enumerate() {
        for ((value, present), negative) in row.iter_mut().zip(present).zip(negative) {
            *value = (present >> bit & 1).wrapping_sub((negative >> bit & 1) << 1);
        }
    }
}
