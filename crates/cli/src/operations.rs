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

pub fn verify(
    key: &AnyVerifyingKey,
    message: Message<'_>,
    options: Options<'_>,
    signature: &[u8],
) -> Result<()> {
    if let Some(function) = options.prehash {
        return Ok(key.verify_prehashed(
            &digest(message, function)?,
            options.context,
            signature,
        )?);
    }
    let mut check = key.start_verify(signature, options.context)?;
    message.stream(&mut |chunk| check.update(chunk))?;
    Ok(check.finish()?)
}

fn digest(message: Message<'_>, function: PreHash) -> Result<Prehashed> {
    let mut hasher = function.start();
    message.stream(&mut |chunk| hasher.update(chunk))?;
    Ok(hasher.finish())
}
