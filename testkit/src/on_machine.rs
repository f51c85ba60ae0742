//! A key pair whose operations run on a chosen machine, not on the fastest.

use pqseal_scheme::ops::{Bytes, Context, Key, Machine, PublicKey, SecretKey, Zero};
use pqseal_scheme::{Error, Part, SigningScheme};

/// A key pair and a machine.
pub struct OnMachine<S: SigningScheme> {
    /// Where its operations run.
    pub machine: Machine,
    /// The expanded secret key.
    pub secret: S::SecretKeyBytes,
    /// The public key.
    pub public: S::PublicKeyBytes,
    caches: Option<Box<(S::SecretCache, S::PublicCache)>>,
}

impl<S: SigningScheme> OnMachine<S> {
    fn blank(machine: Machine) -> Self {
        Self {
            machine,
            secret: Zero::ZERO,
            public: Zero::ZERO,
            caches: None,
        }
    }

    /// As `SigningKey::from_seed`.
    pub fn from_seed(machine: Machine, seed: &[u8; 32]) -> Self {
        let mut short = S::ShortKeyBytes::ZERO;
        S::short_key_from_seed(machine, seed, &mut short);
        Self::from_short_key(machine, short.as_ref())
    }

    /// As `SigningKey::from_short_key`.
    pub fn from_short_key(machine: Machine, short: &[u8]) -> Self {
        let (mut key, short) = (Self::blank(machine), Bytes::exactly(short, Part::ShortKey));
        S::generate(machine, short.unwrap(), &mut key.secret, &mut key.public).unwrap();
        key
    }

    /// As `SigningKey::from_slice`.
    ///
    /// # Errors
    /// Those of the scheme.
    pub fn import(machine: Machine, secret: &[u8]) -> Result<Self, Error> {
        let mut key = Self::blank(machine);
        key.secret
            .clone_from(Bytes::exactly(secret, Part::SecretKey)?);
        S::import(machine, &key.secret, &mut key.public)?;
        Ok(key)
    }

    /// Prepares both halves.
    pub fn prepared(mut self) -> Self {
        let caches = self.caches.insert(Box::new((Zero::ZERO, Zero::ZERO)));
        S::prepare_secret(self.machine, &self.secret, &mut caches.0);
        S::prepare_public(self.machine, &self.public, &mut caches.1);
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
            self.machine,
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
            self.machine,
            self.public_key(),
            message,
            Context::EMPTY,
            signature,
        )
    }
}
