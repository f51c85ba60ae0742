//! Round 1 and p7-unseeded: each block pushes its Q on, and the next completes that to a basis.
//! The image of Q is above (0, 0) and P is not, so no later block can backtrack.

use pqseal_cpu::array::Mapped;
use pqseal_isogeny::{Basis, Curve, Field, Point, Uint};

use super::{Block, Opened, Reader, walk_parts};
use crate::one_dim::basis;
use crate::one_dim::encoding::Part;
use crate::one_dim::family::Order;
use crate::one_dim::models::{self, Models, Normal};
use crate::rejection::Checked;

pub fn open<F: Field>(reader: &mut Reader<'_, F>) -> Checked<Opened<F>> {
    let (family, key) = (reader.family, reader.key());
    let (mut curve, mut pushed) = basis::scan_key(family, &key)
        .map(|basis| basis.swapped_if_vartime(!reader.flag(Part::Swap, 0)))
        .and_then(|basis| block(reader, 0, &key, &basis))
        .map_err(|failure| basis::blame_curve(family, &key, failure))?;
    for index in 1..family.blocks {
        let basis = basis::complete(family, &curve, pushed)?;
        (curve, pushed) = block(reader, index, &curve, &basis)?;
    }

    // The dual of the challenge is written on the normal form. On the model that the response
    // ended on, backtracking is simply a kernel above (0, 0).
    let normal = Models::of(&curve)?.normal_form(family)?;
    let mut points = dual_points(reader, &normal)?;
    models::transport(&normal.curve, &curve, &mut points)?;
    let [three_part, two_part, q] = points;
    let mut points = [two_part, q];
    let end = walk_parts(&curve, family.degree, &three_part, &mut points, false)?;
    reader.close_backwards(&end, &points[1])
}

/// The next curve and the image of Q.
fn block<F: Field>(
    reader: &mut Reader<'_, F>,
    index: u32,
    curve: &Curve<F>,
    basis: &Basis<F>,
) -> Checked<(Curve<F>, Point<F>)> {
    let kernel = curve.generator_vartime(
        basis,
        &reader.integer(Part::Scalars, index),
        &reader.family.block().value(),
    );
    let mut pushed = [basis.q];
    let quotient = reader.follow(&Block::forward(index, curve, kernel), &mut pushed)?;
    Ok((quotient.codomain.to_curve_vartime(), pushed[0]))
}

/// The parts of order 3^g and 2^a of the dual kernel, and a point independent of both.
fn dual_points<F: Field>(reader: &Reader<'_, F>, normal: &Normal<F>) -> Checked<[Point<F>; 3]> {
    let curve = &normal.curve;
    let Order { twos, threes } = reader.family.degree;
    let basis = basis::scan_normal(reader.family, normal)?;
    let [keep_two, keep_three] = [0, 1].mapped(|bit| reader.flag(Part::Select, bit));
    let kernel = |keep: bool, part, order: Order| {
        curve.generator_vartime(
            &basis.swapped_if_vartime(!keep),
            &reader.integer(part, 0),
            &order.value(),
        )
    };
    let two_part = curve.triple(&kernel(keep_two, Part::Dual, Order::new(twos, 0)), threes);
    let for_two = basis.swapped_if_vartime(!keep_two);
    if threes == 0 {
        return Ok([two_part, two_part, for_two.q]);
    }
    let three_part = curve.double(
        &kernel(keep_three, Part::DualThree, Order::new(0, threes)),
        twos,
    );
    let independent = if keep_two == keep_three {
        for_two.q
    } else {
        curve.combine_vartime(
            &for_two,
            &Uint::ONE.shifted_left(twos),
            &Uint::ONE.times_power(3, threes),
        )
    };
    Ok([three_part, two_part, independent])
}
