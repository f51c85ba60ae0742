//! Verification of a whole message.
#![allow(unsafe_code)]

use pqseal::{Error, Part, Scheme};
use pqseal_scheme::ops::{Bytes, Context, Key, Machine, public_key_bytes};

use crate::buffers::input;
use crate::status::{PQSEAL_NULL_POINTER, Status, checked, status};

/// A parameter set that verifies a whole message.
pub struct Verifier {
    verify: fn(&[&[u8]; 4]) -> Status,
}

impl Verifier {
    pub(crate) const fn new<S: Scheme>() -> Self {
        Self {
            verify: |arguments| status(verify::<S>(arguments)),
        }
    }
}

/// `pqseal::verify_with_context`, which would take more flash beside the other jobs.
fn verify<S: Scheme>(&[key, signature, context, message]: &[&[u8]; 4]) -> Result<(), Error> {
    let key = Key::plain(public_key_bytes::<S>(key)?);
    let signature = Bytes::exactly(signature, Part::Signature)?;
    let context = Context::new::<S>(context)?;
    S::verify(Machine::best(), key, message, context, signature)
}

/// Verifies the signature of a whole message under a raw public key.
///
/// # Safety
/// `verifier` is null or one of the constants. Each other pointer is null or points to as many
/// bytes as its length says, at any alignment.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pqseal_verify(
    verifier: Option<&'static Verifier>,
    public_key: *const u8,
    public_key_len: usize,
    signature: *const u8,
    signature_len: usize,
    context: *const u8,
    context_len: usize,
    message: *const u8,
    message_len: usize,
) -> Status {
    // SAFETY: the caller vouches for each pointer and its length.
    checked(|| unsafe {
        Ok((verifier.ok_or(PQSEAL_NULL_POINTER)?.verify)(&[
            input((public_key, public_key_len))?,
            input((signature, signature_len))?,
            input((context, context_len))?,
            input((message, message_len))?,
        ]))
    })
}
