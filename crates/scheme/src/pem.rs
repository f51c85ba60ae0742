//! Keys as PEM, and the encoding traits of `pkcs8`. These allocate.

use alloc::string::String;

use pkcs8::{
    Document, EncodePrivateKey, EncodePublicKey, KeyError, LineEnding, SecretDocument, spki,
};
use zeroize::Zeroizing;

use crate::der::{FITS, algorithm, malformed, public_key_info};
use crate::key_file::{Block, ENCRYPTED, KeyFile, PRIVATE, PUBLIC};
use crate::text::Secret;
use crate::{Error, Form, Keypair, OidScheme, Pkcs8Form, SigningKey, VerifyingKey};

fn der_in(block: Option<&Block>, label: &str) -> Result<Secret, Error> {
    match block {
        Some(block) if block.label == label => block.bytes().ok_or(Error::MalformedEncoding),
        Some(block) if block.label == ENCRYPTED => Err(Error::EncryptedKey),
        Some(_) => Err(Error::WrongAlgorithm),
        None => Err(Error::MalformedEncoding),
    }
}

fn public_half<S: OidScheme>(file: &KeyFile) -> Result<VerifyingKey<S>, Error> {
    VerifyingKey::from_der(&der_in(file.public.as_ref(), PUBLIC)?)
}

fn private_half<S: OidScheme>(file: &KeyFile) -> Result<SigningKey<S>, Error> {
    SigningKey::from_der(&der_in(file.private.as_ref(), PRIVATE)?)
}

/// Holds `key` to the certificates of `file`, and to its `other` half if it has one.
fn check_company<S: OidScheme>(
    key: &VerifyingKey<S>,
    other: Option<Result<VerifyingKey<S>, Error>>,
    file: &KeyFile,
) -> Result<(), Error> {
    match other {
        Some(Ok(other)) if other != *key => Err(Error::DifferentKeys),
        Some(Err(Error::WrongAlgorithm)) => Err(Error::DifferentKeys),
        Some(Err(error)) => Err(error),
        _ if file.certified().excludes(key.as_bytes()) => Err(Error::DifferentKeys),
        _ => Ok(()),
    }
}

impl<S: OidScheme> VerifyingKey<S> {
    /// Reads a `PUBLIC KEY` block, with lines of any width and any text around it.
    ///
    /// # Errors
    /// As [`from_der`](Self::from_der), or [`Error::DifferentKeys`] if the text also has a half or
    /// a certificate of another key. An encrypted half cannot be compared.
    ///
    /// # Examples
    /// ```
    /// # use pqseal::{Keypair, Signer, ml_dsa::MlDsa65};
    /// # let key = pqseal::SigningKey::<MlDsa65>::from_seed(&[7; 32]);
    /// let pem = key.verifying_key().to_pem();
    /// assert_eq!(pqseal::VerifyingKey::from_pem(&pem)?, key.verifying_key());
    /// # Ok::<(), pqseal::Error>(())
    /// ```
    pub fn from_pem(pem: &str) -> Result<Self, Error> {
        let file = KeyFile::read(pem.as_bytes())?;
        let key = public_half(&file)?;
        let plain = file.private.as_ref().filter(|half| half.label != ENCRYPTED);
        let other = plain.map(|_| match &private_half::<S>(&file) {
            Ok(private) => Ok(private.verifying_key()),
            Err(error) => Err(*error),
        });
        check_company(&key, other, &file)?;
        Ok(key)
    }
}

impl<S: OidScheme, F: Form> VerifyingKey<S, F> {
    /// Writes a `PUBLIC KEY` block.
    pub fn to_pem(&self) -> String {
        self.to_public_key_pem(LineEnding::LF).expect(FITS)
    }
}

impl<S: OidScheme> SigningKey<S> {
    /// Reads and validates a `PRIVATE KEY` block, with lines of any width and any text around it.
    ///
    /// # Errors
    /// As [`from_der`](Self::from_der), [`Error::EncryptedKey`], or [`Error::DifferentKeys`] if the
    /// text also has a half or a certificate of another key.
    pub fn from_pem(pem: &str) -> Result<Self, Error> {
        let file = KeyFile::read(pem.as_bytes())?;
        // Not moved with `?`: each move takes the key's size in stack.
        let key = private_half::<S>(&file);
        if let Ok(key) = &key {
            let other = file.public.as_ref().map(|_| public_half(&file));
            check_company(&key.verifying_key(), other, &file)?;
        }
        key
    }
}

impl<S: OidScheme, F: Form> SigningKey<S, F> {
    /// Writes a `PRIVATE KEY` block.
    ///
    /// # Errors
    /// [`Error::MissingSeed`].
    ///
    /// # Examples
    /// ```
    /// use pqseal::{Pkcs8Form, SigningKey, ml_dsa::MlDsa65};
    ///
    /// # let key = pqseal::SigningKey::<MlDsa65>::from_seed(&[7; 32]);
    /// let pem = key.to_pem(Pkcs8Form::Seed)?;
    /// assert_eq!(SigningKey::from_pem(&pem)?, key);
    /// # Ok::<(), pqseal::Error>(())
    /// ```
    pub fn to_pem(&self, form: Pkcs8Form) -> Result<Zeroizing<String>, Error> {
        let document = self.document(Some(form))?;
        document.to_pem(PRIVATE, LineEnding::LF).map_err(malformed)
    }

    fn document(&self, form: Option<Pkcs8Form>) -> Result<SecretDocument, Error> {
        SecretDocument::encode_msg(&self.info(form)?).map_err(malformed)
    }
}

impl<S: OidScheme, F: Form> EncodePublicKey for VerifyingKey<S, F> {
    fn to_public_key_der(&self) -> spki::Result<Document> {
        public_key_info(algorithm::<S>(), self.as_bytes()).try_into()
    }
}

/// Writes the seed if the key has it, and otherwise the expanded key.
impl<S: OidScheme, F: Form> EncodePrivateKey for SigningKey<S, F> {
    fn to_pkcs8_der(&self) -> pkcs8::Result<SecretDocument> {
        self.document(None).or(Err(KeyError::Invalid.into()))
    }
}
