//! The signature holds the x of each kernel, and the commitment curve.

use pqseal_isogeny::{Curve, Field, Point};

use super::{Block, Opened, Reader};
use crate::one_dim::encoding::Part;
use crate::rejection::Checked;

pub fn open<F: Field>(reader: &mut Reader<'_, F>) -> Checked<Opened<F>> {
    let (blocks, key) = (reader.family.blocks, reader.key());
    let mut follow = |index, curve: &Curve<F>| {
        let kernel = Point::affine(reader.element(Part::Kernels, index));
        reader
            .follow(&Block::forward(index, curve, kernel), &mut [])
            .map(|quotient| quotient.codomain)
    };
    let mut end = follow(0, &key)?;
    for index in 1..blocks {
        end = follow(index, &end.to_curve_vartime())?;
    }
    reader.close_forwards(&end)
}
