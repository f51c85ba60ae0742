//! The table of functions behind each parameter set that verifies in pieces.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;
use core::ptr::NonNull;

use pqseal::{Scheme, Verification, start_verify};

use crate::buffers::{Span, input};
use crate::status::{PQSEAL_OK, PQSEAL_WRONG_LENGTH, Status, checked, status};

/// The start of the caller's state. A `Verification` follows it.
#[repr(C, align(8))]
pub(crate) struct Head {
    pub tag: u32,
    /// This and the `Verification` are valid only while `tag` says that the state is open.
    pub verifier: MaybeUninit<&'static StreamVerifier>,
}

/// Where the `Verification` lies.
pub(crate) type Slot = NonNull<()>;

/// The key, the signature and the context.
type Claim = [Span; 3];

/// A parameter set that verifies a message in pieces.
pub struct StreamVerifier {
    pub(crate) state_len: usize,
    pub(crate) start: unsafe fn(&Claim, Slot) -> Status,
    pub(crate) update: unsafe fn(Slot, &[u8]) -> Status,
    pub(crate) finish: unsafe fn(Slot) -> Status,
}

impl StreamVerifier {
    pub(crate) const fn new<S: Scheme>(state_words: usize) -> Self {
        let state_len = state_words * size_of::<u64>();
        assert!(size_of::<Head>() + size_of::<Verification<'_, S>>() <= state_len);
        assert!(align_of::<Verification<'_, S>>() <= align_of::<Head>());
        Self {
            state_len,
            start: start::<S>,
            update: update::<S>,
            finish: finish::<S>,
        }
    }
}

/// # Safety
/// The spans are as [`input`] needs them. `slot` has room for a `Verification<S>`, which the key
/// and the signature outlive.
unsafe fn start<S: Scheme>(&[key, signature, context]: &Claim, slot: Slot) -> Status {
    // SAFETY: the caller vouches for the spans and the room.
    checked(|| unsafe {
        // Where the exact lengths are known, the two tests of each merge. That saves flash.
        if key.1 != S::PUBLIC_KEY_LEN || signature.1 != S::SIGNATURE_LEN {
            return Err(PQSEAL_WRONG_LENGTH);
        }
        let started = start_verify::<S>(input(key)?, input(signature)?, input(context)?);
        Ok(status(started.map(|check| slot.cast().write(check))))
    })
}

/// # Safety
/// `start::<S>` has filled `slot`.
unsafe fn update<S: Scheme>(slot: Slot, chunk: &[u8]) -> Status {
    // SAFETY: the caller vouches for the contents.
    unsafe { slot.cast::<Verification<'_, S>>().as_mut() }.update(chunk);
    PQSEAL_OK
}

/// # Safety
/// `start::<S>` has filled `slot`, which is empty afterwards.
unsafe fn finish<S: Scheme>(slot: Slot) -> Status {
    // SAFETY: the caller vouches for the contents.
    let check = unsafe { slot.cast::<Verification<'_, S>>().read() };
    status(check.finish())
}
