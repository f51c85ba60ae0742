//! A key pair whose operations run on a chosen backend, not on the fastest.

use pqseal_scheme::ops::{Backend, Bytes, Context, Key, PublicKey, SecretKey, Zero};
use pqseal_scheme::{Error, Part, SigningScheme};

/// A key pair and a backend.
pub struct OnBackend<S: SigningScheme> {
    /// Where its operations run.
    pub backend: Backend,
    /// The expanded secret key.
    pub secret: S::SecretKeyBytes,
    /// The public key.
    pub public: S::PublicKeyBytes,
    caches: Option<Box<(S::SecretCache, S::PublicCache)>>,
}

impl<S: SigningScheme> OnBackend<S> {
    fn blank(backend: Backend) -> Self {
        Self {
            backend,
            secret: Zero::ZERO,
            public: Zero::ZERO,
            caches: None,
        }
    }

    /// As `SigningKey::from_seed`.
    pub fn from_seed(backend: Backend, seed: &[u8; 32]) -> Self {
        let mut short = S::ShortKeyBytes::ZERO;
        S::short_key_from_seed(backend, seed, &mut short);
        Self::from_short_key(backend, short.as_ref())
    }

    /// As `SigningKey::from_short_key`.
    pub fn from_short_key(backend: Backend, short: &[u8]) -> Self {
        let (mut key, short) = (Self::blank(backend), Bytes::exactly(short, Part::ShortKey));
        S::generate(backend, short.unwrap(), &mut key.secret, &mut key.public).unwrap();
        key
    }

    /// As `SigningKey::from_slice`.
    ///
    /// # Errors
    /// Those of the scheme.
    pub fn import(backend: Backend, secret: &[u8]) -> Result<Self, Error> {
        let mut key = Self::blank(backend);
        key.secret
            .clone_from(Bytes::exactly(secret, Part::SecretKey)?);
        S::import(backend, &key.secret, &mut key.public)?;
        Ok(key)
    }

    /// Prepares both halves.
    pub fn prepared(mut self) -> Self {
        let caches = self.caches.insert(Box::new((Zero::ZERO, Zero::ZERO)));
        S::prepare_secret(self.backend, &self.secret, &mut caches.0);
        S::prepare_public(self.backend, &self.public, &mut caches.1);
        self
    }

    /// The secret half, for the scheme's operations.
    pub fn secret_key(&self) -> SecretKey<'_, S> {
        Key {
            bytes: &self.secret,
            cache: self.caches.as_ref().map(|caches| &caches.0),
        }
    }

    /// The public half, for the scheme's operations.
    pub fn public_key(&self) -> PublicKey<'_, S> {
        Key {
            bytes: &self.public,
            cache: self.caches.as_ref().map(|caches| &caches.1),
        }
    }

    /// Signs with an empty context. Zeros in `random` give the deterministic signature.
    pub fn sign(&self, message: &[u8], random: &[u8; 32]) -> S::SignatureBytes {
        let (key, mut signature) = (self.secret_key(), Zero::ZERO);
        S::sign(
            self.backend,
            key,
            message,
            Context::EMPTY,
            random,
            &mut signature,
        )
        .unwrap();
        signature
    }

    /// Verifies with an empty context.
    ///
    /// # Errors
    /// Those of the scheme.
    pub fn verify(&self, message: &[u8], signature: &[u8]) -> Result<(), Error> {
        let signature = Bytes::exactly(signature, Part::Signature)?;
        S::verify(
            self.backend,
            self.public_key(),
            message,
            Context::EMPTY,
            signature,
        )
    }
}
