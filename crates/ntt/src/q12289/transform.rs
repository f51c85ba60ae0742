//! The NTT and its inverse.
//!
//! The layer whose butterflies span `half` values uses twiddles `N / 2 / half` and up, one for each
//! block of `2 * half`. Those for n = 512 are the first half of those for n = 1024. Twiddles are
//! centred, so a product with x has a size of at most q/2 + 0.094·|x|. A lane holds 2.66q.

use super::field::{Factor, Q_INVERSE, factor, pow_vartime, reduce, times, to_montgomery_vartime};
use super::lanes::{Lanes, vectors};
use super::{BOUND, NttPoly, Poly, Q};

const MAX_N: usize = 1024;
/// A primitive 2048th root of unity.
const PSI: i32 = 7;

#[repr(align(64))]
struct Twiddles(Factor<[i16; MAX_N]>);

const fn twiddles(root: i32) -> Twiddles {
    let (mut table, mut k) = (Factor([0; MAX_N], [0; MAX_N]), 0);
    while k < MAX_N {
        let exponent = (k as u32).reverse_bits() >> (u32::BITS - MAX_N.ilog2());
        table.0[k] = to_montgomery_vartime(pow_vartime(root, exponent));
        table.1[k] = table.0[k].wrapping_mul(Q_INVERSE);
        k += 1;
    }
    Twiddles(table)
}

static FORWARD: Twiddles = twiddles(PSI);
static INVERSE: Twiddles = twiddles(pow_vartime(PSI, 2 * MAX_N as u32 - 1));

/// One direction of the transform.
trait Direction {
    const TWIDDLES: &Twiddles;

    /// `depth` counts the layers of the forward transform from 0.
    fn butterfly<S: Lanes>(s: S, pair: Pair<S>, zeta: Factor<S::V>, depth: u32) -> Pair<S>;
}

type Pair<S> = (<S as Lanes>::V, <S as Lanes>::V);

enum Forward {}

impl Direction for Forward {
    const TWIDDLES: &Twiddles = &FORWARD;

    /// Sizes grow from 0.67q to 1.24q, 1.86q and 2.53q. Every third layer then reduces `a`, which
    /// leads back to 1.24q.
    #[inline(always)]
    fn butterfly<S: Lanes>(s: S, (a, b): Pair<S>, zeta: Factor<S::V>, depth: u32) -> Pair<S> {
        let a = if matches!(depth, 3 | 6 | 9) {
            reduce(s, a)
        } else {
            a
        };
        let t = times(s, b, zeta);
        (s.plus(a, t), s.minus(a, t))
    }
}

enum Inverse {}

impl Direction for Inverse {
    const TWIDDLES: &Twiddles = &INVERSE;

    /// Keeps sizes within `BOUND`.
    #[inline(always)]
    fn butterfly<S: Lanes>(s: S, (a, b): Pair<S>, zeta: Factor<S::V>, _: u32) -> Pair<S> {
        (reduce(s, s.plus(a, b)), times(s, s.minus(a, b), zeta))
    }
}

/// The layer of span `HALF`, if that is at least a vector.
#[inline(always)]
fn wide_layer<D: Direction, S: Lanes, const N: usize, const HALF: usize>(
    s: S,
    values: &mut [i16; N],
) {
    if const { HALF >= S::WIDTH && HALF < N } {
        let (Twiddles(table), first) = (D::TWIDDLES, N / 2 / HALF);
        let blocks = values.as_chunks_mut::<HALF>().0.as_chunks_mut::<2>().0;
        for (k, [low, high]) in (first..2 * first).zip(blocks) {
            let zeta = Factor(s.splat(table.0[k]), s.splat(table.1[k]));
            for at in vectors::<S>(HALF) {
                let pair = (s.load(low, at), s.load(high, at));
                let (a, b) = D::butterfly(s, pair, zeta, first.ilog2());
                s.store(low, at, a);
                s.store(high, at, b);
            }
        }
    }
}

/// The butterflies of span `HALF` for the two vectors at `at`. They have been exchanged so that
/// lane i of each belongs to their block i / `HALF`.
#[inline(always)]
fn narrow_layer<D: Direction, S: Lanes, const N: usize, const HALF: usize>(
    s: S,
    pair: Pair<S>,
    at: usize,
) -> Pair<S> {
    let (Twiddles(table), k) = (D::TWIDDLES, (N + at) / 2 / HALF);
    let zeta = Factor(
        s.spread(s.load(&table.0, k), HALF),
        s.spread(s.load(&table.1, k), HALF),
    );
    D::butterfly(s, pair, zeta, (N / 2 / HALF).ilog2())
}

/// Repeats a block with `$half` as each of the constants.
macro_rules! for_spans {
    ($half:ident in [$($span:literal),+] $body:block) => {$({
        const $half: usize = $span;
        $body
    })+};
}

#[inline(always)]
fn check_input<const N: usize>(values: &[i16; N]) {
    const { assert!(N == MAX_N || N == MAX_N / 2) };
    debug_assert!(values.iter().all(|x| x.abs() <= BOUND));
}

#[inline(always)]
pub(super) fn forward<S: Lanes, const N: usize>(s: S, out: &mut NttPoly<N>, poly: &Poly<N>) {
    check_input(&poly.0);
    let values = &mut out.0;
    *values = poly.0;
    for_spans!(HALF in [512, 256, 128, 64, 32, 16, 8, 4, 2, 1] {
        wide_layer::<Forward, S, N, HALF>(s, values);
    });
    for at in vectors::<S>(N / 2).map(|at| 2 * at) {
        let mut pair = (s.load(values, at), s.load(values, at + S::WIDTH));
        for_spans!(HALF in [16, 8, 4, 2, 1] {
            if const { HALF < S::WIDTH } {
                pair = narrow_layer::<Forward, S, N, HALF>(s, s.exchange(pair.0, pair.1, HALF), at);
            }
        });
        let (a, b) = s.interleave(reduce(s, pair.0), reduce(s, pair.1));
        s.store(values, at, a);
        s.store(values, at + S::WIDTH, b);
    }
}

#[inline(always)]
pub(super) fn inverse<S: Lanes, const N: usize>(s: S, out: &mut Poly<N>, slots: &NttPoly<N>) {
    check_input(&slots.0);
    let values = &mut out.0;
    for at in vectors::<S>(N / 2).map(|at| 2 * at) {
        let mut pair = s.deinterleave(s.load(&slots.0, at), s.load(&slots.0, at + S::WIDTH));
        for_spans!(HALF in [1, 2, 4, 8, 16] {
            if const { HALF < S::WIDTH } {
                let (a, b) = narrow_layer::<Inverse, S, N, HALF>(s, pair, at);
                pair = s.exchange(a, b, HALF);
            }
        });
        s.store(values, at, pair.0);
        s.store(values, at + S::WIDTH, pair.1);
    }
    for_spans!(HALF in [1, 2, 4, 8, 16, 32, 64, 128, 256, 512] {
        wide_layer::<Inverse, S, N, HALF>(s, values);
    });
    let one_nth = const { to_montgomery_vartime(pow_vartime(N as i32, Q as u32 - 2)) };
    let one_nth = factor(s, s.splat(one_nth));
    for at in vectors::<S>(N) {
        let scaled = times(s, s.load(values, at), one_nth);
        s.store(values, at, reduce(s, scaled));
    }
}
