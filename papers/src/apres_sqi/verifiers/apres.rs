//! The paper's own verifiers: the four of appendix C.1, and the uncompressed one of section 6.2.
//!
//! They use the library's ladders and chains, which have the improvements of section 5.2 and
//! appendix A. A seed stands for the signer's search, so that search runs but is not counted.

use pqseal_isogeny::Uint;
use pqseal_sqisign_verify::Rejection::{KernelOrder, SamplingBound, SquareRoot};

use super::curves::{affine_pair, half, hash, j_invariant, normalise, quotient, with_difference};
use super::setting::{Basis, Curve, Element, Order, Point, Setting};
use super::signature::Signature;
use crate::run::Result;

/// What one byte can name.
const SEEDS: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub struct Apres {
    /// Whether Q goes through each block, or is sampled anew.
    pub pushes: bool,
    pub seeded: bool,
}

fn fast_root(square: &Element) -> Result<Element> {
    let (root, exists) = square.sqrt();
    Ok(bool::from(exists).then_some(root).ok_or(SquareRoot)?)
}

/// The x of a point with the cofactor still in it.
#[derive(Clone, Copy)]
enum Sample {
    Small(u32, u32),
    Large(Element),
}

impl Sample {
    fn x(self, setting: &Setting) -> Element {
        match self {
            Self::Small(re, im) => setting.small(re, im),
            Self::Large(x) => x,
        }
    }

    /// Times (p + 1)/`order`, by the fast or the semi-fast xMUL of appendix A.1.
    fn cleared(self, setting: &Setting, curve: &Curve, order: Order) -> Point {
        let cofactor = setting.cofactor(order);
        match self {
            Self::Small(re, im) => curve.multiply_small_vartime((re, im), &cofactor),
            Self::Large(x) => curve.multiply_affine_vartime(&x, &cofactor),
        }
    }
}

/// Points with full even order that are not above (0, 0): their x is not a square.
fn samples_of_p(setting: &Setting, curve: &Curve) -> impl Iterator<Item = Sample> {
    let table = (1..).filter(|&u| !setting.is_square(u, 1)).take(SEEDS);
    table
        .map(|u| Sample::Small(u, 1))
        .filter(|p| curve.has_x_vartime(&p.x(setting)))
}

/// A basis of some order, which is implicit if it still has the sample of its Q.
struct Found {
    basis: Basis,
    order: Order,
    implicit: Option<Sample>,
}

impl Found {
    fn implicit(
        setting: &Setting,
        curve: &Curve,
        samples: [Sample; 2],
        order: Order,
    ) -> Result<Self> {
        let basis = with_difference(curve, samples.map(|sample| sample.x(setting)), fast_root)?;
        Ok(Self {
            basis,
            order,
            implicit: Some(samples[1]),
        })
    }

    fn explicit(curve: &Curve, points: [Point; 2], order: Order) -> Result<Self> {
        let basis = with_difference(curve, affine_pair(points), fast_root)?;
        Ok(Self {
            basis,
            order,
            implicit: None,
        })
    }

    /// The kernel P + s·Q.
    fn kernel(&self, setting: &Setting, curve: &Curve, s: &Uint) -> Result<Point> {
        let sum = curve.add_multiple_vartime(&self.basis, s);
        if self.implicit.is_none() {
            return Ok(sum);
        }
        let x = sum.to_affine_vartime().ok_or(KernelOrder)?;
        Ok(Sample::Large(x).cleared(setting, curve, self.order))
    }

    fn q(&self, setting: &Setting, curve: &Curve) -> Point {
        self.implicit
            .map_or(self.basis.q, |q| q.cleared(setting, curve, self.order))
    }
}

/// The isogeny of the challenge's degree whose kernel is the first of `points`. Its steps of degree 3
/// go first, since they keep (0, 0) in place.
fn challenge_chain(setting: &Setting, curve: &Curve, points: &mut [Point]) -> Result<Curve> {
    let (mut curve, Order { twos, threes }) = (*curve, setting.challenge);
    if threes > 0 {
        let middle = curve.three_quotient_vartime(&curve.double(&points[0], twos), threes, points);
        curve = middle?.to_curve_vartime();
    }
    let (kernel, carried) = points.split_first_mut().ok_or(KernelOrder)?;
    Ok(quotient(&curve, kernel, twos, carried, false)?.to_curve_vartime())
}

impl Apres {
    fn search<T>(self, setting: &Setting, work: impl FnOnce() -> T) -> T {
        if self.seeded {
            setting.uncounted(work)
        } else {
            work()
        }
    }

    /// Points with full even order above (0, 0), by section 5.1: directly for a seed, else smartly.
    fn samples_of_q(
        self,
        setting: &Setting,
        curve: &Curve,
    ) -> Result<impl Iterator<Item = Sample>> {
        let alpha = (fast_root(&curve.discriminant())? - curve.a()).scale(half(setting.field));
        let direct = move |j| {
            let is_full = !(setting.small(j, 0) - alpha).is_square_vartime();
            is_full.then_some(Sample::Small(j, 0))
        };
        let smart = move |k| {
            let is_full = setting.is_square(k, 1) && !setting.is_square(k - 1, 1);
            is_full.then(|| Sample::Large(alpha.times_small(k, 1)))
        };
        let table =
            (2..SEEDS as u32).filter_map(move |n| if self.seeded { direct(n) } else { smart(n) });
        Ok(table.filter(|q| curve.has_x_vartime(&q.x(setting))))
    }

    fn sample_p(self, setting: &Setting, curve: &Curve) -> Result<Sample> {
        Ok(self
            .search(setting, || samples_of_p(setting, curve).next())
            .ok_or(SamplingBound)?)
    }

