//! The NTT and its inverse on vectors.
//!
//! `R` vectors stay in registers through several layers: all of them in AVX-512, and in AVX2 a
//! quarter of the polynomial. Once a butterfly spans less than a vector, two vectors exchange runs
//! of lanes so that one holds every first operand and the other every second.
//!
//! An unoptimised build calls the steps that repeat: inlined, they take 450 KiB of stack there.

use crate::q8380417::field::{Factor, Q_INVERSE};
use crate::q8380417::twiddles::{FORWARD, INVERSE};
use crate::q8380417::{N, NttPoly, Poly, Q, Term};
use crate::simd::Simd;

/// The twiddle of each butterfly in one layer.
#[repr(align(64))]
struct Layer {
    values: [i32; N / 2],
    quotients: [i32; N / 2],
}

/// The layers that span 1, 2, 4 and 8 coefficients.
const fn narrow_layers(twiddles: &[Factor; N]) -> [Layer; 4] {
    let mut layers = [const {
        Layer {
            values: [0; N / 2],
            quotients: [0; N / 2],
        }
    }; 4];
    let mut entry = 0;
    while entry < 4 * N / 2 {
        let (level, butterfly) = (entry / (N / 2), entry % (N / 2));
        let factor = twiddles[(N / 2 + butterfly) >> level];
        layers[level].values[butterfly] = factor.value;
        layers[level].quotients[butterfly] = factor.quotient;
        entry += 1;
    }
    layers
}

static NARROW_FORWARD: [Layer; 4] = narrow_layers(&FORWARD);
static NARROW_INVERSE: [Layer; 4] = narrow_layers(&INVERSE);

/// A [`Factor`] in each lane.
#[derive(Clone, Copy)]
struct Factors<V> {
    value: V,
    even_quotient: V,
    odd_quotient: V,
}

#[inline(always)]
fn splat<S: Simd<W>, const W: usize>(s: S, factor: Factor) -> Factors<S::V> {
    let quotient = s.splat(factor.quotient);
    Factors {
        value: s.splat(factor.value),
        even_quotient: quotient,
        odd_quotient: quotient,
    }
}

/// The twiddles for the `index`-th two vectors, in the layer that spans `half` coefficients.
#[cfg_attr(not(unoptimised), inline(always))]
fn per_lane<S: Simd<W>, const W: usize>(
    s: S,
    layers: &[Layer; 4],
    half: usize,
    index: usize,
) -> Factors<S::V> {
    let layer = &layers[half.trailing_zeros() as usize];
    let quotient = s.get(&layer.quotients, index);
    Factors {
        value: s.get(&layer.values, index),
        even_quotient: quotient,
        odd_quotient: if half == 1 {
            s.odd_lanes(quotient)
        } else {
            quotient
        },
    }
}

/// [`Factor::times`].
#[inline(always)]
fn times<S: Simd<W>, const W: usize>(s: S, x: S::V, zeta: Factors<S::V>) -> S::V {
    let even = s.mul_even(x, zeta.even_quotient);
    let odd = s.mul_even(s.odd_lanes(x), zeta.odd_quotient);
    s.sub(
        s.mul_low(x, zeta.value),
        s.mul_low(s.high_halves(even, odd), s.splat(Q)),
    )
}

#[cfg_attr(not(unoptimised), inline(always))]
fn butterfly<S: Simd<W>, const W: usize, const IS_FORWARD: bool>(
    s: S,
    a: S::V,
    b: S::V,
    zeta: Factors<S::V>,
) -> (S::V, S::V) {
    if IS_FORWARD {
        let t = times(s, b, zeta);
        (s.add(a, t), s.sub(a, t))
    } else {
        (s.add(a, b), times(s, s.sub(a, b), zeta))
    }
}

/// Repeats a statement for each constant in a list that is below a limit. Loops would do, but
/// only constant indices keep an array of vectors in registers.
macro_rules! unroll {
    ($i:ident in [$($value:literal),+] below $limit:expr => $body:expr) => {
        $(if $value < $limit { let $i: usize = $value; $body; })+
    };
    ($i:ident in 0..$limit:expr => $body:expr) => {
        unroll!($i in [0, 1, 2, 3, 4, 5, 6, 7] below $limit => $body)
    };
}

/// The layer between vectors that lie `gap` apart in `v`, with twiddles from `first` on.
#[cfg_attr(not(unoptimised), inline(always))]
fn wide_layer<S: Simd<W>, const W: usize, const R: usize, const IS_FORWARD: bool>(
    s: S,
    v: &mut [S::V; R],
    gap: usize,
    first: usize,
) {
    let twiddles = if IS_FORWARD { &FORWARD } else { &INVERSE };
    unroll!(i in 0..R / 2 => {
        let (block, a) = (i / gap, i / gap * 2 * gap + i % gap);
        let zeta = splat(s, twiddles[first + block]);
        (v[a], v[a + gap]) = butterfly::<S, W, IS_FORWARD>(s, v[a], v[a + gap], zeta);
    });
}

#[inline(always)]
fn gather<S: Simd<W>, const W: usize, const R: usize>(
    s: S,
    lanes: &[i32; N],
    first: usize,
    step: usize,
) -> [S::V; R] {
    let mut v = [s.splat(0); R];
    for (i, v) in v.iter_mut().enumerate() {
        *v = s.get(lanes, first + i * step);
    }
    v
}

