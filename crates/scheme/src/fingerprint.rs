//! A short name for a public key.

use core::fmt;

use pkcs8::AlgorithmIdentifierRef;
use pkcs8::der::{self, Encode};
use sha2::{Digest, Sha256};

use crate::der::{FITS, assigned_algorithm, public_key_info};
use crate::{Form, Scheme, VerifyingKey};

/// The SHA-256 digest that names a public key. It displays as the program prints it: `SHA256:` and
/// 64 hexadecimal digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint([u8; 32]);

impl Fingerprint {
    #[doc(hidden)]
    pub fn new(name: &str, algorithm: Option<AlgorithmIdentifierRef<'_>>, key: &[u8]) -> Self {
        let mut hasher = Hasher(Sha256::new());
        if let Some(algorithm) = algorithm {
            let info = public_key_info(algorithm, key);
            info.encode(&mut hasher).expect(FITS);
        } else {
            for part in [name.as_bytes(), &[0], key] {
                hasher.0.update(part);
            }
        }
        Self(hasher.0.finalize().into())
    }

    /// The digest.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SHA256:")?;
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl fmt::Debug for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<S: Scheme, F: Form> VerifyingKey<S, F> {
    /// SHA-256 of the SubjectPublicKeyInfo or, for a scheme that has none, of the scheme's name, a
    /// zero byte and the raw key.
    ///
    /// ```
    /// # use pqseal::{Keypair, PreHash, ml_dsa::MlDsa65};
    /// # let key = pqseal::SigningKey::<MlDsa65>::from_seed(&[7; 32]).verifying_key();
    /// let digest = PreHash::Sha256.digest(key.write_der(&mut [0; 2000])?);
    /// assert_eq!(key.fingerprint().as_bytes(), digest.as_bytes());
    /// assert!(key.fingerprint().to_string().starts_with("SHA256:"));
    /// # Ok::<(), pqseal::Error>(())
    /// ```
    pub fn fingerprint(&self) -> Fingerprint {
        let algorithm = const { assigned_algorithm::<S>() };
        Fingerprint::new(S::NAME, algorithm, self.as_bytes())
    }
}

struct Hasher(Sha256);

impl der::Writer for Hasher {
    fn write(&mut self, bytes: &[u8]) -> der::Result<()> {
        self.0.update(bytes);
        Ok(())
    }
}
