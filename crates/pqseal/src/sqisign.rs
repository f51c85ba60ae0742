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

use core::marker::PhantomData;

use pqseal_scheme::ops::{Context, Machine, PublicKey, VerifyOps};
use pqseal_scheme::{Error, Scheme, Status};
use pqseal_sqisign_verify::round3::Verification;

use levels::Level;

/// SQIsign at the level `L`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SqiSign<L>(PhantomData<L>);

/// Each marker is a type and a value, as a unit struct is.
macro_rules! markers {
    ($($(#[$doc:meta])* $name:ident = $level:ident;)+) => {$(
        $(#[$doc])*
        pub type $name = SqiSign<levels::$level>;
        #[doc(hidden)]
        #[allow(non_upper_case_globals)]
        pub const $name: $name = SqiSign(PhantomData);
    )+};
}

markers! {
    /// Level I: keys of 83 bytes and signatures of 200.
    SqiSign1 = I;
    /// Level III: keys of 129 bytes and signatures of 306.
    SqiSign3 = Iii;
    /// Level V: keys of 169 bytes and signatures of 406.
    SqiSign5 = V;
}

/// The levels are values in the crates that hold the logic. Here each gets its types.
mod levels {
    use pqseal_scheme::ops::Bytes;
    #[cfg(feature = "sqisign-sign")]
    use pqseal_sqisign_sign::round3 as sign;
    use pqseal_sqisign_verify::round3 as verify;

    pub trait Level: Copy + core::fmt::Debug + Send + Sync + 'static {
        const VERIFIER: &'static verify::Level;
        type Key: Bytes;
        type Signature: Bytes;
        type Cache: Bytes;
        #[cfg(feature = "sqisign-sign")]
        const SIGNER: &'static sign::Level;
        #[cfg(feature = "sqisign-sign")]
        type Secret: Bytes;
    }

    macro_rules! levels {
        ($($level:ident = $value:ident),+) => {$(
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            pub enum $level {}

            impl Level for $level {
                const VERIFIER: &'static verify::Level = &verify::$value;
                type Key = [u8; verify::$value.key_len()];
                type Signature = [u8; verify::$value.signature_len()];
                type Cache = [u8; verify::$value.cache_len()];
                #[cfg(feature = "sqisign-sign")]
                const SIGNER: &'static sign::Level = &sign::$value;
                #[cfg(feature = "sqisign-sign")]
                type Secret = [u8; sign::$value.secret_key_len()];
            }
        )+};
    }

    levels!(I = LEVEL_1, Iii = LEVEL_3, V = LEVEL_5);
}

impl<L: Level> Scheme for SqiSign<L> {
    const NAME: &'static str = L::VERIFIER.name();
    const STATUS: Status = Status::Candidate;
}

impl<L: Level> VerifyOps for SqiSign<L> {
    type PublicKeyBytes = L::Key;
    type SignatureBytes = L::Signature;
    type PublicCache = L::Cache;
    type MessageState = Verification;

    fn check_public_key(key: &L::Key) -> Result<(), Error> {
        let checked = L::VERIFIER.check_key(key.as_ref());
        checked.or(Err(Error::MalformedKey))
    }

    fn check_signature(signature: &L::Signature) -> Result<(), Error> {
        let checked = L::VERIFIER.check_signature(signature.as_ref());
        checked.or(Err(Error::MalformedSignature))
    }

    fn prepare_public(machine: Machine, key: &L::Key, cache: &mut L::Cache) {
        L::VERIFIER.prepare_on(machine, key.as_ref(), cache.as_mut());
    }

    fn start_verify(
        machine: Machine,
        key: PublicKey<'_, Self>,
        _: Context<'_>,
        signature: &L::Signature,
    ) -> Result<Verification, Error> {
        Self::check_public_key(key.bytes)?;
        Self::check_signature(signature)?;
        let (bytes, cache) = (key.bytes.as_ref(), key.cache.map(AsRef::as_ref));
        let started = L::VERIFIER.start_on(machine, bytes, cache, signature.as_ref());
        started.map_err(Error::from)
    }

    fn finish_verify(
        _: Machine,
        _: PublicKey<'_, Self>,
        state: Verification,
        _: &L::Signature,
    ) -> Result<(), Error> {
        Ok(state.finish()?)
    }
}

#[cfg(feature = "sqisign-sign")]
mod signing {
    use pqseal_scheme::ops::{Context, Machine, SecretKey, SignOps, VartimeOps};
    use pqseal_scheme::{Error, SigningScheme, VartimeScheme};
    use pqseal_sqisign_sign::round3::Pace;

    use super::{Level, SqiSign};

    impl<L: Level> SigningScheme for SqiSign<L> {}

    /// ```
    /// use pqseal::{Keypair, SigningKey, Verifier, sqisign::SqiSign1};
    ///
    /// let key = SigningKey::<SqiSign1>::from_seed_vartime(&[7; 32]);
    /// let signature = key.sign_vartime(b"firmware");
    /// assert!(key.verifying_key().verify(b"firmware", &signature).is_ok());
    /// ```
    impl<L: Level> VartimeScheme for SqiSign<L> {}

    impl<L: Level> SignOps for SqiSign<L> {
        type SecretKeyBytes = L::Secret;
        type ShortKeyBytes = [u8; 32];
        type SecretCache = ();

        fn short_key_from_seed(_: Machine, seed: &[u8; 32], short: &mut [u8; 32]) {
            short.copy_from_slice(seed);
        }

        fn generate(
            on: Machine,
            seed: &[u8; 32],
            secret: &mut L::Secret,
            public: &mut L::Key,
        ) -> Result<(), Error> {
            L::SIGNER.generate(on.backend, Pace::Fixed, seed, secret.as_mut())?;
            L::SIGNER.public_key(secret.as_ref(), public.as_mut())
        }

        fn import(on: Machine, secret: &L::Secret, public: &mut L::Key) -> Result<(), Error> {
            L::SIGNER.check_secret_key(on.backend, Pace::Fixed, secret.as_ref())?;
            L::SIGNER.public_key(secret.as_ref(), public.as_mut())
        }

        fn prepare_secret(_: Machine, _: &L::Secret, (): &mut ()) {}

        fn sign(
            on: Machine,
            key: SecretKey<'_, Self>,
            message: &[u8],
            _: Context<'_>,
            random: &[u8; 32],
            signature: &mut L::Signature,
        ) -> Result<(), Error> {
            let (secret, out) = (key.bytes.as_ref(), signature.as_mut());
            L::SIGNER.sign(on.backend, Pace::Fixed, secret, message, random, out)
        }
    }

    impl<L: Level> VartimeOps for SqiSign<L> {
        fn generate_vartime(
            on: Machine,
            seed: &[u8; 32],
            secret: &mut L::Secret,
            public: &mut L::Key,
        ) -> Result<(), Error> {
            L::SIGNER.generate(on.backend, Pace::Counted, seed, secret.as_mut())?;
            L::SIGNER.public_key(secret.as_ref(), public.as_mut())
        }

        fn import_vartime(
            on: Machine,
            secret: &L::Secret,
            public: &mut L::Key,
        ) -> Result<(), Error> {
            L::SIGNER.check_secret_key(on.backend, Pace::Counted, secret.as_ref())?;
            L::SIGNER.public_key(secret.as_ref(), public.as_mut())
        }

        fn sign_vartime(
            on: Machine,
            key: SecretKey<'_, Self>,
            message: &[u8],
            random: &[u8; 32],
            signature: &mut L::Signature,
        ) -> Result<(), Error> {
            let (secret, out) = (key.bytes.as_ref(), signature.as_mut());
            L::SIGNER.sign(on.backend, Pace::Counted, secret, message, random, out)
        }
    }
}
