//! The kernels in plain Rust.

use pqseal_cpu::{declassify, is_negative};

use super::field::{Factor, canonical, montgomery_reduce, shrink};
use super::twiddles::{FORWARD, LAST_INVERSE};
use super::{Codec, MAX_TERMS, N, NttPoly, Poly, Q, Quarter, Term};

/// The blocks of the layer whose butterflies span `HALF` coefficients, and its twiddles.
#[inline(always)]
fn layer<const HALF: usize>(values: &mut [i32; N]) -> (&mut [[[i32; HALF]; 2]], &'static [Factor]) {
    (
        values.as_chunks_mut().0.as_chunks_mut().0,
        &FORWARD[N / 2 / HALF..N / HALF],
    )
}

#[inline(always)]
fn forward_layer<const HALF: usize>(values: &mut [i32; N]) {
    let (blocks, twiddles) = layer::<HALF>(values);
    for ([low, high], zeta) in blocks.iter_mut().zip(twiddles) {
        for i in 0..HALF {
            let t = zeta.times(high[i]);
            (low[i], high[i]) = (low[i] + t, low[i] - t);
        }
    }
}

/// FIPS 204, Algorithm 41. Each layer adds less than 1.02q to the bound.
pub(super) fn ntt(out: &mut NttPoly, source: Option<&Poly>) {
    let values = &mut out.0;
    if let Some(poly) = source {
        *values = poly.0;
    }
    debug_assert!(values.iter().all(|x| x.abs() < Q));
    forward_layer::<128>(values);
    forward_layer::<64>(values);
    forward_layer::<32>(values);
    forward_layer::<16>(values);
    forward_layer::<8>(values);
    forward_layer::<4>(values);
    forward_layer::<2>(values);
    forward_layer::<1>(values);
}

/// The last six layers of the same, in one loop.
pub(super) fn ntt_quarter(Quarter { values, number }: &mut Quarter) {
    for level in (0..6).rev() {
        let (half, blocks) = (1 << level, (Quarter::LEN / 2) >> level);
        for block in 0..blocks {
            let zeta = FORWARD[((4 + *number) * blocks + block) % N];
            for low in 2 * half * block..2 * half * block + half {
                let (low, high) = (low % Quarter::LEN, (low + half) % Quarter::LEN);
                let t = zeta.times(values[high]);
                (values[low], values[high]) = (values[low] + t, values[low] - t);
            }
        }
    }
}

/// The inverse of a twiddle is minus its mirror image in the layer, so one table serves both ways.
#[inline(always)]
fn inverse_layer<const HALF: usize>(values: &mut [i32; N]) {
    let (blocks, twiddles) = layer::<HALF>(values);
    for (block, [low, high]) in blocks.iter_mut().enumerate() {
        let zeta = twiddles[N / 2 / HALF - 1 - block];
        for i in 0..HALF {
            (low[i], high[i]) = (low[i] + high[i], zeta.times(high[i] - low[i]));
        }
    }
}

/// Algorithm 42, times 2^32. From sizes below q, each layer doubles the bound, up to 256q < 2^31.
pub(super) fn inverse(values: &mut [i32; N]) {
    inverse_layer::<1>(values);
    inverse_layer::<2>(values);
    inverse_layer::<4>(values);
    inverse_layer::<8>(values);
    inverse_layer::<16>(values);
    inverse_layer::<32>(values);
    inverse_layer::<64>(values);
    for i in 0..N / 2 {
        let (a, b) = (values[i], values[i + N / 2]);
        values[i] = canonical(LAST_INVERSE[0].times(a + b));
        values[i + N / 2] = canonical(LAST_INVERSE[1].times(a - b));
    }
}

/// The field that starts at bit `position`.
#[inline(always)]
fn field_at(codec: &Codec, bytes: &[u8], position: usize) -> i32 {
    let covered = (position % 8 + codec.bits).div_ceil(8);
    let bytes = bytes.iter().skip(position / 8).take(covered);
    let word = (0..)
        .step_by(8)
        .zip(bytes)
        .fold(0, |word, (shift, &byte)| word | i32::from(byte) << shift);
    word >> (position % 8) & codec.mask
}

pub(super) fn sum_products(out: &mut [i32; N], terms: &[Term<'_>]) {
    const RUN: usize = 2;
    debug_assert!(terms.len() <= MAX_TERMS);
    for (run, out) in out.as_chunks_mut::<RUN>().0.iter_mut().enumerate() {
        let mut sums = [0; RUN];
        for (a, b) in terms {
            for (i, sum) in sums.iter_mut().enumerate() {
                *sum += i64::from(a.0[run * RUN + i]) * i64::from(b.0[run * RUN + i]);
            }
        }
        *out = sums.map(montgomery_reduce);
    }
}

#[inline(always)]
pub(super) fn multiply_add(sum: i32, a: i32, b: i32) -> i32 {
    shrink(sum + montgomery_reduce(i64::from(a) * i64::from(b)))
}

/// Visits the public candidates whose low 23 bits are below q, as the slots from number `filled` on.
/// Returns the new count. FIPS 204, Algorithm 14.
#[inline(always)]
pub fn for_each_accepted(
    mut filled: usize,
    candidates: &[[u8; 3]],
    mut visit: impl FnMut(usize, i32),
) -> usize {
    for &[low, middle, high] in candidates {
        let candidate = i32::from_le_bytes([low, middle, high & 127, 0]);
        if filled >= N {
            break;
        }
        if candidate < Q {
            visit(filled, candidate);
            filled += 1;
        }
    }
    filled
}

// Eight fields fill `bits` bytes. The rest are inlined so that `bits` is a constant.

#[inline(always)]
pub(super) fn pack(codec: &Codec, out: &mut [u8], values: &[i32; N]) {
    debug_assert_eq!(out.len(), codec.packed_len());
    // Here and in `unpack`, zipping the chunks by value would count them with a division.
    for (group, out) in values
        .as_chunks::<8>()
        .0
        .iter()
        .zip(&mut out.chunks_exact_mut(codec.bits))
    {
        let (mut pending, mut count, mut out) = (0, 0, out.iter_mut());
        for &coefficient in group {
            pending |= codec.encode(coefficient) << count;
            count += codec.bits;
            for byte in out.by_ref().take(count / 8) {
                (*byte, pending) = (pending as u8, pending >> 8);
            }
            count %= 8;
        }
    }
}

#[inline(always)]
pub(super) fn unpack(codec: &Codec, out: &mut [i32; N], bytes: &[u8]) {
    debug_assert_eq!(bytes.len(), codec.packed_len());
    for (group, bytes) in out
        .as_chunks_mut::<8>()
        .0
        .iter_mut()
        .zip(&mut bytes.chunks_exact(codec.bits))
    {
        for (i, coefficient) in group.iter_mut().enumerate() {
            *coefficient = codec.decode(field_at(codec, bytes, i * codec.bits));
        }
    }
}

#[inline(always)]
pub(super) fn accept(
    codec: &Codec,
    limit: i32,
    out: &mut [i32; N],
    mut filled: usize,
    bytes: &[u8],
) -> usize {
    // The fewest fields that fill whole bytes.
    let group = 8 >> codec.bits.trailing_zeros().min(3);
    for bytes in bytes.chunks_exact(group * codec.bits / 8) {
        for i in 0..group {
            let Some(next) = out.get_mut(filled) else {
                return N;
            };
            let field = field_at(codec, bytes, i * codec.bits);
            *next = codec.decode(field);
            // Public: whether a candidate is refused says nothing about those that are kept.
            filled += usize::from(declassify(is_negative(field - limit)));
        }
    }
    filled
}
