//! A secret key of any scheme.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use pqseal_cpu::classify;
use pqseal_scheme::der::{FITS, private_key_info};
use pqseal_scheme::key_file::PRIVATE;
use pqseal_scheme::ops::{DETERMINISTIC, with_random};
use pqseal_scheme::pkcs8::SecretDocument;
use pqseal_scheme::rand_core::TryCryptoRng;
use pqseal_scheme::text::Secret;
use pqseal_scheme::{Error, Prehashed};
use zeroize::{ZeroizeOnDrop, Zeroizing};

use super::erased::{Pair, Prepared, Signed, Streaming};
use super::error::AnyError;
use super::scheme::{AnyScheme, pem_block};
use super::table::Sign;
use super::verifying_key::AnyVerifyingKey;

/// A valid secret key, which is prepared for use with many messages and wiped on drop.
///
/// Each signature is verified before it is returned, and is otherwise [`AnyError::Withheld`].
pub struct AnySigningKey {
    secret: Prepared,
    short: Option<Secret>,
    pub(super) public: AnyVerifyingKey,
}

impl AnySigningKey {
    /// Expands a short key, or validates an expanded one.
    fn load(scheme: AnyScheme, bytes: &[u8], is_short: bool) -> Result<Self, AnyError> {
        let (signer, mut public) = (scheme.signer()?, vec![0; scheme.public_key_len()]);
        // The copy is what gets checked, since `bytes` may be a mapped file.
        let mut given = Secret::new(bytes.into());
        classify(&mut given[..]);
        let (secret, short) = if is_short {
            let mut secret = Secret::new(vec![0; signer.secret_key_len]);
            (signer.generate)(&given, &mut secret, &mut public)?;
            (secret, Some(given))
        } else {
            (signer.import)(&given, &mut public)?;
            (given, None)
        };
        Ok(Self {
            public: AnyVerifyingKey::from_slice(scheme, &public)?,
            secret: (signer.prepare)(secret),
            short,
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
        with_random(rng, |seed| {
            let signer = scheme.signer()?;
            let mut short = Secret::new(vec![0; signer.short_key_len]);
            (signer.short_key)(seed, &mut short);
            Self::load(scheme, &short, true)
        })
    }

    /// Reads and validates a raw key, short or expanded: its length tells which.
    ///
    /// # Errors
    /// [`AnyError::Unsupported`], [`Error::WrongLength`] or [`Error::MalformedKey`].
    pub fn from_slice(scheme: AnyScheme, bytes: &[u8]) -> Result<Self, AnyError> {
        Self::load(scheme, bytes, scheme.short_key_len() == Some(bytes.len()))
    }

    /// Reads and validates a PKCS#8 private key.
    ///
    /// # Errors
    /// [`AnyError::UnknownScheme`], or what is wrong with the key.
    pub fn from_der(der: &[u8]) -> Result<Self, AnyError> {
        let info = private_key_info(der).or(Err(Error::MalformedEncoding))?;
        let scheme = AnyScheme::from_oid(info.algorithm.oid)?;
        let parts = scheme.pkcs8()?.read_private(info)?;
        let key = Self::load(scheme, parts.key, parts.is_seed)?;
        parts.check_copies(key.as_bytes(), key.public.as_bytes())?;
        Ok(key)
    }

    fn pair(&self) -> Pair<'_> {
        [&self.secret, &self.public.prepared]
    }

    /// The key's scheme.
    pub fn scheme(&self) -> AnyScheme {
        self.public.scheme()
    }

    /// The public key, which each call prepares anew.
    pub fn verifying_key(&self) -> AnyVerifyingKey {
        self.public.clone()
    }

    /// The expanded secret key.
    pub fn as_bytes(&self) -> &[u8] {
        &self.secret.bytes
    }

    /// The input of key generation. A key that was read in its expanded form does not have it.
    pub fn short_key(&self) -> Option<&[u8]> {
        self.short.as_deref().map(Vec::as_slice)
    }

    /// Writes PKCS#8: the seed if the key has it, and otherwise ML-DSA's expanded key.
    ///
    /// # Errors
    /// [`AnyError::Unsupported`] for a scheme without an OID, or [`Error::MissingSeed`] for a hybrid.
    pub fn to_der(&self) -> Result<Zeroizing<Vec<u8>>, AnyError> {
        let syntax = self.scheme().pkcs8()?;
        let info = syntax.private_key(None, self.short_key(), self.as_bytes())?;
        Ok(SecretDocument::encode_msg(&info).expect(FITS).to_bytes())
    }

    /// Writes the block of the program's key files: `PRIVATE KEY`, or for a scheme without an OID
    /// the expanded key under a label such as `SQISIGN-1 PRIVATE KEY`.
    ///
    /// # Errors
    /// [`Error::MissingSeed`] for a hybrid.
    pub fn to_pem(&self) -> Result<Zeroizing<String>, AnyError> {
        Ok(match self.scheme().oid() {
            Some(_) => pem_block(self.scheme(), PRIVATE, &self.to_der()?),
            None => pem_block(self.scheme(), PRIVATE, self.as_bytes()),
        })
    }

    /// Signs deterministically, for a verifier that gives the same `context`.
    ///
    /// # Errors
    /// [`Error::ContextTooLong`], [`Error::MessageChanged`], [`Error::FaultDetected`] or
    /// [`Error::RetriesExhausted`].
    pub fn sign_with_context(&self, message: &[u8], context: &[u8]) -> Result<Vec<u8>, AnyError> {
        self.sign(message, context, DETERMINISTIC)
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
        with_random(rng, |random| self.sign(message, context, random))
    }

    fn sign(&self, message: &[u8], context: &[u8], random: &[u8; 32]) -> Signed {
        if let Sign::Whole(sign) = self.scheme().signer()?.sign {
            let context = self.scheme().context(context)?;
            return sign(self.pair(), message, context, random);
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
        let scheme = self.scheme();
        match scheme.signer()?.sign {
            Sign::InPieces(start) => Ok(AnySigning(start(self.pair(), scheme.context(context)?))),
            Sign::Whole(_) => Err(scheme.lacks("signing in pieces")),
        }
    }

    /// Signs a digest deterministically. Only `verify_prehashed` accepts the result.
    ///
    /// # Errors
    /// [`AnyError::Unsupported`], [`Error::ContextTooLong`], [`Error::FaultDetected`] or
    /// [`Error::RetriesExhausted`].
    pub fn sign_prehashed(&self, digest: &Prehashed, context: &[u8]) -> Result<Vec<u8>, AnyError> {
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
    ) -> Result<Vec<u8>, AnyError> {
        with_random(rng, |random| self.sign_digest(digest, context, random))
    }

    fn sign_digest(&self, digest: &Prehashed, context: &[u8], random: &[u8; 32]) -> Signed {
        let sign = self.scheme().digests()?.sign;
        sign(self.pair(), digest, self.scheme().context(context)?, random)
    }

    /// Signs mu deterministically. The result is an ordinary signature of the message behind it.
    ///
    /// # Errors
    /// [`AnyError::Unsupported`], [`Error::FaultDetected`] or [`Error::RetriesExhausted`].
    pub fn sign_mu(&self, mu: &[u8; 64]) -> Result<Vec<u8>, AnyError> {
        (self.scheme().digests()?.sign_mu)(self.pair(), mu, DETERMINISTIC)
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
        let sign = self.scheme().digests()?.sign_mu;
        with_random(rng, |random| sign(self.pair(), mu, random))
    }
}

impl fmt::Debug for AnySigningKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AnySigningKey<{}>(..)", self.scheme())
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
        self.0.finish(DETERMINISTIC)
    }

    /// The hedged form of [`finish`](Self::finish).
    ///
    /// # Errors
    /// Also [`Error::RandomSource`].
    pub fn finish_with_rng<R: TryCryptoRng + ?Sized>(
        self,
        rng: &mut R,
    ) -> Result<Vec<u8>, AnyError> {
        with_random(rng, |random| self.0.finish(random))
    }
}

#[cfg(all(test, feature = "ml-dsa"))]
mod tests {
    use super::super::erased::sign_whole;
    use super::*;

    #[test]
    fn a_signature_that_does_not_verify_is_withheld() {
        let scheme = "ml-dsa-44".parse().unwrap();
        let [mut key, other] = [1, 2].map(|n| AnySigningKey::from_slice(scheme, &[n; 32]).unwrap());
        key.public = other.public;
        let context = scheme.context(b"").unwrap();
        for result in [
            sign_whole::<crate::ml_dsa::MlDsa44>(key.pair(), b"m", context, &[3; 32]),
            key.start_sign(b"").unwrap().finish(),
            key.sign_prehashed(&crate::PreHash::Sha512.digest(b"m"), b""),
            key.sign_mu(&[0; 64]),
        ] {
            assert_eq!(result, Err(AnyError::Withheld));
        }
    }
}
