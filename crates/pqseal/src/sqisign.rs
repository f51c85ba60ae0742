//! SQIsign as submitted to the third round of NIST's process: the smallest keys and signatures, and
//! a candidate rather than a standard.
//!
//! The feature `sqisign` verifies, and `sqisign-sign` also makes keys and signatures. Those take
//! constant time. The `_vartime` calls, such as `from_seed_vartime` and `sign_vartime`, are several
//! times faster, and show how many trials their searches took.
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
            prepare: |machine, key, cache| $level.prepare_on(machine, key, cache),
            start: |machine, key, signature| {
                $level.start_on(machine, key.bytes, key.cache.map(|cache| &cache[..]), signature)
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

#[cfg(feature = "sqisign-sign")]
mod signing {
    use pqseal_scheme::ops::{Machine, SecretKey, VartimeOps};
    use pqseal_scheme::{Error, VartimeScheme};
    use pqseal_sqisign_sign::round3::{LEVEL_1, LEVEL_3, LEVEL_5, Level, Pace};

    use super::{SqiSign1, SqiSign3, SqiSign5};
    use crate::sqisign_marker::sqisign_signer;

    fn generate(
        level: &Level,
        machine: Machine,
        pace: Pace,
        seed: &[u8; 32],
        secret: &mut [u8],
        public: &mut [u8],
    ) -> Result<(), Error> {
        level.generate(machine.backend, pace, seed, secret)?;
        level.public_key(secret, public)
    }

    fn import(
        level: &Level,
        machine: Machine,
        pace: Pace,
        secret: &[u8],
        public: &mut [u8],
    ) -> Result<(), Error> {
        level.check_secret_key(machine.backend, pace, secret)?;
        level.public_key(secret, public)
    }

    macro_rules! signers {
        ($($(#[$doc:meta])* $marker:ident = $level:path;)+) => {$(
            sqisign_signer! {
                $marker, $level.secret_key_len(),
                generate: |machine, seed, secret, public| {
                    generate(&$level, machine, Pace::Fixed, seed, secret, public)
                },
                import: |machine, secret, public| import(&$level, machine, Pace::Fixed, secret, public),
                sign: |machine: Machine, secret, message, random, signature| {
                    $level.sign(machine.backend, Pace::Fixed, secret, message, random, signature)
                }
            }

            $(#[$doc])*
            impl VartimeScheme for $marker {}

            impl VartimeOps for $marker {
                fn generate_vartime(
                    machine: Machine,
                    short: &[u8; 32],
                    secret: &mut Self::SecretKeyBytes,
                    public: &mut Self::PublicKeyBytes,
                ) -> Result<(), Error> {
                    generate(&$level, machine, Pace::Counted, short, secret, public)
                }

                fn import_vartime(
                    machine: Machine,
                    secret: &Self::SecretKeyBytes,
                    public: &mut Self::PublicKeyBytes,
                ) -> Result<(), Error> {
                    import(&$level, machine, Pace::Counted, secret, public)
                }

                fn sign_vartime(
                    machine: Machine,
                    key: SecretKey<'_, Self>,
                    message: &[u8],
                    random: &[u8; 32],
                    signature: &mut Self::SignatureBytes,
                ) -> Result<(), Error> {
                    $level.sign(machine.backend, Pace::Counted, key.bytes, message, random, signature)
                }
            }
        )+};
    }

    signers! {
        /// ```
        /// use pqseal::{Keypair, SigningKey, Verifier, sqisign::SqiSign1};
        ///
        /// let key = SigningKey::<SqiSign1>::from_seed_vartime(&[7; 32]);
        /// let signature = key.sign_vartime(b"firmware");
        /// assert!(key.verifying_key().verify(b"firmware", &signature).is_ok());
        /// ```
        SqiSign1 = LEVEL_1;
        SqiSign3 = LEVEL_3;
        SqiSign5 = LEVEL_5;
    }
}