#[inline(always)]
fn scatter<S: Simd<W>, const W: usize, const R: usize>(
    s: S,
    lanes: &mut [i32; N],
    first: usize,
    step: usize,
    v: &[S::V; R],
) {
    for (i, &v) in v.iter().enumerate() {
        s.set(lanes, first + i * step, v);
    }
}

#[inline(always)]
pub(super) fn forward<S: Simd<W>, const W: usize, const R: usize>(
    s: S,
    out: &mut NttPoly,
    poly: &Poly,
) {
    // One part, or four that the first two layers separate.
    let parts = N / W / R;
    if parts == 4 {
        for first in 0..parts {
            let mut v = gather::<S, W, R>(s, &poly.0, first, parts);
            wide_layer::<S, W, R, true>(s, &mut v, R / 2, 1);
            wide_layer::<S, W, R, true>(s, &mut v, R / 4, 2);
            scatter(s, &mut out.0, first, parts, &v);
        }
    }
    for part in 0..parts {
        let mut v = gather::<S, W, R>(s, if parts == 4 { &out.0 } else { &poly.0 }, part * R, 1);
        unroll!(gap in [8, 4, 2, 1] below R => {
            wide_layer::<S, W, R, true>(s, &mut v, gap, (parts + part) * R / (2 * gap));
        });
        unroll!(half in [8, 4, 2, 1] below W => unroll!(i in 0..R / 2 => {
            let (a, b) = s.exchange(v[2 * i], v[2 * i + 1], half);
            let zeta = per_lane(s, &NARROW_FORWARD, half, part * R / 2 + i);
            (v[2 * i], v[2 * i + 1]) = butterfly::<S, W, true>(s, a, b, zeta);
        }));
        unroll!(i in 0..R / 2 => (v[2 * i], v[2 * i + 1]) = s.interleave(v[2 * i], v[2 * i + 1]));
        scatter(s, &mut out.0, part * R, 1, &v);
    }
}

/// Sums the products in 64 bits, then makes one Montgomery reduction.
#[inline(always)]
fn sum_products<S: Simd<W>, const W: usize>(s: S, out: &mut [i32; N], terms: &[Term<'_>]) {
    const RUN: usize = 4;
    for run in 0..N / W / RUN {
        let (mut even, mut odd) = ([s.splat(0); RUN], [s.splat(0); RUN]);
        for (a, b) in terms {
            unroll!(i in 0..RUN => {
                let (a, b) = (s.get(&a.0, run * RUN + i), s.get(&b.0, run * RUN + i));
                even[i] = s.add_pairs(even[i], s.mul_even(a, b));
                odd[i] = s.add_pairs(odd[i], s.mul_even(s.odd_lanes(a), s.odd_lanes(b)));
            });
        }
        unroll!(i in 0..RUN => {
            let reduced = s.high_halves(clear_low_halves(s, even[i]), clear_low_halves(s, odd[i]));
            s.set(out, run * RUN + i, reduced);
        });
    }
}

/// Subtracts from each pair the multiple of q that has the same low half.
#[inline(always)]
fn clear_low_halves<S: Simd<W>, const W: usize>(s: S, x: S::V) -> S::V {
    s.sub(x, s.mul_even(s.mul_even(x, s.splat(Q_INVERSE)), s.splat(Q)))
}

/// The last inverse layer, which also scales and reduces to [0, q).
#[inline(always)]
fn last_layer<S: Simd<W>, const W: usize, const R: usize>(s: S, v: &mut [S::V; R]) {
    wide_layer::<S, W, R, false>(s, v, R / 2, 1);
    unroll!(i in 0..R / 2 => {
        v[i] = canonical(s, times(s, v[i], splat(s, INVERSE[0])));
        v[i + R / 2] = canonical(s, v[i + R / 2]);
    });
}

#[cfg_attr(not(unoptimised), inline(always))]
fn canonical<S: Simd<W>, const W: usize>(s: S, x: S::V) -> S::V {
    let lifted = s.min_unsigned(x, s.add(x, s.splat(Q)));
    s.min_unsigned(lifted, s.sub(lifted, s.splat(Q)))
}

#[inline(always)]
pub(super) fn dot<S: Simd<W>, const W: usize, const R: usize>(
    s: S,
    out: &mut Poly,
    terms: &[Term<'_>],
) {
    sum_products(s, &mut out.0, terms);
    let parts = N / W / R;
    for part in 0..parts {
        let mut v = gather::<S, W, R>(s, &out.0, part * R, 1);
        unroll!(i in 0..R / 2 => (v[2 * i], v[2 * i + 1]) = s.deinterleave(v[2 * i], v[2 * i + 1]));
        unroll!(half in [1, 2, 4, 8] below W => unroll!(i in 0..R / 2 => {
            let zeta = per_lane(s, &NARROW_INVERSE, half, part * R / 2 + i);
            let (a, b) = butterfly::<S, W, false>(s, v[2 * i], v[2 * i + 1], zeta);
            (v[2 * i], v[2 * i + 1]) = s.exchange(a, b, half);
        }));
        unroll!(gap in [1, 2, 4] below R => {
            wide_layer::<S, W, R, false>(s, &mut v, gap, (parts + part) * R / (2 * gap));
        });
        if parts == 1 {
            last_layer(s, &mut v);
        }
        scatter(s, &mut out.0, part * R, 1, &v);
    }
    if parts == 4 {
        for first in 0..parts {
            let mut v = gather::<S, W, R>(s, &out.0, first, parts);
            wide_layer::<S, W, R, false>(s, &mut v, R / 4, 2);
            last_layer(s, &mut v);
            scatter(s, &mut out.0, first, parts, &v);
        }
    }
}
