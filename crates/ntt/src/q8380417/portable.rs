//! The kernels in plain Rust.

use pqseal_cpu::{Portable, declassify};

use super::field::{Factor, canonical, montgomery_reduce};
use super::twiddles::{FORWARD, INVERSE};
use super::{Codec, Kernels, MAX_TERMS, N, NttPoly, Poly, Q, Term};

/// Applies `butterfly` to the coefficients that lie `HALF` apart.
#[inline(always)]
fn layer<const HALF: usize>(
    values: &mut [i32; N],
    twiddles: &[Factor; N],
    butterfly: impl Fn(i32, i32, Factor) -> (i32, i32),
) {
    let blocks = values.as_chunks_mut::<HALF>().0.as_chunks_mut::<2>().0;
    for ([low, high], &zeta) in blocks.iter_mut().zip(&twiddles[N / 2 / HALF..]) {
        for (a, b) in low.iter_mut().zip(high) {
            (*a, *b) = butterfly(*a, *b, zeta);
        }
    }
}

/// FIPS 204, Algorithm 41. Each layer adds less than 1.01q to the bound.
fn forward(values: &mut [i32; N]) {
    let butterfly = |a, b, zeta: Factor| {
        let t = zeta.times(b);
        (a + t, a - t)
    };
    layer::<128>(values, &FORWARD, butterfly);
    layer::<64>(values, &FORWARD, butterfly);
    layer::<32>(values, &FORWARD, butterfly);
    layer::<16>(values, &FORWARD, butterfly);
    layer::<8>(values, &FORWARD, butterfly);
    layer::<4>(values, &FORWARD, butterfly);
    layer::<2>(values, &FORWARD, butterfly);
    layer::<1>(values, &FORWARD, butterfly);
}

/// Algorithm 42. From sizes below q, each layer doubles the bound, up to 256q < 2^31.
fn inverse(values: &mut [i32; N]) {
    let butterfly = |a, b, zeta: Factor| (a + b, zeta.times(a - b));
    layer::<1>(values, &INVERSE, butterfly);
    layer::<2>(values, &INVERSE, butterfly);
    layer::<4>(values, &INVERSE, butterfly);
    layer::<8>(values, &INVERSE, butterfly);
    layer::<16>(values, &INVERSE, butterfly);
    layer::<32>(values, &INVERSE, butterfly);
    layer::<64>(values, &INVERSE, butterfly);
    layer::<128>(values, &INVERSE, |a, b, zeta| {
        (
            canonical(INVERSE[0].times(a + b)),
            canonical(zeta.times(a - b)),
        )
    });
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

impl Kernels for Portable {
    fn forward(self, out: &mut NttPoly, poly: &Poly) {
        debug_assert!(poly.0.iter().all(|x| x.abs() < Q));
        out.0 = poly.0;
        forward(&mut out.0);
    }

    fn dot(self, out: &mut Poly, terms: &[Term<'_>]) {
        const RUN: usize = 2;
        debug_assert!(terms.len() <= MAX_TERMS);
        for (run, out) in out.0.as_chunks_mut::<RUN>().0.iter_mut().enumerate() {
            let mut sums = [0; RUN];
            for (a, b) in terms {
                for (i, sum) in sums.iter_mut().enumerate() {
                    *sum += i64::from(a.0[run * RUN + i]) * i64::from(b.0[run * RUN + i]);
                }
            }
            *out = sums.map(montgomery_reduce);
        }
        inverse(&mut out.0);
    }

    // Eight fields fill `bits` bytes. The rest are inlined so that `bits` is a constant.

    #[inline(always)]
    fn pack(self, codec: &Codec, out: &mut [u8], poly: &Poly) {
        debug_assert_eq!(out.len(), codec.packed_len());
        for (group, out) in poly
            .0
            .as_chunks::<8>()
            .0
            .iter()
            .zip(out.chunks_exact_mut(codec.bits))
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
    fn unpack(self, codec: &Codec, out: &mut Poly, bytes: &[u8]) {
        debug_assert_eq!(bytes.len(), codec.packed_len());
        for (group, bytes) in out
            .0
            .as_chunks_mut::<8>()
            .0
            .iter_mut()
            .zip(bytes.chunks_exact(codec.bits))
        {
            for (i, coefficient) in group.iter_mut().enumerate() {
                *coefficient = codec.decode(field_at(codec, bytes, i * codec.bits));
            }
        }
    }

    #[inline(always)]
    fn accept(
        self,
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
                filled += usize::from(declassify(field < limit));
            }
        }
        filled
    }
}
