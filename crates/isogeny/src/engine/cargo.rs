//! Points that a (2, 2)-chain carries along. A verifier has none, and pays nothing for them.

use pqseal_cpu::array::Mapped;

use super::Lanes;
use super::gluing::to_theta;
use super::lanes::squared_transform;
use crate::{Fp2, Point};

/// A basis and its difference.
pub(super) const MOST_CARRIED: usize = 3;

pub(super) trait Cargo<L: Lanes> {
    /// The gluing, given its change of basis and the standard null point of its codomain.
    #[inline(always)]
    fn glue(&mut self, _: L, _columns: &[L::Quad; 4], _null: &L::Quad) {}

    /// A later step, given the inverse of the new dual null point.
    #[inline(always)]
    fn step(&mut self, _: L, _inverse: &L::Quad, _dual: bool) {}
}

impl<L: Lanes> Cargo<L> for () {}

/// The pairs (P, 0) for some points P of the first curve.
pub(super) struct Carried<'a, L: Lanes> {
    points: &'a [Point<L::Field>],
    images: [L::Quad; MOST_CARRIED],
}

impl<'a, L: Lanes> Carried<'a, L> {
    pub fn new(lanes: L, points: &'a [Point<L::Field>]) -> Self {
        Self {
            points,
            images: [lanes.zero(); MOST_CARRIED],
        }
    }

    pub fn images(&mut self) -> &mut [L::Quad] {
        &mut self.images[..self.points.len().min(MOST_CARRIED)]
    }
}

impl<L: Lanes> Cargo<L> for Carried<'_, L> {
    /// With the dual null point (a, b, c, 0), the image of a pair U that has a zero component is
    /// H(theta(U)²)·(1/a, 1/b, 1/c, 0). GluingEvalSpecial, Algorithm 4.124.
    #[inline(never)]
    fn glue(&mut self, lanes: L, columns: &[L::Quad; 4], null: &L::Quad) {
        let (one, zero) = (Fp2::one(lanes.field()), Fp2::zero(lanes.field()));
        let mut dual = lanes.load(&lanes.store(null));
        lanes.hadamard(&mut dual);
        let inverse = lanes.products(4, &dual, &dual, [1, 0, 0, 3], [2, 2, 1, 3]);
        for (point, image) in self.points.iter().zip(&mut self.images) {
            let pair = [[point.x, one, zero, zero], [point.z, zero, zero, zero]];
            to_theta(
                lanes,
                columns,
                &pair.mapped(|half| lanes.load(&half)),
                0,
                image,
            );
            lanes.square(image);
            lanes.hadamard(image);
            lanes.mul(image, &inverse);
            lanes.hadamard(image);
        }
    }

    fn step(&mut self, lanes: L, inverse: &L::Quad, dual: bool) {
        let images = self.images();
        squared_transform(lanes, images, dual);
        images
            .iter_mut()
            .for_each(|image| lanes.mul(image, inverse));
    }
}
