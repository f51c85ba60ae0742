//! Two bytes name each basis, which is implicit: the cofactor is cleared once, from the kernel.

use pqseal_cpu::array::Mapped;
use pqseal_isogeny::{Curve, Field, Point, Uint};

use super::{Block, Opened, Reader, walk};
use crate::Rejection;
use crate::one_dim::basis::{self, has_small_x};
use crate::one_dim::encoding::Part;
use crate::one_dim::family::Order;
use crate::rejection::Checked;

pub fn open<F: Field>(reader: &mut Reader<'_, F>) -> Checked<Opened<F>> {
    let (family, mut curve) = (reader.family, reader.key());
    for index in 0..family.blocks {
        let scalar = reader.integer(Part::Scalars, index);
        let (kernel, q) = kernel(reader, index, &curve, &scalar, family.block())?;
        let quotient = reader.follow(&Block::forward(index, &curve, kernel), &mut []);
        curve = quotient
            .map_err(|failure| blame_seeds(&curve, q, failure))?
            .codomain
            .to_curve_vartime();
    }
    let (kernel, q) = kernel(
        reader,
        family.blocks,
        &curve,
        &reader.integer(Part::Dual, 0),
        family.degree,
    )?;
    let mut points = [kernel, family.clear_small(&curve, q, family.degree)];
    let end = walk(&curve, family.degree, &mut points, false)
        .map_err(|failure| blame_seeds(&curve, q, failure))?;
    reader.close_backwards(&end, &points[1])
}

/// The multiple of P + `scalar` · Q that should have this `order`, and the x of Q.
fn kernel<F: Field>(
    reader: &Reader<'_, F>,
    index: u32,
    curve: &Curve<F>,
    scalar: &Uint,
    order: Order,
) -> Checked<(Point<F>, (u32, u32))> {
    let [u, v] = [0, 1].mapped(|i| reader.integer(Part::Seeds, 2 * index + i).limb(0) as u32);
    let swap = index == 0 && reader.flag(Part::Swap, 0);
    let basis = basis::seeded(reader.family, curve, u, v)?.swapped_if_vartime(swap);
    let sum = curve.generator_vartime(&basis, scalar, &order.value());
    Ok((reader.family.clear(curve, &sum, order), (v, 0)))
}

/// Names the cause of a bad kernel. Valid signatures never pay for this Legendre symbol.
fn blame_seeds<F: Field>(curve: &Curve<F>, q: (u32, u32), failure: Rejection) -> Rejection {
    if has_small_x(curve, q) {
        failure
    } else {
        Rejection::PointOnTwist
    }
}
