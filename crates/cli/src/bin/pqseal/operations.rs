//! Signs and verifies a message as the options say.

use pqseal::any::{AnySigningKey, AnyVerifyingKey};
use pqseal::{PreHash, Prehashed, SysRng};

use crate::failure::Result;
use crate::message::Message;

/// What a signature depends on beside the key and the message.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub context: &'a [u8],
    /// Only for ML-DSA.
    pub prehash: Option<PreHash>,
}

pub fn sign(
    key: &AnySigningKey,
    message: Message<'_>,
    options: Options<'_>,
    hedged: bool,
) -> Result<Vec<u8>> {
    let (Options { context, prehash }, rng) = (options, &mut SysRng);
    Ok(if let Some(function) = prehash {
        let digest = digest(message, function)?;
        match hedged {
            true => key.sign_prehashed_with_rng(rng, &digest, context)?,
            false => key.sign_prehashed(&digest, context)?,
        }
    } else if key.scheme().signs_in_pieces() {
        let mut signing = key.start_sign(context)?;
        message.stream(&mut |chunk| signing.update(chunk))?;
        match hedged {
            true => signing.finish_with_rng(rng)?,
            false => signing.finish()?,
        }
    } else {
        let message = message.into_memory(key.scheme().name())?;
        match hedged {
            true => key.sign_with_rng_and_context(rng, &message, context)?,
            false => key.sign_with_context(&message, context)?,
        }
    })
}

/// A key, and the signature as its scheme reads it.
type Claim<'a, 's> = (&'a AnyVerifyingKey, &'s [u8]);

/// The first key whose signature verifies. If none does, the error is the last one's.
pub fn verify<'a, 's>(
    claims: &[Claim<'a, 's>],
    message: Message<'_>,
    options: Options<'_>,
) -> Result<&'a AnyVerifyingKey> {
    let Options { context, prehash } = options;
    if let Some(function) = prehash {
        let digest = digest(message, function)?;
        return first_valid(claims, |&(key, signature)| {
            key.verify_prehashed(&digest, context, signature)?;
            Ok(key)
        });
    }
    let start =
        |&(key, signature): &Claim<'a, 's>| Ok((key, key.start_verify(signature, context)?));
    let mut checks: Vec<Result<_>> = claims.iter().map(start).collect();
    if checks.iter().any(|check| check.is_ok()) {
        message.stream(&mut |chunk| {
            for (_, check) in checks.iter_mut().flatten() {
                check.update(chunk);
            }
        })?;
    }
    first_valid(checks, |started| {
        let (key, check) = started?;
        Ok(check.finish().map(|()| key)?)
    })
}

fn first_valid<T, K>(all: impl IntoIterator<Item = T>, test: impl Fn(T) -> Result<K>) -> Result<K> {
    let none = Err(pqseal::Error::BadSignature.into());
    (all.into_iter()).fold(none, |so_far, next| so_far.or_else(|_| test(next)))
}

fn digest(message: Message<'_>, function: PreHash) -> Result<Prehashed> {
    let mut hasher = function.start();
    message.stream(&mut |chunk| hasher.update(chunk))?;
    Ok(hasher.finish())
}
