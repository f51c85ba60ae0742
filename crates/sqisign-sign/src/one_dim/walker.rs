//! The curve half of translating an ideal: a walk from E0 that carries the T-torsion along.

use alloc::vec::Vec;

use pqseal_isogeny::extension::{
    Pairing, TorsionBasis, odd_quotient_vartime, two_power_quotient_vartime,
};
use pqseal_isogeny::{Curve, Field, Fp2, Point, Uint};
use pqseal_quaternion::klpt::{Coordinates, Integer};
use pqseal_sqisign_verify::one_dim::signing::change_model;

use super::frame::Frame;
use super::numbers::product_of;
use super::plan::{self, Block, Endomorphism, OddIsogeny};
use super::setting::Setting;

/// A quarter of all x complete a basis.
const COMPLETIONS: u32 = 512;

pub struct Walker<'a, F: Field> {
    setting: &'a Setting,
    pub curve: Curve<F>,
    bases: Vec<TorsionBasis<F>>,
    /// Q, which has the order of a block and is above (0, 0).
    back: Point<F>,
    origin: Frame<F>,
}

impl<'a, F: Field> Walker<'a, F> {
    /// Starts on E0 with the first `groups` of the table.
    pub fn new(setting: &'a Setting, field: F, groups: usize) -> Option<Self> {
        let (table, twos) = (setting.table, setting.degrees.steps);
        let bases = table
            .groups
            .iter()
            .take(groups)
            .enumerate()
            .map(|(index, group)| {
                Some(TorsionBasis::new(
                    &group.generator(field)?,
                    &table.order_of(index),
                ))
            });
        let origin = Frame::on_origin(setting, field, Pairing { twos, threes: 0 })?;
        Some(Self {
            setting,
            curve: origin.curve,
            bases: bases.collect::<Option<_>>()?,
            back: origin.basis()?.difference,
            origin,
        })
    }

    /// The point of E0 with these coordinates, whose order is that of a block.
    pub fn origin_point(&self, coordinates: Coordinates) -> Option<Point<F>> {
        self.origin.combine(coordinates)
    }

    /// Takes one block. `None` if the kernel has the wrong order or leads back.
    pub fn step(&mut self, kernel: &Point<F>) -> Option<()> {
        let (steps, back) = (
            self.setting.degrees.steps,
            core::slice::from_mut(&mut self.back),
        );
        self.curve =
            two_power_quotient_vartime(&self.curve, kernel, steps, back, &mut self.bases).ok()?;
        Some(())
    }

    /// Takes the blocks of a plan, and returns the curve and kernel of each. It drops each group of
    /// the torsion after its last use.
    pub fn follow(&mut self, blocks: &[Block]) -> Option<Vec<(Curve<F>, Point<F>)>> {
        let walk = blocks.iter().enumerate().map(|(index, block)| {
            let (frame, [x, y]) = self.image_of_back(&block.theta)?;
            let [c, d] = block.coefficients;
            let kernel = frame.combine([d * x, c + d * y])?;
            self.bases
                .truncate(plan::groups(self.setting, &blocks[index + 1..]));
            self.step(&kernel)?;
            Some((frame.curve, kernel))
        });
        walk.collect()
    }

    /// The paper's Algorithm 1: the curve at the end of `isogeny`, and the images of two points.
    fn odd_quotient(
        &self,
        isogeny: &OddIsogeny,
        frame: &Frame<F>,
    ) -> Option<(Curve<F>, [Point<F>; 2])> {
        let OddIsogeny {
            degree,
            shear,
            slope,
        } = isogeny;
        let kernel =
            |basis: &TorsionBasis<F>| basis.kernel_vartime(&self.curve, degree, *shear, slope);
        let mut images = frame.basis().map(|basis| [basis.p, basis.q])?;
        let kernels = self.bases.iter().map(kernel).collect();
        Some((
            odd_quotient_vartime(&self.curve, kernels, &mut images),
            images,
        ))
    }

    /// The image of `frame`.
    pub fn push(&self, isogeny: &OddIsogeny, frame: &Frame<F>) -> Option<Frame<F>> {
        let (curve, images) = self.odd_quotient(isogeny, frame)?;
        frame.image(curve, &images, product_of(&isogeny.degree))
    }

    /// A basis (P, Q), and the coordinates of θ(Q) on it. `None` if θ is no endomorphism.
    pub fn image_of_back(&self, theta: &Endomorphism) -> Option<(Frame<F>, Coordinates)> {
        let frame = Frame::lifted(
            self.curve,
            self.origin.pairing,
            &[self.complement()?, self.back],
        )?;
        let (end, mut images) = self.odd_quotient(&theta.halves[0], &frame)?;
        let middle = self.push(&theta.halves[1], &frame)?;
        change_model(&end, &middle.curve, &mut images).ok()?;

        // e(θ(R), S) is the pairing of the first half's image of R with the second's of S. That
        // gives θ's matrix up to a sign in each column, and the trace settles the sign.
        let [x, y] = middle.coordinates(&frame, &images[1])?;
        let corner = middle.first_coordinate(&frame, &images[0])?;
        let has_trace = |[_, y]: &Coordinates| {
            let is_zero =
                |corner| (*y + corner - theta.trace) % self.setting.block() == Integer::ZERO;
            is_zero(corner) || is_zero(-corner)
        };
        Some((frame, [[x, y], [-x, -y]].into_iter().find(has_trace)?))
    }

    /// A point with the order of a block that is not above (0, 0), as any non-square x gives.
    fn complement(&self) -> Option<Point<F>> {
        let (field, curve) = (self.curve.field(), &self.curve);
        let n = (1..COMPLETIONS).find(|&n| {
            !field.modulus().is_square_vartime(n * n + 1)
                && curve.has_x_vartime(&Fp2::small(field, n, 1))
        })?;
        let exponent = field.modulus().prime().plus(&Uint::ONE);
        Some(
            curve.multiply_small_vartime(
                (n, 1),
                &exponent.shifted_right(self.setting.degrees.steps),
            ),
        )
    }
}
