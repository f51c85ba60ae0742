//! One-dimensional SQIsign: round 1 of NIST's process, AprèsSQI, and four layouts on 5·2^248 − 1.
//!
//! **For research only.** An attack in about p^(1/3) steps puts these primes below their claimed
//! level. Signatures are malleable: anyone can turn a valid one into another, so never use its
//! bytes as an identifier.
//!
//! ```
//! use pqseal::sqisign_1d::{P248Smart, P248Uncompressed, convert};
//! use pqseal::{Signature, Verifier, VerifyingKey};
//!
//! # use pqseal::sqisign_1d::OneDim;
//! # let (mut key, mut signature) = ([0; 64], [0; 157]);
//! # pqseal_sqisign_verify::one_dim::testing::key_last(P248Smart::FORMAT, b"", b"firmware", &mut key, &mut signature).unwrap();
//! let key = VerifyingKey::<P248Smart>::from_slice(&key)?;
//! let signature = Signature::from_slice(&signature)?;
//! key.verify(b"firmware", &signature)?;
//!
//! // A server trades size for a device's speed, without the secret key.
//! let (key, signature) = convert::<_, P248Uncompressed>(&key, b"firmware", &signature)?;
//! key.verify(b"firmware", &signature)?;
//! # Ok::<(), pqseal::Error>(())
//! ```
//!
//! With the feature `sqisign-1d-sign`, every format but round 1's levels III and V also signs.
//! **That signer takes variable time**, unlike all others in pqseal: its timing and its memory
//! accesses depend on the secret key, and it leaves secret temporaries on the heap. Generating a
//! key, reading one and signing each take up to a few seconds, and need an allocator.
//!
//! ```no_run
//! use pqseal::sqisign_1d::P7Seeded;
//! use pqseal::{Keypair, Signer, SigningKey, Verifier};
//!
//! let key = SigningKey::<P7Seeded>::try_from_seed(&[7; 32])?;
//! let signature = key.try_sign(b"firmware")?;
//! key.verifying_key().verify(b"firmware", &signature)?;
//! # Ok::<(), pqseal::Error>(())
//! ```

use pqseal_scheme::ops::Zero;
pub use pqseal_sqisign_verify::Rejection;
use pqseal_sqisign_verify::one_dim::{self, Verification};
pub use pqseal_sqisign_verify::one_dim::{Conversion, FORMATS, Format};

use crate::sqisign_marker::sqisign_marker;
use crate::{Error, Scheme, Signature, VerifyingKey};

/// A one-dimensional format.
pub trait OneDim: Scheme {
    /// The first format on the same prime. Formats convert if they agree on it.
    type Family: OneDim;
    /// The format as a value: for a choice at run time, a message in pieces during conversion, or
    /// the name of the check that failed.
    const FORMAT: &'static Format;
}

/// Rewrites a valid signature and its key in another format of the same prime.
///
/// # Errors
/// [`Error::BadSignature`].
pub fn convert<S: OneDim, T: OneDim<Family = S::Family>>(
    key: &VerifyingKey<S>,
    message: &[u8],
    signature: &Signature<S>,
) -> Result<(VerifyingKey<T>, Signature<T>), Error> {
    let (mut new_key, mut new_signature) = (T::PublicKeyBytes::ZERO, T::SignatureBytes::ZERO);
    let mut conversion =
        S::FORMAT.start_conversion(T::FORMAT, key.as_bytes(), signature.as_bytes())?;
    conversion.update(message);
    conversion.finish(new_key.as_mut(), new_signature.as_mut())?;
    Ok((
        VerifyingKey::from_slice(new_key.as_ref())?,
        Signature::from_slice(new_signature.as_ref())?,
    ))
}

macro_rules! markers {
    ($($marker:ident = $format:ident, $family:ident;)+) => {$(
        sqisign_marker! {
            #[doc = concat!("The format [`", stringify!($format), "`](one_dim::", stringify!($format), ").")]
            $marker = one_dim::$format, BelowLevel, Verification, (),
            prepare: |_, _, _| {},
            start: |machine, key, signature| one_dim::$format.start_on(machine.backend, key.bytes, signature),
            verify: verify_on
        }

        impl OneDim for $marker {
            type Family = $family;
            const FORMAT: &'static Format = &one_dim::$format;
        }
    )+};
}

markers! {
    Round1Lvl1 = ROUND1_LVL1, Round1Lvl1;
    Round1Lvl3 = ROUND1_LVL3, Round1Lvl3;
    Round1Lvl5 = ROUND1_LVL5, Round1Lvl5;
    P1973Seeded = P1973_SEEDED, Round1Lvl1;
    P1973Uncompressed = P1973_UNCOMPRESSED, Round1Lvl1;
    P7Unseeded = P7_UNSEEDED, P7Unseeded;
    P7Seeded = P7_SEEDED, P7Unseeded;
    P7Uncompressed = P7_UNCOMPRESSED, P7Unseeded;
    P4Unseeded = P4_UNSEEDED, P4Unseeded;
    P4Seeded = P4_SEEDED, P4Unseeded;
    P4Uncompressed = P4_UNCOMPRESSED, P4Unseeded;
    P248Smart = P248_SMART, P248Smart;
    P248Uncompressed = P248_UNCOMPRESSED, P248Smart;
    P248Parallel = P248_PARALLEL, P248Smart;
    P248ParallelCompressed = P248_PARALLEL_COMPRESSED, P248Smart;
}

#[cfg(feature = "sqisign-1d-sign")]
mod signing {
    use pqseal_sqisign_sign::one_dim::Signer;

    use super::*;
    use crate::sqisign_marker::sqisign_signer;

    macro_rules! signers {
        ($($marker:ident),+) => {$(
            sqisign_signer! {
                /// Signs in **variable time**, for research only.
                $marker, Signer::new($marker::FORMAT).secret_key_len(),
                generate: |machine: Machine, seed, secret, public| {
                    Signer::new($marker::FORMAT).generate_vartime(machine.backend, seed, secret, public)
                },
                import: |machine: Machine, secret, public| {
                    Signer::new($marker::FORMAT).import_vartime(machine.backend, secret, public)
                },
                sign: |machine: Machine, secret, message, random, signature| {
                    Signer::new($marker::FORMAT).sign_vartime(machine.backend, secret, message, random, signature)
                }
            }
        )+};
    }

    signers!(Round1Lvl1, P1973Seeded, P1973Uncompressed);
    signers!(P7Unseeded, P7Seeded, P7Uncompressed);
    signers!(P4Unseeded, P4Seeded, P4Uncompressed);
    signers!(P248Smart, P248Uncompressed);
    signers!(P248Parallel, P248ParallelCompressed);
}
