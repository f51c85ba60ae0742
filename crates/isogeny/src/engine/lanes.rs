//! Groups of four elements of Fp2: one theta point, or two points of a curve.

use pqseal_cpu::array::Mapped;

use super::Engine;
use crate::Fp2;

/// Arithmetic on four elements of Fp2 at once, in place.
///
/// A *loose* value is a sum or difference of up to four *reduced* ones; without signs, they are
/// at most 8p and below 2p. Products take loose values and give reduced ones. Sums and differences
/// take reduced values, but [`Self::add`] takes any whose sum is loose.
pub(crate) trait Lanes: Engine {
    type Quad: Copy;

    fn load(self, values: &[Fp2<Self::Field>; 4]) -> Self::Quad;
    fn element(self, quad: &Self::Quad, index: u8) -> Fp2<Self::Field>;
    fn zero(self) -> Self::Quad;

    /// Picks from the eight elements of `a` and then `b`.
    fn gather(self, a: &Self::Quad, b: &Self::Quad, picks: [u8; 4]) -> Self::Quad;

    /// Element i of `b` if the secret bit i of `which` is set, and otherwise that of `a`.
    fn select(self, a: &Self::Quad, b: &Self::Quad, which: u8) -> Self::Quad;

    /// Multiplies at least the first `count` elements.
    fn mul_first(self, count: usize, a: &mut Self::Quad, b: &Self::Quad);
    fn square_first(self, count: usize, a: &mut Self::Quad);
    fn add(self, a: &mut Self::Quad, b: &Self::Quad);
    fn sub(self, a: &mut Self::Quad, b: &Self::Quad);

    /// (x + y + z + t, x − y + z − t, x + y − z − t, x − y − z + t).
    fn hadamard(self, a: &mut Self::Quad);

    /// Bit i is set if element i, which may be loose, is zero. Only for i below `count`.
    fn zeros(self, count: usize, a: &Self::Quad) -> u8;

    fn store(self, quad: &Self::Quad) -> [Fp2<Self::Field>; 4] {
        [0, 1, 2, 3].mapped(|index| self.element(quad, index))
    }

    #[inline(always)]
    fn mul(self, a: &mut Self::Quad, b: &Self::Quad) {
        self.mul_first(4, a, b);
    }

    #[inline(always)]
    fn square(self, a: &mut Self::Quad) {
        self.square_first(4, a);
    }

    /// The first `count` products of what `left` and `right` pick from `a` and `b`.
    #[inline(always)]
    fn products(
        self,
        count: usize,
        a: &Self::Quad,
        b: &Self::Quad,
        left: [u8; 4],
        right: [u8; 4],
    ) -> Self::Quad {
        let mut product = self.gather(a, b, left);
        self.mul_first(count, &mut product, &self.gather(a, b, right));
        product
    }

    /// (1/x : 1/y : 1/z : 1/t), without a division.
    #[inline(never)]
    fn reciprocal(self, a: &Self::Quad) -> Self::Quad {
        let halves = self.products(2, a, a, [0, 2, 0, 0], [1, 3, 0, 0]);
        self.products(4, a, &halves, [1, 0, 3, 2], [5, 5, 4, 4])
    }
}

/// Applies one operation to all points before the next, so that neighbouring calls are independent.
#[inline(always)]
pub(super) fn each<Q>(points: &mut [Q], operation: impl Fn(&mut Q)) {
    points.iter_mut().for_each(operation);
}

/// H(P²), for standard points; for dual ones, H(H(P)²).
#[inline(always)]
pub(super) fn squared_transform<L: Lanes>(lanes: L, points: &mut [L::Quad], dual: bool) {
    if dual {
        each(points, |point| lanes.hadamard(point));
    }
    each(points, |point| lanes.square(point));
    each(points, |point| lanes.hadamard(point));
}
