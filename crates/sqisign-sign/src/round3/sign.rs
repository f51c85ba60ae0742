//! Signing: commit, hash, respond, and write the response as a chain's kernel. SQIsign.Sign,
//! Algorithm 3.23.
//!
//! B is the multiple of (P0, Q0) that has order 2^(n + 2), and ψ is the commitment.

use core::hint::black_box;

use pqseal_cpu::declassify_slice;
use pqseal_isogeny::Engine;
use pqseal_scheme::Error;
use pqseal_sqisign_verify::round3::{LEVEL_5, challenge_hash};
#[cfg(test)]
use pqseal_testkit::faults;
use rand_core::CryptoRng;

use super::curves::{Curves, points};
use super::ideals::Purpose;
use super::key::{MOST_SECRET_LEN, SecretKey};
use super::matrix::{Scalar, decode};
use super::parameters::Method;
use super::randomness::{for_signature, retry};
use crate::message::Message;

const MOST_SIGNATURE_LEN: usize = LEVEL_5.signature_len();

pub struct Request<'a> {
    pub secret: &'a [u8],
    pub message: &'a [u8],
    pub random: &'a [u8; 32],
}

pub fn sign<E: Engine>(
    curves: &Curves<'_, E>,
    method: Method,
    request: &Request<'_>,
    signature: &mut [u8],
) -> Result<(), Error> {
    // Like the message, the caller's other buffers may be mapped files. The response must not
    // depend on what they hold later, nor may a failed attempt show in them.
    let secret = &mut [0; MOST_SECRET_LEN][..request.secret.len()];
    secret.copy_from_slice(request.secret);
    let secret = &*black_box(secret);
    let written = &mut [0; MOST_SIGNATURE_LEN][..signature.len()];

    let verifier = curves.level.verifier;
    let random = &black_box(*request.random);
    let inputs = |secret| for_signature(method, verifier.name(), secret, random);
    let message = Message::new(inputs(secret), request.message);
    #[cfg(test)]
    let secret = &{
        let mut secret = secret.to_vec();
        faults::flip("the public key", &mut secret[..verifier.key_len()], 8);
        secret
    }[..];
    let key = SecretKey::read(verifier, secret);
    retry(message.hash(), &mut |rng| {
        attempt(curves, method, &key, &message, rng, written)
    })
    .ok_or_else(|| message.failure())?;
    // The key is read twice, as the message is: for the commitment, and for the challenge.
    message.confirm(inputs(black_box(secret)))?;
    // Public: the signature.
    declassify_slice(written);
    signature.copy_from_slice(written);
    Ok(())
}

#[inline(never)]
fn attempt<E: Engine>(
    curves: &Curves<'_, E>,
    method: Method,
    key: &SecretKey<'_>,
    message: &Message<'_>,
    rng: &mut dyn CryptoRng,
    signature: &mut [u8],
) -> Option<()> {
    let (level, bits) = (curves.level, curves.level.n + 2);
    let (coefficient, rest) = signature.split_at_mut(key.public.len() - 1);
    let (matrix, rest) = rest.split_at_mut(4 * bits.div_ceil(8) as usize);
    let (challenge, hints) = rest.split_at_mut(level.lambda as usize / 8);

    // Any basis of the commitment's curve serves, so it is the one that costs nothing: ψ(B·twist).
    let (basis, ideal) = (
        curves.start_basis(bits),
        curves.ideals.random(level, method, rng)?,
    );
    let route = curves.ideals.route(level, method, Purpose::Other, &ideal)?;
    let commitment = curves.follow(&route, &points(&basis))?;

    commitment.curve.a().encode(coefficient);
    #[cfg(test)]
    {
        faults::note_mask(0, coefficient);
        faults::flip("the commitment's curve", coefficient, 8);
    }
    let mut hash = challenge_hash(method.backend, key.public, coefficient);
    message.reread(&mut |piece| hash.absorb(piece))?;
    hash.finish().read(challenge);
    #[cfg(test)]
    {
        faults::flip("the challenge", challenge, 8);
        faults::note_challenge(challenge);
    }
    let kernel = key.matrix.apply(&[Scalar::ONE, decode::<1>(challenge)[0]]);

    let response = curves
        .ideals
        .respond(level, method, [&key.ideal, &ideal], &kernel, rng)?;
    // HDResponse, Algorithm 3.21, and then SetChangeOfBasisMatrix, Algorithm 3.9.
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
