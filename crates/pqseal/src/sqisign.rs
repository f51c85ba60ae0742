//! Verification of SQIsign as submitted to the third round of NIST's process: the smallest keys
//! and signatures, and a candidate rather than a standard.
//!
//! Round 2 used other primes, and is not supported. Signatures are malleable: anyone can turn a
//! valid one into another, so never use its bytes as an identifier.
//!
//! ```
//! use pqseal::sqisign::SqiSign1;
//!
//! fn accept(key: &[u8; 83], image: &[u8], signature: &[u8; 200]) -> bool {
//!     pqseal::verify::<SqiSign1>(key, image, signature).is_ok()
//! }
//! # assert!(!accept(&[0; 83], b"", &[0; 200]));
//! ```

use pqseal_sqisign_verify::round3::{LEVEL_1, LEVEL_3, LEVEL_5, Verification};

use crate::sqisign_marker::sqisign_marker;

macro_rules! levels {
    ($($(#[$doc:meta])* $marker:ident = $level:path;)+) => {$(
        sqisign_marker! {
            $(#[$doc])* $marker = $level, Candidate, Verification, [u8; $level.cache_len()],
            prepare: |backend, key, cache| $level.prepare_on(backend, key, cache),
            start: |backend, key, signature| {
                $level.start_on(backend, key.bytes, key.cache.map(|cache| &cache[..]), signature)
            }
        }
    )+};
}

levels! {
    /// Level I: keys of 83 bytes and signatures of 200.
    SqiSign1 = LEVEL_1;
    /// Level III: keys of 129 bytes and signatures of 306.
    SqiSign3 = LEVEL_3;
    /// Level V: keys of 169 bytes and signatures of 406.
    SqiSign5 = LEVEL_5;
}
