//! The scalars that name a kernel, as discrete logarithms of points.

use pqseal_isogeny::{Affine, Basis, Curve, Field, Point, Uint, logarithm_vartime};

use super::path::Kernel;
use crate::Rejection::{KernelOrder, PointOnTwist};
use crate::one_dim::family::Order;
use crate::one_dim::layouts::walk;
use crate::rejection::Checked;

fn lift<F: Field>(curve: &Curve<F>, point: &Point<F>) -> Checked<Affine<F>> {
    curve.lift_vartime(point).ok_or(PointOnTwist)
}

fn negate<F: Field>(point: Affine<F>) -> Affine<F> {
    point.map(|(x, y)| (x, -y))
}

/// The n below `order` with n · `base` = `target`.
fn logarithm<F: Field>(
    curve: &Curve<F>,
    target: Affine<F>,
    base: Affine<F>,
    order: Order,
) -> Checked<Uint> {
    let times = &|point: &_, scalar: &_| curve.product_vartime(point, scalar);
    let minus = &|p: &_, q: &Affine<F>| curve.sum_vartime(p, &negate(*q));
    logarithm_vartime([order.twos, order.threes], &[base, target], times, minus).ok_or(KernelOrder)
}

/// The smaller r with x(r · `base`) = x(`target`).
pub(super) fn multiple<F: Field>(target: &Kernel<F>, base: &Point<F>) -> Checked<Uint> {
    let Kernel {
        curve,
        generator,
        order,
    } = target;
    let r = logarithm(curve, lift(curve, generator)?, lift(curve, base)?, *order)?;
    Ok(r.min(order.value().minus(&r)))
}

/// The s for which `clear`(P + s·Q) generates `kernel`, and whether P and Q had to change places.
///
/// The isogeny of that kernel sends the sum to infinity, which leaves a logarithm.
pub(super) fn slope<F: Field>(
    kernel: &Kernel<F>,
    basis: &Basis<F>,
    clear: &dyn Fn(&Point<F>) -> Point<F>,
) -> Checked<(Uint, bool)> {
    let mut points = [
        kernel.generator,
        clear(&basis.p),
        clear(&basis.q),
        clear(&basis.difference),
    ];
    let curve = walk(&kernel.curve, kernel.order, &mut points, true)?.to_curve_vartime();
    let [_, p, q, difference] = points;
    let swap = !Kernel {
        curve,
        generator: q,
        order: kernel.order,
    }
    .has_its_order();
    let Basis { p, q, .. } = Basis { p, q, difference }.swapped_if_vartime(swap);
    let (p, mut q) = (lift(&curve, &p)?, lift(&curve, &q)?);
    if curve.sum_vartime(&p, &negate(q)).map(|(x, _)| x) != difference.to_affine_vartime() {
        q = negate(q);
    }
    Ok((logarithm(&curve, negate(p), q, kernel.order)?, swap))
}
