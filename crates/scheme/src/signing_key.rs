//! A secret key.

use core::fmt;

use pqseal_cpu::{Wiped, built_in_place, classify, try_built_in_place};
use rand_core::{CryptoRng, TryCryptoRng};
use subtle::{Choice, ConstantTimeEq};
use zeroize::ZeroizeOnDrop;

use crate::ops::{Bytes, Context, DETERMINISTIC, Key, Machine, SecretKey, Zero, refuse_blank};
use crate::random::with_random;
use crate::{
    Error, Form, Part, Plain, Prepared, RandomizedSigner, Signature, Signer, SigningScheme,
    VerifyingKey,
};

/// A valid secret key of the scheme `S`, with its public key.
///
/// It is wiped on drop. Moving a value may copy it, and nothing wipes the place that it left: keep
/// a long-lived key in one place, such as a `Box`, and pass references.
///
/// ```
/// use pqseal::{Keypair, RandomizedSigner, SigningKey, SysRng, Verifier, ml_dsa::MlDsa65};
///
/// let key = SigningKey::<MlDsa65>::try_generate(&mut SysRng)?;
/// let signature = key.try_sign_with_rng(&mut SysRng, b"image")?;
/// key.verifying_key().verify(b"image", &signature)?;
/// assert_eq!(SigningKey::from_slice(key.as_bytes())?, key);
/// # Ok::<(), pqseal::Error>(())
/// ```
pub struct SigningKey<S: SigningScheme, F: Form = Plain>(Wiped<Parts<S, F>>);

struct Parts<S: SigningScheme, F: Form> {
    secret: S::SecretKeyBytes,
    public: VerifyingKey<S>,
    short: S::ShortKeyBytes,
    has_short: bool,
    cache: F::Cache<S::SecretCache>,
}

/// A secret key that signs faster and takes more memory. See [`SigningKey::prepare`].
pub type PreparedSigningKey<S> = SigningKey<S, Prepared>;

impl<S: SigningScheme> SigningKey<S> {
    /// Generates a key.
    ///
    /// # Panics
    /// Only if the scheme's retries run out, which ML-DSA's key generation does not have.
    pub fn generate<R: CryptoRng + ?Sized>(rng: &mut R) -> Self {
        Self::try_generate(rng).expect("key generation ran out of retries")
    }

    /// Generates a key with a generator that may fail.
    ///
    /// # Errors
    /// [`Error::RandomSource`] or [`Error::RetriesExhausted`].
    pub fn try_generate<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, Error> {
        with_random(rng, Self::try_from_seed)
    }

    /// Derives a key from a seed, which must be secret and uniformly random.
    ///
    /// # Panics
    /// As [`generate`](Self::generate).
    pub fn from_seed(seed: &[u8; 32]) -> Self {
        Self::try_from_seed(seed).expect("key generation ran out of retries")
    }

    /// Derives a key from a seed, which must be secret and uniformly random.
    ///
    /// # Errors
    /// [`Error::RetriesExhausted`].
    pub fn try_from_seed(seed: &[u8; 32]) -> Result<Self, Error> {
        Self::seeded(seed, S::generate)
    }

    /// Expands what [`short_key`](Self::short_key) returned.
    ///
    /// # Errors
    /// [`Error::WrongLength`] or [`Error::RetriesExhausted`].
    pub fn from_short_key(bytes: &[u8]) -> Result<Self, Error> {
        let bytes = S::ShortKeyBytes::exactly(bytes, Part::ShortKey)?;
        Self::expand(|short| short.clone_from(bytes), S::generate)
    }

    /// Reads and validates an expanded secret key. That costs as much as generating one.
    ///
    /// # Errors
    /// [`Error::WrongLength`] or [`Error::MalformedKey`].
    pub fn from_slice(bytes: &[u8]) -> Result<Self, Error> {
        Self::imported(bytes, S::import)
    }

    /// Does once the work that depends only on the key, for use with many messages.
    ///
    /// ```
    /// # use pqseal::{Keypair, Signer, ml_dsa::MlDsa65};
    /// # let key = pqseal::SigningKey::<MlDsa65>::from_seed(&[7; 32]);
    /// let prepared = Box::new(key.prepare());
    /// assert_eq!(prepared.sign(b"image"), key.sign(b"image"));
    /// ```
    pub fn prepare(&self) -> PreparedSigningKey<S> {
        built_in_place(PreparedSigningKey::<S>::blank, |key| {
            key.copy_bytes_from(self);
            S::prepare_secret(Machine::best(), &self.0.secret, &mut key.0.cache);
        })
    }

    pub(crate) fn imported(
        bytes: &[u8],
        import: impl FnOnce(Machine, &S::SecretKeyBytes, &mut S::PublicKeyBytes) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        try_built_in_place(Self::blank, |key| {
            let parts = &mut *key.0;
            // The copy is what gets checked, since `bytes` may be a mapped file.
            (parts.secret).clone_from(Bytes::exactly(bytes, Part::SecretKey)?);
            classify(&mut parts.secret);
            import(Machine::best(), &parts.secret, &mut parts.public.bytes)?;
            refuse_blank(parts.public.as_bytes())
        })
    }

