//! The kernels for Thumb-2. The transforms are in assembly, two layers to a pass.
//!
//! Their products are Montgomery's, which halves the table, so a slot equals the portable one only
//! modulo q.
#![allow(unsafe_code)]

use pqseal_cpu::Armv7em;

use super::field::{Q_INVERSE, in_montgomery_form};
use super::twiddles::{FORWARD, SCALE};
use super::{Codec, Compact, Kernels, N, NttPoly, Poly, Q, Quarter};

const ONE: i32 = in_montgomery_form(1);

/// Twiddles k, 2k and 2k + 1 for each block of each pass: k is 1, 4 to 7, 16 to 31 and 64 to 127.
static TWIDDLES: [[i32; 3]; 85] = {
    const fn zeta(k: usize) -> i32 {
        in_montgomery_form(FORWARD[k].value as i64)
    }
    let (mut table, mut at, mut k) = ([[0; 3]; 85], 0, 1);
    while at < table.len() {
        table[at] = [zeta(k), zeta(2 * k), zeta(2 * k + 1)];
        (at, k) = (at + 1, k + 1);
        if k.is_power_of_two() {
            k *= 2;
        }
    }
    table
};

/// # Safety
/// The values are whole blocks of 4·`STRIDE`, and each has a row of the table: from `twiddles` on,
/// or in the inverse before it.
#[unsafe(naked)]
unsafe extern "aapcs" fn two_layers<const STRIDE: usize, const INVERSE: bool>(
    values: *mut i32,
    end: *mut i32,
    twiddles: *const [i32; 3],
) {
    core::arch::naked_asm!(
        include_str!("two_layers.s"),
        stride = const STRIDE,
        inverse = const INVERSE as u32,
        q = const Q,
        minus_q_inverse = const Q_INVERSE.wrapping_neg() as u32,
        scale = const in_montgomery_form(SCALE) as u32,
    )
}

/// One pass over part number `part` of a polynomial that is cut into parts of `LEN` values.
#[inline(always)]
fn pass<const STRIDE: usize, const INVERSE: bool, const LEN: usize>(
    values: &mut [i32; LEN],
    part: usize,
) {
    const { assert!(N.is_multiple_of(LEN) && LEN.is_multiple_of(4 * STRIDE)) };
    let (blocks, in_part) = (N / 4 / STRIDE, LEN / 4 / STRIDE);
    let rows = TWIDDLES[blocks / 3 + part % (N / LEN) * in_part..][..in_part].as_ptr_range();
    let (values, rows) = (
        values.as_mut_ptr_range(),
        if INVERSE { rows.end } else { rows.start },
    );
    // SAFETY: there are `in_part` blocks, and as many rows.
    unsafe { two_layers::<STRIDE, INVERSE>(values.start, values.end, rows) }
}

#[inline(always)]
fn last_six_layers<const LEN: usize>(values: &mut [i32; LEN], part: usize) {
    pass::<16, false, LEN>(values, part);
    pass::<4, false, LEN>(values, part);
    pass::<1, false, LEN>(values, part);
}

/// # Safety
/// `Sum` is `Compact` and `Factor` is `NttPoly` if `COMPACT_SUM`, and else the other way round.
/// There are `count` candidates: at least one, and at most as many as there are slots left.
#[unsafe(naked)]
unsafe extern "aapcs" fn sampled<const COMPACT_SUM: bool, Sum, Factor>(
    sum: &mut Sum,
    factor: &Factor,
    candidates: *const [u8; 3],
    count: usize,
    filled: usize,
) -> usize {
    core::arch::naked_asm!(
        include_str!("sampled.s"),
        compact_sum = const COMPACT_SUM as u32,
        high = const core::mem::offset_of!(Compact, high),
        one = const ONE as u32,
        q = const Q,
        minus_q_inverse = const Q_INVERSE.wrapping_neg() as u32,
    )
}

/// # Safety
/// The types are as [`sampled`] needs them.
#[inline(always)]
unsafe fn add_sampled<const COMPACT_SUM: bool, Sum, Factor>(
    sum: &mut Sum,
    factor: &Factor,
    mut filled: usize,
    mut candidates: &[[u8; 3]],
) -> usize {
    while filled < N && !candidates.is_empty() {
        let (now, later) = candidates.split_at(candidates.len().min(N - filled));
        // SAFETY: `now` is not empty, and cannot fill more than the slots that are left.
        filled =
            unsafe { sampled::<COMPACT_SUM, _, _>(sum, factor, now.as_ptr(), now.len(), filled) };
        candidates = later;
    }
    filled
}

impl Kernels for Armv7em {
    #[inline]
    fn ntt(self, out: &mut NttPoly, source: Option<&Poly>) {
        if let Some(poly) = source {
            out.0 = poly.0;
        }
        pass::<64, false, N>(&mut out.0, 0);
        last_six_layers(&mut out.0, 0);
    }

    #[inline]
    fn ntt_quarter(self, quarter: &mut Quarter) {
        last_six_layers(&mut quarter.values, quarter.number);
    }

    #[inline]
    fn inverse(self, values: &mut [i32; N]) {
        pass::<1, true, N>(values, 0);
        pass::<4, true, N>(values, 0);
        pass::<16, true, N>(values, 0);
        pass::<64, true, N>(values, 0);
    }

    /// A second product costs less than a second reduction. The compiler would widen all three.
    #[inline(always)]
    fn multiply_add(self, mut sum: i32, a: i32, b: i32) -> i32 {
        // SAFETY: this only computes in registers.
        unsafe {
            core::arch::asm!(
                "smull {low}, {sum}, {sum}, {one}",
                "smlal {low}, {sum}, {a}, {b}",
                "mul {a}, {low}, {minus_q_inverse}",
                "smlal {low}, {sum}, {a}, {q}",
                sum = inout(reg) sum,
                a = inout(reg) a => _,
                b = in(reg) b,
                low = out(reg) _,
                one = in(reg) ONE,
                minus_q_inverse = in(reg) -Q_INVERSE,
                q = in(reg) Q,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        sum
    }

    #[inline(always)]
    fn add_sampled(
        self,
        sum: &mut NttPoly,
        factor: &Compact,
        filled: usize,
        candidates: &[[u8; 3]],
    ) -> usize {
        // SAFETY: the factor is the compact one.
        unsafe { add_sampled::<false, _, _>(sum, factor, filled, candidates) }
    }

    #[inline(always)]
    fn add_sampled_compact(
        self,
        sum: &mut Compact,
        factor: &NttPoly,
        filled: usize,
        candidates: &[[u8; 3]],
    ) -> usize {
        // SAFETY: the sum is the compact one.
        unsafe { add_sampled::<true, _, _>(sum, factor, filled, candidates) }
    }

    #[inline(never)]
    fn unpack(self, codec: &Codec, out: &mut [i32; N], bytes: &[u8]) {
        codec.for_each_field(bytes, |i, field| out[i] = codec.decode(field));
    }
}
