//! Points known by an x in an extension field, on a Montgomery curve over Fp2.

use pqseal_cpu::array::Mapped;

use super::Element;
use crate::{Curve, Field, Point, Uint};

/// (X : Z).
#[derive(Clone, Debug)]
pub(super) struct FarPoint<F: Field> {
    pub x: Element<F>,
    pub z: Element<F>,
}

impl<F: Field> FarPoint<F> {
    pub fn affine(x: Element<F>) -> Self {
        Self {
            z: x.field.one(),
            x,
        }
    }

    /// X + Z and X − Z.
    #[inline(never)]
    pub fn spread(&self) -> [Element<F>; 2] {
        self.x.clone().plus_minus(&self.z)
    }

    /// X/Z, or 0 for infinity.
    pub fn to_affine(&self) -> Element<F> {
        &self.x * &self.z.invert_vartime()
    }

    /// The same point, if its field is Fp2.
    pub fn to_rational(&self) -> Option<Point<F>> {
        match (&self.x.coefficients[..], &self.z.coefficients[..]) {
            (&[x], &[z]) => Some(Point { x, z }),
            _ => None,
        }
    }

    /// x(self + other), given x(self − other).
    #[inline(never)]
    pub fn add(&self, other: &Self, difference: &Self) -> Self {
        let (p, q) = (self.spread(), other.spread());
        let [top, bottom] = (&p[0] * &q[1]).plus_minus(&(&p[1] * &q[0]));
        Self {
            x: &top.square() * &difference.z,
            z: &bottom.square() * &difference.x,
        }
    }

    #[inline(never)]
    pub fn double(&self, curve: &Curve<F>) -> Self {
        let [plus, minus] = self.spread().mapped_ref(Element::square);
        let x = &plus * &minus;
        let cross = plus - &minus;
        let z = &cross * &(cross.clone().scaled(&curve.a24()) + &minus);
        Self { x, z }
    }

    /// The multiple by a positive scalar whose bits after the leading one are `bits`.
    pub fn ladder(&self, curve: &Curve<F>, bits: &mut dyn Iterator<Item = bool>) -> Self {
        let mut pair = [self.clone(), self.double(curve)];
        for bit in bits {
            let sum = pair[0].add(&pair[1], self);
            pair[usize::from(bit)] = pair[usize::from(bit)].double(curve);
            pair[usize::from(!bit)] = sum;
        }
        let [low, _] = pair;
        low
    }

    /// The multiple by a positive scalar.
    pub fn times(&self, curve: &Curve<F>, scalar: &Uint) -> Self {
        let mut bits = (0..scalar.bits_vartime().saturating_sub(1)).rev();
        match bits.len() {
            0 => self.clone(),
            _ if !scalar.bit(0) => self.times(curve, &scalar.shifted_right(1)).double(curve),
            _ => self.ladder(curve, &mut bits.by_ref().map(|bit| scalar.bit(bit))),
        }
    }
}
