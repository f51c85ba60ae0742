//! From a key and a signature to the commitment curve, whose hash must give the challenge.
//! This is all of SQIsign.Verify, Algorithm 3.24, between decoding and hashing.
//!
//! Each phase is a function of its own, so that their frames do not add up on a small stack.

use pqseal_cpu::array::Mapped;
use pqseal_isogeny::{Basis, Curve, Engine, Field, Fp2, Point, ThetaNull, Uint};

use super::basis::{self, require_generic};
use super::encoding::{HintedCurve, Signature, Sizes};
use crate::Rejection::{DegeneratePoint, KernelOrder, Length, ThetaNull as BadNull};
use crate::rejection::{Checked, require};

pub(super) struct Input<'a> {
    pub sizes: &'a Sizes,
    pub key: HintedCurve<'a>,
    /// What [`prepare`] wrote for this key.
    pub cache: Option<&'a [u8]>,
    pub signature: Signature<'a>,
}

fn key_basis<E: Engine>(
    engine: E,
    sizes: &Sizes,
    curve: &Curve<E::Field>,
    hint: u8,
) -> Checked<Basis<E::Field>> {
    basis::from_hint(engine, curve, hint, sizes.lambda + 2)
}

/// Writes the three x of the key's basis.
pub(super) fn prepare<E: Engine>(
    engine: E,
    sizes: &Sizes,
    key: &[u8],
    cache: &mut [u8],
) -> Checked {
    let key = sizes.key(key)?;
    let Basis { p, q, difference } =
        key_basis(engine, sizes, &key.curve(engine.field())?, key.hint)?;
    let mut rest = cache;
    for point in [p, q, difference] {
        let bytes = rest.split_off_mut(..sizes.element_len()).ok_or(Length)?;
        point
            .to_affine_vartime()
            .ok_or(DegeneratePoint)?
            .encode(bytes);
    }
    Ok(())
}

/// Writes the coefficient of the commitment.
#[inline(never)]
pub(super) fn recover<E: Engine>(engine: E, input: &Input<'_>, out: &mut [u8]) -> Checked {
    let field = engine.field();
    let (mut curves, mut generators) = (
        [input.signature.aux.curve(field)?; 2],
        [[Point::infinity(field); 2]; 2],
    );
    challenge_curve(engine, input, &mut curves[0])?;
    find_generators(engine, input, &curves, &mut generators)?;
    match &engine.split_chain([&curves[0], &curves[1]], &generators, input.sizes.steps) {
        Ok(factors) => finish(factors, out),
        Err(error) => Err((*error).into()),
    }
}

#[inline(never)]
fn finish<F: Field>([commitment, [a, b]]: &[ThetaNull<F>; 2], out: &mut [u8]) -> Checked {
    require(a.square().square() != b.square().square(), BadNull)?;
    canonical_coefficient(commitment)?.encode(out);
    Ok(())
}

#[inline(never)]
fn challenge_curve<E: Engine>(engine: E, input: &Input<'_>, end: &mut Curve<E::Field>) -> Checked {
    let (field, sizes) = (engine.field(), input.sizes);
    let curve = input.key.curve(field)?;
    let basis = match input.cache {
        Some(mut cache) => {
            let mut next = || {
                let bytes = cache.split_off(..sizes.element_len()).ok_or(Length)?;
                Fp2::decode_vartime(field, bytes)
                    .map(Point::affine)
                    .ok_or(DegeneratePoint)
            };
            Basis {
                p: next()?,
                q: next()?,
                difference: next()?,
            }
        }
        None => key_basis(engine, sizes, &curve, input.key.hint)?,
    };
    require_generic(&[&basis.p, &basis.q, &basis.difference])?;
    // An odd multiple of the generator has the same image of order 4, up to sign.
    let order = Uint::ONE.shifted_left(sizes.lambda + 2);
    let generator = curve.generator_vartime(
        &basis,
        &Uint::from_le_bytes(input.signature.challenge),
        &order,
    );
    let null = engine
        .quotient_null_vartime(&curve, &generator, sizes.lambda / 2)
        .or(Err(KernelOrder))?;
    *end = Curve::new(canonical_coefficient(&null)?);
    Ok(())
}

