//! Verification of borrowed bytes at any alignment, which copies neither key nor signature.

use crate::ops::{Bytes, Context, Key, Machine, PublicKey, public_key_bytes};
use crate::{
    Error, ExternalMuScheme, MuHasher, Part, PreHashScheme, Prehashed, Scheme, Verification,
};

fn sized<'a, S: Scheme>(
    key: &'a [u8],
    signature: &'a [u8],
) -> Result<(PublicKey<'a, S>, &'a S::SignatureBytes), Error> {
    let key = Key::plain(public_key_bytes::<S>(key)?);
    Ok((key, Bytes::exactly(signature, Part::Signature)?))
}

/// Verifies a signature with an empty context under a raw public key.
///
/// # Errors
/// [`Error::WrongLength`], [`Error::MalformedKey`], [`Error::MalformedSignature`] or
/// [`Error::BadSignature`].
///
/// # Examples
/// ```
/// # use pqseal::{Keypair, Signer, ml_dsa::MlDsa65};
/// # let key = pqseal::SigningKey::<MlDsa65>::from_seed(&[7; 32]);
/// # let (public, signature) = (key.verifying_key(), key.sign(b"image"));
/// # let (public, signature) = (public.as_bytes(), signature.as_bytes());
/// pqseal::verify::<MlDsa65>(public, b"image", signature)?;
/// # Ok::<(), pqseal::Error>(())
/// ```
pub fn verify<S: Scheme>(key: &[u8], message: &[u8], signature: &[u8]) -> Result<(), Error> {
    let (key, signature) = sized::<S>(key, signature)?;
    S::verify(Machine::best(), key, message, Context::EMPTY, signature)
}

/// The same with a context.
///
/// # Errors
/// As [`verify`], and [`Error::ContextTooLong`].
///
/// # Examples
/// ```
/// # use pqseal::{Keypair, Signer, ml_dsa::MlDsa65};
/// # let key = pqseal::SigningKey::<MlDsa65>::from_seed(&[7; 32]);
/// let (public, signature) = (key.verifying_key(), key.sign_with_context(b"image", b"boot")?);
/// let (public, signature) = (public.as_bytes(), signature.as_bytes());
/// pqseal::verify_with_context::<MlDsa65>(public, b"image", b"boot", signature)?;
/// # Ok::<(), pqseal::Error>(())
/// ```
#[inline]
pub fn verify_with_context<S: Scheme>(
    key: &[u8],
    message: &[u8],
    context: &[u8],
    signature: &[u8],
) -> Result<(), Error> {
    let (key, signature) = sized::<S>(key, signature)?;
    S::verify(
        Machine::best(),
        key,
        message,
        Context::new::<S>(context)?,
        signature,
    )
}

/// Starts to verify a message that comes in pieces, under a raw public key.
///
/// # Errors
/// [`Error::WrongLength`], [`Error::ContextTooLong`] or [`Error::MalformedKey`]. A scheme may also
/// refuse the signature this early.
///
/// # Examples
/// ```
/// # use pqseal::{Keypair, Signer, ml_dsa::MlDsa65};
/// # let key = pqseal::SigningKey::<MlDsa65>::from_seed(&[7; 32]);
/// # let (public, signature) = (key.verifying_key(), key.sign(b"image"));
/// # let (public, signature) = (public.as_bytes(), signature.as_bytes());
/// let mut check = pqseal::start_verify::<MlDsa65>(public, signature, b"")?;
/// b"image".chunks(2).for_each(|page| check.update(page));
/// check.finish()?;
/// # Ok::<(), pqseal::Error>(())
/// ```
pub fn start_verify<'a, S: Scheme>(
    key: &'a [u8],
    signature: &'a [u8],
    context: &[u8],
) -> Result<Verification<'a, S>, Error> {
    let (key, signature) = sized::<S>(key, signature)?;
    Verification::start(key, signature, context)
}

/// Verifies the signature of a digest under a raw public key.
///
/// # Errors
/// As [`verify`], and [`Error::ContextTooLong`].
///
/// # Examples
/// ```
/// # use pqseal::{Keypair, Signer, ml_dsa::MlDsa65};
/// # let key = pqseal::SigningKey::<MlDsa65>::from_seed(&[7; 32]);
/// # let public = key.verifying_key();
/// let digest = pqseal::PreHash::Sha512.digest(b"image");
/// let signature = key.sign_prehashed(&digest, b"")?;
/// pqseal::verify_prehashed::<MlDsa65>(public.as_bytes(), &digest, b"", signature.as_bytes())?;
/// # Ok::<(), pqseal::Error>(())
/// ```
pub fn verify_prehashed<S: PreHashScheme>(
    key: &[u8],
    digest: &Prehashed,
    context: &[u8],
    signature: &[u8],
) -> Result<(), Error> {
    let (key, signature) = sized::<S>(key, signature)?;
    S::verify_prehashed(
        Machine::best(),
        key,
        digest,
        Context::new::<S>(context)?,
        signature,
    )
}

