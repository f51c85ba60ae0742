//! The engine for any field: one element after another.

use pqseal_cpu::array::{Mapped, from_fn};

use super::{ChainError, Engine, Factor, Lanes, ThetaNull, pairing, theta};
use crate::{Basis, Curve, Field, Fp2, KernelError, Loose, Point, Uint};

/// Computes in the field `F` alone.
///
/// A chain of (2, 2)-isogenies keeps `SLOTS` pairs of theta points on the stack. With 24 its
/// strategy is optimal. With 12 it costs a little more.
#[derive(Clone, Copy, Debug)]
pub struct Scalar<F, const SLOTS: usize>(pub F);

impl<F: Field> Curve<F> {
    /// The matrix whose columns give the two `points` in terms of `basis`, up to one common sign.
    ///
    /// Both must be bases of the points of order 2^`bits`, for `bits` ≥ 2. Otherwise the result is
    /// arbitrary.
    pub fn coordinates(&self, basis: &Basis<F>, points: &Basis<F>, bits: u32) -> [[Uint; 2]; 2] {
        Scalar::<_, 24>(self.field()).coordinates(self, basis, points, bits)
    }
}

impl<F: Field, const SLOTS: usize> Engine for Scalar<F, SLOTS> {
    type Field = F;

    fn field(self) -> F {
        self.0
    }

    fn double_both(self, curve: &Curve<F>, points: &mut [Point<F>; 2], times: u32) {
        for point in points {
            *point = curve.double(point, times);
        }
    }

    fn combine_both_vartime(
        self,
        curve: &Curve<F>,
        basis: &Basis<F>,
        scalars: &[[Uint; 2]; 2],
    ) -> [Point<F>; 2] {
        scalars.mapped_ref(|[m, n]| curve.combine_vartime(basis, m, n))
    }

    fn combine_both(
        self,
        curve: &Curve<F>,
        basis: &Basis<F>,
        scalars: &[[Uint; 2]; 2],
        bits: u32,
    ) -> [Point<F>; 2] {
        scalars.mapped_ref(|[m, n]| curve.combine(basis, m, n, bits))
    }

    fn coordinates(
        self,
        curve: &Curve<F>,
        basis: &Basis<F>,
        points: &Basis<F>,
        bits: u32,
    ) -> [[Uint; 2]; 2] {
        pairing::coordinates(self, curve, [basis, points], bits, |ladders, steps| {
            ladders.climb(curve, steps)
        })
    }

    fn quotient_null_vartime(
        self,
        curve: &Curve<F>,
        generator: &Point<F>,
        steps: u32,
    ) -> Result<ThetaNull<F>, KernelError> {
        let image = curve
            .quotient_vartime(generator, 2 * steps, 2, &mut [], false)?
            .remainder;
        Ok([image.x, image.z])
    }

    fn split_chain(
        self,
        curves: [&Curve<F>; 2],
        generators: &[[Point<F>; 2]; 2],
        n: u32,
    ) -> Result<[ThetaNull<F>; 2], ChainError> {
        theta::split_chain::<_, SLOTS>(self, curves, generators, n)
    }

    fn split_chain_carrying(
        self,
        curves: [&Curve<F>; 2],
        generators: &[[Point<F>; 2]; 2],
        n: u32,
        points: &[Point<F>],
    ) -> Result<[Factor<F>; 2], ChainError> {
        theta::split_chain_carrying::<_, SLOTS>(self, curves, generators, n, points)
    }
}

impl<F: Field, const SLOTS: usize> Lanes for Scalar<F, SLOTS> {
    type Quad = [Loose<F>; 4];

    fn load(self, values: &[Fp2<F>; 4]) -> Self::Quad {
        [*values[0], *values[1], *values[2], *values[3]]
    }

    fn element(self, quad: &Self::Quad, index: u8) -> Fp2<F> {
        quad[usize::from(index % 4)].times(&Fp2::one(self.0))
    }

    fn zero(self) -> Self::Quad {
        [*Fp2::zero(self.0); 4]
    }

    #[inline]
    fn gather(self, a: &Self::Quad, b: &Self::Quad, [w, x, y, z]: [u8; 4]) -> Self::Quad {
        let pick = |i: u8| &(if i < 4 { a } else { b })[usize::from(i % 4)];
        [*pick(w), *pick(x), *pick(y), *pick(z)]
    }

    fn mul_first(self, count: usize, a: &mut Self::Quad, b: &Self::Quad) {
        Loose::mul_all(&mut a[..count.min(4)], b);
    }

    fn select(self, a: &Self::Quad, b: &Self::Quad, which: u8) -> Self::Quad {
        from_fn(|i| a[i].select_loose(&b[i], (which >> i & 1).into()))
    }

    fn square_first(self, count: usize, a: &mut Self::Quad) {
        Loose::square_all(&mut a[..count.min(4)]);
    }

    fn add(self, a: &mut Self::Quad, b: &Self::Quad) {
        Loose::add_all(a, b);
    }

    fn sub(self, a: &mut Self::Quad, b: &Self::Quad) {
        Loose::sub_all(a, b);
    }

    fn hadamard(self, a: &mut Self::Quad) {
        Loose::hadamard(a);
    }

    fn zeros(self, count: usize, a: &Self::Quad) -> u8 {
        a.iter().take(count).rfold(0, |mask, value| {
            mask << 1 | u8::from(value.is_multiple_of_p())
        })
    }
}
