//! The ring's vector operations on NEON.
#![allow(unsafe_code)]

use core::arch::aarch64::*;
use core::mem::transmute;

use pqseal_cpu::{Neon, declassify};

use super::field::Q_INVERSE;
use super::vector::four_lanes::{COMPRESS, first_bytes, write_pairs};
use super::vector::{AcceptNibbles, Factors, Ring, vector_kernels};
use super::{Codec, Kernels, Q};
use crate::simd::{SET_BITS, Simd};

type V = int32x4_t;

impl Kernels for Neon {
    vector_kernels!(4 lanes, 16 held);
}

/// Implements methods whose bodies are intrinsics that touch no memory.
macro_rules! intrinsics {
    ($(fn $method:ident($($argument:tt: $kind:ty),*) -> $result:ty $body:block)+) => {$(
        #[inline(always)]
        fn $method(self, $($argument: $kind),*) -> $result {
            // SAFETY: the target has NEON, and every type that is transmuted is plain data.
            unsafe { $body }
        }
    )+};
}

impl Simd<4> for Neon {
    type V = V;

    intrinsics! {
        fn load(lanes: &[i32; 4]) -> V { transmute::<[i32; 4], V>(*lanes) }
        fn lanes(v: V) -> [i32; 4] { transmute::<V, [i32; 4]>(v) }
        fn splat(value: i32) -> V { vdupq_n_s32(value) }
        fn add(a: V, b: V) -> V { vaddq_s32(a, b) }
        fn sub(a: V, b: V) -> V { vsubq_s32(a, b) }
        fn and(a: V, b: V) -> V { vandq_s32(a, b) }
        fn xor(a: V, b: V) -> V { veorq_s32(a, b) }
        fn interleave(a: V, b: V) -> (V, V) { (vzip1q_s32(a, b), vzip2q_s32(a, b)) }
        fn deinterleave(a: V, b: V) -> (V, V) { (vuzp1q_s32(a, b), vuzp2q_s32(a, b)) }

        fn min_unsigned(a: V, b: V) -> V {
            vreinterpretq_s32_u32(vminq_u32(vreinterpretq_u32_s32(a), vreinterpretq_u32_s32(b)))
        }

        fn exchange(a: V, b: V, run: usize) -> (V, V) {
            if run == 1 {
                return (vtrn1q_s32(a, b), vtrn2q_s32(a, b));
            }
            let (a, b) = (vreinterpretq_s64_s32(a), vreinterpretq_s64_s32(b));
            (vreinterpretq_s32_s64(vtrn1q_s64(a, b)), vreinterpretq_s32_s64(vtrn2q_s64(a, b)))
        }

        fn less_than(a: V, b: V) -> u16 {
            let weights = transmute::<[u32; 4], uint32x4_t>([1, 2, 4, 8]);
            vaddvq_u32(vandq_u32(vcltq_s32(a, b), weights)) as u16 % 16
        }
    }

    #[inline(always)]
    fn compress(self, a: V, mask: u16) -> V {
        shuffle_bytes(a, self.load(&COMPRESS[usize::from(mask % 16)]))
    }
}

impl Ring<4> for Neon {
    /// Those of the first two lanes and those of the others.
    type Sums = [int64x2_t; 2];
    /// The bytes of each field, and the shift to the left that aligns it.
    type Reader = [V; 2];
    type Writer = usize;

    const ACCEPT_NIBBLES: Option<AcceptNibbles<Self>> = Some(accept_nibbles);

    intrinsics! {
        // `sqdmulh` doubles the product, which is why a quotient has one bit less on AArch64.
        fn times(x: V, factors: Factors<V>) -> V {
            let multiple = vqdmulhq_s32(x, factors.quotients);
            vmlsq_n_s32(vmulq_s32(x, factors.values), multiple, Q)
        }

        fn all_below(v: [V; 4], limit: i32) -> bool {
            vmaxvq_s32(vmaxq_s32(vmaxq_s32(v[0], v[1]), vmaxq_s32(v[2], v[3]))) < limit
        }

        fn zero_sums() -> Self::Sums { [vdupq_n_s64(0); 2] }

        fn add_products(sums: Self::Sums, a: V, b: V) -> Self::Sums {
            [vmlal_s32(sums[0], vget_low_s32(a), vget_low_s32(b)), vmlal_high_s32(sums[1], a, b)]
        }

        fn montgomery_reduce(sums: Self::Sums) -> V {
            let low_halves = vuzp1q_s32(vreinterpretq_s32_s64(sums[0]), vreinterpretq_s32_s64(sums[1]));
            let multiples = vmulq_n_s32(low_halves, Q_INVERSE);
            vuzp2q_s32(
                vreinterpretq_s32_s64(vmlsl_n_s32(sums[0], vget_low_s32(multiples), Q)),
                vreinterpretq_s32_s64(vmlsl_high_n_s32(sums[1], multiples, Q)),
            )
        }
    }

