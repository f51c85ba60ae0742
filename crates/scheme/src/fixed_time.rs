//! Key generation and signing whose searches always make the same number of trials.

use rand_core::TryCryptoRng;

use crate::ops::{Backend, DETERMINISTIC};
use crate::random::with_random;
use crate::{Error, FixedTimeScheme, Form, Signature, SigningKey};

impl<S: FixedTimeScheme> SigningKey<S> {
    /// The key of [`from_seed`](Self::from_seed), found with fixed numbers of trials.
    ///
    /// # Panics
    /// Only if the scheme's retries run out.
    pub fn from_seed_fixed_time(seed: &[u8; 32]) -> Self {
        Self::try_from_seed_fixed_time(seed).expect("key generation ran out of retries")
    }

    /// The key of [`from_seed`](Self::from_seed), found with fixed numbers of trials.
    ///
    /// # Errors
    /// [`Error::RetriesExhausted`].
    pub fn try_from_seed_fixed_time(seed: &[u8; 32]) -> Result<Self, Error> {
        Self::seeded(seed, S::generate_fixed_time)
    }
}

impl<S: FixedTimeScheme, F: Form> SigningKey<S, F> {
    /// Signs deterministically with fixed numbers of trials. The result is an ordinary signature,
    /// but not the one that `sign` gives.
    ///
    /// # Panics
    /// Only if the scheme's retries run out.
    pub fn sign_fixed_time(&self, message: &[u8]) -> Signature<S> {
        self.try_sign_fixed_time(message)
            .expect("signing ran out of retries")
    }

    /// The fallible form of [`sign_fixed_time`](Self::sign_fixed_time).
    ///
    /// # Errors
    /// [`Error::RetriesExhausted`].
    pub fn try_sign_fixed_time(&self, message: &[u8]) -> Result<Signature<S>, Error> {
        self.sign_fixed_time_with(message, DETERMINISTIC)
    }

    /// The hedged form of [`try_sign_fixed_time`](Self::try_sign_fixed_time).
    ///
    /// # Errors
    /// Also [`Error::RandomSource`].
    pub fn try_sign_fixed_time_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        message: &[u8],
    ) -> Result<Signature<S>, Error> {
        with_random(rng, |random| self.sign_fixed_time_with(message, random))
    }

    fn sign_fixed_time_with(
        &self,
        message: &[u8],
        random: &[u8; 32],
    ) -> Result<Signature<S>, Error> {
        Signature::written_by(|out| {
            S::sign_fixed_time(Backend::best(), self.key(), message, random, out)
        })
    }
}
