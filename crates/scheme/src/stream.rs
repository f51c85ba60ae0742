//! Signing and verifying a message that comes in pieces.

use core::fmt;

use rand_core::TryCryptoRng;

use crate::ops::{Absorb, Context, DETERMINISTIC, Machine, PublicKey, SecretKey};
use crate::random::with_random;
use crate::{Error, Form, Scheme, Signature, SigningKey, StreamingScheme, VerifyingKey};

/// A verification that is reading its message. It borrows the key and the signature. See
/// [`start_verify`](crate::start_verify).
#[derive(Clone)]
#[must_use = "nothing is verified until `finish`"]
pub struct Verification<'a, S: Scheme> {
    key: PublicKey<'a, S>,
    signature: &'a S::SignatureBytes,
    state: S::MessageState,
}

impl<'a, S: Scheme> Verification<'a, S> {
    pub(crate) fn start(
        key: PublicKey<'a, S>,
        signature: &'a S::SignatureBytes,
        context: &[u8],
    ) -> Result<Self, Error> {
        let context = Context::new::<S>(context)?;
        let state = S::start_verify(Machine::best(), key, context, signature)?;
        Ok(Self {
            key,
            signature,
            state,
        })
    }

    /// Takes the next piece of the message, which is not to be trusted before `finish` succeeds.
    pub fn update(&mut self, chunk: &[u8]) {
        self.state.absorb(chunk);
    }

    /// Gives the verdict.
    ///
    /// # Errors
    /// [`Error::BadSignature`] or [`Error::MalformedSignature`].
    pub fn finish(self) -> Result<(), Error> {
        S::finish_verify(Machine::best(), self.key, self.state, self.signature)
    }
}

impl<S: Scheme, F: Form> VerifyingKey<S, F> {
    /// Starts to verify a message that comes in pieces.
    ///
    /// # Errors
    /// [`Error::ContextTooLong`]. A scheme may also refuse the signature this early.
    pub fn start_verify<'a>(
        &'a self,
        signature: &'a Signature<S>,
        context: &[u8],
    ) -> Result<Verification<'a, S>, Error> {
        Verification::start(self.key(), &signature.0, context)
    }
}

/// A signature whose message is being read. It borrows the key.
///
/// ```
/// # use pqseal::{Keypair, Signer, ml_dsa::MlDsa65};
/// # let key = pqseal::SigningKey::<MlDsa65>::from_seed(&[7; 32]);
/// let mut signing = key.start_sign(b"")?;
/// b"image".chunks(2).for_each(|page| signing.update(page));
/// assert_eq!(signing.finish()?, key.sign(b"image"));
/// # Ok::<(), pqseal::Error>(())
/// ```
#[derive(Clone)]
#[must_use = "nothing is signed until `finish`"]
pub struct Signing<'a, S: StreamingScheme> {
    key: SecretKey<'a, S>,
    state: S::MessageState,
}

impl<S: StreamingScheme> Signing<'_, S> {
    /// Takes the next piece of the message.
    pub fn update(&mut self, chunk: &[u8]) {
        self.state.absorb(chunk);
    }

    /// Signs deterministically.
    ///
    /// # Errors
    /// [`Error::FaultDetected`] or [`Error::RetriesExhausted`].
    pub fn finish(self) -> Result<Signature<S>, Error> {
        self.sign(DETERMINISTIC)
    }

    /// The hedged form of [`finish`](Self::finish).
    ///
    /// # Errors
    /// Also [`Error::RandomSource`].
    pub fn finish_with_rng<R: TryCryptoRng + ?Sized>(
        self,
        rng: &mut R,
    ) -> Result<Signature<S>, Error> {
        with_random(rng, |random| self.sign(random))
    }

    fn sign(self, random: &[u8; 32]) -> Result<Signature<S>, Error> {
        let Self { key, state } = self;
        Signature::written_by(|out| S::finish_sign(Machine::best(), key, state, random, out))
    }
}

impl<S: StreamingScheme, F: Form> SigningKey<S, F> {
    /// Starts to sign a message that comes in pieces.
    ///
    /// # Errors
    /// [`Error::ContextTooLong`].
    pub fn start_sign(&self, context: &[u8]) -> Result<Signing<'_, S>, Error> {
        let key = self.key();
        let state = S::start_sign(Machine::best(), key.bytes, Context::new::<S>(context)?);
        Ok(Signing { key, state })
    }
}

impl<S: Scheme> fmt::Debug for Verification<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Verification<{}>(..)", S::NAME)
    }
}

impl<S: StreamingScheme> fmt::Debug for Signing<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Signing<{}>(..)", S::NAME)
    }
}
