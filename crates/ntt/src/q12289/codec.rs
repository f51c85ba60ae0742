//! Bit fields. The kernels of Dilithium's ring move the bits, a run of 256 fields at a time.

use pqseal_cpu::Backend;

use super::Q;
use crate::q8380417::{Codec, Kernels as _, N as RUN, Poly as Run};

/// Evaluates `$body` with the `$codec` that `$make` gives for `$bits`, which is one of the list.
/// The portable kernels need a constant codec to be fast, and to be free of divisions.
macro_rules! with_codec {
    ($bits:expr, [$($width:literal),+; $last:literal], $make:ident, |$codec:ident| $body:expr) => {
        match $bits {
            $($width => {
                let $codec = const { &$make($width) };
                $body
            })+
            _ => {
                let $codec = const { &$make($last) };
                $body
            }
        }
    };
}

/// The bits that hold the 2·`bound` + 1 values of a size up to `bound`.
const fn bits_for(bound: i16) -> usize {
    bound.ilog2() as usize + 2
}

/// Coefficients up to a bound in size. With b bits to a field, x is stored as 2^(b − 1) − x.
pub struct Format {
    bits: usize,
    bound: i16,
}

impl Format {
    /// The narrowest fields that hold sizes up to `bound`.
    ///
    /// # Panics
    /// Unless those have 2 to 4, 9 to 11 or 14 bits.
    pub const fn new(bound: i16) -> Self {
        let bits = bits_for(bound);
        assert!(matches!(bits, 2..=4 | 9..=11 | 14));
        Self { bits, bound }
    }

    /// The bytes in a packed polynomial of `n` coefficients.
    pub const fn packed_len(&self, n: usize) -> usize {
        n / 8 * self.bits
    }
}

const fn stored(bits: usize) -> Codec {
    Codec::down_from(1 << (bits - 1), bits)
}

#[inline(never)]
fn pack_run(cpu: Backend, bits: usize, out: &mut [u8], run: &Run) {
    with_codec!(bits, [2, 3, 4, 9, 10, 11; 14], stored, |codec| cpu.pack(codec, out, &run.0));
}

#[inline(never)]
fn unpack_run(cpu: Backend, bits: usize, run: &mut Run, bytes: &[u8]) {
    with_codec!(bits, [2, 3, 4, 9, 10, 11; 14], stored, |codec| cpu.unpack(codec, &mut run.0, bytes));
}

#[inline(always)]
pub(super) fn pack(cpu: Backend, format: &Format, out: &mut [u8], values: &[i16]) {
    debug_assert_eq!(out.len(), format.packed_len(values.len()));
    let (mut run, len) = (Run::ZERO, format.packed_len(RUN));
    for (i, values) in values.as_chunks::<RUN>().0.iter().enumerate() {
        for (wide, &value) in run.0.iter_mut().zip(values) {
            *wide = value.into();
        }
        pack_run(cpu, format.bits, &mut out[i * len..][..len], &run);
    }
}

#[inline(always)]
pub(super) fn unpack(cpu: Backend, format: &Format, out: &mut [i16], bytes: &[u8]) -> bool {
    debug_assert_eq!(bytes.len(), format.packed_len(out.len()));
    let (mut run, len, mut signs) = (Run::ZERO, format.packed_len(RUN), 0);
    for (i, values) in out.as_chunks_mut::<RUN>().0.iter_mut().enumerate() {
        let Some(packed) = bytes.get(i * len..(i + 1) * len) else {
            return false;
        };
        unpack_run(cpu, format.bits, &mut run, packed);
        for (value, &wide) in values.iter_mut().zip(&run.0) {
            *value = wide as i16;
            signs |= format.bound.wrapping_sub(*value) | format.bound.wrapping_add(*value);
        }
    }
    signs >= 0
}

/// How rejection sampling reads bytes. A field has a power of two of bits, and a candidate is as
/// many of its low bits as the values need.
pub struct Candidates {
    bits: usize,
    kept: i16,
    /// A candidate v gives `offset + sign·v`.
    offset: i16,
    sign: i16,
}

impl Candidates {
    /// A candidate below q is the value.
    pub const BELOW_Q: Self = Self {
        bits: 14,
        kept: Q,
        offset: 0,
        sign: 1,
    };

    /// A candidate v ≤ 2·`eta` gives `eta` − v.
    ///
    /// # Panics
    /// Unless `eta` is 1 to 7 or 32 to 127.
    pub const fn small(eta: i16) -> Self {
        assert!(matches!(eta, 1..8 | 32..128));
        Self {
            bits: bits_for(eta),
            kept: 2 * eta + 1,
            offset: eta,
            sign: -1,
        }
    }

    /// The bytes that give `n` values about 99 times in 100: the mean and 2.5 standard deviations.
    /// For constants only: this divides.
    pub const fn bytes_needed_vartime(&self, n: usize) -> usize {
        let (kept, all) = (self.kept as usize, 1 << self.bits);
        let count = (n * all + 5 * all * (n * (all - kept) / all).isqrt() / 2) / kept;
        count * self.bits.next_power_of_two() / 8
    }
}

const fn low_bits(bits: usize) -> Codec {
    let (mut codec, mut used) = (
        Codec::plain(bits.next_power_of_two()),
        bits.next_power_of_two(),
    );
    while used > bits {
        (codec, used) = (codec.without_top_bit(), used - 1);
    }
    codec
}

/// Reads at most a run of candidates from the front of `bytes`, and returns how many it kept.
#[inline(never)]
fn accept_run(cpu: Backend, candidates: &Candidates, run: &mut Run, bytes: &mut &[u8]) -> usize {
    with_codec!(candidates.bits, [2, 3, 4, 7, 8; 14], low_bits, |codec| {
        let now;
        (now, *bytes) = bytes.split_at(bytes.len().min(codec.packed_len()));
        cpu.accept(codec, candidates.kept.into(), &mut run.0, 0, now)
    })
}

#[inline(always)]
pub(super) fn accept(
    cpu: Backend,
    candidates: &Candidates,
    out: &mut [i16],
    mut filled: usize,
    mut bytes: &[u8],
) -> usize {
    let (mut run, &Candidates { offset, sign, .. }) = (Run::ZERO, candidates);
    while filled < out.len() && !bytes.is_empty() {
        let kept = accept_run(cpu, candidates, &mut run, &mut bytes);
        // Whole runs narrow fastest. The next one overwrites what this one has too many.
        for (value, &wide) in out[filled..].iter_mut().zip(&run.0) {
            *value = offset.wrapping_add(sign.wrapping_mul(wide as i16));
        }
        filled = out.len().min(filled + kept);
    }
    filled
}
