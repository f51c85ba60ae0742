//! What the vector kernels need of a CPU, beside moving and adding lanes.

use crate::q8380417::Codec;
use crate::simd::Simd;

/// A [`Factor`](crate::q8380417::field::Factor) in each lane.
#[derive(Clone, Copy)]
pub(in crate::q8380417) struct Factors<V> {
    pub values: V,
    pub quotients: V,
    /// This many neighbouring lanes are equal.
    #[cfg_attr(not(any(target_arch = "x86_64", test)), expect(dead_code))]
    pub run: usize,
}

pub(in crate::q8380417) type AcceptNibbles<S> =
    fn(S, limit: u8, out: &mut [i32; 16], bytes: [u8; 8]) -> usize;

/// Products modulo q, and bit fields, in each lane.
pub(in crate::q8380417) trait Ring<const W: usize>: Simd<W> {
    /// A 64-bit sum for each lane.
    type Sums: Copy;
    /// What reading and writing the fields of one codec keep in registers.
    type Reader: Copy;
    type Writer: Copy;

    /// Barrett's product, as `Factor::times` gives it.
    fn times(self, x: Self::V, factors: Factors<Self::V>) -> Self::V;

    fn zero_sums(self) -> Self::Sums;
    fn add_products(self, sums: Self::Sums, a: Self::V, b: Self::V) -> Self::Sums;
    /// As `field::montgomery_reduce`, or q more where the low half is 2^31.
    fn montgomery_reduce(self, sums: Self::Sums) -> Self::V;

    fn reader(self, codec: &Codec) -> Self::Reader;
    /// The `W` fields after the first `skipped` bits, with any bits above each. Zeros follow the
    /// bytes. `skipped` is 0, or 4 if `W` fields end inside a byte.
    fn read_fields(self, reader: Self::Reader, bytes: &[u8], skipped: usize) -> Self::V;
    /// The same for fields of whole bytes.
    #[inline(always)]
    fn read_whole_bytes(self, reader: Self::Reader, bytes: &[u8]) -> Self::V {
        self.read_fields(reader, bytes, 0)
    }

    /// Whether all lanes are below `limit`. None of them, nor that, is negative.
    #[inline(always)]
    fn all_below(self, vectors: [Self::V; 4], limit: i32) -> bool {
        let mut signs = self.splat(-1);
        for v in vectors {
            signs = self.and(signs, self.sub(v, self.splat(limit)));
        }
        self.less_than(signs, self.splat(0)) == u16::MAX >> (16 - W)
    }

    /// Where four lanes would be slow: a function that writes those of 16 nibbles that are below a
    /// limit to the front of `out`, and returns their count. Which are refused shows in the time.
    const ACCEPT_NIBBLES: Option<AcceptNibbles<Self>> = None;

    fn writer(self, codec: &Codec) -> Self::Writer;
    /// Writes `W` fields after the first `skipped` bits, where `out` is zero. It may write zeros to
    /// 16 bytes more.
    fn write_fields(self, writer: Self::Writer, out: &mut [u8], skipped: usize, fields: Self::V);
}
