//! Secret keys. Integers are little-endian. See Chapter 6.
//!
//! ```text
//! secret key = A | hint | N | x | y | m00 | m01 | m10 | m11
//! ```
//!
//! (N, x, y) is the ideal of an isogeny φ from E0 to the public curve. Modulo 2^lambda, the matrix
//! takes φ(P0, Q0) to the basis that the hint names.

use pqseal_cpu::declassify;
use pqseal_isogeny::Engine;
use pqseal_scheme::Error;
use pqseal_sqisign_verify::round3::{LEVEL_5, Level};
use subtle::ConstantTimeEq;

use super::curves::{Curves, points};
use super::ideals::{Purpose, Triple};
use super::matrix::{Matrix, Scalar, decode, encode};
use super::parameters::Method;
use super::randomness::{for_key, retry};

pub const MOST_SECRET_LEN: usize = secret_len(&LEVEL_5);

const fn ideal_len(level: &Level) -> usize {
    3 * (level.key_len() / 2)
}

pub const fn secret_len(level: &Level) -> usize {
    level.key_len() + ideal_len(level) + level.lambda_and_steps().0 as usize / 2
}

pub struct SecretKey<'a> {
    pub public: &'a [u8],
    pub ideal: Triple,
    pub matrix: Matrix,
}

impl<'a> SecretKey<'a> {
    pub fn read(level: &Level, secret: &'a [u8]) -> Self {
        let (public, rest) = secret.split_at(level.key_len());
        let (ideal, matrix) = rest.split_at(ideal_len(level));
        Self {
            public,
            ideal: decode(ideal),
            matrix: Matrix(decode(matrix)),
        }
    }
}

/// Writes the secret key that has this ideal.
#[inline(never)]
fn complete<E: Engine>(
    curves: &Curves<'_, E>,
    method: Method,
    purpose: Purpose,
    ideal: &Triple,
    secret: &mut [u8],
) -> Option<()> {
    let (level, bits) = (curves.level, curves.level.lambda + 2);
    let route = curves.ideals.route(level, method, purpose, ideal)?;
    let end = curves.follow(&route, &points(&curves.start_basis(bits)))?;
    let (hint, to_images) = curves.publish(&end, bits)?;

    let (public, rest) = secret.split_at_mut(level.verifier.key_len());
    let (coefficient, last) = public.split_at_mut(public.len() - 1);
    end.curve.a().encode(coefficient);
    last[0] = hint;
    let (parts, matrix) = rest.split_at_mut(ideal_len(level.verifier));
    encode(ideal, Scalar::BITS, parts);
    (route.twist * to_images.inverse()).encode_normalised(level.lambda, matrix);
    Some(())
}

/// SQIsign.KeyGen, Algorithm 3.22.
pub fn generate<E: Engine>(
    curves: &Curves<'_, E>,
    method: Method,
    seed: &[u8; 32],
    secret: &mut [u8],
) -> Result<(), Error> {
    let level = curves.level;
    retry(
        &for_key(method.backend, level.verifier.name(), seed),
        &mut |rng| {
            complete(
                curves,
                method,
                Purpose::NewKey,
                &curves.ideals.random(level, method, rng)?,
                secret,
            )
        },
    )
    .ok_or(Error::RetriesExhausted)
}

pub fn check<E: Engine>(
    curves: &Curves<'_, E>,
    method: Method,
    secret: &[u8],
) -> Result<(), Error> {
    let expected = &mut [0; MOST_SECRET_LEN][..secret.len()];
    let ideal = SecretKey::read(curves.level.verifier, secret).ideal;
    complete(curves, method, Purpose::Other, &ideal, expected).ok_or(Error::MalformedKey)?;
    // Public: the verdict on the key.
    let equal = declassify(expected.ct_eq(secret).unwrap_u8()) == 1;
    equal.then_some(()).ok_or(Error::MalformedKey)
}
