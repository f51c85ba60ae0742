//! Key generation and signing, with randomness from the caller.
#![allow(unsafe_code)]

use pqseal::{Error, ExternalMuScheme, Part, generate_into, sign_into, sign_mu_into};
use pqseal_scheme::ops::Bytes;

use crate::buffers::{clear, input, output};
use crate::status::{PQSEAL_NULL_POINTER, PQSEAL_OK, Status, checked, status};

/// The bytes in the seed of a key.
pub const PQSEAL_SEED_LEN: usize = 32;
/// The random bytes for one signature.
pub const PQSEAL_RANDOM_LEN: usize = 32;

type Generate = fn(&[u8], &mut [u8], &mut [u8]) -> Result<(), Error>;
type Sign = fn(&[u8], &[u8], &[u8], &[u8], &mut [u8]) -> Result<(), Error>;
type SignMu = fn(&[u8], &[u8], &[u8], &mut [u8]) -> Result<(), Error>;

/// A parameter set that makes keys and signatures.
pub struct Signer {
    generate: Generate,
    sign: Sign,
    sign_mu: SignMu,
    secret_key_len: usize,
    public_key_len: usize,
    signature_len: usize,
}

impl Signer {
    pub(crate) const fn new<S: ExternalMuScheme>() -> Self {
        assert!(S::SHORT_KEY_LEN == PQSEAL_SEED_LEN);
        Self {
            generate: |seed, secret, public| {
                generate_into::<S>(Bytes::exactly(seed, Part::ShortKey)?, secret, public)
            },
            sign: sign_into::<S>,
            sign_mu: |key, mu, random, signature| {
                sign_mu_into::<S>(key, Bytes::exactly(mu, Part::Digest)?, random, signature)
            },
            secret_key_len: S::SECRET_KEY_LEN,
            public_key_len: S::PUBLIC_KEY_LEN,
            signature_len: S::SIGNATURE_LEN,
        }
    }
}

/// Derives a key pair from `PQSEAL_SEED_LEN` secret and uniformly random bytes. The caller wipes
/// the seed and the secret key. After an error, other than a null `signer`, both outputs are zero.
///
/// # Safety
/// `signer` is null or one of the constants. Each other pointer is null or points to as many bytes
/// as its length says, and an output overlaps no other buffer.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pqseal_keygen(
    signer: Option<&'static Signer>,
    seed: *const u8,
    seed_len: usize,
    secret_key: *mut u8,
    secret_key_len: usize,
    public_key: *mut u8,
    public_key_len: usize,
) -> Status {
    let Some(signer) = signer else {
        return PQSEAL_NULL_POINTER;
    };
    // SAFETY: the caller vouches for each pointer and its length.
    let result = checked(|| unsafe {
        let seed = input((seed, seed_len))?;
        let secret_key = output(secret_key, secret_key_len)?;
        let public_key = output(public_key, public_key_len)?;
        Ok(status((signer.generate)(seed, secret_key, public_key)))
    });
    if result != PQSEAL_OK {
        // SAFETY: as above.
        unsafe {
            clear(secret_key, secret_key_len, signer.secret_key_len);
            clear(public_key, public_key_len, signer.public_key_len);
        }
    }
    result
}

/// Validates a secret key and signs with it. `random` is `PQSEAL_RANDOM_LEN` fresh bytes for a
/// hedged signature, or as many zeros for the deterministic one. After an error, other than a null
/// `signer`, the signature is zero.
///
/// # Safety
/// As `pqseal_keygen`.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pqseal_sign(
    signer: Option<&'static Signer>,
    secret_key: *const u8,
    secret_key_len: usize,
    random: *const u8,
    random_len: usize,
    context: *const u8,
    context_len: usize,
    message: *const u8,
    message_len: usize,
    signature: *mut u8,
    signature_len: usize,
) -> Status {
    let Some(signer) = signer else {
        return PQSEAL_NULL_POINTER;
    };
    // SAFETY: the caller vouches for each pointer and its length.
    let result = checked(|| unsafe {
        let key = input((secret_key, secret_key_len))?;
        let random = input((random, random_len))?;
        let context = input((context, context_len))?;
        let message = input((message, message_len))?;
        let signature = output(signature, signature_len)?;
        let signed = (signer.sign)(key, message, context, random, signature);
        Ok(status(signed))
    });
    if result != PQSEAL_OK {
        // SAFETY: as above.
        unsafe { clear(signature, signature_len, signer.signature_len) };
    }
    result
}

/// The same for the 64 bytes of mu, as `pqseal_compute_mu` writes them.
///
/// # Safety
/// As `pqseal_keygen`.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pqseal_sign_mu(
    signer: Option<&'static Signer>,
    secret_key: *const u8,
    secret_key_len: usize,
    random: *const u8,
    random_len: usize,
    mu: *const u8,
    mu_len: usize,
    signature: *mut u8,
    signature_len: usize,
) -> Status {
    let Some(signer) = signer else {
        return PQSEAL_NULL_POINTER;
    };
    // SAFETY: the caller vouches for each pointer and its length.
    checked(|| unsafe {
        // The signer leaves nothing in it after an error of its own.
        clear(signature, signature_len, signer.signature_len);
        let key = input((secret_key, secret_key_len))?;
        let random = input((random, random_len))?;
        let (mu, signature) = (input((mu, mu_len))?, output(signature, signature_len)?);
        Ok(status((signer.sign_mu)(key, mu, random, signature)))
    })
}
