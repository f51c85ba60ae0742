//! Loads private keys, and signs handshakes.

use std::sync::Arc;

use pqseal::ml_dsa::{MlDsa44, MlDsa65, MlDsa87};
use pqseal::{Error, PreparedSigningKey, SysRng};
use rustls::crypto::KeyProvider;
use rustls::pki_types::{PrivateKeyDer, SubjectPublicKeyInfoDer};
use rustls::sign::{Signer, SigningKey, public_key_to_spki};
use rustls::{OtherError, SignatureAlgorithm, SignatureScheme};
use zeroize::Zeroize;

use crate::set::Set;

/// Loads ML-DSA keys, and leaves the others to `base`.
#[derive(Debug)]
pub(crate) struct Loader {
    pub base: &'static dyn KeyProvider,
}

impl KeyProvider for Loader {
    fn load_private_key(
        &self,
        mut der: PrivateKeyDer<'static>,
    ) -> Result<Arc<dyn SigningKey>, rustls::Error> {
        let PrivateKeyDer::Pkcs8(pkcs8) = &der else {
            return self.base.load_private_key(der);
        };
        let mut results = [load::<MlDsa44>, load::<MlDsa65>, load::<MlDsa87>]
            .into_iter()
            .map(|load| load(pkcs8.secret_pkcs8_der()));
        match results.find(|result| !matches!(result, Err(Error::WrongAlgorithm))) {
            None => self.base.load_private_key(der),
            // Perhaps not ML-DSA at all, and in a dialect that `base` reads.
            Some(Err(cause @ Error::MalformedEncoding)) => {
                self.base.load_private_key(der).or(Err(failure(cause)))
            }
            Some(result) => {
                der.zeroize();
                result.map_err(failure)
            }
        }
    }
}

fn load<S: Set>(der: &[u8]) -> Result<Arc<dyn SigningKey>, Error> {
    // Not moved with `?`, which would leave a copy that nothing wipes.
    match &pqseal::SigningKey::<S>::from_der(der) {
        Ok(key) => Ok(Arc::new(Key(Arc::new(key.prepare())))),
        Err(cause) => Err(*cause),
    }
}

fn failure(cause: Error) -> rustls::Error {
    OtherError(Arc::new(cause)).into()
}

#[derive(Clone, Debug)]
struct Key<S: Set>(Arc<PreparedSigningKey<S>>);

impl<S: Set> SigningKey for Key<S> {
    fn choose_scheme(&self, offered: &[SignatureScheme]) -> Option<Box<dyn Signer>> {
        (offered.contains(&S::IN_TLS)).then(|| Box::new(self.clone()) as _)
    }

    fn public_key(&self) -> Option<SubjectPublicKeyInfoDer<'_>> {
        Some(public_key_to_spki(&S::IN_CERTIFICATES, (*self.0).as_ref()))
    }

    /// This is TLS 1.2's name for the algorithm, and ML-DSA has none.
    fn algorithm(&self) -> SignatureAlgorithm {
        SignatureAlgorithm::Unknown(0)
    }
}

impl<S: Set> Signer for Key<S> {
    fn sign(&self, message: &[u8]) -> Result<Vec<u8>, rustls::Error> {
        let signature = self.0.sign_with_rng_and_context(&mut SysRng, message, b"");
        Ok(signature.map_err(failure)?.as_bytes().to_vec())
    }

    fn scheme(&self) -> SignatureScheme {
        S::IN_TLS
    }
}
