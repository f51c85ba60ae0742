//! Signatures over the digest of a message: HashML-DSA, FIPS 204, section 5.4.

use rand_core::TryCryptoRng;

use crate::ops::{Context, DETERMINISTIC, Machine};
use crate::random::with_random;
use crate::{Error, Form, PreHashScheme, Prehashed, Signature, SigningKey, VerifyingKey};

impl<S: PreHashScheme, F: Form> SigningKey<S, F> {
    /// Signs a digest deterministically. Only `verify_prehashed` accepts the result.
    ///
    /// # Errors
    /// [`Error::ContextTooLong`], [`Error::FaultDetected`] or [`Error::RetriesExhausted`].
    pub fn sign_prehashed(
        &self,
        digest: &Prehashed,
        context: &[u8],
    ) -> Result<Signature<S>, Error> {
        self.sign_digest(digest, context, DETERMINISTIC)
    }

    /// The hedged form of [`sign_prehashed`](Self::sign_prehashed).
    ///
    /// # Errors
    /// Also [`Error::RandomSource`].
    pub fn sign_prehashed_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        digest: &Prehashed,
        context: &[u8],
    ) -> Result<Signature<S>, Error> {
        with_random(rng, |random| self.sign_digest(digest, context, random))
    }

    fn sign_digest(
        &self,
        digest: &Prehashed,
        context: &[u8],
        random: &[u8; 32],
    ) -> Result<Signature<S>, Error> {
        let (machine, key, context) = (Machine::best(), self.key(), Context::new::<S>(context)?);
        Signature::written_by(|out| S::sign_prehashed(machine, key, digest, context, random, out))
    }
}

impl<S: PreHashScheme, F: Form> VerifyingKey<S, F> {
    /// Verifies the signature of a digest.
    ///
    /// # Errors
    /// [`Error::BadSignature`] or [`Error::ContextTooLong`].
    pub fn verify_prehashed(
        &self,
        digest: &Prehashed,
        context: &[u8],
        signature: &Signature<S>,
    ) -> Result<(), Error> {
        let context = Context::new::<S>(context)?;
        S::verify_prehashed(Machine::best(), self.key(), digest, context, &signature.0)
    }
}
