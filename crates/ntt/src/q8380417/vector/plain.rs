//! Vectors in plain Rust. They define each operation, and test the kernels at widths that the CPU
//! at hand lacks.

use core::array::from_fn;

use pqseal_cpu::Token;

use super::{Factors, Ring, vector_kernels};
use crate::q8380417::field::{Factor, montgomery_reduce};
use crate::q8380417::{Codec, Kernels};
use crate::simd::Simd;

#[derive(Clone, Copy, Debug)]
pub struct Plain<const W: usize>;

impl<const W: usize> Token for Plain<W> {
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }
}

impl Kernels for Plain<4> {
    vector_kernels!(4 lanes, 16 held);
}

impl Kernels for Plain<16> {
    vector_kernels!(16 lanes, 16 held);
}

/// Not inlined, since the unrolled transforms would take seconds to compile.
macro_rules! lanewise {
    ($($method:ident: |$a:ident, $b:ident| $result:expr;)+) => {$(
        #[inline(never)]
        fn $method(self, a: [i32; W], b: [i32; W]) -> [i32; W] {
            from_fn(|i| (|$a: i32, $b: i32| $result)(a[i], b[i]))
        }
    )+};
}

/// Picks from the lanes of `a` and then `b`, for those of the first result and then the second.
#[inline(never)]
fn pick<const W: usize>(
    a: [i32; W],
    b: [i32; W],
    source: impl Fn(usize) -> usize,
) -> ([i32; W], [i32; W]) {
    let lane = |i| [a, b].as_flattened()[source(i)];
    (from_fn(lane), from_fn(|i| lane(W + i)))
}

impl<const W: usize> Simd<W> for Plain<W> {
    type V = [i32; W];

    lanewise! {
        add: |a, b| a.wrapping_add(b);
        sub: |a, b| a.wrapping_sub(b);
        and: |a, b| a & b;
        xor: |a, b| a ^ b;
        min_unsigned: |a, b| (a as u32).min(b as u32) as i32;
    }

    fn load(self, lanes: &[i32; W]) -> [i32; W] {
        *lanes
    }

    fn lanes(self, v: [i32; W]) -> [i32; W] {
        v
    }

    fn exchange(self, a: [i32; W], b: [i32; W], run: usize) -> ([i32; W], [i32; W]) {
        pick(a, b, |i| {
            if (i & run == 0) == (i < W) {
                i
            } else {
                i ^ run ^ W
            }
        })
    }

    fn interleave(self, a: [i32; W], b: [i32; W]) -> ([i32; W], [i32; W]) {
        pick(a, b, |i| i / 2 + i % 2 * W)
    }

    fn deinterleave(self, a: [i32; W], b: [i32; W]) -> ([i32; W], [i32; W]) {
        pick(a, b, |i| i % W * 2 + i / W)
    }

    fn less_than(self, a: [i32; W], b: [i32; W]) -> u16 {
        (0..W).map(|i| u16::from(a[i] < b[i]) << i).sum()
    }

    fn compress(self, a: [i32; W], mask: u16) -> [i32; W] {
        let mut kept = (0..W).filter(|i| mask >> i & 1 == 1);
        from_fn(|_| kept.next().map_or(-1, |i| a[i]))
    }
}

impl<const W: usize> Ring<W> for Plain<W> {
    type Sums = [i64; W];
    type Reader = usize;
    type Writer = usize;

    #[inline(never)]
    fn times(
        self,
        x: [i32; W],
        Factors {
            values,
            quotients,
            run,
        }: Factors<[i32; W]>,
    ) -> [i32; W] {
        let factor = |first: usize| Factor {
            value: values[first],
            quotient: quotients[first],
        };
        from_fn(|i| factor(i - i % run).times(x[i]))
    }

    fn zero_sums(self) -> [i64; W] {
        [0; W]
    }

    fn add_products(self, sums: [i64; W], a: [i32; W], b: [i32; W]) -> [i64; W] {
        from_fn(|i| sums[i] + i64::from(a[i]) * i64::from(b[i]))
    }

    fn montgomery_reduce(self, sums: [i64; W]) -> [i32; W] {
        sums.map(montgomery_reduce)
    }

    fn reader(self, codec: &Codec) -> usize {
        codec.bits
    }

    fn read_fields(self, bits: usize, bytes: &[u8], skipped: usize) -> [i32; W] {
        from_fn(|lane| {
            let start = skipped + lane * bits;
            let word = from_fn(|i| bytes.get(start / 8 + i).copied().unwrap_or(0));
            i32::from_le_bytes(word) >> (start % 8)
        })
    }

    fn writer(self, codec: &Codec) -> usize {
        codec.bits
    }

    fn write_fields(self, bits: usize, out: &mut [u8], skipped: usize, fields: [i32; W]) {
        for (start, field) in (skipped..).step_by(bits).zip(fields) {
            for (out, byte) in out[start / 8..]
                .iter_mut()
                .zip((field << (start % 8)).to_le_bytes())
            {
                *out |= byte;
            }
        }
    }
}
