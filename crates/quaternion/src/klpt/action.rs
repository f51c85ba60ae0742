//! How O0 acts on the torsion of E0: y² = x³ + x.
//!
//! On a basis (P, ι(P)), a point is a Gaussian integer v. Then i acts as itself, and j as
//! v ↦ c·conj(v), where c = π(P). These are the action matrices of the AprèsSQI paper's Algorithm 1.

use pqseal_cpu::array::from_fn;
use rand_core::CryptoRng;

use super::{CyclicIdeal, Integer, Quaternion, StandardOrder};

/// A random choice is a unit modulo a smooth order at least a tenth of the time.
const TRIES: u32 = 512;

/// (a, b) for the point a·P + b·ι(P).
pub type Coordinates = [Integer; 2];

/// The action of O0 on the torsion of one order and of all its divisors.
#[derive(Clone, Copy, Debug)]
pub struct Action {
    c: Coordinates,
}

fn product([a, b]: Coordinates, [c, d]: Coordinates) -> Coordinates {
    [a * c - b * d, a * d + b * c]
}

impl Action {
    /// Takes the coordinates of π(P) modulo an odd `order`, or modulo twice an even one.
    pub fn new([a, b]: Coordinates, order: Integer) -> Self {
        // (i + j)/2 is an endomorphism, so c = i modulo 2.
        let a = if a.is_odd() { a + order } else { a };
        let b = if b.is_odd() { b } else { b + order };
        Self { c: [a, b] }
    }

    /// The image of the `point`, modulo `order`.
    pub fn apply(&self, element: &Quaternion, point: Coordinates, order: Integer) -> Coordinates {
        let [x, y, z, w] = (*element % order).0;
        let straight = product([x, y], point);
        let turned = product([z, w], product(self.c, [point[0], -point[1]]));
        from_fn(|n| ((straight[n] + turned[n]) >> 1) % order)
    }

    /// A generator of the kernel of `ideal`, which is the image of the generator's conjugate.
    pub fn kernel_vartime(&self, ideal: &CyclicIdeal) -> Option<Coordinates> {
        let (dual, order) = (ideal.generator.conjugate(), ideal.norm);
        (0..TRIES)
            .map(|n| self.apply(&dual, [1, n.into()].map(Integer::from), order))
            .find(|&[a, b]| a.gcd(order).gcd(b) == 1.into())
    }

    /// The same kernel as P + slope·(ι(P) + shear·P), which a ladder can reach: (shear, slope).
    pub fn slope_vartime(&self, ideal: &CyclicIdeal) -> Option<(u32, Integer)> {
        let [a, b] = self.kernel_vartime(ideal)?;
        (0..TRIES).find_map(|shear| {
            let inverse = (a - b * i64::from(shear).into()).inverse(ideal.norm)?;
            Some((shear, b * inverse % ideal.norm))
        })
    }

    /// The ideal of this `norm` whose kernel `point` generates.
    pub fn ideal_vartime(
        &self,
        order: &StandardOrder,
        point: Coordinates,
        norm: Integer,
        rng: &mut dyn CryptoRng,
    ) -> Option<CyclicIdeal> {
        // (c − j)/2 kills P, so it kills the point after the inverse of a unit that sends P there.
        let killer = Quaternion([self.c[0], self.c[1], (-1).into(), Integer::ZERO]) % norm;
        let base = Quaternion::gaussian(point[0], point[1]);
        let unit = (0..TRIES)
            .map(|_| (base + order.mul(&Quaternion::random(norm, rng), &killer)) % norm)
            .find(|unit| (order.norm(unit) % norm).gcd(norm) == 1.into())?;
        let generator = order.mul(&killer, &unit.conjugate()) % norm;
        Some(CyclicIdeal { generator, norm })
    }

    /// A uniform ideal of this `norm` with a cyclic kernel.
    pub fn random_ideal_vartime(
        &self,
        order: &StandardOrder,
        norm: Integer,
        rng: &mut dyn CryptoRng,
    ) -> Option<CyclicIdeal> {
        let point = (0..TRIES)
            .map(|_| from_fn(|_| Integer::random_below(norm, rng)))
            .find(|&[a, b]| a.gcd(norm).gcd(b) == 1.into())?;
        self.ideal_vartime(order, point, norm, rng)
    }
}
