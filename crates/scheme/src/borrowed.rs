//! Operations on borrowed bytes at any alignment, which copy neither key nor signature.

use crate::ops::{Bytes, Context, Key, Machine, PublicKey, Zero, public_key_bytes, refuse_blank};
use crate::{
    Error, ExternalMuScheme, Part, PreHashScheme, Prehashed, Scheme, SigningScheme, Verification,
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

/// Signs with an expanded secret key, into a buffer of exactly [`Scheme::SIGNATURE_LEN`] bytes.
///
/// `random` is 32 fresh bytes for a hedged signature, or 32 zeros for the deterministic one.
/// Each call validates the key, since signing with a damaged one can reveal it. To pay for that
/// only once, keep a [`SigningKey`](crate::SigningKey).
///
/// # Errors
/// [`Error::WrongLength`], [`Error::ContextTooLong`], [`Error::MalformedKey`],
/// [`Error::MessageChanged`] or [`Error::RetriesExhausted`].
///
/// # Examples
/// ```
/// # use pqseal::{Scheme, Signer, ml_dsa::MlDsa65};
/// # let key = pqseal::SigningKey::<MlDsa65>::from_seed(&[7; 32]);
/// let mut signature = [0; MlDsa65::SIGNATURE_LEN];
/// pqseal::sign_into::<MlDsa65>(key.as_bytes(), b"image", b"", &[0; 32], &mut signature)?;
/// assert_eq!(signature, key.sign(b"image").as_bytes());
/// # Ok::<(), pqseal::Error>(())
/// ```
pub fn sign_into<S: SigningScheme>(
    key: &[u8],
    message: &[u8],
    context: &[u8],
    random: &[u8],
    signature: &mut [u8],
) -> Result<(), Error> {
    let key = Bytes::exactly(key, Part::SecretKey)?;
    let context = Context::new::<S>(context)?;
    let random = Bytes::exactly(random, Part::RandomBytes)?;
    let signature = Bytes::output(signature)?;
    let machine = Machine::best();
    validate::<S>(machine, key)?;
    S::sign(
        machine,
        Key::plain(key),
        message,
        context,
        random,
        signature,
    )
}

/// Never inlined, so that the public key is off the stack again before signing starts.
#[inline(never)]
fn validate<S: SigningScheme>(machine: Machine, key: &S::SecretKeyBytes) -> Result<(), Error> {
    let mut public = S::PublicKeyBytes::ZERO;
    S::import(machine, key, &mut public)?;
    refuse_blank(public.as_ref())
}
