//! An isogeny of odd prime degree ℓ from a kernel point K in Fp2, by the square-root Vélu formulas
//! of Bernstein, De Feo, Leroux and Smith.
//!
//! Up to sign, the odd multiples of K below 4·b·b′ are the sums and differences of b baby steps
//! 1, 3, 5, … and b′ giant steps 2b, 6b, 10b, …. Their part of the kernel polynomial is a resultant.
//! The other multiples are 2K, 4K, …, and go through Vélu's formulas; for a small ℓ that is all.
//!
//! The resultant is the product of the values of one polynomial, from the baby steps, at the giant
//! steps. Horner's rule finds those in b·b′ products, which is still linear in ℓ, and a remainder
//! tree in fewer.

use alloc::vec::Vec;

use pqseal_cpu::array::Mapped;

use super::landen::cayley;
use super::polynomial::{horner, product_of_all};
use super::remainder_tree::RemainderTree;
use crate::{Curve, Field, Fp2, Loose, Point, Uint};

/// The degrees from which [`Formula::Horner`] and [`Formula::Trees`] are fastest, as
/// `papers apres-sqi velu` measures them.
const CROSSINGS: [u32; 2] = [50, 200_000];

/// A way to compute an isogeny of odd prime degree ℓ from a kernel point in Fp2. All give the same
/// curve and the same images.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Formula {
    /// Vélu's formulas, in time ℓ.
    Velu,
    /// The square-root formulas with Horner's rule: also in time ℓ, at a lower rate.
    Horner,
    /// The square-root formulas with product and remainder trees. They multiply polynomials by
    /// Karatsuba's method, so the time grows as ℓ^0.8.
    Trees,
}

impl Formula {
    /// The fastest for the degree `ell`, with two points to map and a prime of four words.
    pub fn fastest(ell: u32) -> Self {
        match CROSSINGS.mapped(|crossing| ell >= crossing) {
            [_, true] => Self::Trees,
            [true, _] => Self::Horner,
            _ => Self::Velu,
        }
    }

    /// The isogeny whose `kernel` has the odd prime order `ell`. Replaces `carried` with their
    /// images. If the kernel lacks that order, the result is arbitrary.
    pub fn quotient_vartime<F: Field>(
        self,
        curve: &Curve<F>,
        kernel: &Point<F>,
        ell: u32,
        carried: &mut [Point<F>],
    ) -> Curve<F> {
        let (velu, one) = (Velu::new(self, curve, kernel, ell), Fp2::one(curve.field()));
        carried.iter_mut().for_each(|point| velu.push(point));
        let values = [velu.value_at_unit(-one, 0), velu.value_at_unit(one, 1)];
        codomain(curve, ell, values)
    }

    /// b and b′, by a count of the products for four images.
    fn shape(self, ell: u32) -> (u32, u32) {
        let most = ell.isqrt() / 2;
        let choices = match self {
            Self::Velu => 0..=0,
            Self::Horner => most.min(1)..=most,
            Self::Trees => most - most / 4..=most,
        };
        let with = |babies: u32| (babies, (ell / 4).checked_div(babies).unwrap_or(0));
        let cost = |&(babies, giants): &(u32, u32)| {
            let [ell, b, giants] = [ell, babies, giants].mapped(u64::from);
            let quadratic = if self == Self::Horner {
                9 * b * giants + 5 * b * b
            } else {
                0
            };
            quadratic + 60 * b + 26 * giants + 24 * (ell / 2 - 2 * b * giants)
        };
        choices.map(with).min_by_key(cost).unwrap_or((0, 0))
    }
}

/// The curve at the end, from the values of the kernel polynomial at −1 and 1 (Meyer and Reith).
pub(super) fn codomain<F: Field>(curve: &Curve<F>, ell: u32, values: [Fp2<F>; 2]) -> Curve<F> {
    let two = Fp2::small(curve.field(), 2, 0);
    let [a, d] =
        [(curve.a() + two, values[0]), (curve.a() - two, values[1])].mapped(|(base, h)| {
            base.pow_vartime(&Uint::new(ell.into())) * h.square().square().square()
        });
    Curve::new((a + d).double() * (a - d).invert_vartime())
}

/// `count` points from `first`, each `step` beyond the last. `before` is first − step.
fn progression<F: Field>(
    first: Point<F>,
    step: &Point<F>,
    before: Point<F>,
    count: u32,
) -> Vec<Point<F>> {
    let mut points = Vec::with_capacity(count as usize);
    let mut pair = (before, first);
    for n in 0..count {
        if n > 0 {
            pair = (pair.1, pair.1.add(step, &pair.0));
        }
        points.push(pair.1);
    }
    points
}

