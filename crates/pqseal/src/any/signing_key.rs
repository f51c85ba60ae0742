//! A secret key of any scheme.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use pqseal_scheme::key_file::PRIVATE;
use pqseal_scheme::ops::DETERMINISTIC;
use pqseal_scheme::rand_core::TryCryptoRng;
use pqseal_scheme::{Error, Prehashed, private_key_info};
use zeroize::{ZeroizeOnDrop, Zeroizing};

use super::error::AnyError;
use super::private::{Parts, Random, Signed, Source, Streaming};
use super::public::Erased;
use super::scheme::{AnyScheme, pem_block};
use super::table::{Sign, Signer};
use super::verifying_key::AnyVerifyingKey;

/// A valid secret key, which is prepared for use with many messages and wiped on drop.
///
/// Each signature is verified before it is returned, and is otherwise [`AnyError::Withheld`].
pub struct AnySigningKey {
    scheme: AnyScheme,
    signer: &'static Signer,
    pair: Box<Erased>,
}

fn fresh(rng: &mut (impl TryCryptoRng + ?Sized), bytes: &mut [u8; 32]) -> Result<(), Error> {
    rng.try_fill_bytes(bytes).or(Err(Error::RandomSource))
}

fn hedged(
    rng: &mut (impl TryCryptoRng + ?Sized),
    sign: impl FnOnce(Random<'_>) -> Signed,
) -> Signed {
    let mut random = Zeroizing::new([0; 32]);
    fresh(rng, &mut random)?;
    sign(Random(&random))
}

impl AnySigningKey {
    fn load(scheme: AnyScheme, source: Source<'_>) -> Result<Self, AnyError> {
        let signer = scheme.signer()?;
        let pair = (signer.load)(source)?;
        Ok(Self {
            scheme,
            signer,
            pair,
        })
    }

    /// Generates a key.
    ///
    /// # Errors
    /// [`AnyError::Unsupported`], [`Error::RandomSource`] or [`Error::RetriesExhausted`].
    pub fn try_generate<R: TryCryptoRng + ?Sized>(
        scheme: AnyScheme,
        rng: &mut R,
    ) -> Result<Self, AnyError> {
        let mut seed = Zeroizing::new([0; 32]);
        fresh(rng, &mut seed)?;
        Self::load(scheme, Source::Seed(&seed))
    }

    /// Reads and validates a raw key, short or expanded: its length tells which.
    ///
    /// # Errors
    /// [`AnyError::Unsupported`], [`Error::WrongLength`] or [`Error::MalformedKey`].
    pub fn from_slice(scheme: AnyScheme, bytes: &[u8]) -> Result<Self, AnyError> {
        match scheme.short_key_len() == Some(bytes.len()) {
            true => Self::load(scheme, Source::Short(bytes)),
            false => Self::load(scheme, Source::Expanded(bytes)),
        }
    }

    /// Reads and validates a PKCS#8 private key.
    ///
    /// # Errors
    /// [`AnyError::UnknownScheme`], or what is wrong with the key.
    pub fn from_der(der: &[u8]) -> Result<Self, AnyError> {
        let info = private_key_info(der).or(Err(Error::MalformedEncoding))?;
        let scheme = AnyScheme::of(info.algorithm)?;
        let pkcs8 = scheme.0.pkcs8.as_ref().ok_or(scheme.lacks("OID"))?;
        let (signer, pair) = (scheme.signer()?, (pkcs8.read)(der)?);
        Ok(Self {
            scheme,
            signer,
            pair,
        })
    }

    fn parts(&self) -> Parts<'_> {
        (self.signer.parts)(&*self.pair)
    }

    /// The key's scheme.
    pub fn scheme(&self) -> AnyScheme {
        self.scheme
    }

    /// The public key, which each call prepares anew.
    pub fn verifying_key(&self) -> AnyVerifyingKey {
        let key = AnyVerifyingKey::from_slice(self.scheme, self.parts().public);
        key.expect("a valid secret key has a valid public key")
    }

    /// The expanded secret key.
    pub fn as_bytes(&self) -> &[u8] {
        self.parts().expanded
    }

    /// The input of key generation. A key that was read in its expanded form does not have it.
    pub fn short_key(&self) -> Option<&[u8]> {
        self.parts().short
    }

    /// Writes PKCS#8: the seed if the key has it, and otherwise ML-DSA's expanded key.
    ///
    /// # Errors
    /// [`AnyError::Unsupported`] for a scheme without an OID, or [`Error::MissingSeed`] for a hybrid.
    pub fn to_der(&self) -> Result<Zeroizing<Vec<u8>>, AnyError> {
        let pkcs8 = self
            .scheme
            .0
            .pkcs8
            .as_ref()
            .ok_or(self.scheme.lacks("OID"))?;
        Ok((pkcs8.write)(&*self.pair)?.to_bytes())
    }

    /// Writes the block of the program's key files: `PRIVATE KEY`, or for a scheme without an OID
    /// the expanded key under a label such as `SQISIGN-1 PRIVATE KEY`.
    ///
    /// # Errors
    /// [`Error::MissingSeed`] for a hybrid.
    pub fn to_pem(&self) -> Result<Zeroizing<String>, AnyError> {
        Ok(match self.scheme.oid() {
            Some(_) => pem_block(self.scheme, PRIVATE, &self.to_der()?),
            None => pem_block(self.scheme, PRIVATE, self.as_bytes()),
        })
    }

    /// Signs deterministically, for a verifier that gives the same `context`.
    ///
    /// # Errors
    /// [`Error::ContextTooLong`], [`Error::MessageChanged`], [`Error::FaultDetected`] or
    /// [`Error::RetriesExhausted`].
    pub fn sign_with_context(&self, message: &[u8], context: &[u8]) -> Result<Vec<u8>, AnyError> {
        self.sign(message, context, Random(DETERMINISTIC))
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
    ) -> Result<Vec<u8>, AnyError> {
        hedged(rng, |random| self.sign(message, context, random))
    }

    fn sign(&self, message: &[u8], context: &[u8], random: Random<'_>) -> Signed {
        if let Sign::Whole(sign) = self.signer.sign {
            return sign(&*self.pair, message, context, random);
        }
        let mut signing = self.start_sign(context)?;
        signing.update(message);
        signing.0.finish(random)
    }

    /// Starts to sign a message that comes in pieces.
    ///
    /// # Errors
    /// [`AnyError::Unsupported`] or [`Error::ContextTooLong`].
    pub fn start_sign(&self, context: &[u8]) -> Result<AnySigning<'_>, AnyError> {
        match self.signer.sign {
            Sign::InPieces(start) => Ok(AnySigning(start(&*self.pair, context)?)),
            Sign::Whole(_) => Err(self.scheme.lacks("signing in pieces")),
        }
    }

    /// Signs a digest deterministically. Only `verify_prehashed` accepts the result.
    ///
    /// # Errors
    /// [`AnyError::Unsupported`], [`Error::ContextTooLong`], [`Error::FaultDetected`] or
    /// [`Error::RetriesExhausted`].
    pub fn sign_prehashed(&self, digest: &Prehashed, context: &[u8]) -> Result<Vec<u8>, AnyError> {
        self.sign_prehashed_with_rng(&mut Random(DETERMINISTIC), digest, context)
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
    ) -> Result<Vec<u8>, AnyError> {
        let sign = self.scheme.digests()?.sign;
        hedged(rng, |random| sign(&*self.pair, digest, context, random))
    }

    /// Signs mu deterministically. The result is an ordinary signature of the message behind it.
    ///
    /// # Errors
    /// [`AnyError::Unsupported`], [`Error::FaultDetected`] or [`Error::RetriesExhausted`].
    pub fn sign_mu(&self, mu: &[u8; 64]) -> Result<Vec<u8>, AnyError> {
        self.sign_mu_with_rng(&mut Random(DETERMINISTIC), mu)
    }

    /// The hedged form of [`sign_mu`](Self::sign_mu).
    ///
    /// # Errors
    /// Also [`Error::RandomSource`].
    pub fn sign_mu_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        mu: &[u8; 64],
    ) -> Result<Vec<u8>, AnyError> {
        let sign = self.scheme.digests()?.sign_mu;
        hedged(rng, |random| sign(&*self.pair, mu, random))
    }
}

impl fmt::Debug for AnySigningKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AnySigningKey<{}>(..)", self.scheme)
    }
}

impl ZeroizeOnDrop for AnySigningKey {}

/// A signature whose message is being read. It borrows the key.
#[must_use = "nothing is signed until `finish`"]
pub struct AnySigning<'a>(Streaming<'a>);

impl AnySigning<'_> {
    /// Takes the next piece of the message.
    pub fn update(&mut self, chunk: &[u8]) {
        self.0.update(chunk);
    }

    /// Signs deterministically.
    ///
    /// # Errors
    /// [`Error::FaultDetected`] or [`Error::RetriesExhausted`].
    pub fn finish(self) -> Result<Vec<u8>, AnyError> {
        self.0.finish(Random(DETERMINISTIC))
    }

    /// The hedged form of [`finish`](Self::finish).
    ///
    /// # Errors
    /// Also [`Error::RandomSource`].
    pub fn finish_with_rng<R: TryCryptoRng + ?Sized>(
        self,
        rng: &mut R,
    ) -> Result<Vec<u8>, AnyError> {
        hedged(rng, |random| self.0.finish(random))
    }
}
