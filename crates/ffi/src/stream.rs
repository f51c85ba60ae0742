//! Verification of a message that comes in pieces.
#![allow(unsafe_code)]

use core::ptr::NonNull;

use crate::buffers::input;
use crate::status::{
    Outcome, PQSEAL_BAD_STATE, PQSEAL_NULL_POINTER, PQSEAL_OK, PQSEAL_WRONG_LENGTH, Status, checked,
};
use crate::stream_table::{Head, Slot, StreamVerifier};

const OPEN: u32 = 0x6F00_6F00;
const CLOSED: u32 = 0;

fn head_of(state: *mut u64) -> Outcome<NonNull<Head>> {
    let head = NonNull::new(state.cast::<Head>()).ok_or(PQSEAL_NULL_POINTER)?;
    head.is_aligned().then_some(head).ok_or(PQSEAL_BAD_STATE)
}

/// # Safety
/// `head` starts a state that nothing else uses during `'a`.
unsafe fn split<'a>(mut head: NonNull<Head>) -> (&'a mut Head, Slot) {
    // SAFETY: any bytes are a `Head`, and its end lies within the state or at the end of that.
    unsafe { (head.as_mut(), head.add(1).cast()) }
}

/// The parts of a state that is open.
///
/// # Safety
/// `state` is null or misaligned, or as [`split`] needs it.
unsafe fn open<'a>(state: *mut u64) -> Outcome<(&'a mut Head, &'static StreamVerifier, Slot)> {
    // SAFETY: the caller vouches for it.
    let (head, slot) = unsafe { split(head_of(state)?) };
    if head.tag != OPEN {
        return Err(PQSEAL_BAD_STATE);
    }
    // SAFETY: the tag is `OPEN`.
    let verifier = unsafe { head.verifier.assume_init() };
    Ok((head, verifier, slot))
}

/// Starts to verify a message that comes in pieces.
///
/// `state` is an array of at least the scheme's `STATE_WORDS`, aligned to 8 bytes, and `state_len`
/// is its `sizeof`. It need not be initialised, and holds no secret. An error also ends any earlier
/// verification in it.
///
/// # Safety
/// As `pqseal_verify`. `state` is null or has at least one word, whatever `state_len` says, and
/// overlaps no other buffer. The key and the signature are not copied: they must stay in place,
/// unchanged, until the finish.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pqseal_verify_start(
    state: *mut u64,
    state_len: usize,
    verifier: Option<&'static StreamVerifier>,
    public_key: *const u8,
    public_key_len: usize,
    signature: *const u8,
    signature_len: usize,
    context: *const u8,
    context_len: usize,
) -> Status {
    // SAFETY: the caller vouches for each pointer and its length.
    checked(|| unsafe {
        let head = head_of(state)?;
        // Before any other check, and even if `state_len` denies that an open state has a tag.
        let tag = &raw mut (*head.as_ptr()).tag;
        if state_len >= size_of::<u32>() || tag.read_volatile() == OPEN {
            tag.write(CLOSED);
        }
        let claim = [
            (public_key, public_key_len),
            (signature, signature_len),
            (context, context_len),
        ];
        let verifier = verifier.ok_or(PQSEAL_NULL_POINTER)?;
        if state_len < verifier.state_len {
            return Err(PQSEAL_WRONG_LENGTH);
        }
        let (head, slot) = split(head);
        let started = (verifier.start)(&claim, slot);
        if started == PQSEAL_OK {
            head.verifier.write(verifier);
            head.tag = OPEN;
        }
        Ok(started)
    })
}

/// Takes the next piece of the message, which is not to be trusted before the finish succeeds.
/// An error here also makes the finish fail, so the result may be ignored.
///
/// # Safety
/// `state` is null, or a whole state that is zeroed or was passed to `pqseal_verify_start`. `chunk`
/// is null or points to `chunk_len` bytes outside it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pqseal_verify_update(
    state: *mut u64,
    chunk: *const u8,
    chunk_len: usize,
) -> Status {
    // SAFETY: the caller vouches for both pointers, and the slot of an open state is filled.
    checked(|| unsafe {
        let (head, verifier, slot) = open(state)?;
        let chunk = input((chunk, chunk_len)).inspect_err(|_| head.tag = CLOSED)?;
        Ok((verifier.update)(slot, chunk))
    })
}

/// Gives the verdict, once. After it the state can only be started again.
///
/// # Safety
/// `state` is null, or a whole state that is zeroed or was passed to `pqseal_verify_start`.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pqseal_verify_finish(state: *mut u64) -> Status {
    // SAFETY: the caller vouches for the pointer. The slot was filled, and the state stays closed.
    checked(|| unsafe {
        let (head, verifier, slot) = open(state)?;
        head.tag = CLOSED;
        Ok((verifier.finish)(slot))
    })
}
