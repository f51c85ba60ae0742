//! External mu: one machine hashes the message, and another signs the 64-byte result.

use core::fmt;

use rand_core::TryCryptoRng;

use crate::ops::{Absorb, Context, DETERMINISTIC, Machine};
use crate::random::with_random;
use crate::{Error, ExternalMuScheme, Form, Signature, SigningKey, VerifyingKey};

/// Computes mu, the hash of a public key, a context and a message.
///
/// ```
/// # use pqseal::{Keypair, Signer, ml_dsa::MlDsa65};
/// # let key = pqseal::SigningKey::<MlDsa65>::from_seed(&[7; 32]);
/// let mut hasher = key.verifying_key().start_mu(b"")?;
/// hasher.update(b"image");
/// assert_eq!(key.sign_mu(&hasher.finish())?, key.sign(b"image"));
/// # Ok::<(), pqseal::Error>(())
/// ```
#[derive(Clone)]
pub struct MuHasher<S: ExternalMuScheme>(pub(crate) S::MessageState);

impl<S: ExternalMuScheme> MuHasher<S> {
    /// Takes the next piece of the message.
    pub fn update(&mut self, chunk: &[u8]) {
        self.0.absorb(chunk);
    }

    /// Returns mu.
    pub fn finish(self) -> [u8; 64] {
        S::finish_mu(self.0)
    }
}

impl<S: ExternalMuScheme> fmt::Debug for MuHasher<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "MuHasher<{}>(..)", S::NAME)
    }
}

impl<S: ExternalMuScheme, F: Form> VerifyingKey<S, F> {
    /// Starts to compute mu for this key and `context`.
    ///
    /// # Errors
    /// [`Error::ContextTooLong`].
    pub fn start_mu(&self, context: &[u8]) -> Result<MuHasher<S>, Error> {
        let context = Context::new::<S>(context)?;
        Ok(MuHasher(S::start_mu(Machine::best(), self.key(), context)))
    }

    /// Verifies a signature against mu, which must come from a source that you trust.
    ///
    /// # Errors
    /// [`Error::BadSignature`].
    pub fn verify_mu(&self, mu: &[u8; 64], signature: &Signature<S>) -> Result<(), Error> {
        S::verify_mu(Machine::best(), self.key(), mu, &signature.0)
    }
}

impl<S: ExternalMuScheme, F: Form> SigningKey<S, F> {
    /// Signs mu deterministically. The result is an ordinary signature of the message behind it.
    ///
    /// # Errors
    /// [`Error::FaultDetected`] or [`Error::RetriesExhausted`].
    pub fn sign_mu(&self, mu: &[u8; 64]) -> Result<Signature<S>, Error> {
        self.sign_mu_with(mu, DETERMINISTIC)
    }

    /// The hedged form of [`sign_mu`](Self::sign_mu).
    ///
    /// # Errors
    /// Also [`Error::RandomSource`].
    pub fn sign_mu_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        mu: &[u8; 64],
    ) -> Result<Signature<S>, Error> {
        with_random(rng, |random| self.sign_mu_with(mu, random))
    }

    fn sign_mu_with(&self, mu: &[u8; 64], random: &[u8; 32]) -> Result<Signature<S>, Error> {
        Signature::written_by(|out| S::sign_mu(Machine::best(), self.key(), mu, random, out))
    }
}
