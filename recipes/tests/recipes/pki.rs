//! A root and its leaves, as the first recipe makes them.

use pqseal::ml_dsa::MlDsa65;
use pqseal::{OidScheme, Pkcs8Form, SigningKey};
use pqseal_recipes::{Result, x509};
use x509_cert::Certificate;
use x509_cert::der::{EncodePem, pem::LineEnding};
use x509_cert::request::CertReq;
use x509_cert::spki::ObjectIdentifier;

pub const HOST: &str = "localhost";

pub fn pem(value: &impl EncodePem) -> String {
    value.to_pem(LineEnding::LF).unwrap()
}

/// A key with its certificate.
pub struct Holder<S: OidScheme = MlDsa65> {
    pub key: SigningKey<S>,
    pub certificate: Certificate,
}

impl<S: OidScheme> Holder<S> {
    /// Every root has the same name, so that only its key tells it from another.
    pub fn root(seed: u8) -> Self {
        let key = SigningKey::from_seed(&[seed; 32]);
        let certificate = x509::root(&key, "CN=Root,O=Example,C=DE").unwrap();
        Self { key, certificate }
    }

    pub fn issue(&self, request: &CertReq, purpose: ObjectIdentifier) -> Result<Certificate> {
        let leaf = x509::Leaf {
            subject: "CN=Leaf".parse()?,
            host: Some(HOST),
            purposes: &[purpose],
        };
        x509::issue(&self.key, &self.certificate, request, leaf)
    }

    pub fn leaf(&self, seed: u8, purpose: ObjectIdentifier) -> Self {
        let key = SigningKey::from_seed(&[seed; 32]);
        let certificate = self
            .issue(&x509::request(&key, "CN=Leaf").unwrap(), purpose)
            .unwrap();
        Self { key, certificate }
    }

    /// The certificate, then the private key.
    pub fn pem(&self) -> String {
        pem(&self.certificate) + &self.key.to_pem(Pkcs8Form::Seed).unwrap()
    }
}
