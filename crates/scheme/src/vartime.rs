//! Faster forms of the operations on a secret key, whose searches stop at their first success.

use rand_core::TryCryptoRng;

use crate::ops::{DETERMINISTIC, Machine};
use crate::random::with_random;
use crate::{Error, Form, Signature, SigningKey, VartimeScheme};

impl<S: VartimeScheme> SigningKey<S> {
    /// The key of [`from_seed`](Self::from_seed), sooner. The time shows how many trials each
    /// search took, which depends on the key.
    ///
    /// # Panics
    /// Only if the scheme's retries run out.
    pub fn from_seed_vartime(seed: &[u8; 32]) -> Self {
        Self::try_from_seed_vartime(seed).expect("key generation ran out of retries")
    }

    /// The fallible form of [`from_seed_vartime`](Self::from_seed_vartime).
    ///
    /// # Errors
    /// [`Error::RetriesExhausted`].
    pub fn try_from_seed_vartime(seed: &[u8; 32]) -> Result<Self, Error> {
        Self::seeded(seed, S::generate_vartime)
    }

    /// [`from_slice`](Self::from_slice), sooner. The time shows a number of trials that depends on
    /// the key.
    ///
    /// # Errors
    /// [`Error::WrongLength`] or [`Error::MalformedKey`].
    pub fn from_slice_vartime(bytes: &[u8]) -> Result<Self, Error> {
        Self::imported(bytes, S::import_vartime)
    }
}

impl<S: VartimeScheme, F: Form> SigningKey<S, F> {
    /// Signs deterministically. The time shows how many trials each search took, which depends on
    /// the key. The result is an ordinary signature, but not the one that `sign` gives.
    ///
    /// # Panics
    /// Only if the scheme's retries run out, or the message changes while it is signed.
    pub fn sign_vartime(&self, message: &[u8]) -> Signature<S> {
        self.try_sign_vartime(message).expect("signing failed")
    }

    /// The fallible form of [`sign_vartime`](Self::sign_vartime).
    ///
    /// # Errors
    /// [`Error::RetriesExhausted`], [`Error::FaultDetected`] or [`Error::MessageChanged`].
    pub fn try_sign_vartime(&self, message: &[u8]) -> Result<Signature<S>, Error> {
        self.sign_with_random_vartime(message, DETERMINISTIC)
    }

    /// The hedged form of [`try_sign_vartime`](Self::try_sign_vartime).
    ///
    /// # Errors
    /// Also [`Error::RandomSource`].
    pub fn try_sign_with_rng_vartime<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        message: &[u8],
    ) -> Result<Signature<S>, Error> {
        with_random(rng, |random| self.sign_with_random_vartime(message, random))
    }

    fn sign_with_random_vartime(
        &self,
        message: &[u8],
        random: &[u8; 32],
    ) -> Result<Signature<S>, Error> {
        Signature::written_by(|out| {
            S::sign_vartime(Machine::best(), self.key(), message, random, out)
        })
    }
}
