//! Verification in two steps: to mu, from a message or from its digest, and then the signature.
#![allow(unsafe_code)]

use core::ffi::c_void;

use pqseal::{Error, ExternalMuScheme, Part, PreHash, Prehashed};
use pqseal_scheme::ops::{Bytes, ReadSignature};

use crate::buffers::{Span, clear, input, output};
use crate::status::{
    Outcome, PQSEAL_NULL_POINTER, PQSEAL_OK, PQSEAL_UNKNOWN_HASH, Status, checked, status,
};

/// The bytes in mu.
pub const PQSEAL_MU_LEN: usize = 64;

/// In place of a hash function: the input is the message itself.
pub const PQSEAL_NO_PREHASH: u32 = 0;
/// SHA-256. Each hash function's number is the last arc of its OID, 2.16.840.1.101.3.4.2.x.
pub const PQSEAL_SHA256: u32 = 1;
/// SHA-384.
pub const PQSEAL_SHA384: u32 = 2;
/// SHA-512.
pub const PQSEAL_SHA512: u32 = 3;

type Mu = [u8; PQSEAL_MU_LEN];
/// Takes the key, the context and the input.
type Compute = fn([&[u8]; 3], Option<PreHash>) -> Result<Mu, Error>;
type Verify = fn(&[u8], &Mu, &[u8]) -> Result<(), Error>;
type VerifyFrom = fn(&[u8], &Mu, ReadSignature<'_>) -> Result<(), Error>;

/// A parameter set that computes mu, and verifies its signature.
pub struct MuVerifier {
    compute: Compute,
    verify: Verify,
    verify_from: VerifyFrom,
}

impl MuVerifier {
    pub(crate) const fn new<S: ExternalMuScheme>() -> Self {
        Self {
            compute: |[key, context, bytes], function| match function {
                Some(function) => {
                    pqseal::prehashed_mu::<S>(key, &Prehashed::new(function, bytes)?, context)
                }
                None => {
                    let mut hasher = pqseal::start_mu::<S>(key, context)?;
                    hasher.update(bytes);
                    Ok(hasher.finish())
                }
            },
            verify: pqseal::verify_mu::<S>,
            verify_from: |key, mu, read| pqseal::verify_mu_from::<S, _>(key, mu, read),
        }
    }
}

fn pre_hash(arc: u32) -> Outcome<Option<PreHash>> {
    let named =
        |function: &&PreHash| function.oid_der().last().map(|&last| last.into()) == Some(arc);
    match PreHash::ALL.iter().find(named) {
        None if arc != PQSEAL_NO_PREHASH => Err(PQSEAL_UNKNOWN_HASH),
        function => Ok(function.copied()),
    }
}

/// # Safety
/// The spans are as [`input`] needs them.
unsafe fn with_key_and_mu(
    key: Span,
    mu: Span,
    verify: impl FnOnce(&[u8], &Mu) -> Result<(), Error>,
) -> Outcome<Status> {
    // SAFETY: the caller vouches for them.
    let (key, mu) = unsafe { (input(key)?, input(mu)?) };
    Ok(status(
        Bytes::exactly(mu, Part::Digest).and_then(|mu| verify(key, mu)),
    ))
}

/// Writes the `PQSEAL_MU_LEN` bytes of mu. `bytes` is the message if `prehash` is
/// `PQSEAL_NO_PREHASH`, and else its digest under that function, for HashML-DSA. After an error mu is
/// zero.
///
/// # Safety
/// As `pqseal_verify`, and `mu` overlaps no other buffer.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pqseal_compute_mu(
    verifier: Option<&'static MuVerifier>,
    public_key: *const u8,
    public_key_len: usize,
    context: *const u8,
    context_len: usize,
    prehash: u32,
    bytes: *const u8,
    bytes_len: usize,
    mu: *mut u8,
    mu_len: usize,
) -> Status {
    // SAFETY: the caller vouches for each pointer and its length.
    checked(|| unsafe {
        clear(mu, mu_len, PQSEAL_MU_LEN);
        let inputs = [
            input((public_key, public_key_len))?,
            input((context, context_len))?,
            input((bytes, bytes_len))?,
        ];
        let compute = verifier.ok_or(PQSEAL_NULL_POINTER)?.compute;
        let function = pre_hash(prehash)?;
        let mu = Mu::output(output(mu, mu_len)?);
        Ok(status(mu.and_then(|mu| {
            compute(inputs, function).map(|computed| *mu = computed)
        })))
    })
}

/// Verifies the signature of mu, which must come from a source that you trust.
///
/// # Safety
/// As `pqseal_verify`.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pqseal_verify_mu(
    verifier: Option<&'static MuVerifier>,
    public_key: *const u8,
    public_key_len: usize,
    signature: *const u8,
    signature_len: usize,
    mu: *const u8,
    mu_len: usize,
) -> Status {
    // SAFETY: the caller vouches for each pointer and its length.
    checked(|| unsafe {
        let verifier = verifier.ok_or(PQSEAL_NULL_POINTER)?;
        let signature = input((signature, signature_len))?;
        with_key_and_mu((public_key, public_key_len), (mu, mu_len), |key, mu| {
            (verifier.verify)(key, mu, signature)
        })
    })
}

/// The same for a signature that stays in external flash. `read` fills `piece`, of at most 640 bytes,
/// from an offset in the signature, and returns `PQSEAL_OK`. No byte is read twice.
///
/// # Safety
/// As `pqseal_verify`, and `read` may be called with `argument`.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pqseal_verify_mu_from(
    verifier: Option<&'static MuVerifier>,
    public_key: *const u8,
    public_key_len: usize,
    read: Option<
        unsafe extern "C" fn(
            argument: *mut c_void,
            offset: usize,
            piece: *mut u8,
            piece_len: usize,
        ) -> Status,
    >,
    argument: *mut c_void,
    mu: *const u8,
    mu_len: usize,
) -> Status {
    // SAFETY: the caller vouches for each pointer and its length, and for the function.
    checked(|| unsafe {
        let (verifier, read) = verifier.zip(read).ok_or(PQSEAL_NULL_POINTER)?;
        let read = &mut |offset, piece: &mut [u8]| {
            let is_read = read(argument, offset, piece.as_mut_ptr(), piece.len()) == PQSEAL_OK;
            is_read.then_some(()).ok_or(Error::Unreadable)
        };
        with_key_and_mu((public_key, public_key_len), (mu, mu_len), |key, mu| {
            (verifier.verify_from)(key, mu, read)
        })
    })
}
