//! The Weil pairing on rational torsion of order 2^a · 3^g, and logarithms of its values.

use crate::{Affine, Curve, Field, Fp2, Uint, logarithm_vartime, smooth_order};

/// The pairing of the order 2^`twos` · 3^`threes`, which must divide p + 1.
#[derive(Clone, Copy, Debug)]
pub struct Pairing {
    /// a.
    pub twos: u32,
    /// g.
    pub threes: u32,
}

impl Pairing {
    /// The order.
    pub fn order(self) -> Uint {
        smooth_order([self.twos, self.threes])
    }

    /// e(P, Q) for points of the full order. `None` in the rare case that one is a multiple of the
    /// other through which Miller's loop passes.
    pub fn weil_vartime<F: Field>(
        self,
        curve: &Curve<F>,
        p: &Affine<F>,
        q: &Affine<F>,
    ) -> Option<Fp2<F>> {
        let (p, q, order) = ((*p)?, (*q)?, self.order());
        let ([a, b], [c, d]) = (miller(curve, &order, p, q)?, miller(curve, &order, q, p)?);
        let value = a * d * (b * c).invert_vartime();
        (!value.is_zero_vartime()).then_some(if self.twos == 0 { -value } else { value })
    }

    /// The n below the order with `base`^n = `target`. `base` must have the full order.
    pub fn logarithm_vartime<F: Field>(self, base: &Fp2<F>, target: &Fp2<F>) -> Option<Uint> {
        // These roots of unity have the norm 1, so conjugation inverts them.
        let over = &|a: &Fp2<F>, b: &Fp2<F>| *a * b.conjugate();
        let order = [self.twos, self.threes];
        logarithm_vartime(order, &[*base, *target], &Fp2::pow_vartime, over)
    }
}

/// The monic function with the divisor `order`·(P) − `order`·(∞) at Q, as a fraction. `None` unless
/// P has exactly that order.
///
/// The multiple T of P is in Jacobian coordinates: x = X/Z² and y = Y/Z³.
fn miller<F: Field>(
    curve: &Curve<F>,
    order: &Uint,
    p: (Fp2<F>, Fp2<F>),
    q: (Fp2<F>, Fp2<F>),
) -> Option<[Fp2<F>; 2]> {
    let one = Fp2::one(curve.field());
    let ([mut x, mut y, mut z], [mut top, mut bottom]) = ([p.0, p.1, one], [one; 2]);
    let bits = (0..order.bits_vartime().checked_sub(1)?).rev();
    for adding in bits.flat_map(|bit| [Some(false), order.bit(bit).then_some(true)]) {
        let Some(adding) = adding else { continue };
        if z.is_zero_vartime() {
            return None;
        }
        // The slope is rise/(run·Z), and `other` is Z² times the x of the second point.
        let zz = z.square();
        let (rise, run, other) = if adding {
            let other = p.0 * zz;
            (p.1 * zz * z - y, other - x, other)
        } else {
            (top, bottom) = (top.square(), bottom.square());
            let rise = (x.double() + x + (curve.a() * zz).double()) * x + zz.square();
            (rise, y.double(), x)
        };
        z = z * run;
        if run.is_zero_vartime() {
            (top, bottom) = (top * (q.0 * zz - x), bottom * zz);
            continue;
        }
        let (scale, zz) = (run.square(), z.square());
        let scaled = x * scale;
        x = rise.square() - curve.a() * zz - scaled - other * scale;
        y = rise * (scaled - x) - y * scale * run;
        let vertical = q.0 * zz - x;
        top = top * (q.1 * zz * z + y - rise * vertical);
        bottom = bottom * vertical * z;
    }
    z.is_zero_vartime().then_some([top, bottom])
}
