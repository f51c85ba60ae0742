//! Karatsuba's product of polynomials over Fp2, and its transpose. Both leave their sums unreduced.

use alloc::{vec, vec::Vec};

use crate::field::unreduced::{Sum, difference};
use crate::{Field, Fp2, Loose};

/// A level at most quadruples the coefficients, so up to this length they stay below 2^17·p. Longer
/// products reduce theirs.
const LONGEST_UNREDUCED: usize = 256;

/// Adds `terms` to the start of `sums`.
///
/// Working on the parts keeps them in registers, where the operators of Fp2 would store a result
/// and copy it at once, which stalls.
#[inline(never)]
pub(super) fn add<F: Field>(sums: &mut [Fp2<F>], terms: &[Fp2<F>]) {
    for (x, y) in sums.iter_mut().zip(terms) {
        *x = Fp2::new(x.re() + y.re(), x.im() + y.im());
    }
}

/// As [`add`].
#[inline(never)]
pub(super) fn subtract<F: Field>(differences: &mut [Fp2<F>], terms: &[Fp2<F>]) {
    for (x, y) in differences.iter_mut().zip(terms) {
        *x = Fp2::new(difference(x.re(), y.re()), difference(x.im(), y.im()));
    }
}

#[inline(never)]
pub(super) fn reduced<F: Field>(field: F, sums: &[Sum<F>]) -> Vec<Fp2<F>> {
    let mut values = Vec::with_capacity(sums.len());
    for sum in sums {
        values.push(sum.reduced(field));
    }
    values
}

/// The product of two polynomials of one length. It is cheaper if both are the same slice.
pub(super) fn product<F: Field>(a: &[Fp2<F>], b: &[Fp2<F>]) -> Vec<Sum<F>> {
    let (len, room) = (2 * a.len() - 1, scratch_len(a.len()));
    let mut sums = vec![Sum::ZERO; len + room];
    let (out, middles) = sums.split_at_mut(len);
    let halves = &mut vec![Fp2::zero(a[0].field()); room];
    set_product(out, a, b, halves, middles);
    sums.truncate(len);
    sums
}

fn scratch_len(n: usize) -> usize {
    match n.div_ceil(2) {
        _ if n <= 3 => 0,
        half => 2 * half + scratch_len(half),
    }
}

fn set_product<F: Field>(
    out: &mut [Sum<F>],
    a: &[Fp2<F>],
    b: &[Fp2<F>],
    halves: &mut [Fp2<F>],
    middles: &mut [Sum<F>],
) {
    if a.len() <= 3 {
        return set_short_product(out, a, b);
    }
    let half = a.len().div_ceil(2);
    let (sums, halves) = halves.split_at_mut(2 * half);
    let factors = if core::ptr::eq(a, b) { 1 } else { 2 };
    for (sum, whole) in sums.chunks_mut(half).zip([a, b]).take(factors) {
        sum.copy_from_slice(&whole[..half]);
        add(sum, &whole[half..]);
    }
    let (middle, middles) = middles.split_at_mut(2 * half);
    let (first, second) = (&sums[..half], &sums[(factors - 1) * half..][..half]);
    let (low, high) = out.split_at_mut(2 * half);
    (low[2 * half - 1], middle[2 * half - 1]) = (Sum::ZERO, Sum::ZERO);
    set_product(&mut middle[..2 * half - 1], first, second, halves, middles);
    set_product(
        &mut low[..2 * half - 1],
        &a[..half],
        &b[..half],
        halves,
        middles,
    );
    set_product(high, &a[half..], &b[half..], halves, middles);
    join(low, middle, high);
    if a.len() > LONGEST_UNREDUCED {
        for (i, value) in reduced(a[0].field(), out).iter().enumerate() {
            out[i] = Sum::new(value);
        }
    }
}

