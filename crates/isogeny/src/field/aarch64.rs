//! Rows of a product on AArch64: one carry chain for the low halves, and one for the high halves.
//!
//! That is four instructions a word, where the compiler saves each carry and takes six. They are
//! all scalar; the token only tells this code from the portable one.
#![allow(unsafe_code)]

use core::arch::asm;

use pqseal_cpu::{Neon, Portable};

use super::wide::LONGEST_ROW;
use super::{Backend, Prime};

/// Evaluates `$row!` with the steps for the length of `$sum`, from the second word on: its index,
/// its name in the sum and in the row, and the name of the row's word below. The last word follows.
macro_rules! for_length {
    ($sum:ident, $row:ident) => {
        match $sum.len() {
            2 => $row!(1 s1 r1 r0; r1),
            3 => $row!(1 s1 r1 r0, 2 s2 r2 r1; r2),
            4 => $row!(1 s1 r1 r0, 2 s2 r2 r1, 3 s3 r3 r2; r3),
            5 => $row!(1 s1 r1 r0, 2 s2 r2 r1, 3 s3 r3 r2, 4 s4 r4 r3; r4),
            6 => $row!(1 s1 r1 r0, 2 s2 r2 r1, 3 s3 r3 r2, 4 s4 r4 r3, 5 s5 r5 r4; r5),
            7 => $row!(1 s1 r1 r0, 2 s2 r2 r1, 3 s3 r3 r2, 4 s4 r4 r3, 5 s5 r5 r4, 6 s6 r6 r5; r6),
            8 => $row!(1 s1 r1 r0, 2 s2 r2 r1, 3 s3 r3 r2, 4 s4 r4 r3, 5 s5 r5 r4, 6 s6 r6 r5,
                7 s7 r7 r6; r7),
            _ => unreachable!("a row has two to eight words"),
        }
    };
}

/// Adds one half of the product of a word of the row to a word of the sum.
macro_rules! step {
    ($multiply:literal, $add:literal, $sum:ident, $word:ident) => {
        concat!(
            $multiply,
            " {half}, {",
            stringify!($word),
            "}, {factor}\n",
            $add,
            " {",
            stringify!($sum),
            "}, {",
            stringify!($sum),
            "}, {half}"
        )
    };
}

impl Backend for Neon {
    type Word = u64;
    type Words<P: Prime> = P::Words64;

    #[inline(always)]
    fn mul_add_row(self, sum: &mut [u64], mut top: u64, row: &[u64], factor: u64) -> u64 {
        if !(2..=LONGEST_ROW).contains(&sum.len()) {
            return Portable.mul_add_row(sum, top, row, factor);
        }
        macro_rules! row {
            (1 s1 r1 r0 $(, $i:literal $sum:ident $word:ident $below:ident)*; $last:ident) => {
                // SAFETY: these instructions are in every AArch64, and no memory is touched.
                unsafe {
                    asm!(
                        step!("mul", "adds", s0, r0),
                        step!("mul", "adcs", s1, r1),
                        $(step!("mul", "adcs", $sum, $word),)*
                        "adc {top}, {top}, xzr",
                        step!("umulh", "adds", s1, r0),
                        $(step!("umulh", "adcs", $sum, $below),)*
                        step!("umulh", "adc", top, $last),
                        s0 = inout(reg) sum[0], s1 = inout(reg) sum[1], $($sum = inout(reg) sum[$i],)*
                        r0 = in(reg) row[0], r1 = in(reg) row[1], $($word = in(reg) row[$i],)*
                        top = inout(reg) top, factor = in(reg) factor, half = out(reg) _,
                        options(pure, nomem, nostack),
                    )
                }
            };
        }
        for_length!(sum, row);
        top
    }
}
