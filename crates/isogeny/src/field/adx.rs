//! Rows of a product with `mulx`, and two carry chains at once in `adcx` and `adox`.
//!
//! A row is one block of assembly, and the compiler gives it its registers, so the reduction and
//! everything above it are the portable code.
#![allow(unsafe_code)]

use core::arch::asm;

use pqseal_cpu::{Adx, Portable};

use super::wide::LONGEST_ROW;
use super::{Backend, Prime, Words, words};

/// Evaluates `$row!` with the steps for the length of `$sum`: each word's index, its name and the
/// name of the word above.
macro_rules! for_length {
    ($sum:ident, $row:ident) => {
        match $sum.len() {
            1 => $row!(0 t0 top),
            2 => $row!(0 t0 t1, 1 t1 top),
            3 => $row!(0 t0 t1, 1 t1 t2, 2 t2 top),
            4 => $row!(0 t0 t1, 1 t1 t2, 2 t2 t3, 3 t3 top),
            5 => $row!(0 t0 t1, 1 t1 t2, 2 t2 t3, 3 t3 t4, 4 t4 top),
            6 => $row!(0 t0 t1, 1 t1 t2, 2 t2 t3, 3 t3 t4, 4 t4 t5, 5 t5 top),
            7 => $row!(0 t0 t1, 1 t1 t2, 2 t2 t3, 3 t3 t4, 4 t4 t5, 5 t5 t6, 6 t6 top),
            8 => $row!(0 t0 t1, 1 t1 t2, 2 t2 t3, 3 t3 t4, 4 t4 t5, 5 t5 t6, 6 t6 t7, 7 t7 top),
            _ => unreachable!("no row has more than eight words"),
        }
    };
}

impl Backend for Adx {
    type Word = u64;
    type Words<P: Prime> = P::Words64;

    #[inline(always)]
    fn mul_row(self, sum: &mut [u64], row: &[u64], factor: u64) -> u64 {
        if sum.len() > LONGEST_ROW {
            return Portable.mul_row(sum, row, factor);
        }
        let (row, top) = (&row[..sum.len()], &mut 0);
        macro_rules! row {
            (0 t0 $first:ident $(, $i:literal $this:ident $above:ident)*) => {
                // SAFETY: `self` proves BMI2, and `row` has a word for each step.
                unsafe {
                    asm!(
                        "xor {low:e}, {low:e}",
                        concat!("mulx {", stringify!($first), "}, {t0}, [{row}]"),
                        $(
                            concat!("mulx {", stringify!($above), "}, {low}, [{row} + 8*", $i, "]"),
                            concat!("adc {", stringify!($this), "}, {low}"),
                        )*
                        "adc {top}, 0",
                        t0 = out(reg) sum[0], $($this = out(reg) sum[$i],)* top = out(reg) *top,
                        low = out(reg) _, row = in(reg) row.as_ptr(), in("rdx") factor,
                        options(pure, readonly, nostack),
                    )
                }
            };
        }
        for_length!(sum, row);
        *top
    }

    #[inline(always)]
    fn mul_add_new_row(self, sum: &mut [u64], row: &[u64], factor: u64) -> u64 {
        add_row::<true>(self, sum, 0, row, factor)
    }

    #[inline(always)]
    fn mul_add_row(self, sum: &mut [u64], mut top: u64, row: &[u64], factor: u64) -> u64 {
        let ([sum], &[word]) = (&mut *sum, row) else {
            return add_row::<false>(self, sum, top, row, factor);
        };
        // SAFETY: `self` proves BMI2, and no memory is touched.
        unsafe {
            asm!(
                "mulx {high}, {low}, {word}", "add {sum}, {low}", "adc {top}, {high}",
                sum = inout(reg) *sum, top = inout(reg) top, word = in(reg) word,
                low = out(reg) _, high = out(reg) _, in("rdx") factor,
                options(pure, nomem, nostack),
            );
        }
        top
    }

    /// The primes of 254 bits do this after every product, so four words get conditional moves.
    #[inline(always)]
    fn reduce_once<T: Words<Word = u64>>(self, value: &T, bound: &T) -> T {
        let mut result = *value;
        let ([r0, r1, r2, r3], &[b0, b1, b2, b3]) = (result.as_mut(), bound.as_ref()) else {
            return words::sub_wrapping_at(value, bound, bound);
        };
        // SAFETY: these instructions are in every x86-64, and no memory is touched.
        unsafe {
            asm!(
                "add {t0}, {r0}", "adc {t1}, {r1}", "adc {t2}, {r2}", "adc {t3}, {r3}",
                "cmovc {r0}, {t0}", "cmovc {r1}, {t1}", "cmovc {r2}, {t2}", "cmovc {r3}, {t3}",
                r0 = inout(reg) *r0, r1 = inout(reg) *r1, r2 = inout(reg) *r2, r3 = inout(reg) *r3,
                // 2^256 − bound, whose lowest word is never 0.
                t0 = inout(reg) b0.wrapping_neg() => _, t1 = inout(reg) !b1 => _,
                t2 = inout(reg) !b2 => _, t3 = inout(reg) !b3 => _,
                options(pure, nomem, nostack),
            );
        }
        result
    }
}

/// [`Backend::mul_add_row`]. If `NEW`, `top` is zero, and clearing it also clears the flags.
#[inline(always)]
fn add_row<const NEW: bool>(
    _: Adx,
    sum: &mut [u64],
    mut top: u64,
    row: &[u64],
    factor: u64,
) -> u64 {
    if sum.len() > LONGEST_ROW {
        return Portable.mul_add_row(sum, top, row, factor);
    }
    let row = &row[..sum.len()];
    macro_rules! row {
        ($($i:literal $this:ident $above:ident),+) => {
            if NEW {
                row!(@ "xor {top:e}, {top:e}", out, $($i $this $above),+)
            } else {
                row!(@ "xor {low:e}, {low:e}", inout, $($i $this $above),+)
            }
        };
        (@ $clear:literal, $direction:ident, $($i:literal $this:ident $above:ident),+) => {
            // SAFETY: the token proves ADX and BMI2, and `row` has a word for each step.
            unsafe {
                asm!(
                    $clear,
                    $(
                        concat!("mulx {high}, {low}, [{row} + 8*", $i, "]"),
                        concat!("adcx {", stringify!($this), "}, {low}"),
                        concat!("adox {", stringify!($above), "}, {high}"),
                    )+
                    "adc {top}, 0",
                    $($this = inout(reg) sum[$i],)+ top = $direction(reg) top,
                    low = out(reg) _, high = out(reg) _, row = in(reg) row.as_ptr(),
                    in("rdx") factor, options(pure, readonly, nostack),
                )
            }
        };
    }
    for_length!(sum, row);
    top
}
