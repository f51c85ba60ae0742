//! Keys as PEM, and the encoding traits of `pkcs8`. These allocate.

use alloc::string::String;

use pkcs8::{
    Document, EncodePrivateKey, EncodePublicKey, KeyError, LineEnding, SecretDocument, spki,
};
use zeroize::Zeroizing;

use crate::der::malformed;
use crate::{Error, Form, OidScheme, Pkcs8Form, SigningKey, VerifyingKey};

const PUBLIC_LABEL: &str = "PUBLIC KEY";
const PRIVATE_LABEL: &str = "PRIVATE KEY";

fn decode(pem: &str, label: &str) -> Result<SecretDocument, Error> {
    match SecretDocument::from_pem(pem.trim_end()) {
        Ok((found, document)) if found == label => Ok(document),
        _ => Err(Error::MalformedEncoding),
    }
}

impl<S: OidScheme> VerifyingKey<S> {
    /// Reads a `PUBLIC KEY` block.
    ///
    /// # Errors
    /// As [`from_der`](Self::from_der).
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
        Self::from_der(decode(pem, PUBLIC_LABEL)?.as_bytes())
    }
}

impl<S: OidScheme, F: Form> VerifyingKey<S, F> {
    /// Writes a `PUBLIC KEY` block.
    pub fn to_pem(&self) -> String {
        let pem = self.to_public_key_pem(LineEnding::LF);
        pem.expect("a key is far below DER's limit on length")
    }
}

impl<S: OidScheme> SigningKey<S> {
    /// Reads and validates a `PRIVATE KEY` block in any [`Pkcs8Form`].
    ///
    /// # Errors
    /// As [`from_der`](Self::from_der).
    pub fn from_pem(pem: &str) -> Result<Self, Error> {
        Self::from_der(decode(pem, PRIVATE_LABEL)?.as_bytes())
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
        let document = self.document(form)?;
        document
            .to_pem(PRIVATE_LABEL, LineEnding::LF)
            .map_err(malformed)
    }

    fn document(&self, form: Pkcs8Form) -> Result<SecretDocument, Error> {
        SecretDocument::encode_msg(&self.info(form)?).map_err(malformed)
    }
}

impl<S: OidScheme, F: Form> EncodePublicKey for VerifyingKey<S, F> {
    fn to_public_key_der(&self) -> spki::Result<Document> {
        self.info()?.try_into()
    }
}

/// Writes the seed if the key has it, and otherwise the expanded key.
impl<S: OidScheme, F: Form> EncodePrivateKey for SigningKey<S, F> {
    fn to_pkcs8_der(&self) -> pkcs8::Result<SecretDocument> {
        let form = self
            .short_key()
            .map_or(Pkcs8Form::Expanded, |_| Pkcs8Form::Seed);
        self.document(form).or(Err(KeyError::Invalid.into()))
    }
}
