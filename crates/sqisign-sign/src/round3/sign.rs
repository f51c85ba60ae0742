//! Signing: commit, hash, respond, and write the response as a chain's kernel.
//!
//! B is the multiple of (P0, Q0) that has order 2^(n + 2), and ψ is the commitment.

use pqseal_cpu::{Backend, declassify_slice};
use pqseal_isogeny::Field;
use pqseal_quaternion::Pace;
use pqseal_scheme::Error;
use pqseal_sqisign_verify::round3::challenge_hash;
use rand_core::CryptoRng;

use super::curves::{Curves, points};
use super::key::SecretKey;
use super::matrix::{Scalar, decode};
use super::randomness::Source;

/// The message is read twice, so it is one borrowed copy that cannot change in between.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub secret: &'a [u8],
    pub message: &'a [u8],
    pub random: &'a [u8; 32],
}

pub fn sign<F: Field>(
    curves: &Curves<'_, F>,
    backend: Backend,
    pace: Pace,
    request: &Request<'_>,
    signature: &mut [u8],
) -> Result<(), Error> {
    Source::for_signature(backend, curves.level.verifier.name(), pace, request)
        .retry(&mut |rng| attempt(curves, backend, pace, request, rng, signature))?;
    // Public: the signature.
    declassify_slice(signature);
    Ok(())
}

#[inline(never)]
fn attempt<F: Field>(
    curves: &Curves<'_, F>,
    backend: Backend,
    pace: Pace,
    request: &Request<'_>,
    rng: &mut dyn CryptoRng,
    signature: &mut [u8],
) -> Option<()> {
    let (level, bits) = (curves.level, curves.level.n + 2);
    let key = SecretKey::read(level.verifier, request.secret);
    let (coefficient, rest) = signature.split_at_mut(key.public.len() - 1);
    let (matrix, rest) = rest.split_at_mut(4 * bits.div_ceil(8) as usize);
    let (challenge, hints) = rest.split_at_mut(level.lambda as usize / 8);

    // Any basis of the commitment's curve serves, so it is the one that costs nothing: ψ(B·twist).
    let (basis, ideal) = (
        curves.start_basis(bits),
        level.ideals.random(level, pace, rng)?,
    );
    let route = level.ideals.route(level, pace, &ideal)?;
    let commitment = curves.follow(&route, &points(&basis))?;

    commitment.curve.a().encode(coefficient);
    let mut hash = challenge_hash(backend, key.public, coefficient);
    hash.absorb(request.message);
    hash.finish().read(challenge);
    let kernel = key.matrix.apply(&[Scalar::ONE, decode::<1>(challenge)[0]]);

    let response = level
        .ideals
        .respond(level, pace, [&key.ideal, &ideal], &kernel, rng)?;
    let preimages = response.route.twist.inverse() * response.link * route.twist;
    let far = curves.follow(&response.route, &curves.combine(&basis, &preimages, bits))?;

    let [challenged, auxiliary] = &curves.split(&commitment, &far)?;
    let (challenge_hint, first) = curves.publish(challenged, bits)?;
    let (auxiliary_hint, second) = curves.publish(auxiliary, bits)?;
    auxiliary.curve.a().encode(coefficient);
    (first * second.inverse()).encode_normalised(bits, matrix);
    hints.copy_from_slice(&[auxiliary_hint, challenge_hint]);
    Some(())
}
