//! A short name for a public key.

use core::fmt;

use pkcs8::SubjectPublicKeyInfoRef;
use pkcs8::der::asn1::BitStringRef;
use pkcs8::der::{self, Encode};
use sha2::{Digest, Sha256};

use crate::der::assigned_algorithm;
use crate::{Form, Scheme, VerifyingKey};

/// The SHA-256 digest that names a public key. It displays as the program prints it: `SHA256:` and
/// 64 hexadecimal digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint([u8; 32]);

impl Fingerprint {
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
        let mut hasher = Hasher(Sha256::new());
        match const { assigned_algorithm::<S>() } {
            Some(algorithm) => BitStringRef::from_bytes(self.as_bytes())
                .and_then(|subject_public_key| {
                    let info = SubjectPublicKeyInfoRef {
                        algorithm,
                        subject_public_key,
                    };
                    info.encode(&mut hasher)
                })
                .expect("a key is far below DER's limit on length"),
            None => {
                for part in [S::NAME.as_bytes(), &[0], self.as_bytes()] {
                    hasher.0.update(part);
                }
            }
        }
        Fingerprint(hasher.0.finalize().into())
    }
}

struct Hasher(Sha256);

impl der::Writer for Hasher {
    fn write(&mut self, bytes: &[u8]) -> der::Result<()> {
        self.0.update(bytes);
        Ok(())
    }
}