struct Velu<'a, F: Field> {
    curve: &'a Curve<F>,
    babies: Vec<Point<F>>,
    /// v = (x − 1)/(x + 1). Inverting x negates v, so a polynomial's even and odd terms give its
    /// value and that of its reverse.
    giants: Vec<Fp2<F>>,
    /// v².
    squares: Vec<Fp2<F>>,
    /// On the squares.
    tree: Option<RemainderTree<F>>,
    /// X + Z and X − Z.
    rest: Vec<[Loose<F>; 2]>,
}

impl<'a, F: Field> Velu<'a, F> {
    fn new(formula: Formula, curve: &'a Curve<F>, kernel: &Point<F>, ell: u32) -> Self {
        let (baby_count, giant_count) = formula.shape(ell);
        let twice = curve.double(kernel, 1);
        let first = curve.multiply_vartime(&twice, &Uint::new(baby_count.into()));
        let giants = progression(first, &curve.double(&first, 1), first, giant_count);
        let giants = cayley(&giants);
        let squares: Vec<_> = giants.iter().map(|v| v.square()).collect();
        let tree = (formula == Formula::Trees && baby_count > 0)
            .then(|| RemainderTree::new(&squares, baby_count as usize + 1));

        let left = ell / 2 - 2 * baby_count * giant_count;
        let later = progression(
            curve.double(&twice, 1),
            &twice,
            twice,
            left.saturating_sub(1),
        );
        let rest = [twice].into_iter().chain(later).take(left as usize);
        Self {
            curve,
            babies: progression(*kernel, &twice, *kernel, baby_count),
            giants,
            squares,
            tree,
            rest: rest.map(|point| point.x.plus_minus(&point.z)).collect(),
        }
    }

    /// The value of `polynomial` at the square of each giant step.
    fn values(&self, polynomial: &[Fp2<F>]) -> Vec<Fp2<F>> {
        let at = |square| horner(polynomial.iter().rev(), square);
        match &self.tree {
            Some(tree) => tree.values(polynomial),
            None => self.squares.iter().map(at).collect(),
        }
    }

    /// For each baby step J, the quadratic in v that vanishes at `point` ± J.
    fn quadratics(&self, point: &Point<F>) -> impl Iterator<Item = [Fp2<F>; 3]> {
        self.babies.iter().map(|baby| {
            let [a, b, c] = self.curve.sum_and_difference(point, baby);
            [a + c - b.double(), (a - c).double(), a + c + b.double()]
        })
    }

    /// The kernel polynomial at `x` = ±1, where each quadratic is even, up to a factor that is the
    /// same for both.
    fn value_at_unit(&self, x: Fp2<F>, side: usize) -> Fp2<F> {
        let one = Fp2::one(x.field());
        let plain = (self.rest.iter()).fold(one, |product, spread| product.times(&spread[side]));
        if self.babies.is_empty() {
            return plain;
        }
        let point = Point::affine(x);
        let factors: Vec<_> = self.quadratics(&point).map(|[c, _, a]| [c, a]).collect();
        let values = self.values(&product_of_all(&factors));
        values
            .iter()
            .fold(plain, |product, value| product.times(value))
    }

    fn push(&self, point: &mut Point<F>) {
        let [mut top, mut bottom] = [Fp2::one(self.curve.field()); 2];
        let mut include = |u: Fp2<F>, v: Fp2<F>| {
            let [sum, difference] = u.plus_minus(&v);
            top = top.times(&sum);
            bottom = bottom.times(&difference);
        };
        let [plus, minus] = point.x.plus_minus(&point.z);
        for spread in &self.rest {
            include(minus.times(&spread[0]), plus.times(&spread[1]));
        }
        if !self.babies.is_empty() {
            let polynomial = product_of_all(&self.quadratics(point).collect::<Vec<_>>());
            let [even, odd] = [0, 1].mapped(|skip| {
                let part: Vec<_> = polynomial[skip..].iter().step_by(2).copied().collect();
                self.values(&part)
            });
            for ((even, odd), v) in even.into_iter().zip(odd).zip(&self.giants) {
                include(even, -(odd * *v));
            }
        }
        (point.x, point.z) = (point.x * top.square(), point.z * bottom.square());
    }
}
