//! What each function returns.

use pqseal::Error;

/// `PQSEAL_OK`, or a negative error code.
pub type Status = i32;

/// Success. Zeroed or erased memory is 16 bits away from it, and every error code at least 12.
pub const PQSEAL_OK: Status = 0x3C5A_69A5;
/// The signature is not for this message, context and key.
pub const PQSEAL_BAD_SIGNATURE: Status = -1;
/// The signature is not an encoding that a signer can produce.
pub const PQSEAL_MALFORMED_SIGNATURE: Status = -2;
/// The key is all 0x00 or all 0xff, has a value out of range, or has parts that do not match.
pub const PQSEAL_MALFORMED_KEY: Status = -3;
/// A buffer is not exactly as long as the parameter set needs.
pub const PQSEAL_WRONG_LENGTH: Status = -4;
/// The context is longer than the scheme allows: 255 bytes for ML-DSA, 0 for SQIsign.
pub const PQSEAL_CONTEXT_TOO_LONG: Status = -5;
/// A pointer is null. Only that of an empty buffer may be.
pub const PQSEAL_NULL_POINTER: Status = -6;
/// The state is misaligned, was not started, has finished, or has had an error.
pub const PQSEAL_BAD_STATE: Status = -7;
/// The operation failed for another reason, such as a signature that could not be read.
pub const PQSEAL_FAILED: Status = -8;
/// No hash function has this number.
pub const PQSEAL_UNKNOWN_HASH: Status = -9;

/// The result of a check of the arguments.
pub(crate) type Outcome<T> = Result<T, Status>;

/// Apart, or the compiler makes a table with a word for every kind of error, which takes more flash.
#[inline(never)]
fn error_code(error: &Error) -> i8 {
    (match error {
        Error::BadSignature => PQSEAL_BAD_SIGNATURE,
        Error::MalformedSignature => PQSEAL_MALFORMED_SIGNATURE,
        Error::MalformedKey => PQSEAL_MALFORMED_KEY,
        Error::WrongLength { .. } => PQSEAL_WRONG_LENGTH,
        Error::ContextTooLong { .. } => PQSEAL_CONTEXT_TOO_LONG,
        _ => PQSEAL_FAILED,
    }) as i8
}

pub(crate) fn status(result: Result<(), Error>) -> Status {
    result.map_or_else(|error| error_code(&error).into(), |()| PQSEAL_OK)
}

/// Lets `call` leave with `?` at a bad argument.
pub(crate) fn checked(call: impl FnOnce() -> Outcome<Status>) -> Status {
    call().unwrap_or_else(|error| error)
}

const _: () = {
    assert!(PQSEAL_OK.count_ones() == 16);
    let mut error = PQSEAL_UNKNOWN_HASH;
    while error < 0 {
        assert!((PQSEAL_OK ^ error).count_ones() >= 12);
        error += 1;
    }
};
