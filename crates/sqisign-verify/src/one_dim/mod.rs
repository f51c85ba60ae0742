//! One-dimensional SQIsign: round 1 of NIST's process, AprèsSQI, and four layouts on 5·2^248 − 1.
//!
//! **For research only.** An attack in about p^(1/3) steps puts these primes below their claimed
//! level. Signatures are malleable: anyone can turn a valid one into another, so never use its
//! bytes as an identifier.
//!
//! ```
//! use pqseal_sqisign_verify::one_dim::{P248_SMART, P248_UNCOMPRESSED};
//!
//! # let (mut key, mut signature) = ([0; 64], [0; 157]);
//! # pqseal_sqisign_verify::one_dim::testing::key_last(&P248_SMART, b"", b"firmware", &mut key, &mut signature)?;
//! P248_SMART.verify(&key, b"firmware", &signature)?;
//!
//! // Twice the bytes, for two thirds of the time.
//! let (mut new_key, mut new_signature) = ([0; 64], [0; 320]);
//! let mut conversion = P248_SMART.start_conversion(&P248_UNCOMPRESSED, &key, &signature)?;
//! conversion.update(b"firmware");
//! conversion.finish(&mut new_key, &mut new_signature)?;
//! P248_UNCOMPRESSED.verify(&new_key, b"firmware", &new_signature)?;
//! # Ok::<(), pqseal_sqisign_verify::Rejection>(())
//! ```

mod basis;
mod challenge;
mod convert;
mod encoding;
mod family;
mod format;
mod formats;
mod layouts;
mod models;
#[cfg(feature = "testing")]
#[doc(hidden)]
pub mod testing;
#[cfg(test)]
mod tests;
mod verification;

pub use convert::Conversion;
#[doc(hidden)]
pub use convert::signing;
pub use format::{Format, Verification};
pub use formats::*;
