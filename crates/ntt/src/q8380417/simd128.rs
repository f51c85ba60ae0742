//! The ring's vector operations on WebAssembly's simd128.
#![allow(unsafe_code)]

use core::arch::wasm32::*;
use core::mem::transmute;

use pqseal_cpu::{Simd128, declassify};

use super::field::Q_INVERSE;
use super::vector::four_lanes::{COMPRESS, first_bytes, write_pairs};
use super::vector::{AcceptNibbles, Factors, Ring, vector_kernels};
use super::{Codec, Kernels, Q};
use crate::simd::{SET_BITS, Simd};

impl Kernels for Simd128 {
    vector_kernels!(4 lanes, 16 held);
}

macro_rules! binary {
    ($($method:ident => $intrinsic:ident,)+) => {$(
        #[inline(always)]
        fn $method(self, a: v128, b: v128) -> v128 {
            $intrinsic(a, b)
        }
    )+};
}

/// Two shuffles of the lanes of two vectors.
macro_rules! both {
    ($a:ident, $b:ident, $([$($lane:literal),+]),+) => { ($(i32x4_shuffle::<$($lane),+>($a, $b)),+) };
}

impl Simd<4> for Simd128 {
    type V = v128;

    binary! {
        add => i32x4_add,
        sub => i32x4_sub,
        and => v128_and,
        xor => v128_xor,
        min_unsigned => u32x4_min,
    }

    #[inline(always)]
    fn load(self, lanes: &[i32; 4]) -> v128 {
        // SAFETY: both types are 16 bytes of plain data.
        unsafe { transmute(*lanes) }
    }

    #[inline(always)]
    fn lanes(self, v: v128) -> [i32; 4] {
        // SAFETY: both types are 16 bytes of plain data.
        unsafe { transmute(v) }
    }

    #[inline(always)]
    fn exchange(self, a: v128, b: v128, run: usize) -> (v128, v128) {
        match run {
            1 => both!(a, b, [0, 4, 2, 6], [1, 5, 3, 7]),
            _ => both!(a, b, [0, 1, 4, 5], [2, 3, 6, 7]),
        }
    }

    #[inline(always)]
    fn interleave(self, a: v128, b: v128) -> (v128, v128) {
        both!(a, b, [0, 4, 1, 5], [2, 6, 3, 7])
    }

    #[inline(always)]
    fn deinterleave(self, a: v128, b: v128) -> (v128, v128) {
        both!(a, b, [0, 2, 4, 6], [1, 3, 5, 7])
    }

    #[inline(always)]
    fn less_than(self, a: v128, b: v128) -> u16 {
        i32x4_bitmask(i32x4_lt(a, b)).into()
    }

    #[inline(always)]
    fn compress(self, a: v128, mask: u16) -> v128 {
        i8x16_swizzle(a, self.load(&COMPRESS[usize::from(mask % 16)]))
    }
}

impl Ring<4> for Simd128 {
    /// Those of the first two lanes and those of the others.
    type Sums = [v128; 2];
    /// The bytes of each field, and the power of two that moves it to bit 7. All lanes shift alike.
    type Reader = [v128; 2];
    type Writer = usize;

    const ACCEPT_NIBBLES: Option<AcceptNibbles<Self>> = Some(accept_nibbles);

    #[inline(always)]
    fn times(self, x: v128, factors: Factors<v128>) -> v128 {
        let multiple = high_halves(products(x, factors.quotients));
        i32x4_sub(
            i32x4_mul(x, factors.values),
            i32x4_mul(multiple, self.splat(Q)),
        )
    }

    #[inline(always)]
    fn zero_sums(self) -> [v128; 2] {
        [self.splat(0); 2]
    }

    #[inline(always)]
    fn add_products(self, sums: [v128; 2], a: v128, b: v128) -> [v128; 2] {
        let [first, second] = products(a, b);
        [i64x2_add(sums[0], first), i64x2_add(sums[1], second)]
    }

    #[inline(always)]
    fn montgomery_reduce(self, [first, second]: [v128; 2]) -> v128 {
        let (low, high) = self.deinterleave(first, second);
        let multiples = i32x4_mul(low, self.splat(Q_INVERSE));
        i32x4_sub(high, high_halves(products(multiples, self.splat(Q))))
    }

    #[inline(always)]
    fn reader(self, Codec { layout, .. }: &Codec) -> [v128; 2] {
        let powers = layout.shifts.map(|shift| 128 >> shift);
        [self.load(&layout.bytes), self.load(&powers)]
    }

    #[inline(always)]
    fn read_fields(self, reader: [v128; 2], bytes: &[u8], skipped: usize) -> v128 {
        let aligned = i32x4_mul(self.read_whole_bytes(reader, bytes), reader[1]);
        u32x4_shr(aligned, 7 + skipped as u32)
    }

    #[inline(always)]
    fn read_whole_bytes(self, [positions, _]: [v128; 2], bytes: &[u8]) -> v128 {
        // SAFETY: both types are 16 bytes of plain data.
        i8x16_swizzle(
            unsafe { transmute::<[u8; 16], v128>(first_bytes(bytes)) },
            positions,
        )
    }

    #[inline(always)]
    fn writer(self, codec: &Codec) -> usize {
        codec.bits
    }

    #[inline(always)]
    fn write_fields(self, bits: usize, out: &mut [u8], skipped: usize, fields: v128) {
        let odd = u64x2_shl(u64x2_shr(fields, 32), bits as u32);
        let pairs = v128_or(v128_and(fields, u64x2_splat(u32::MAX.into())), odd);
        let pairs = [
            u64x2_extract_lane::<0>(pairs),
            u64x2_extract_lane::<1>(pairs),
        ];
        write_pairs(bits, out, skipped, pairs);
    }
}

/// A nibble to a byte, and eight of those at a time.
#[inline(always)]
fn accept_nibbles(s: Simd128, limit: u8, out: &mut [i32; 16], bytes: [u8; 8]) -> usize {
    let bytes = u16x8_extend_low_u8x16(u64x2_splat(u64::from_le_bytes(bytes)));
    let nibbles = v128_and(v128_or(bytes, u16x8_shl(bytes, 4)), u8x16_splat(15));
    // Public: whether a candidate is refused says nothing about those that are kept.
    let masks = declassify(i8x16_bitmask(i8x16_lt(nibbles, u8x16_splat(limit))));
    let mut count = 0;
    for (mask, first) in masks
        .to_le_bytes()
        .into_iter()
        .zip([0, 0x0808_0808_0808_0808])
    {
        let positions = u64x2_splat(SET_BITS[usize::from(mask)] + first);
        let values = u16x8_extend_low_u8x16(i8x16_swizzle(nibbles, positions));
        let room = &mut out[count..][..8];
        s.set(room, 0, u32x4_extend_low_u16x8(values));
        s.set(room, 1, u32x4_extend_high_u16x8(values));
        count += mask.count_ones() as usize;
    }
    count
}

#[inline(always)]
fn products(a: v128, b: v128) -> [v128; 2] {
    [i64x2_extmul_low_i32x4(a, b), i64x2_extmul_high_i32x4(a, b)]
}

#[inline(always)]
fn high_halves([first, second]: [v128; 2]) -> v128 {
    i32x4_shuffle::<1, 3, 5, 7>(first, second)
}
