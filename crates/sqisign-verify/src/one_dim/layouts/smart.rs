//! p248-smart and p4-unseeded: a block stops one step short of its generator, whose image is the
//! next alpha. P + s·Q is never above (0, 0), so no later block can backtrack.

use pqseal_isogeny::{Basis, Curve, Field, Uint};

use super::{Block, Opened, Reader, walk};
use crate::one_dim::basis;
use crate::one_dim::encoding::Part;
use crate::one_dim::models::Rooted;
use crate::rejection::Checked;

pub fn open<F: Field>(reader: &mut Reader<'_, F>) -> Checked<Opened<F>> {
    let mut rooted = reader.rooted_key();
    for index in 0..reader.family.blocks {
        let swap = index == 0 && !reader.flag(Part::Swap, 0);
        let basis = basis::smart(reader.family, &rooted)?.swapped_if_vartime(swap);
        let block = block(
            index,
            &rooted.curve,
            &basis,
            &reader.integer(Part::Scalars, index),
        );
        rooted = Rooted::new(&reader.follow(&block, &mut [])?.remainder);
    }
    close(
        reader,
        &rooted.curve,
        &basis::smart(reader.family, &rooted)?,
    )
}

pub fn block<F: Field>(index: u32, curve: &Curve<F>, basis: &Basis<F>, scalar: &Uint) -> Block<F> {
    let order = Uint::ONE.shifted_left(curve.field().modulus().two_power());
    Block {
        spare: 1,
        ..Block::forward(index, curve, curve.generator_vartime(basis, scalar, &order))
    }
}

/// Follows the dual of the challenge, which is written on `basis`.
pub(super) fn close<F: Field>(
    reader: &Reader<'_, F>,
    curve: &Curve<F>,
    basis: &Basis<F>,
) -> Checked<Opened<F>> {
    let family = reader.family;
    let kernel = curve.generator_vartime(
        basis,
        &reader.integer(Part::Dual, 0),
        &family.degree.value(),
    );
    let mut points = [kernel, basis.q]
        .map(|point| curve.double(&point, family.full().twos - family.degree.twos));
    let end = walk(curve, family.degree, &mut points, false)?;
    reader.close_backwards(&end, points[1])
}
