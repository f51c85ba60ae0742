//! Isogenies of smooth degree.

use alloc::{vec, vec::Vec};

use super::kernel_polynomial::KernelPolynomial;
use super::landen::Landen;
use super::{Formula, Kernel, TorsionBasis, product_of};
use crate::{Curve, Field, Fp2, KernelError, Point};

/// The isogeny whose kernel is the sum of `kernels`, which have coprime orders. Replaces `carried`
/// with their images. If a kernel lacks its order, the result is arbitrary.
pub fn odd_quotient_vartime<F: Field>(
    curve: &Curve<F>,
    mut kernels: Vec<Kernel<F>>,
    carried: &mut [Point<F>],
) -> Curve<F> {
    // Pushing a point of Fp^(2k) through a step costs k·ℓ, so kernels with a low ratio go first.
    // They are taken from the end.
    kernels.retain(|kernel| !kernel.order.is_empty());
    kernels.sort_by_cached_key(|kernel| {
        let length: u64 = kernel.order.iter().map(|&ell| u64::from(ell) + 100).sum();
        core::cmp::Reverse(length / kernel.generator.x.field.degree() as u64)
    });
    let (mut points, mut orders) = (carried.to_vec(), Vec::new());
    kernels.retain(|kernel| {
        let rational = kernel.generator.to_rational();
        orders.extend(rational.map(|_| kernel.order.clone()));
        points.extend(rational);
        rational.is_none()
    });

    let mut curve = *curve;
    while let Some(Kernel { order, generator }) = kernels.last_mut() {
        let ell = order.remove(0);
        let foot = generator.times(&curve, &product_of(order));
        let step = KernelPolynomial::new(&curve, foot, ell);
        kernels.pop_if(|kernel| kernel.order.is_empty());
        for kernel in &mut kernels {
            step.push(&mut kernel.generator);
        }
        points
            .iter_mut()
            .for_each(|point| step.push_rational(point));
        curve = step.codomain(&curve);
    }
    for order in orders.iter().rev() {
        rational_chain(&mut curve, &mut points, order);
    }
    carried.copy_from_slice(&points);
    curve
}

/// Takes the last of `points` as a kernel of this `order`, and pushes the others through.
fn rational_chain<F: Field>(curve: &mut Curve<F>, points: &mut Vec<Point<F>>, order: &[u32]) {
    // The formulas for degree 3 need no inversion.
    let threes = order.iter().take_while(|&&ell| ell == 3).count();
    let rest = &order[threes..];
    if let (1.., Some(generator)) = (threes, points.last()) {
        let kernel = curve.multiply_vartime(generator, &product_of(rest));
        *curve = (curve.three_quotient(&kernel, threes as u32, points)).to_curve_vartime();
    }
    descend(curve, points, rest, &best_splits(rest), 0);
}

/// For each run of the steps, how many of them to take first while its generator waits.
fn best_splits(order: &[u32]) -> Vec<Vec<usize>> {
    let n = order.len();
    let (mut splits, mut costs) = (vec![vec![0; n + 1]; n + 1], vec![vec![0; n + 1]; n + 1]);
    for start in (0..n).rev() {
        for len in 2..=n - start {
            let run = &order[start..start + len];
            let (mut push, mut multiply) = (0, run.iter().map(|ell| 11 * ell.ilog2()).sum::<u32>());
            let choices = (1..len).zip(run).map(|(first, &ell)| {
                push += (2 * ell).min(ell / 2 + 12 * ell.isqrt());
                multiply -= 11 * ell.ilog2();
                let parts = costs[start][first] + costs[start + first][len - first];
                (parts + push + multiply, first)
            });
            (costs[start][len], splits[start][len]) = choices.min().unwrap_or_default();
        }
    }
    splits
}

fn descend<F: Field>(
    curve: &mut Curve<F>,
    points: &mut Vec<Point<F>>,
    order: &[u32],
    splits: &[Vec<usize>],
    start: usize,
) {
    let Some(generator) = points.pop() else {
        return;
    };
    match *order {
        [] => {}
        [ell] => *curve = Formula::fastest(ell).quotient_vartime(curve, &generator, ell, points),
        _ => {
            let (first, second) = order.split_at(splits[start][order.len()]);
            points.extend([
                generator,
                curve.multiply_vartime(&generator, &product_of(second)),
            ]);
            descend(curve, points, first, splits, start);
            descend(curve, points, second, splits, start + first.len());
        }
    }
}

/// The isogeny whose `kernel` has order 2^`steps` and is not above (0, 0), onto the model of
/// [`Curve::quotient`]. Replaces `carried` and `bases` with their images.
///
/// # Errors
/// If the kernel is not such a point.
pub fn two_power_quotient_vartime<F: Field>(
    curve: &Curve<F>,
    kernel: &Point<F>,
    steps: u32,
    carried: &mut [Point<F>],
    bases: &mut [TorsionBasis<F>],
) -> Result<Curve<F>, KernelError> {
    let foot = curve.double(kernel, steps.checked_sub(1).ok_or(KernelError::WrongOrder)?);
    curve.is_origin_vartime(&foot, false)?;
    let (mut curve, mut points) = (*curve, [&*carried, &[*kernel]].concat());
    let (mut heights, mut kernels) = (vec![steps], Vec::new());
    while let (Some(&height), Some(&point)) = (heights.last(), points.last()) {
        if height > 2 {
            // An even number of steps goes first, so that a step of degree 2 can only be the last.
            let lower = (height / 4 * 2).max(2);
            points.push(curve.double(&point, height - lower));
            heights.push(lower);
            continue;
        }
        let k = point.to_affine_vartime().ok_or(KernelError::WrongOrder)?;
        let one = Fp2::one(k.field());
        points.pop();
        heights.pop();
        heights.iter_mut().for_each(|waiting| *waiting -= height);
        if height == 2 {
            kernels.extend([curve.double(&point, 1), Point::affine(k.square())]);
            curve.quotient(&point, 2, 0, &mut points);
        } else {
            kernels.push(point);
            for point in &mut points {
                let Point { x, z } = *point;
                (point.x, point.z) = (x * (k * x - z), z * (x - k * z));
            }
        }
        let power = (0..height).fold(k, |power, _| power.square());
        curve = Curve::new((one - power.double()).double());
    }
    if !bases.is_empty() {
        let chain = Landen::new(&kernels);
        let far = bases.iter_mut().flat_map(|basis| &mut basis.points);
        far.for_each(|point| chain.push(point));
    }
    carried.copy_from_slice(&points);
    Ok(curve)
}
