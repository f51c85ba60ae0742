//! A response as a plain walk from the key.

use pqseal_isogeny::{Curve, Field, Point};

use crate::Rejection;
use crate::one_dim::basis::has_small_x;
use crate::one_dim::family::{Family, MAX_BLOCKS, Order};
use crate::one_dim::layouts::{Block, walk};
use crate::one_dim::models::transport;
use crate::rejection::Checked;

/// A generator of a kernel, and its curve.
#[derive(Clone, Copy)]
pub struct Kernel<F: Field> {
    pub curve: Curve<F>,
    pub generator: Point<F>,
    pub order: Order,
}

impl<F: Field> Kernel<F> {
    /// The kernel of the dual isogeny: the image of any point that is independent of this one.
    pub fn dual(&self, family: &Family) -> Checked<Self> {
        let order = self.order;
        for x in (1..512)
            .map(|re| (re, 1))
            .filter(|&x| has_small_x(&self.curve, x))
        {
            let mut points = [self.generator, family.clear_small(&self.curve, x, order)];
            let curve = walk(&self.curve, order, &mut points, true)?.to_curve_vartime();
            let dual = Self {
                curve,
                generator: points[1],
                order,
            };
            if dual.has_its_order() {
                return Ok(dual);
            }
        }
        Err(Rejection::SamplingBound)
    }

    pub fn has_its_order(&self) -> bool {
        let Self {
            curve,
            generator,
            order,
        } = self;
        (order.twos == 0 || order.two_foot(curve, generator).is_some())
            && (order.threes == 0
                || curve.has_order_three_vartime(&order.three_foot(curve, generator)))
    }

    /// The same kernel on another model of its curve.
    pub fn moved_to(&self, curve: &Curve<F>) -> Checked<Self> {
        let mut points = [self.generator];
        if curve.a() != self.curve.a() {
            transport(&self.curve, curve, &mut points)?;
        }
        Ok(Self {
            curve: *curve,
            generator: points[0],
            order: self.order,
        })
    }
}

/// Blocks that run from the key, each on the exact model where the one before it ends.
pub struct Path<'a, F: Field> {
    family: &'a Family,
    kernels: [Kernel<F>; MAX_BLOCKS],
    len: usize,
    pub(super) key: Curve<F>,
    pub(super) end: Curve<F>,
}

impl<'a, F: Field> Path<'a, F> {
    pub fn new(family: &'a Family, key: Curve<F>) -> Self {
        let blank = Kernel {
            curve: key,
            generator: Point::infinity(key.field()),
            order: family.block(),
        };
        Self {
            family,
            kernels: [blank; MAX_BLOCKS],
            len: 0,
            key,
            end: key,
        }
    }

    pub(super) fn kernels(&self) -> &[Kernel<F>] {
        &self.kernels[..self.len]
    }

    /// Adds a block, which may run either way and be on any model.
    pub(in crate::one_dim) fn append(&mut self, block: &Block<F>) -> Checked {
        let generator = block.curve.double(&block.generator, block.spare);
        let given = Kernel {
            curve: block.curve,
            generator,
            order: self.family.block(),
        };
        let kernel = if block.reversed {
            given.dual(self.family)?
        } else {
            given
        }
        .moved_to(&self.end)?;
        self.end =
            walk(&kernel.curve, kernel.order, &mut [kernel.generator], true)?.to_curve_vartime();
        *self.kernels.get_mut(self.len).ok_or(Rejection::Length)? = kernel;
        self.len += 1;
        Ok(())
    }
}
