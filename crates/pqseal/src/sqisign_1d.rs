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

use core::marker::PhantomData;

use pqseal_scheme::ops::{Context, Machine, PublicKey, VerifyOps, Zero};
use pqseal_scheme::{Error, Scheme, Signature, Status, VerifyingKey};
pub use pqseal_sqisign_verify::Rejection;
use pqseal_sqisign_verify::one_dim::Verification;
pub use pqseal_sqisign_verify::one_dim::{Conversion, FORMATS, Format};

use layouts::Layout;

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

/// One-dimensional SQIsign in the format `L`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SqiSign1d<L>(PhantomData<L>);

/// The formats are values in the crates that hold the logic. Here each gets its types.
macro_rules! layouts {
    ($($name:ident = $format:ident, $family:ident;)+) => {
        $(
            #[doc = concat!("The format [`", stringify!($format), "`](pqseal_sqisign_verify::one_dim::", stringify!($format), ").")]
            pub type $name = SqiSign1d<layouts::$name>;
            #[doc(hidden)]
            #[allow(non_upper_case_globals)]
            pub const $name: $name = SqiSign1d(PhantomData);
        )+

        mod layouts {
            use pqseal_scheme::ops::Bytes;
            use pqseal_sqisign_verify::one_dim::{self, Format};

            pub trait Layout: Copy + core::fmt::Debug + Send + Sync + 'static {
                const FORMAT: &'static Format;
                type Family: Layout;
                type Key: Bytes;
                type Signature: Bytes;
            }

            $(
                #[derive(Clone, Copy, Debug, PartialEq, Eq)]
                pub enum $name {}

                impl Layout for $name {
                    const FORMAT: &'static Format = &one_dim::$format;
                    type Family = $family;
                    type Key = [u8; one_dim::$format.key_len()];
                    type Signature = [u8; one_dim::$format.signature_len()];
                }
            )+
        }
    };
}

layouts! {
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

impl<L: Layout> OneDim for SqiSign1d<L> {
    type Family = SqiSign1d<L::Family>;
    const FORMAT: &'static Format = L::FORMAT;
}

impl<L: Layout> Scheme for SqiSign1d<L> {
    const NAME: &'static str = L::FORMAT.name();
    const STATUS: Status = Status::BelowLevel;
}

impl<L: Layout> VerifyOps for SqiSign1d<L> {
    type PublicKeyBytes = L::Key;
    type SignatureBytes = L::Signature;
    type PublicCache = ();
    type MessageState = Verification;

    fn check_public_key(key: &L::Key) -> Result<(), Error> {
        let checked = L::FORMAT.check_key(key.as_ref());
        checked.or(Err(Error::MalformedKey))
    }

    fn check_signature(signature: &L::Signature) -> Result<(), Error> {
        let checked = L::FORMAT.check_signature(signature.as_ref());
        checked.or(Err(Error::MalformedSignature))
    }

    fn prepare_public(_: Machine, _: &L::Key, (): &mut ()) {}

    fn start_verify(
        on: Machine,
        key: PublicKey<'_, Self>,
        _: Context<'_>,
        signature: &L::Signature,
    ) -> Result<Verification, Error> {
        Self::check_public_key(key.bytes)?;
        Self::check_signature(signature)?;
        let started = L::FORMAT.start_on(on.backend, key.bytes.as_ref(), signature.as_ref());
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

    /// Without the copies of the state that the two halves would make.
    fn verify(
        on: Machine,
        key: PublicKey<'_, Self>,
        message: &[u8],
        _: Context<'_>,
        signature: &L::Signature,
    ) -> Result<(), Error> {
        Self::check_public_key(key.bytes)?;
        Self::check_signature(signature)?;
        Ok(L::FORMAT.verify_on(on.backend, key.bytes.as_ref(), message, signature.as_ref())?)
    }
}

#[cfg(feature = "sqisign-1d-sign")]
mod signing {
    use pqseal_scheme::ops::{Bytes, Context, Machine, SecretKey, SignOps};
    use pqseal_scheme::{Error, SigningScheme};
    use pqseal_sqisign_sign::one_dim::Signer;

    use super::{Layout, OneDim, SqiSign1d};

    pub trait Signs {
        type Secret: Bytes;
    }

    macro_rules! signers {
        (@one_dim $scheme:ty) => {
            impl Signs for $scheme {
                type Secret = [u8; Signer::new(<$scheme>::FORMAT).secret_key_len()];
            }
        };
        (@$other:ident $scheme:ty) => {};
        ($($kind:ident $feature:literal $name:literal $id:ident $scheme:ty;)+) => {
            $(signers!(@$kind $scheme);)+
        };
    }
    with_schemes!(signers);

    /// Signs in **variable time**, for research only.
    impl<L: Layout> SigningScheme for SqiSign1d<L> where Self: Signs {}

    impl<L: Layout> SignOps for SqiSign1d<L>
    where
        Self: Signs,
    {
        type SecretKeyBytes = <Self as Signs>::Secret;
        type ShortKeyBytes = [u8; 32];
        type SecretCache = ();

        fn short_key_from_seed(_: Machine, seed: &[u8; 32], short: &mut [u8; 32]) {
            short.copy_from_slice(seed);
        }

        fn generate(
            on: Machine,
            seed: &[u8; 32],
            secret: &mut Self::SecretKeyBytes,
            public: &mut L::Key,
        ) -> Result<(), Error> {
            let signer = Signer::new(L::FORMAT);
            signer.generate_vartime(on.backend, seed, secret.as_mut(), public.as_mut())
        }

        fn import(on: Machine, key: &Self::SecretKeyBytes, out: &mut L::Key) -> Result<(), Error> {
            Signer::new(L::FORMAT).import_vartime(on.backend, key.as_ref(), out.as_mut())
        }

        fn prepare_secret(_: Machine, _: &Self::SecretKeyBytes, (): &mut ()) {}

        fn sign(
            on: Machine,
            key: SecretKey<'_, Self>,
            message: &[u8],
            _: Context<'_>,
            random: &[u8; 32],
            signature: &mut L::Signature,
        ) -> Result<(), Error> {
            let (secret, out) = (key.bytes.as_ref(), signature.as_mut());
            Signer::new(L::FORMAT).sign_vartime(on.backend, secret, message, random, out)
        }
    }
}
