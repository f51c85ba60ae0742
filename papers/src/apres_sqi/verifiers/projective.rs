//! Round 1's arithmetic, in which the curve is always a fraction and no point is special.
//!
//! A doubling takes 16 products and a step of a ladder 32, where the library takes 13 and 23 to 29.

use std::sync::LazyLock;

use pqseal_isogeny::{Fp, Fp2, Uint};
use pqseal_sqisign_verify::Rejection;

use super::curves::{half, quotient};
use super::setting::{Basis, Counted, Curve, Element, Point, Setting};
use crate::run::Result;

/// For n steps of degree 4, how many the first descent covers in an optimal strategy.
static STRATEGY: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let (two_doublings, image) = (32, 22);
    let mut best = vec![(0, 0); 2];
    for n in 2..=128 {
        let cost = |k: usize| best[k].0 + best[n - k].0 + (n - k) * two_doublings + k * image;
        best.extend((1..n).map(|k| (cost(k), k as u32)).min());
    }
    best.into_iter().map(|(_, k)| k).collect()
});

/// A curve as (A + 2)/4 = a24/c24.
#[derive(Clone, Copy)]
pub struct Projective {
    a24: Element,
    c24: Element,
}

impl Projective {
    pub fn of(curve: &Curve) -> Self {
        Self::with_coefficient(&Point::affine(curve.a()))
    }

    fn with_coefficient(a: &Point) -> Self {
        let twice = a.z.double();
        Self {
            a24: a.x + twice,
            c24: twice.double(),
        }
    }

    /// A, as the x of a point.
    pub fn coefficient(&self) -> Point {
        Point {
            x: (self.a24.double() - self.c24).double(),
            z: self.c24,
        }
    }

    pub fn to_curve(self) -> Result<Curve> {
        let a = self.coefficient().to_affine_vartime();
        Ok(Curve::new(a.ok_or(Rejection::SingularCurve)?))
    }

    pub fn double(&self, point: &Point, times: u32) -> Point {
        (0..times).fold(*point, |Point { x, z }, _| {
            let (plus, minus) = ((x + z).square(), (x - z).square());
            let (four_xz, scaled) = (plus - minus, self.c24 * minus);
            Point {
                x: plus * scaled,
                z: four_xz * (scaled + self.a24 * four_xz),
            }
        })
    }

    pub fn triple(&self, point: &Point, times: u32) -> Point {
        (0..times).fold(*point, |once, _| self.double(&once, 1).add(&once, &once))
    }

    pub fn multiply(&self, point: &Point, scalar: &Uint) -> Point {
        let mut pair = [Point::infinity(point.x.field()), *point];
        for bit in (0..scalar.bits_vartime())
            .rev()
            .map(|i| usize::from(scalar.bit(i)))
        {
            pair[1 - bit] = pair[0].add(&pair[1], point);
            pair[bit] = self.double(&pair[bit], 1);
        }
        pair[0]
    }

    /// P + `scalar` · Q, by the three-point ladder.
    pub fn add_multiple(&self, basis: &Basis, scalar: &Uint) -> Point {
        let (mut pair, mut q) = ([basis.difference, basis.p], basis.q);
        for bit in (0..scalar.bits_vartime()).map(|i| usize::from(scalar.bit(i))) {
            pair[bit] = q.add(&pair[bit], &pair[1 - bit]);
            q = self.double(&q, 1);
        }
        pair[1]
    }

    /// ComputeIsogeny of section 4.3: a step of degree 4 and, if `steps` is odd, one of degree 2,
    /// each after a whole descent, and only then a strategy. The kernel is popped from `points`.
    pub fn two_chain(curve: &Curve, steps: u32, points: &mut Vec<Point>) -> Result<Self> {
        let kernel = *points.last().ok_or(Rejection::KernelOrder)?;
        let first = Self::of(curve).double(&kernel, steps - 2);
        // The library's step checks the order, and knows the kernels above (0, 0).
        let mut line =
            Self::with_coefficient(&quotient(curve, &first, 2, points, true)?.coefficient());
        if steps % 2 == 1 {
            line = two_step(&line.double(&points[points.len() - 1], steps - 3), points);
        }
        match steps / 2 - 1 {
            0 => points.truncate(points.len() - 1),
            left => line.descend(left, points),
        }
        Ok(line)
    }

    /// Pops a kernel of order 4^steps, and moves the curve and the other points.
    fn descend(&mut self, steps: u32, points: &mut Vec<Point>) {
        let (last, early) = (points.len() - 1, STRATEGY[steps as usize]);
        if steps == 1 {
            *self = four_step(&points.remove(last), points);
        } else {
            points.push(self.double(&points[last], 2 * (steps - early)));
            self.descend(early, points);
            self.descend(steps - early, points);
        }
    }

    /// The chain of degree 3^steps, with no strategy. The kernel is popped from `points`.
    pub fn three_chain(
        mut self,
        setting: &Setting,
        steps: u32,
        points: &mut Vec<Point>,
    ) -> Result<Self> {
        let last = points.len() - 1;
        for left in (0..steps).rev() {
            let kernel = self.triple(&points[last], left);
            // The library's step wants an affine curve, but its formulas do not.
            let curve = setting.uncounted(|| self.to_curve())?;
            self = Self::with_coefficient(&curve.three_quotient(&kernel, 1, points).coefficient());
        }
        points.truncate(last);
        Ok(self)
    }
}

/// x ↦ x·(k·x − 1)/(x − k), onto A = 2 − 4k².
fn two_step(kernel: &Point, points: &mut [Point]) -> Projective {
    for point in points {
        let [top, bottom] = cross(kernel, point);
        *point = Point {
            x: point.x * top,
            z: point.z * bottom,
        };
    }
    let c24 = kernel.z.square();
    Projective {
        a24: c24 - kernel.x.square(),
        c24,
    }
}

/// Two steps of degree 2 at once, onto A = 2 − 4k⁴.
fn four_step(kernel: &Point, points: &mut [Point]) -> Projective {
    let [xx, zz] = [kernel.x, kernel.z].map(|value| value.square());
    for point in points {
        let [top, bottom] = cross(kernel, point).map(|value| value.square());
        let mixed = (point.x + point.z) * (point.x - point.z) * zz.double().double();
        *point = Point {
            x: top * (mixed + top),
            z: bottom * (mixed - bottom),
        };
    }
    Projective {
        a24: (zz + xx) * (zz - xx),
        c24: zz.square(),
    }
}

/// k·x − 1 and x − k, times a common factor.
fn cross(kernel: &Point, point: &Point) -> [Element; 2] {
    let u = (kernel.x + kernel.z) * (point.x - point.z);
    let v = (kernel.x - kernel.z) * (point.x + point.z);
    [u + v, u - v]
}

/// A square root u + v·i in four exponentiations, where u is a square mod p.
pub fn slow_root(square: &Element) -> Result<Element> {
    let half = half(square.field());
    let root = |n: Fp<Counted>| n * n.inverse_sqrt();
    let length = root(square.norm());
    let mut uu = (square.re() + length) * half;
    if !uu.is_square_vartime() {
        uu = uu - length;
    }
    let u = root(uu);
    let root = Fp2::new(u, square.im() * half * u.invert_vartime());
    Ok(Some(root)
        .filter(|root| root.square() == *square)
        .ok_or(Rejection::SquareRoot)?)
}
