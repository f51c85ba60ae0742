//! The NTT and its inverse on vectors.
//!
//! `R` vectors stay in registers through several layers: all of the polynomial, or a
//! quarter of it. Once a butterfly spans less than a vector, two vectors exchange runs
//! of lanes so that one holds every first operand and the other every second.
//!
//! An unoptimised build calls the steps that repeat: inlined, they take 450 KiB of stack there.

use super::{Factors, Ring};
use crate::q8380417::field::Factor;
use crate::q8380417::twiddles::{FORWARD, INVERSE};
use crate::q8380417::{N, NttPoly, Poly, Q, Term};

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

#[inline(always)]
fn splat<S: Ring<W>, const W: usize>(s: S, factor: Factor) -> Factors<S::V> {
    Factors {
        values: s.splat(factor.value),
        quotients: s.splat(factor.quotient),
        run: W,
    }
}

/// The twiddles for the `index`-th two vectors, in the layer that spans `half` coefficients.
#[cfg_attr(not(unoptimised), inline(always))]
fn per_lane<S: Ring<W>, const W: usize>(
    s: S,
    layers: &[Layer; 4],
    half: usize,
    index: usize,
) -> Factors<S::V> {
    let layer = &layers[half.trailing_zeros() as usize];
    Factors {
        values: s.get(&layer.values, index),
        quotients: s.get(&layer.quotients, index),
        run: half,
    }
}

#[cfg_attr(not(unoptimised), inline(always))]
fn butterfly<S: Ring<W>, const W: usize, const IS_FORWARD: bool>(
    s: S,
    a: S::V,
    b: S::V,
    zeta: Factors<S::V>,
) -> (S::V, S::V) {
    if IS_FORWARD {
        let t = s.times(b, zeta);
        (s.add(a, t), s.sub(a, t))
    } else {
        (s.add(a, b), s.times(s.sub(a, b), zeta))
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
fn wide_layer<S: Ring<W>, const W: usize, const R: usize, const IS_FORWARD: bool>(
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
fn gather<S: Ring<W>, const W: usize, const R: usize>(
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
fn scatter<S: Ring<W>, const W: usize, const R: usize>(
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
pub(in crate::q8380417) fn ntt<S: Ring<W>, const W: usize, const R: usize>(
    s: S,
    out: &mut NttPoly,
    source: Option<&Poly>,
) {
    // One part, or four that the first two layers separate.
    let parts = N / W / R;
    const { assert!(N / W == R || N / W == 4 * R) };
    if parts == 4 {
        for first in 0..parts {
            let mut v = gather::<S, W, R>(s, source.map_or(&out.0, |poly| &poly.0), first, parts);
            wide_layer::<S, W, R, true>(s, &mut v, R / 2, 1);
            wide_layer::<S, W, R, true>(s, &mut v, R / 4, 2);
            scatter(s, &mut out.0, first, parts, &v);
        }
    }
    for part in 0..parts {
        let source = source.filter(|_| parts == 1).map_or(&out.0, |poly| &poly.0);
        let mut v = gather::<S, W, R>(s, source, part * R, 1);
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
pub(in crate::q8380417) fn sum_products<S: Ring<W>, const W: usize>(
    s: S,
    out: &mut [i32; N],
    terms: &[Term<'_>],
) {
    // The sums take half of the registers.
    const RUN: usize = if cfg!(target_arch = "aarch64") { 8 } else { 4 };
    for run in 0..N / W / RUN {
        let mut sums = [s.zero_sums(); RUN];
        for (a, b) in terms {
            let (a, b) = (&a.0[run * RUN * W..], &b.0[run * RUN * W..]);
            unroll!(i in 0..RUN => sums[i] = s.add_products(sums[i], s.get(a, i), s.get(b, i)));
        }
        unroll!(i in 0..RUN => s.set(out, run * RUN + i, s.montgomery_reduce(sums[i])));
    }
}

/// The last inverse layer, which also scales and reduces to [0, q).
#[inline(always)]
fn last_layer<S: Ring<W>, const W: usize, const R: usize>(s: S, v: &mut [S::V; R]) {
    wide_layer::<S, W, R, false>(s, v, R / 2, 1);
    unroll!(i in 0..R / 2 => {
        v[i] = canonical(s, s.times(v[i], splat(s, INVERSE[0])));
        v[i + R / 2] = canonical(s, v[i + R / 2]);
    });
}

#[cfg_attr(not(unoptimised), inline(always))]
fn canonical<S: Ring<W>, const W: usize>(s: S, x: S::V) -> S::V {
    let lifted = s.min_unsigned(x, s.add(x, s.splat(Q)));
    s.min_unsigned(lifted, s.sub(lifted, s.splat(Q)))
}

#[inline(always)]
pub(in crate::q8380417) fn inverse<S: Ring<W>, const W: usize, const R: usize>(
    s: S,
    values: &mut [i32; N],
) {
    let parts = N / W / R;
    for part in 0..parts {
        let mut v = gather::<S, W, R>(s, values, part * R, 1);
        unroll!(i in 0..R / 2 => (v[2 * i], v[2 * i + 1]) = s.deinterleave(v[2 * i], v[2 * i + 1]));
        unroll!(half in [1, 2, 4, 8] below W => unroll!(i in 0..R / 2 => {
            let zeta = per_lane(s, &NARROW_INVERSE, half, part * R / 2 + i);
            let (a, b) = butterfly::<S, W, false>(s, v[2 * i], v[2 * i + 1], zeta);
            (v[2 * i], v[2 * i + 1]) = s.exchange(a, b, half);
        }));
        unroll!(gap in [1, 2, 4, 8] below if parts == 1 { R / 2 } else { R } => {
            wide_layer::<S, W, R, false>(s, &mut v, gap, (parts + part) * R / (2 * gap));
        });
        if parts == 1 {
            last_layer(s, &mut v);
        }
        scatter(s, values, part * R, 1, &v);
    }
    if parts == 4 {
        for first in 0..parts {
            let mut v = gather::<S, W, R>(s, values, first, parts);
            wide_layer::<S, W, R, false>(s, &mut v, R / 4, 2);
            last_layer(s, &mut v);
            scatter(s, values, first, parts, &v);
        }
    }
}
