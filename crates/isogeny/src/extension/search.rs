//! Torsion on E0: y² = x³ + x, for the tables of a prime. Speed matters little here.
//!
//! With ι(x, y) = (−x, i·y), the n-torsion is a free module over Z\[ι\]/n. A generator P gives the
//! basis (P, ι(P)), and one pair (a, b) with π(P) = a·P + b·ι(P) describes all of End(E0) on it.

use alloc::collections::BTreeMap;

use pqseal_cpu::array::Mapped;

use super::line::FarPoint;
use super::{Element, Frobenius, product_of};
use crate::{Curve, Field, Fp2, Uint};

/// An x is a generator with a chance near the product of 1 − 2/ℓ over the primes.
const CANDIDATES: u32 = 256;

fn y_squared<F: Field>(x: &Element<F>) -> Element<F> {
    &x.square() * x + x
}

/// The x of a generator of the torsion of this `order`, and its [`frobenius_action_vartime`].
///
/// The curve over the field has the exponent |(−p)^k − 1|, and its `twist` has |(−p)^k + 1|.
/// `cofactor` is that exponent over the order, in little-endian bytes.
pub fn find_generator_vartime<F: Field>(
    frobenius: &Frobenius<F>,
    twist: bool,
    cofactor: &[u8],
    order: &[u32],
) -> Option<(Element<F>, [Uint; 2])> {
    let (field, base) = (&frobenius.field, frobenius.field.base());
    let curve = Curve::new(Fp2::zero(base));
    (1..=CANDIDATES)
        .map(|n| field.generator_plus(Fp2::small(base, n, 2)))
        .filter(|x| frobenius.norm(&y_squared(x)).is_square_vartime() != twist)
        .find_map(|x| {
            let bits = (0..8 * cofactor.len()).rev();
            let bits = bits.map(|bit| cofactor[bit / 8] >> (bit % 8) & 1 == 1);
            let mut bits = bits.skip_while(|bit| !bit).skip(1);
            let x = FarPoint::affine(x).ladder(&curve, &mut bits).to_affine();
            frobenius_action_vartime(frobenius, &x, order).map(|action| (x, action))
        })
}

/// a and b below the `order` with π(P) = a·P + b·ι(P), where π raises coordinates to the power p.
/// `None` unless P, which has this `x`, and ι(P) are a basis of exactly that order.
pub fn frobenius_action_vartime<F: Field>(
    frobenius: &Frobenius<F>,
    x: &Element<F>,
    order: &[u32],
) -> Option<[Uint; 2]> {
    // On B·y² = x³ + x, P is (x, 1), and its true y is √B.
    let twist = Twist(y_squared(x));
    let half = x.field.base().modulus().prime().shifted_right(1);
    let mut rest = Some((frobenius.apply(x), twist.0.pow_vartime(&half)));
    let point = Some((x.clone(), x.field.one()));
    if twist.0.is_zero() || twist.times(&point, &product_of(order)).is_some() {
        return None;
    }
    // Pohlig and Hellman's method, with baby and giant steps for each pair of digits.
    let (mut action, mut place) = ([Uint::ZERO; 2], point);
    for (index, &ell) in order.iter().enumerate() {
        let higher = product_of(&order[index + 1..]);
        let foot = twist.times(&place, &higher);
        let (mut multiples, mut multiple) = (BTreeMap::new(), None);
        for a in 0..ell {
            multiples.insert(fingerprint(&multiple), a);
            multiple = twist.add(&multiple, &foot);
        }
        if multiples.contains_key(&fingerprint(&turn(&foot))) {
            return None;
        }
        let (mut probe, back) = (twist.times(&rest, &higher), negate(&turn(&foot)));
        let digits = (0..ell).find_map(|b| {
            let found = multiples.get(&fingerprint(&probe)).map(|&a| [a, b]);
            probe = twist.add(&probe, &back);
            found
        })?;
        let radix = product_of(&order[..index]);
        for ((sum, digit), unit) in action.iter_mut().zip(digits).zip([&place, &turn(&place)]) {
            *sum = sum.plus(&radix.times_power(digit, 1));
            rest = twist.add(&rest, &negate(&twist.times(unit, &Uint::new(digit.into()))));
        }
        place = twist.times(&place, &Uint::new(ell.into()));
    }
    rest.is_none().then_some(action)
}

/// (x, y), or `None` for infinity.
type Affine<F> = Option<(Element<F>, Element<F>)>;

fn negate<F: Field>(point: &Affine<F>) -> Affine<F> {
    point.clone().map(|(x, y)| (x, -y))
}

/// ι.
fn turn<F: Field>(point: &Affine<F>) -> Affine<F> {
    let (x, y) = point.clone()?;
    let i = Fp2::small(y.field.base(), 0, 1);
    Some((-x, y.scaled(&i)))
}

/// A few words of a point. The last check of the logarithm would catch a collision.
fn fingerprint<F: Field>(point: &Affine<F>) -> Option<[[u64; 2]; 2]> {
    let (x, y) = point.as_ref()?;
    Some([x, y].mapped(|element| {
        let zero = Fp2::zero(element.field.base());
        let sum = element
            .coefficients
            .iter()
            .fold(zero, |sum, x| sum.double() + *x);
        [sum.re(), sum.im()].mapped(|part| part.to_uint().limb(0))
    }))
}

/// The curve B·y² = x³ + x.
struct Twist<F: Field>(Element<F>);

impl<F: Field> Twist<F> {
    fn add(&self, p: &Affine<F>, q: &Affine<F>) -> Affine<F> {
        let (Some((x, y)), Some((u, v))) = (p, q) else {
            return p.clone().or(q.clone());
        };
        let (rise, run) = if x != u {
            (v.clone() - y, u.clone() - x)
        } else if y == v && !y.is_zero() {
            let three = Fp2::small(x.field.base(), 3, 0);
            (
                x.square().scaled(&three) + &x.field.one(),
                &self.0 * &(y.clone() + y),
            )
        } else {
            return None;
        };
        let slope = &rise * &run.invert_vartime();
        let w = &self.0 * &slope.square() - x - u;
        let y = &slope * &(x.clone() - &w) - y;
        Some((w, y))
    }

    fn times(&self, point: &Affine<F>, scalar: &Uint) -> Affine<F> {
        (0..scalar.bits_vartime())
            .rev()
            .fold(None, |sum, bit| match self.add(&sum, &sum) {
                double if scalar.bit(bit) => self.add(&double, point),
                double => double,
            })
    }
}