/// Adds `middle` − `low` − `high` where the two meet. Their overlap is subtracted only once.
#[inline(never)]
fn join<F: Field>(low: &mut [Sum<F>], middle: &[Sum<F>], high: &mut [Sum<F>]) {
    let half = low.len() / 2;
    let ((low0, low1), (high0, high1)) = (low.split_at_mut(half), high.split_at_mut(half));
    let (middle0, middle1) = middle.split_at(half);
    for i in 0..half {
        for part in 0..2 {
            let overlap = low1[i].0[part] - high0[i].0[part];
            low1[i].0[part] = overlap + middle0[i].0[part] - low0[i].0[part];
            high0[i].0[part] = match high1.get(i) {
                Some(top) => middle1[i].0[part] - overlap - top.0[part],
                None => middle1[i].0[part] - overlap,
            };
        }
    }
}

/// For up to three coefficients: one product for each, and one for each pair.
#[inline(never)]
fn set_short_product<F: Field>(out: &mut [Sum<F>], a: &[Fp2<F>], b: &[Fp2<F>]) {
    let squaring = core::ptr::eq(a, b);
    let set = |out: &mut Sum<F>, x: &Loose<F>, y: &Loose<F>| match squaring {
        true => out.set_square(x),
        false => out.set_product(x, y),
    };
    let set_pair = |out: &mut Sum<F>, i: usize, j: usize| match squaring {
        true => out.set_square(&a[i].plus(&a[j])),
        false => out.set_product(&a[i].plus(&a[j]), &b[i].plus(&b[j])),
    };
    set(&mut out[0], &a[0], &b[0]);
    match out {
        [c0, c1, c2] => {
            set_pair(c1, 0, 1);
            set(c2, &a[1], &b[1]);
            for part in 0..2 {
                c1.0[part] = c1.0[part] - c0.0[part] - c2.0[part];
            }
        }
        [c0, c1, c2, c3, c4] => {
            let centre = &mut { Sum::ZERO };
            set(centre, &a[1], &b[1]);
            set(c4, &a[2], &b[2]);
            set_pair(c1, 0, 1);
            set_pair(c2, 0, 2);
            set_pair(c3, 1, 2);
            for part in 0..2 {
                c1.0[part] = c1.0[part] - c0.0[part] - centre.0[part];
                c2.0[part] = c2.0[part] + centre.0[part] - c0.0[part] - c4.0[part];
                c3.0[part] = c3.0[part] - centre.0[part] - c4.0[part];
            }
        }
        _ => {}
    }
}

/// Adds Σ `b`\[j\] · `a`\[i + j\] to each `out`\[i\], as `b.len()` reduced terms at most.
pub(super) fn add_middle_product<F: Field>(out: &mut [Sum<F>], a: &[Fp2<F>], b: &[Fp2<F>]) {
    let half = out.len().min(b.len()) / 2;
    if half < 2 {
        for (i, sum) in out.iter_mut().enumerate() {
            (b.iter().zip(&a[i..])).for_each(|(x, y)| sum.add_product(x, y));
        }
        return;
    }
    // The largest even square of the matrix has the blocks (A0, A1; A1, A2), and takes three products.
    let block = |n: usize| &a[n * half..][..2 * half - 1];
    let (mut both, mut shared) = (b[..half].to_vec(), vec![Sum::ZERO; half]);
    add(&mut both, &b[half..]);
    add_middle_product(&mut shared, block(1), &both);
    let (square, below) = out.split_at_mut(2 * half);
    for (n, rows) in square.chunks_mut(half).enumerate() {
        let mut rest = block(2 * n).to_vec();
        subtract(&mut rest, block(1));
        add_middle_product(rows, &rest, &b[n * half..][..half]);
        (rows.iter_mut().zip(&shared)).for_each(|(sum, term)| sum.add(term));
    }
    add_middle_product(square, &a[2 * half..], &b[2 * half..]);
    add_middle_product(below, &a[2 * half..], b);
}
