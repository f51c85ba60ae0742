//! The two baselines: round 1's verifier as sections 4.1 and 4.3 describe it, and the same with
//! the sampling of Lin, Wang, Xu and Zhao. Both accept real signatures.

use pqseal_sqisign_verify::Rejection::SamplingBound;

use super::curves::{affine_pair, hash, normalise, with_difference};
use super::projective::{Projective, slow_root};
use super::setting::{Basis, Curve, Element, Order, Point, Setting};
use super::signature::{Signature, Slope};
use crate::run::Result;

#[derive(Clone, Copy, PartialEq)]
pub enum Round1 {
    /// Tries x = 1 + i, 1 + 2i and so on, and tests the order of each point.
    Nist,
    /// Starts that sequence at a random place on each curve, as the authors' scripts do. It finds
    /// other bases, so it accepts no real signature.
    Shifted,
    /// Completes a basis with a non-square x, which needs no test.
    Lwxz,
}

/// The multiples of order 2, and of order 3 if 3 divides the order, of a point that has this order.
fn feet(line: &Projective, point: &Point, order: Order) -> Option<Vec<Point>> {
    let low = line.double(point, order.twos - 1);
    let feet = match order.threes {
        0 => vec![low],
        threes => {
            let low = line.triple(&low, threes - 1);
            vec![line.triple(&low, 1), line.double(&low, 1)]
        }
    };
    feet.iter()
        .all(|foot| !foot.z.is_zero_vartime())
        .then_some(feet)
}

fn are_apart(these: &[Point], those: &[Point]) -> bool {
    these.iter().zip(those).all(|(a, b)| !a.same_vartime(b))
}

impl Round1 {
    /// The points of the sequence that are on the curve, each times (p + 1)/`order`.
    fn points(
        self,
        setting: &Setting,
        curve: &Curve,
        order: Order,
        non_squares: bool,
    ) -> impl Iterator<Item = Point> {
        let (line, cofactor) = (Projective::of(curve), setting.cofactor(order));
        let start = match self {
            Self::Shifted => setting.uncounted(|| curve.a().re().to_uint().limb(0) as u32 >> 17),
            _ => 1,
        };
        (start..start + 512)
            .filter(move |&k| !(non_squares && setting.is_square(1, k)))
            .map(|k| setting.small(1, k))
            .filter(|x| curve.has_x_vartime(x))
            .map(move |x| line.multiply(&Point::affine(x), &cofactor))
    }

    /// FindBasis.
    fn find_basis(self, setting: &Setting, curve: &Curve, order: Order) -> Result<Basis> {
        let (line, points) = (
            Projective::of(curve),
            self.points(setting, curve, order, false),
        );
        let mut full = points.filter_map(|point| Some((point, feet(&line, &point, order)?)));
        let (p, taken) = full.next().ok_or(SamplingBound)?;
        let (q, _) = full
            .find(|(_, feet)| are_apart(feet, &taken))
            .ok_or(SamplingBound)?;
        with_difference(curve, affine_pair([p, q]), slow_root)
    }

    /// CompleteBasis of Algorithm 2, for a Q of order 2^f above (0, 0).
    fn complete_basis(self, setting: &Setting, curve: &Curve, q: Element) -> Result<Basis> {
        let (line, order) = (Projective::of(curve), Order::two_power(setting.f));
        let mut points = self.points(setting, curve, order, self == Self::Lwxz);
        let p = if self == Self::Lwxz {
            points.next()
        } else {
            let taken = [line.double(&Point::affine(q), setting.f - 1)];
            points.find(|p| feet(&line, p, order).is_some_and(|feet| are_apart(&feet, &taken)))
        };
        let p = p.and_then(|p| p.to_affine_vartime()).ok_or(SamplingBound)?;
        with_difference(curve, [p, q], slow_root)
    }

    /// Step (a). Returns E2 and the last image of Q.
    fn response(self, setting: &Setting, key: &Curve, slopes: &[Slope]) -> Result<(Curve, Point)> {
        let (mut curve, mut pushed) = (*key, None);
        for (steps, slope) in setting.blocks().zip(slopes) {
            let basis = match pushed {
                None => self.find_basis(setting, &curve, Order::two_power(setting.f))?,
                Some(q) => self.complete_basis(setting, &curve, q)?,
            };
            let (line, basis) = (Projective::of(&curve), basis.swapped_if_vartime(slope.swap));
            let kernel = line.double(&line.add_multiple(&basis, &slope.s), setting.f - steps);
            let mut points = vec![basis.q, kernel];
            let end = Projective::two_chain(&curve, steps, &mut points)?;
            let [a, q] = affine_pair([end.coefficient(), points[0]]);
            (curve, pushed) = (Curve::new(a), Some(q));
        }
        Ok((curve, Point::affine(pushed.ok_or("the response is empty")?)))
    }

    pub fn verify(
        self,
        setting: &Setting,
        key: &Curve,
        message: &[u8],
        signature: &Signature,
    ) -> Result<bool> {
        let (end, pushed) = self.response(setting, key, &signature.response)?;
        let (curve, pushed) = normalise(setting, &end, &pushed, slow_root)?;

        // Step (b), the dual of the challenge. Each part has a basis of its own order.
        let (line, degree) = (Projective::of(&curve), setting.challenge);
        let (basis, [two, three]) = (
            self.find_basis(setting, &curve, degree)?,
            signature.dual_parts,
        );
        let kernel = |slope: Slope, other: Order| {
            let lower = |point| line.triple(&line.double(&point, other.twos), other.threes);
            let [p, q, difference] = [basis.p, basis.q, basis.difference].map(lower);
            line.add_multiple(
                &Basis { p, q, difference }.swapped_if_vartime(slope.swap),
                &slope.s,
            )
        };
        let [even, odd] = degree.parts();
        let for_two = basis.swapped_if_vartime(two.swap);
        let mut points = vec![for_two.q];
        if degree.threes > 0 {
            if two.swap != three.swap {
                let [m, n] = [even, odd].map(Order::value);
                points[0] = curve.combine_vartime(&for_two, &m, &n);
            }
            points.push(kernel(three, even));
        }
        let two_part = kernel(two, odd);
        let way_back = line.double(&pushed, setting.f - 1);
        let is_cyclic = !line
            .double(&two_part, degree.twos - 1)
            .same_vartime(&way_back);
        points.push(two_part);
        let mut end = Projective::two_chain(&curve, degree.twos, &mut points)?;
        if degree.threes > 0 {
            end = end.three_chain(setting, degree.threes, &mut points)?;
        }

        // Step (c), the hash.
        let (curve, q) = normalise(setting, &end.to_curve()?, &points[0], slow_root)?;
        let (line, basis) = (
            Projective::of(&curve),
            self.find_basis(setting, &curve, degree)?,
        );
        let hashed = line.add_multiple(&basis, &hash(setting, &curve, message));
        Ok(line.multiply(&q, &signature.r).same_vartime(&hashed) && is_cyclic)
    }
}