    #[inline(always)]
    fn reader(self, Codec { layout, .. }: &Codec) -> [V; 2] {
        let shifts = self.sub(self.splat(0), self.load(&layout.shifts));
        [self.load(&layout.bytes), shifts]
    }

    #[inline(always)]
    fn read_fields(self, reader: [V; 2], bytes: &[u8], skipped: usize) -> V {
        let shifts = self.sub(reader[1], self.splat(skipped as i32));
        // SAFETY: the target has NEON.
        unsafe { vshlq_s32(self.read_whole_bytes(reader, bytes), shifts) }
    }

    #[inline(always)]
    fn read_whole_bytes(self, [positions, _]: [V; 2], bytes: &[u8]) -> V {
        // SAFETY: both types are 16 bytes of plain data.
        shuffle_bytes(
            unsafe { transmute::<[u8; 16], V>(first_bytes(bytes)) },
            positions,
        )
    }

    #[inline(always)]
    fn writer(self, codec: &Codec) -> usize {
        codec.bits
    }

    #[inline(always)]
    fn write_fields(self, bits: usize, out: &mut [u8], skipped: usize, fields: V) {
        if matches!(bits, 4 | 6) {
            // As for s and w1: four fields are whole bytes, and their sum fits a lane.
            let places = self.load(&[0, 1, 2, 3].map(|lane| lane * bits as i32));
            // SAFETY: the target has NEON.
            let word = unsafe { vaddvq_s32(vshlq_s32(fields, places)) };
            return out[..4].copy_from_slice(&word.to_le_bytes());
        }
        // SAFETY: the target has NEON, and both types are 16 bytes of plain data.
        let pairs = unsafe {
            // Each odd field moves from bit 32 of its pair to bit `bits`.
            let pairs = vreinterpretq_u64_s32(fields);
            let odd = vshrn_n_u64::<32>(pairs);
            transmute::<uint64x2_t, [u64; 2]>(vmlsl_n_u32(pairs, odd, u32::MAX << bits))
        };
        write_pairs(bits, out, skipped, pairs);
    }
}

/// A nibble to a byte, and eight of those at a time.
#[inline(always)]
fn accept_nibbles(s: Neon, limit: u8, out: &mut [i32; 16], bytes: [u8; 8]) -> usize {
    // SAFETY: the target has NEON, and every type that is transmuted is plain data.
    unsafe {
        let bytes = transmute::<[u8; 8], uint8x8_t>(bytes);
        let (low, high) = (vand_u8(bytes, vdup_n_u8(15)), vshr_n_u8::<4>(bytes));
        let mut count = 0;
        for nibbles in [vzip1_u8(low, high), vzip2_u8(low, high)] {
            // The high byte of the sum counts the nibbles that are kept.
            let weights = [0x101, 0x102, 0x104, 0x108, 0x110, 0x120, 0x140, 0x180];
            let is_kept = vcltq_u16(vmovl_u8(nibbles), vdupq_n_u16(limit.into()));
            let sum = vaddvq_u16(vandq_u16(
                is_kept,
                transmute::<[u16; 8], uint16x8_t>(weights),
            ));
            // Public: whether a candidate is refused says nothing about those that are kept.
            let [mask, kept] = declassify(sum).to_le_bytes();
            let values = vmovl_u8(vtbl1_u8(nibbles, vcreate_u8(SET_BITS[usize::from(mask)])));
            let room = &mut out[count.min(8)..][..8];
            s.set(
                room,
                0,
                vreinterpretq_s32_u32(vmovl_u16(vget_low_u16(values))),
            );
            s.set(room, 1, vreinterpretq_s32_u32(vmovl_high_u16(values)));
            count += usize::from(kept);
        }
        count
    }
}

#[inline(always)]
fn shuffle_bytes(a: V, indices: V) -> V {
    // SAFETY: the target has NEON.
    unsafe {
        let (a, indices) = (vreinterpretq_u8_s32(a), vreinterpretq_u8_s32(indices));
        vreinterpretq_s32_u8(vqtbl1q_u8(a, indices))
    }
}
