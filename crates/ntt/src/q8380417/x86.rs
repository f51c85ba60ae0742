//! The ring's vector operations on AVX2 and AVX-512.

use pqseal_cpu::{Avx2, Avx512};

use super::field::Q_INVERSE;
use super::vector::{Factors, Ring, vector_kernels};
use super::x86_layout::fields_per_store;
use super::{Codec, Kernels, Q};
use crate::x86::Avx;

impl Kernels for Avx2 {
    vector_kernels!(8 lanes, 8 held);
}

impl Kernels for Avx512 {
    vector_kernels!(16 lanes, 16 held);
}

impl<S: Avx<W>, const W: usize> Ring<W> for S {
    /// Those of the even lanes and those of the odd ones.
    type Sums = [S::V; 2];
    type Reader = [S::V; 3];
    type Writer = ([S::V; 4], usize);

    #[inline(always)]
    fn times(
        self,
        x: S::V,
        Factors {
            values,
            quotients,
            run,
        }: Factors<S::V>,
    ) -> S::V {
        let odd_quotients = if run == 1 {
            self.odd_lanes(quotients)
        } else {
            quotients
        };
        let even = self.mul_even(x, quotients);
        let odd = self.mul_even(self.odd_lanes(x), odd_quotients);
        self.sub(
            self.mul_low(x, values),
            self.mul_low(self.high_halves(even, odd), self.splat(Q)),
        )
    }

    #[inline(always)]
    fn zero_sums(self) -> Self::Sums {
        [self.splat(0); 2]
    }

    #[inline(always)]
    fn add_products(self, [even, odd]: Self::Sums, a: S::V, b: S::V) -> Self::Sums {
        [
            self.add_pairs(even, self.mul_even(a, b)),
            self.add_pairs(odd, self.mul_even(self.odd_lanes(a), self.odd_lanes(b))),
        ]
    }

    #[inline(always)]
    fn montgomery_reduce(self, [even, odd]: Self::Sums) -> S::V {
        self.high_halves(clear_low_halves(self, even), clear_low_halves(self, odd))
    }

    #[inline(always)]
    fn reader(self, Codec { layout, .. }: &Codec) -> Self::Reader {
        [
            self.get(&layout.words, 0),
            self.get(&layout.bytes, 0),
            self.get(&layout.shifts, 0),
        ]
    }

    #[inline(always)]
    fn read_fields(self, reader: Self::Reader, bytes: &[u8], _: usize) -> S::V {
        self.shift_right(self.read_whole_bytes(reader, bytes), reader[2])
    }

    /// For each field, the four bytes from the one that it starts in.
    #[inline(always)]
    fn read_whole_bytes(self, [words, positions, _]: Self::Reader, bytes: &[u8]) -> S::V {
        self.shuffle_bytes(self.permute(self.load_bytes(bytes), words), positions)
    }

    #[inline(always)]
    fn writer(self, Codec { layout, bits, .. }: &Codec) -> Self::Writer {
        let ([even, odd], [first, second]) = (&layout.join, &layout.place);
        let vectors = [
            self.get(even, 0),
            self.get(odd, 0),
            self.get(first, 0),
            self.get(second, 0),
        ];
        (vectors, (*bits).min(24))
    }

    /// Each store is 16 bytes, and the next one overwrites what it has too many.
    #[inline(always)]
    fn write_fields(self, (vectors, bits): Self::Writer, out: &mut [u8], _: usize, fields: S::V) {
        let [join_even, join_odd, place_first, place_second] = vectors;
        let low_halves = self.high_halves(self.splat(-1), self.splat(0));
        let pairs = self.or(
            self.shift_pairs_left(self.and(fields, low_halves), join_even),
            self.shift_pairs_left(self.and(self.odd_lanes(fields), low_halves), join_odd),
        );
        let placed = self.or(
            self.shuffle_bytes(pairs, place_first),
            self.shuffle_bytes(pairs, place_second),
        );
        if fields_per_store(bits) == 8 {
            for j in 0..W / 8 {
                out[j * bits..][..16].copy_from_slice(&self.merged_quarters(placed, j));
            }
        } else {
            for j in 0..W / 4 {
                out[j * (bits / 2)..][..16].copy_from_slice(&self.quarter(placed, j));
            }
        }
    }
}

/// Subtracts from each pair the multiple of q that has the same low half.
#[inline(always)]
fn clear_low_halves<S: Avx<W>, const W: usize>(s: S, x: S::V) -> S::V {
    s.sub(x, s.mul_even(s.mul_even(x, s.splat(Q_INVERSE)), s.splat(Q)))
}
