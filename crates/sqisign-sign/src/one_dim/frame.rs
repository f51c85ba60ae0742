//! Bases of rational torsion, on which the Weil pairing finds the coordinates of a point.

use pqseal_cpu::array::Mapped;
use pqseal_isogeny::extension::Pairing;
use pqseal_isogeny::{Affine, Basis, Curve, Field, Fp2, Point};
use pqseal_quaternion::klpt::{Coordinates, Integer};

use super::numbers::{to_integer, to_uint};
use super::setting::Setting;
use super::tables::unhex;

/// Two points with their y, and their Weil pairing.
pub struct Frame<F: Field> {
    pub curve: Curve<F>,
    pub pairing: Pairing,
    points: [Affine<F>; 2],
    value: Fp2<F>,
}

fn x_only<F: Field>(point: &Affine<F>) -> Option<Point<F>> {
    point.map(|(x, _)| Point::affine(x))
}

fn negated<F: Field>(point: Affine<F>) -> Affine<F> {
    point.map(|(x, y)| (x, -y))
}

impl<F: Field> Frame<F> {
    fn new(curve: Curve<F>, pairing: Pairing, points: [Affine<F>; 2]) -> Option<Self> {
        let value = pairing.weil_vartime(&curve, &points[0], &points[1])?;
        Some(Self {
            curve,
            pairing,
            points,
            value,
        })
    }

    /// Takes either sign for each point.
    pub fn lifted(curve: Curve<F>, pairing: Pairing, [p, q]: &[Point<F>; 2]) -> Option<Self> {
        Self::new(
            curve,
            pairing,
            [curve.lift_vartime(p)?, curve.lift_vartime(q)?],
        )
    }

    /// The basis (P, ι(P)) of the table, multiplied down to the order of `pairing`.
    pub fn on_origin(setting: &Setting, field: F, pairing: Pairing) -> Option<Self> {
        let curve = Curve::new(Fp2::zero(field));
        let whole = Point::affine(Fp2::decode_vartime(field, &unhex(setting.table.even_x))?);
        let point = curve.double(&whole, field.modulus().two_power() - pairing.twos);
        let point = curve.triple(&point, setting.degrees.threes - pairing.threes);
        let p = curve.lift_vartime(&point)?;
        Self::new(curve, pairing, [p, p.map(|(x, y)| (-x, y.times_i()))])
    }

    pub fn basis(&self) -> Option<Basis<F>> {
        let [p, q] = &self.points;
        Some(Basis {
            p: x_only(p)?,
            q: x_only(q)?,
            difference: x_only(&self.curve.sum_vartime(p, &negated(*q)))?,
        })
    }

    pub fn combine(&self, coordinates: Coordinates) -> Option<Point<F>> {
        let order = to_integer(&self.pairing.order());
        let [a, b] = coordinates.mapped(|x| to_uint(x % order));
        Some(self.curve.combine_vartime(&self.basis()?, &a, &b))
    }

    /// The frame of these `images` under an isogeny of this `degree`. The pairing tells the
    /// relative sign that x alone has lost.
    pub fn image(&self, curve: Curve<F>, images: &[Point<F>; 2], degree: Integer) -> Option<Self> {
        let mut image = Self::lifted(curve, self.pairing, images)?;
        let expected = self.value.pow_vartime(&to_uint(degree));
        if image.value != expected {
            (image.points[0], image.value) = (negated(image.points[0]), image.value.conjugate());
        }
        (image.value == expected).then_some(image)
    }

    /// For an image of `source`: the coordinates there, up to one sign, of the image of `point`
    /// under the dual isogeny.
    pub fn coordinates(&self, source: &Self, point: &Point<F>) -> Option<Coordinates> {
        let (point, [p, q]) = (self.curve.lift_vartime(point)?, &self.points);
        Some([
            self.logarithm(source, &point, q)?,
            self.logarithm(source, p, &point)?,
        ])
    }

    /// The first of [`Self::coordinates`].
    pub fn first_coordinate(&self, source: &Self, point: &Point<F>) -> Option<Integer> {
        self.logarithm(source, &self.curve.lift_vartime(point)?, &self.points[1])
    }

    fn logarithm(&self, source: &Self, p: &Affine<F>, q: &Affine<F>) -> Option<Integer> {
        let value = self.pairing.weil_vartime(&self.curve, p, q)?;
        Some(to_integer(
            &self.pairing.logarithm_vartime(&source.value, &value)?,
        ))
    }
}