/// (m00·P + m10·Q, P') and (m01·P + m11·Q, Q'), for the bases of the two `curves`.
/// The matrix acts as in ActOnBasis, Algorithm 3.7.
#[inline(never)]
fn find_generators<E: Engine>(
    engine: E,
    input: &Input<'_>,
    [challenge, aux]: &[Curve<E::Field>; 2],
    generators: &mut [[Point<E::Field>; 2]; 2],
) -> Checked {
    let (signature, bits) = (&input.signature, input.sizes.steps + 2);
    let basis = basis::from_hint(engine, challenge, signature.challenge_hint, bits)?;
    let Basis { p, q, .. } = basis::from_hint(engine, aux, signature.aux.hint, bits)?;
    require_generic(&[&basis.p, &basis.q, &basis.difference])?;
    let [m00, m01, m10, m11] = signature.matrix.mapped(Uint::from_le_bytes);
    let [r, s] = engine.combine_both_vartime(challenge, &basis, &[[m00, m10], [m01, m11]]);
    require_generic(&[&r, &s])?;
    *generators = [[r, p], [s, q]];
    Ok(())
}

/// The largest of the six Montgomery coefficients, by imaginary part and then by real part. They
/// are ±2(u⁴ + v⁴)/(u⁴ − v⁴) for (u, v) = (a, b), (a + b, a − b) and (a + b·i, a − b·i).
/// ThetaToMontgomery, Algorithm 4.126.
#[inline(never)]
fn canonical_coefficient<F: Field>(&[a, b]: &ThetaNull<F>) -> Checked<Fp2<F>> {
    let (mut best, mut sums, mut inverses) = (
        Fp2::zero(a.field()),
        [a, a + b, a + b.times_i()],
        [b, a - b, a - b.times_i()],
    );
    for (u, v) in sums.iter_mut().zip(&mut inverses) {
        let (u4, v4) = (u.square().square(), v.square().square());
        (*u, *v) = ((u4 + v4).double(), u4 - v4);
    }
    Fp2::invert_all_vartime(&mut inverses);
    require(!inverses[0].is_zero_vartime(), BadNull)?;
    let rank = |a: &Fp2<F>| (a.im().to_uint(), a.re().to_uint());
    for index in 0..6 {
        let coefficient = sums[index / 2] * inverses[index / 2];
        let coefficient = if index % 2 == 0 {
            coefficient
        } else {
            -coefficient
        };
        if rank(&coefficient) > rank(&best) {
            best = coefficient;
        }
    }
    Ok(best)
}

#[cfg(test)]
mod tests {
    use pqseal_cpu::Portable;
    use pqseal_isogeny::primes::P324;
    use pqseal_isogeny::{Gf, Scalar};

    use super::*;
    use crate::round3::LEVEL_1;

    /// With A = −1/2, the hint 2 names a P − Q of order 4, which doubles to infinity. No input is
    /// known whose challenge ends on such a curve.
    #[test]
    fn a_degenerate_basis_is_refused_on_the_key_and_on_the_challenge() {
        let (field, sizes) = (Gf::<P324, _>::new(Portable), &LEVEL_1.sizes);
        let (engine, small) = (Scalar::<_, 12>(field), |n| Fp2::small(field, n, 0));
        let curve = Curve::new((-small(2)).invert_vartime());
        let (mut key, mut signature) = ([2; 83], [0; 200]);
        curve.a().encode(&mut key[..82]);
        // Both columns of the matrix pick P.
        (signature[82], signature[82 + 25], signature[199]) = (1, 1, 2);
        let input = Input {
            sizes,
            key: sizes.key(&key).unwrap(),
            cache: None,
            signature: sizes.signature(&signature).unwrap(),
        };
        assert_eq!(
            challenge_curve(engine, &input, &mut { curve }),
            Err(DegeneratePoint)
        );
        let (curves, generators) = (
            [curve, Curve::new(small(0))],
            &mut [[Point::infinity(field); 2]; 2],
        );
        assert_eq!(
            find_generators(engine, &input, &curves, generators),
            Err(DegeneratePoint)
        );
    }

    /// No input is known that gets here, because the chains before refuse degenerate curves.
    #[test]
    fn a_null_point_of_no_curve_is_refused_in_either_factor() {
        let null = |pair: [(u32, u32); 2]| {
            pair.map(|(re, im)| Fp2::small(Gf::<P324, _>::new(Portable), re, im))
        };
        let (good, out) = (null([(2, 0), (1, 0)]), &mut [0; 82]);
        assert_eq!(finish(&[good, good], out), Ok(()));
        for bad in [null([(1, 0), (1, 0)]), null([(1, 0), (0, 1)])] {
            assert_eq!(finish(&[bad, good], out), Err(BadNull));
            assert_eq!(finish(&[good, bad], out), Err(BadNull));
        }
        assert_eq!(finish(&[null([(1, 0), (0, 0)]), good], out), Err(BadNull));
    }
}
