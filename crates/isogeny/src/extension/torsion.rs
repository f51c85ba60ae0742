//! Bases of odd torsion, and the kernels that they span.

use alloc::vec::Vec;

use pqseal_cpu::array::Mapped;

use super::line::FarPoint;
use super::{Element, product_of};
use crate::{Curve, Field, Fp2, Uint};

/// A basis (P, Q) of the torsion of a smooth odd order, all of whose x lie in one field.
#[derive(Clone, Debug)]
pub struct TorsionBasis<F: Field> {
    order: Vec<u32>,
    /// P, Q and P − Q.
    pub(super) points: [FarPoint<F>; 3],
}

/// The generator of a cyclic group of smooth odd order.
#[derive(Clone, Debug)]
pub struct Kernel<F: Field> {
    /// Ascending.
    pub(super) order: Vec<u32>,
    pub(super) generator: FarPoint<F>,
}

impl<F: Field> TorsionBasis<F> {
    /// The basis (P, ι(P)) on y² = x³ + x, where ι(x, y) = (−x, i·y) and P has this `x`. The caller
    /// vouches for its `order`, as [`frobenius_action_vartime`](super::frobenius_action_vartime) can.
    pub fn new(x: &Element<F>, order: &[u32]) -> Self {
        // x(P − ι(P)) = i·(x² + 1)/(2x).
        let difference = FarPoint {
            x: (x.square() + &x.field.one()).scaled(&Fp2::small(x.field.base(), 0, 1)),
            z: x.clone() + x,
        };
        let [p, q] = [x.clone(), -x.clone()].mapped(FarPoint::affine);
        Self {
            order: order.to_vec(),
            points: [p, q, difference],
        }
    }

    /// The subgroup of order `degree` in the group of P + `slope`·(Q + `shear`·P). Primes of the
    /// degree that the basis lacks are left out.
    pub fn kernel_vartime(
        &self,
        curve: &Curve<F>,
        degree: &[u32],
        shear: u32,
        slope: &Uint,
    ) -> Kernel<F> {
        let (mut order, mut cofactor) = (Vec::new(), self.order.clone());
        for prime in degree {
            if let Some(index) = cofactor.iter().position(|other| other == prime) {
                order.push(cofactor.swap_remove(index));
            }
        }
        order.sort_unstable();
        let [mut p, mut q, mut difference] = self.points.clone();
        for _ in 0..if order.is_empty() { 0 } else { shear } {
            (difference, q) = (q.clone(), q.add(&p, &difference));
        }
        let slope = slope.rem_vartime(&product_of(&order));
        for bit in 0..slope.bits_vartime() {
            if slope.bit(bit) {
                p = p.add(&q, &difference);
            } else {
                difference = difference.add(&q, &p);
            }
            q = q.double(curve);
        }
        if !order.is_empty() {
            p = p.times(curve, &product_of(&cofactor));
        }
        Kernel {
            order,
            generator: p,
        }
    }
}
