//! The vectors of EagleSign's ring. Each reduction gives what `reductions` proves of it.

use std::array::from_fn;

use super::residue::{Residue, reciprocal};
use super::shuffles;
use super::value::Value;
pub use crate::copies::short::field::{Factor, Q_INVERSE};
use crate::range::Range;
use crate::stated::short::*;

pub type Lane = Value<16, Q>;

pub struct Poly<const N: usize>(pub [Lane; N]);
pub struct NttPoly<const N: usize>(pub [Lane; N]);
pub type Terms<'a, const N: usize> = (&'a [NttPoly<N>], &'a [NttPoly<N>]);

impl Lane {
    /// The greatest size, for the kernels' own assertions.
    pub fn abs(&self) -> i16 {
        self.range.size().try_into().unwrap()
    }
}

impl From<i16> for Lane {
    fn from(value: i16) -> Self {
        Self::constant(value.into())
    }
}

type Pair<S> = (<S as Lanes>::V, <S as Lanes>::V);

/// The methods of the shipped trait that the kernels call.
pub trait Lanes: Copy {
    type V: Copy;
    const WIDTH: usize;

    fn build(self, lane: &dyn Fn(usize) -> Lane) -> Self::V;
    fn lane(self, v: &Self::V, i: usize) -> Lane;
    fn exchange(self, a: Self::V, b: Self::V, run: usize) -> Pair<Self>;
    fn interleave(self, a: Self::V, b: Self::V) -> Pair<Self>;
    fn deinterleave(self, a: Self::V, b: Self::V) -> Pair<Self>;

    fn load<T: Copy + Into<Lane>>(self, values: &[T], at: usize) -> Self::V {
        self.build(&|i| values[at + i].into())
    }

    #[inline(never)]
    fn store(self, values: &mut [Lane], at: usize, v: Self::V) {
        (0..Self::WIDTH).for_each(|i| values[at + i] = self.lane(&v, i));
    }

    fn splat(self, value: i16) -> Self::V {
        self.build(&|_| value.into())
    }

    fn spread(self, a: Self::V, run: usize) -> Self::V {
        self.build(&|i| self.lane(&a, i / run))
    }

    fn plus(self, a: Self::V, b: Self::V) -> Self::V {
        self.build(&|i| self.lane(&a, i) + self.lane(&b, i))
    }

    fn minus(self, a: Self::V, b: Self::V) -> Self::V {
        self.build(&|i| self.lane(&a, i) - self.lane(&b, i))
    }

    fn mul_low(self, a: Self::V, b: Self::V) -> Self::V {
        self.build(&|i| self.lane(&a, i) * self.lane(&b, i))
    }
}

#[derive(Clone, Copy)]
pub struct Ranges<const W: usize>;

impl<const W: usize> Lanes for Ranges<W> {
    type V = [Lane; W];
    const WIDTH: usize = W;

    #[inline(never)]
    fn build(self, lane: &dyn Fn(usize) -> Lane) -> Self::V {
        from_fn(lane)
    }

    fn lane(self, v: &Self::V, i: usize) -> Lane {
        v[i]
    }

    #[inline(never)]
    fn exchange(self, a: Self::V, b: Self::V, run: usize) -> Pair<Self> {
        shuffles::exchange(a, b, run)
    }

    #[inline(never)]
    fn interleave(self, a: Self::V, b: Self::V) -> Pair<Self> {
        shuffles::interleave(a, b)
    }

    #[inline(never)]
    fn deinterleave(self, a: Self::V, b: Self::V) -> Pair<Self> {
        shuffles::deinterleave(a, b)
    }
}

pub fn vectors<S: Lanes>(len: usize) -> impl Iterator<Item = usize> {
    (0..len).step_by(S::WIDTH)
}

fn companion(factor: Lane) -> i16 {
    (factor.known() as i16).wrapping_mul(Q_INVERSE)
}

/// For constants.
pub fn factor<S: Lanes>(s: S, value: S::V) -> Factor<S::V> {
    Factor(value, s.build(&|i| companion(s.lane(&value, i)).into()))
}

#[inline(never)]
pub fn times<S: Lanes>(s: S, a: S::V, b: Factor<S::V>) -> S::V {
    let is_factor = |i| s.lane(&b.1, i).known() == companion(s.lane(&b.0, i)).into();
    assert!((0..S::WIDTH).all(is_factor), "no factor");
    product(s, a, b.0)
}

pub fn product<S: Lanes>(s: S, a: S::V, b: S::V) -> S::V {
    s.build(&|i| montgomery_product(s.lane(&a, i), s.lane(&b, i)))
}

#[inline(never)]
fn montgomery_product(a: Lane, b: Lane) -> Lane {
    b.range.must_fit(PASSED, "into Montgomery's product");
    let over_r = Residue::Constant(reciprocal::<Q>(1 << 16));
    let range = montgomery((a.range * b.range).size());
    Lane::new(range, a.residue.times(b.residue).times(over_r))
}

pub fn reduce<S: Lanes>(s: S, a: S::V) -> S::V {
    s.build(&|i| {
        let a = s.lane(&a, i);
        Lane::new(barrett(a.range.size()), a.residue)
    })
}

/// The test sees only one form of zero. Its answer is not tracked.
pub fn test_for_zero(x: &Lane) -> i16 {
    x.range.must_fit(Range::below(Q), "into the test for zero");
    0
}
