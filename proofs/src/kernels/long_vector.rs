//! Vectors of [`Lane`]s, with the methods of `Simd` and `Ring` that the kernels call.

use std::array::from_fn;

use super::long_lane::{Codec, Lane, Wide, canonical, montgomery_reduce};
use super::shuffles;
use crate::copies::long::field::Factor;

#[derive(Clone, Copy)]
pub struct Factors<V> {
    pub values: V,
    pub quotients: V,
    pub run: usize,
}

/// Only [`Ranges`] implements this. It is a trait because the kernels are generic.
pub trait Ring<const W: usize>: Copy {
    type V: Copy + From<[Lane; W]> + Into<[Lane; W]>;
    type Reader: Copy + Default;

    #[inline(never)]
    fn splat(self, value: i32) -> Self::V {
        [value.into(); W].into()
    }

    #[inline(never)]
    fn get<T: Copy + Into<Lane>>(self, lanes: &[T], index: usize) -> Self::V {
        lanes.as_chunks::<W>().0[index].map(T::into).into()
    }

    #[inline(never)]
    fn set(self, lanes: &mut [Lane], index: usize, v: Self::V) {
        lanes.as_chunks_mut().0[index] = v.into();
    }

    fn add(self, a: Self::V, b: Self::V) -> Self::V {
        self.lanewise(a, b, |a, b| a + b)
    }

    fn sub(self, a: Self::V, b: Self::V) -> Self::V {
        self.lanewise(a, b, |a, b| a - b)
    }

    fn and(self, a: Self::V, b: Self::V) -> Self::V {
        self.lanewise(a, b, |a, b| a & b.known() as i32)
    }

    fn xor(self, a: Self::V, b: Self::V) -> Self::V {
        self.lanewise(a, b, |a, b| a ^ b.known() as i32)
    }

    #[inline(never)]
    fn exchange(self, a: Self::V, b: Self::V, run: usize) -> (Self::V, Self::V) {
        let (a, b) = shuffles::exchange(a.into(), b.into(), run);
        (a.into(), b.into())
    }

    #[inline(never)]
    fn interleave(self, a: Self::V, b: Self::V) -> (Self::V, Self::V) {
        let (a, b) = shuffles::interleave(a.into(), b.into());
        (a.into(), b.into())
    }

    #[inline(never)]
    fn deinterleave(self, a: Self::V, b: Self::V) -> (Self::V, Self::V) {
        let (a, b) = shuffles::deinterleave(a.into(), b.into());
        (a.into(), b.into())
    }

    #[inline(never)]
    fn times(self, x: Self::V, factors: Factors<Self::V>) -> Self::V {
        let [x, values, quotients] = [x, factors.values, factors.quotients].map(Into::into);
        from_fn(|i| {
            let (value, quotient) = (values[i].known() as i32, quotients[i].known() as i32);
            let first_of_run = values[i - i % factors.run].known();
            assert!(first_of_run == value.into(), "a run of unequal factors");
            Factor { value, quotient }.times_any(x[i])
        })
        .into()
    }

    fn zero_sums(self) -> [Wide; W] {
        [Wide::ZERO; W]
    }

    #[inline(never)]
    fn add_products(self, sums: [Wide; W], a: Self::V, b: Self::V) -> [Wide; W] {
        let [a, b] = [a, b].map(|v| v.into().map(Wide::from));
        from_fn(|i| sums[i] + a[i] * b[i])
    }

    #[inline(never)]
    fn montgomery_reduce(self, sums: [Wide; W]) -> Self::V {
        sums.map(montgomery_reduce).into()
    }

    #[inline(never)]
    fn canonical(self, x: Self::V) -> Self::V {
        x.into().map(canonical).into()
    }

    fn reader(self, _: &Codec) -> Self::Reader {
        Default::default()
    }

    fn read_fields(self, _: Self::Reader, _: &[u8], _skipped: usize) -> Self::V {
        [Lane::ANY; W].into()
    }

    #[inline(never)]
    fn lanewise(self, a: Self::V, b: Self::V, operation: fn(Lane, Lane) -> Lane) -> Self::V {
        let (a, b) = (a.into(), b.into());
        from_fn(|i| operation(a[i], b[i])).into()
    }
}

#[derive(Clone, Copy)]
pub struct Ranges;

impl<const W: usize> Ring<W> for Ranges {
    type V = [Lane; W];
    type Reader = ();
}