    pub(crate) fn seeded(
        seed: &[u8; 32],
        generate: impl FnOnce(
            Machine,
            &S::ShortKeyBytes,
            &mut S::SecretKeyBytes,
            &mut S::PublicKeyBytes,
        ) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        Self::expand(
            |short| S::short_key_from_seed(Machine::best(), seed, short),
            generate,
        )
    }

    fn expand(
        write_short: impl FnOnce(&mut S::ShortKeyBytes),
        generate: impl FnOnce(
            Machine,
            &S::ShortKeyBytes,
            &mut S::SecretKeyBytes,
            &mut S::PublicKeyBytes,
        ) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        try_built_in_place(Self::blank, |key| {
            let parts = &mut *key.0;
            write_short(&mut parts.short);
            classify(&mut parts.short);
            parts.has_short = true;
            generate(
                Machine::best(),
                &parts.short,
                &mut parts.secret,
                &mut parts.public.bytes,
            )
        })
    }
}

impl<S: SigningScheme, F: Form> SigningKey<S, F> {
    /// The expanded secret key.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.secret.as_ref()
    }

    /// The input of key generation, which is the smallest way to store the key: for ML-DSA the
    /// seed itself. A key that was read in its expanded form does not have it.
    pub fn short_key(&self) -> Option<&[u8]> {
        self.0.has_short.then_some(self.0.short.as_ref())
    }

    /// Signs deterministically, for a verifier that gives the same `context`.
    ///
    /// # Errors
    /// [`Error::ContextTooLong`], [`Error::MessageChanged`], [`Error::FaultDetected`] or
    /// [`Error::RetriesExhausted`].
    pub fn sign_with_context(&self, message: &[u8], context: &[u8]) -> Result<Signature<S>, Error> {
        self.sign_message(message, context, DETERMINISTIC)
    }

    /// The hedged form of [`sign_with_context`](Self::sign_with_context).
    ///
    /// # Errors
    /// Also [`Error::RandomSource`].
    pub fn sign_with_rng_and_context<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        message: &[u8],
        context: &[u8],
    ) -> Result<Signature<S>, Error> {
        with_random(rng, |random| self.sign_message(message, context, random))
    }

    /// Gives the caller's type of error, since converting a result would copy its signature.
    fn sign_message<E: From<Error>>(
        &self,
        message: &[u8],
        context: &[u8],
        random: &[u8; 32],
    ) -> Result<Signature<S>, E> {
        let (machine, context) = (Machine::best(), Context::new::<S>(context)?);
        Signature::written_by(|out| {
            Ok(S::sign(machine, self.key(), message, context, random, out)?)
        })
    }

    pub(crate) fn key(&self) -> SecretKey<'_, S> {
        Key {
            bytes: &self.0.secret,
            cache: F::get(&self.0.cache),
        }
    }

    fn blank() -> Self {
        // Built in steps, an unoptimised build would hold six copies.
        const {
            Self(Wiped::new(Parts {
                secret: Zero::ZERO,
                public: VerifyingKey::blank(),
                short: Zero::ZERO,
                has_short: false,
                cache: Zero::ZERO,
            }))
        }
    }

    fn copy_bytes_from(&mut self, other: &SigningKey<S, impl Form>) {
        self.0.secret.clone_from(&other.0.secret);
        self.0.public.bytes.clone_from(&other.0.public.bytes);
        self.0.short.clone_from(&other.0.short);
        self.0.has_short = other.0.has_short;
    }
}

impl<S: SigningScheme, F: Form> Signer<Signature<S>> for SigningKey<S, F> {
    fn try_sign(&self, message: &[u8]) -> signature::Result<Signature<S>> {
        self.sign_message(message, &[], DETERMINISTIC)
    }
}

impl<S: SigningScheme, F: Form> RandomizedSigner<Signature<S>> for SigningKey<S, F> {
    fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        message: &[u8],
    ) -> signature::Result<Signature<S>> {
        with_random(rng, |random| self.sign_message(message, &[], random))
    }
}

impl<S: SigningScheme, F: Form> AsRef<VerifyingKey<S>> for SigningKey<S, F> {
    fn as_ref(&self) -> &VerifyingKey<S> {
        &self.0.public
    }
}

/// Gives [`signature::Keypair`].
impl<S: SigningScheme, F: Form> signature::KeypairRef for SigningKey<S, F> {
    type VerifyingKey = VerifyingKey<S>;
}

impl<S: SigningScheme> TryFrom<&[u8]> for SigningKey<S> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_slice(bytes)
    }
}

impl<S: SigningScheme, F: Form> Clone for SigningKey<S, F> {
    fn clone(&self) -> Self {
        built_in_place(Self::blank, |key| {
            key.copy_bytes_from(self);
            key.0.cache.clone_from(&self.0.cache);
        })
    }
}

impl<S: SigningScheme, F: Form> ConstantTimeEq for SigningKey<S, F> {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.as_bytes().ct_eq(other.as_bytes())
    }
}

impl<S: SigningScheme, F: Form> PartialEq for SigningKey<S, F> {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).into()
    }
}

impl<S: SigningScheme, F: Form> Eq for SigningKey<S, F> {}

impl<S: SigningScheme, F: Form> fmt::Debug for SigningKey<S, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SigningKey<{}>(..)", S::NAME)
    }
}

impl<S: SigningScheme, F: Form> ZeroizeOnDrop for SigningKey<S, F> {}