/// Verifies a signature against mu under a raw public key.
///
/// # Errors
/// As [`verify`].
///
/// # Examples
/// ```
/// # use pqseal::{Keypair, Signer, ml_dsa::MlDsa65};
/// # let key = pqseal::SigningKey::<MlDsa65>::from_seed(&[7; 32]);
/// # let (public, signature) = (key.verifying_key(), key.sign(b"image"));
/// let mut hasher = public.start_mu(b"")?;
/// hasher.update(b"image");
/// pqseal::verify_mu::<MlDsa65>(public.as_bytes(), &hasher.finish(), signature.as_bytes())?;
/// # Ok::<(), pqseal::Error>(())
/// ```
pub fn verify_mu<S: ExternalMuScheme>(
    key: &[u8],
    mu: &[u8; 64],
    signature: &[u8],
) -> Result<(), Error> {
    let (key, signature) = sized::<S>(key, signature)?;
    S::verify_mu(Machine::best(), key, mu, signature)
}

/// Starts to compute mu for a raw public key and a context.
///
/// # Errors
/// [`Error::WrongLength`], [`Error::MalformedKey`] or [`Error::ContextTooLong`].
///
/// # Examples
/// See [`verify_mu_from`].
pub fn start_mu<S: ExternalMuScheme>(key: &[u8], context: &[u8]) -> Result<MuHasher<S>, Error> {
    let (key, context) = (public_key_bytes::<S>(key)?, Context::new::<S>(context)?);
    Ok(MuHasher(S::start_mu(
        Machine::best(),
        Key::plain(key),
        context,
    )))
}

/// The mu of a pre-hashed message: with it, [`verify_mu`] does what [`verify_prehashed`] does.
///
/// # Errors
/// As [`start_mu`].
///
/// # Examples
/// ```
/// # use pqseal::{Keypair, Signer, ml_dsa::MlDsa65};
/// # let key = pqseal::SigningKey::<MlDsa65>::from_seed(&[7; 32]);
/// let digest = pqseal::PreHash::Sha512.digest(b"image");
/// let mu = pqseal::prehashed_mu::<MlDsa65>(key.verifying_key().as_bytes(), &digest, b"")?;
/// assert_eq!(key.sign_mu(&mu)?, key.sign_prehashed(&digest, b"")?);
/// # Ok::<(), pqseal::Error>(())
/// ```
pub fn prehashed_mu<S: ExternalMuScheme>(
    key: &[u8],
    digest: &Prehashed,
    context: &[u8],
) -> Result<[u8; 64], Error> {
    let (key, context) = (public_key_bytes::<S>(key)?, Context::new::<S>(context)?);
    Ok(S::prehashed_mu(
        Machine::best(),
        Key::plain(key),
        digest,
        context,
    ))
}

/// [`verify_mu`] for a signature that stays in external flash.
///
/// `read` fills a buffer of at most 640 bytes from an offset in the signature. No byte is read twice,
/// so storage that changes its answers gains nothing.
///
/// # Errors
/// As [`verify`], and [`Error::Unreadable`] if `read` fails.
///
/// # Examples
/// ```
/// # use pqseal::{Keypair, Signer, ml_dsa::MlDsa65};
/// # let key = pqseal::SigningKey::<MlDsa65>::from_seed(&[7; 32]);
/// # let (public, signature) = (key.verifying_key(), key.sign(b"image"));
/// # let (public, flash) = (public.as_bytes(), signature.as_bytes());
/// let mut hasher = pqseal::start_mu::<MlDsa65>(public, b"")?;
/// hasher.update(b"image");
/// pqseal::verify_mu_from::<MlDsa65, ()>(public, &hasher.finish(), |offset, piece| {
///     piece.copy_from_slice(&flash[offset..][..piece.len()]);
///     Ok(())
/// })?;
/// # Ok::<(), pqseal::Error>(())
/// ```
pub fn verify_mu_from<S: ExternalMuScheme, E>(
    key: &[u8],
    mu: &[u8; 64],
    mut read: impl FnMut(usize, &mut [u8]) -> Result<(), E>,
) -> Result<(), Error> {
    let read = &mut |offset, piece: &mut [u8]| read(offset, piece).or(Err(Error::Unreadable));
    S::verify_stored(Machine::best(), public_key_bytes::<S>(key)?, mu, read)
}
