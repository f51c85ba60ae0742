//! Bit fields. The kernels of Dilithium's ring move the bits, a run of 256 fields at a time.

use crate::q8380417::{Codec, Kernels as Fields, N as RUN, Poly as Run};

/// Coefficients up to a bound in size. With b bits to a field, x is stored as 2^(b − 1) − x.
pub struct Format {
    codec: Codec,
    bound: i16,
}

impl Format {
    /// The narrowest fields that hold sizes up to `bound`, which is 1 to [`BOUND`](super::BOUND).
    pub const fn new(bound: i16) -> Self {
        let bits = bound.ilog2() as usize + 2;
        let codec = Codec::down_from(1 << (bits - 1), bits);
        Self { codec, bound }
    }

    /// The largest size that is valid.
    pub const fn bound(&self) -> i16 {
        self.bound
    }

    /// The bytes in a packed polynomial of `n` coefficients.
    pub const fn packed_len(&self, n: usize) -> usize {
        n / RUN * self.codec.packed_len()
    }
}

#[inline(always)]
pub(super) fn pack(s: impl Fields, format: &Format, out: &mut [u8], values: &[i16]) {
    debug_assert_eq!(out.len(), format.packed_len(values.len()));
    let (mut run, len) = (Run::ZERO, format.packed_len(RUN));
    for (i, values) in values.as_chunks::<RUN>().0.iter().enumerate() {
        for (wide, &value) in run.0.iter_mut().zip(values) {
            *wide = value.into();
        }
        s.pack(&format.codec, &mut out[i * len..][..len], &run);
    }
}

#[inline(always)]
pub(super) fn unpack(s: impl Fields, format: &Format, out: &mut [i16], bytes: &[u8]) -> bool {
    debug_assert_eq!(bytes.len(), format.packed_len(out.len()));
    let (mut run, len, mut signs) = (Run::ZERO, format.packed_len(RUN), 0);
    for (i, values) in out.as_chunks_mut::<RUN>().0.iter_mut().enumerate() {
        s.unpack(&format.codec, &mut run, &bytes[i * len..][..len]);
        for (value, &wide) in values.iter_mut().zip(&run.0) {
            *value = wide as i16;
            signs |= format.bound.wrapping_sub(*value) | format.bound.wrapping_add(*value);
        }
    }
    signs >= 0
}

#[inline(always)]
pub(super) fn accept(
    s: impl Fields,
    codec: &Codec,
    limit: i32,
    out: &mut [i16],
    mut filled: usize,
    mut bytes: &[u8],
) -> usize {
    let mut run = Run::ZERO;
    while filled < out.len() && !bytes.is_empty() {
        let (now, later) = bytes.split_at(bytes.len().min(codec.packed_len()));
        let kept = s.accept(codec, limit, &mut run.0, 0, now);
        // Whole runs narrow fastest. The next one overwrites what this one has too many.
        for (value, &wide) in out[filled..].iter_mut().zip(&run.0) {
            *value = wide as i16;
        }
        (filled, bytes) = (out.len().min(filled + kept), later);
    }
    filled
}
