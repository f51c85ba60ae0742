//! Keys and signatures that are made straight into the caller's buffers.

use pqseal_cpu::{Wiped, wipe};

use crate::ops::{Bytes, Context, Key, Machine, Zero, refuse_blank};
use crate::{Error, ExternalMuScheme, Part, SigningScheme};

/// Makes the keys of [`SigningKey::from_seed`](crate::SigningKey::from_seed), in buffers of exactly
/// [`SigningScheme::SECRET_KEY_LEN`] and [`Scheme::PUBLIC_KEY_LEN`](crate::Scheme::PUBLIC_KEY_LEN)
/// bytes. The caller wipes the secret key.
///
/// # Errors
/// [`Error::WrongLength`] or [`Error::RetriesExhausted`].
///
/// # Examples
/// ```
/// # use pqseal::{Scheme, SigningKey, SigningScheme, ml_dsa::MlDsa65};
/// let (mut secret, mut public) = ([0; MlDsa65::SECRET_KEY_LEN], [0; MlDsa65::PUBLIC_KEY_LEN]);
/// pqseal::generate_into::<MlDsa65>(&[7; 32], &mut secret, &mut public)?;
/// assert_eq!(secret, SigningKey::<MlDsa65>::from_seed(&[7; 32]).as_bytes());
/// # Ok::<(), pqseal::Error>(())
/// ```
pub fn generate_into<S: SigningScheme>(
    seed: &[u8; 32],
    secret: &mut [u8],
    public: &mut [u8],
) -> Result<(), Error> {
    let (secret, public) = (Bytes::output(secret)?, Bytes::output(public)?);
    let (machine, mut short) = (Machine::best(), S::ShortKeyBytes::ZERO);
    S::short_key_from_seed(machine, seed, &mut short);
    let outcome = S::generate(machine, &short, secret, public);
    wipe(short.as_mut());
    outcome
}

/// [`sign_into`] with the key of a seed. It holds one expanded secret key, which it wipes.
///
/// # Errors
/// As [`sign_into`].
///
/// # Examples
/// ```
/// # use pqseal::{Scheme, Signer, SigningKey, ml_dsa::MlDsa65};
/// let mut signature = [0; MlDsa65::SIGNATURE_LEN];
/// pqseal::sign_from_seed_into::<MlDsa65>(&[7; 32], b"report", b"", &[0; 32], &mut signature)?;
/// assert_eq!(signature, SigningKey::<MlDsa65>::from_seed(&[7; 32]).sign(b"report").as_bytes());
/// # Ok::<(), pqseal::Error>(())
/// ```
pub fn sign_from_seed_into<S: SigningScheme>(
    seed: &[u8; 32],
    message: &[u8],
    context: &[u8],
    random: &[u8],
    signature: &mut [u8],
) -> Result<(), Error> {
    let context = Context::new::<S>(context)?;
    let random = Bytes::exactly(random, Part::RandomBytes)?;
    let signature = Bytes::output(signature)?;
    let mut secret = Wiped::new(S::SecretKeyBytes::ZERO);
    expand::<S>(seed, secret.as_mut())?;
    let key = Key::plain(&*secret);
    S::sign(Machine::best(), key, message, context, random, signature)
}

/// Never inlined, so that the public key is off the stack again before signing starts.
#[inline(never)]
fn expand<S: SigningScheme>(seed: &[u8; 32], secret: &mut [u8]) -> Result<(), Error> {
    let mut public = S::PublicKeyBytes::ZERO;
    generate_into::<S>(seed, secret, public.as_mut())
}

/// [`sign_into`] for mu.
///
/// # Errors
/// As [`sign_into`].
///
/// # Examples
/// ```
/// # use pqseal::{Scheme, ml_dsa::MlDsa65};
/// # let key = pqseal::SigningKey::<MlDsa65>::from_seed(&[7; 32]);
/// let (mu, mut signature) = ([1; 64], [0; MlDsa65::SIGNATURE_LEN]);
/// pqseal::sign_mu_into::<MlDsa65>(key.as_bytes(), &mu, &[0; 32], &mut signature)?;
/// assert_eq!(signature, key.sign_mu(&mu)?.as_bytes());
/// # Ok::<(), pqseal::Error>(())
/// ```
pub fn sign_mu_into<S: ExternalMuScheme>(
    key: &[u8],
    mu: &[u8; 64],
    random: &[u8],
    signature: &mut [u8],
) -> Result<(), Error> {
    let key = Bytes::exactly(key, Part::SecretKey)?;
    let random = Bytes::exactly(random, Part::RandomBytes)?;
    let signature = Bytes::output(signature)?;
    let machine = Machine::best();
    validate::<S>(machine, key)?;
    S::sign_mu(machine, Key::plain(key), mu, random, signature)
}

/// Signs with an expanded secret key, into a buffer of exactly
/// [`Scheme::SIGNATURE_LEN`](crate::Scheme::SIGNATURE_LEN) bytes.
///
/// `random` is 32 fresh bytes for a hedged signature, or 32 zeros for the deterministic one.
/// Each call validates the key, since signing with a damaged one can reveal it. To pay for that
/// only once, keep a [`SigningKey`](crate::SigningKey).
///
/// # Errors
/// [`Error::WrongLength`], [`Error::ContextTooLong`], [`Error::MalformedKey`],
/// [`Error::MessageChanged`], [`Error::FaultDetected`] or [`Error::RetriesExhausted`].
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
    let key = Key::plain(key);
    S::sign(machine, key, message, context, random, signature)
}

/// Never inlined, for the same reason as `expand`.
#[inline(never)]
fn validate<S: SigningScheme>(machine: Machine, key: &S::SecretKeyBytes) -> Result<(), Error> {
    let mut public = S::PublicKeyBytes::ZERO;
    S::import(machine, key, &mut public)?;
    refuse_blank(public.as_ref())
}