    fn sample_q(self, setting: &Setting, curve: &Curve) -> Result<Sample> {
        self.search(setting, || {
            Ok(self
                .samples_of_q(setting, curve)?
                .next()
                .ok_or(SamplingBound)?)
        })
    }

    /// A basis of order 2^twos. A `pushed` Q has the order 2^f, and makes the basis explicit.
    fn even_basis(
        self,
        setting: &Setting,
        curve: &Curve,
        twos: u32,
        pushed: Option<Point>,
    ) -> Result<Found> {
        let (p, order) = (self.sample_p(setting, curve)?, Order::two_power(twos));
        let Some(q) = pushed else {
            return Found::implicit(setting, curve, [p, self.sample_q(setting, curve)?], order);
        };
        let points = [
            p.cleared(setting, curve, order),
            curve.double(&q, setting.f - twos),
        ];
        Found::explicit(curve, points, order)
    }

    /// A basis whose order is the degree of the challenge: section 5.4.
    fn challenge_basis(
        self,
        setting: &Setting,
        curve: &Curve,
        pushed: Option<Point>,
    ) -> Result<Found> {
        let order = setting.challenge;
        if order.threes == 0 {
            return self.even_basis(setting, curve, order.twos, pushed);
        }
        // Theorem 2 says nothing of the threes, so each point is cleared and tested.
        let tested = |sample: Sample| {
            let point = sample.cleared(setting, curve, order);
            let foot = curve.triple(&curve.double(&point, order.twos), order.threes - 1);
            (!foot.z.is_zero_vartime()).then_some((sample, point, foot))
        };
        let [p, q] = self.search(setting, || -> Result<_> {
            let q = self
                .samples_of_q(setting, curve)?
                .find_map(tested)
                .ok_or(SamplingBound)?;
            let mut full = samples_of_p(setting, curve).filter_map(tested);
            Ok([
                full.find(|p| !p.2.same_vartime(&q.2))
                    .ok_or(SamplingBound)?,
                q,
            ])
        })?;
        if self.seeded {
            Found::implicit(setting, curve, [p.0, q.0], order)
        } else {
            Found::explicit(curve, [p.1, q.1], order)
        }
    }

    /// The Q of order 2^f with which pushing starts.
    pub fn first_q(self, setting: &Setting, key: &Curve) -> Result<Option<Point>> {
        let q = self
            .pushes
            .then(|| self.sample_q(setting, key))
            .transpose()?;
        Ok(q.map(|q| q.cleared(setting, key, Order::two_power(setting.f))))
    }

    /// The kernel of a block, on the basis that `pushed` completes.
    fn block_kernel(
        self,
        setting: &Setting,
        curve: &Curve,
        steps: u32,
        s: &Uint,
        pushed: Option<Point>,
    ) -> Result<Point> {
        let found = self.even_basis(setting, curve, setting.f, pushed)?;
        Ok(curve.double(&found.kernel(setting, curve, s)?, setting.f - steps))
    }

    /// One block: Algorithm 3, or Algorithm 2 if there is a Q to push. It may not backtrack.
    pub fn block(
        self,
        setting: &Setting,
        curve: &Curve,
        steps: u32,
        s: &Uint,
        pushed: &mut Option<Point>,
    ) -> Result<Curve> {
        let kernel = self.block_kernel(setting, curve, steps, s, *pushed)?;
        Ok(quotient(curve, &kernel, steps, pushed.as_mut_slice(), false)?.to_curve_vartime())
    }

    fn hashed_kernel(self, setting: &Setting, commitment: &Curve, message: &[u8]) -> Result<Point> {
        let found = self.challenge_basis(setting, commitment, None)?;
        found.kernel(setting, commitment, &hash(setting, commitment, message))
    }

    pub fn verify(
        self,
        setting: &Setting,
        key: &Curve,
        message: &[u8],
        signature: &Signature,
    ) -> Result<bool> {
        let (mut curve, mut pushed) = (*key, self.first_q(setting, key)?);
        for (steps, slope) in setting.blocks().zip(&signature.response) {
            curve = self.block(setting, &curve, steps, &slope.s, &mut pushed)?;
        }
        let found = self.challenge_basis(setting, &curve, pushed)?;
        let mut points = [
            found.kernel(setting, &curve, &signature.dual)?,
            found.q(setting, &curve),
        ];
        let end = challenge_chain(setting, &curve, &mut points)?;
        let (commitment, q) = normalise(setting, &end, &points[1], fast_root)?;
        let q = q.to_affine_vartime().ok_or(KernelOrder)?;
        let hashed = self.hashed_kernel(setting, &commitment, message)?;
        Ok(commitment
            .multiply_affine_vartime(&q, &signature.r)
            .same_vartime(&hashed))
    }
}

/// The kernels and the commitment come with the signature, so finding them is not counted. The key
/// stands in for the commitment.
pub fn verify_uncompressed(
    setting: &Setting,
    key: &Curve,
    message: &[u8],
    signature: &Signature,
) -> Result<bool> {
    let (seeded, mut curve) = (
        Apres {
            pushes: false,
            seeded: true,
        },
        *key,
    );
    for (steps, slope) in setting.blocks().zip(&signature.response) {
        let kernel =
            setting.uncounted(|| seeded.block_kernel(setting, &curve, steps, &slope.s, None))?;
        curve = quotient(&curve, &kernel, steps, &mut [], false)?.to_curve_vartime();
    }
    let end = challenge_chain(
        setting,
        key,
        &mut [seeded.hashed_kernel(setting, key, message)?],
    )?;
    Ok(j_invariant(setting, &end) == j_invariant(setting, &curve))
}
