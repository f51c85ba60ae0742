//! A root, a request and a leaf by `x509-cert`: RFC 9881.

use std::time::Duration;

use pqseal::any::AnyVerifyingKey;
use pqseal::rand_core::UnwrapErr;
use pqseal::{Keypair, OidScheme, SigningKey, SysRng};
use x509_cert::builder::profile::{BuilderProfile, cabf::Root};
use x509_cert::builder::{self, Builder, CertificateBuilder};
use x509_cert::der::Encode;
use x509_cert::der::asn1::{BitString, Ia5String};
use x509_cert::ext::pkix::name::GeneralName;
use x509_cert::ext::pkix::{
    AuthorityKeyIdentifier, BasicConstraints, ExtendedKeyUsage, KeyUsage, KeyUsages,
    SubjectAltName, SubjectKeyIdentifier,
};
use x509_cert::ext::{Extension, ToExtension};
use x509_cert::name::Name;
use x509_cert::request::{CertReq, RequestBuilder};
use x509_cert::serial_number::SerialNumber;
use x509_cert::spki::{ObjectIdentifier, SubjectPublicKeyInfoRef};
use x509_cert::time::Validity;
use x509_cert::{AlgorithmIdentifier, Certificate, SubjectPublicKeyInfo, TbsCertificate};

use crate::Result;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// Makes a self-signed root for ten years. `name` needs CN, O and C.
pub fn root<S: OidScheme>(key: &SigningKey<S>, name: &str) -> Result<Certificate> {
    let public = SubjectPublicKeyInfo::from_key(&key.verifying_key())?;
    certify(key, Root::new(false, name.parse()?)?, public, 3650 * DAY)
}

/// Asks for a certificate, and proves that the asker has the key.
pub fn request<S: OidScheme>(key: &SigningKey<S>, name: &str) -> Result<CertReq> {
    Ok(RequestBuilder::new(name.parse()?)?.build_with_rng(key, &mut UnwrapErr(SysRng))?)
}

/// What the issuer vouches for. It decides this itself, and takes only the key from a request.
pub struct Leaf<'a> {
    /// The subject, such as `CN=Releases`.
    pub subject: Name,
    /// The DNS name, for a TLS server.
    pub host: Option<&'a str>,
    /// The extended key usages, such as `ID_KP_SERVER_AUTH`. At least one.
    pub purposes: &'a [ObjectIdentifier],
}

/// Issues a leaf for ninety days.
pub fn issue<S: OidScheme>(
    root_key: &SigningKey<S>,
    root: &Certificate,
    request: &CertReq,
    leaf: Leaf<'_>,
) -> Result<Certificate> {
    let root = root.tbs_certificate();
    if *root.subject_public_key_info() != SubjectPublicKeyInfo::from_key(root_key.as_ref())? {
        return Err("the key is not the root's".into());
    }
    check_request(request)?;
    let profile = Issued(root.subject(), leaf);
    certify(root_key, profile, request.info.public_key.clone(), 90 * DAY)
}

/// Checks a request's signature under its own key.
pub fn check_request(request: &CertReq) -> Result<()> {
    let (info, signature) = (&request.info, whole_bytes(&request.signature)?);
    verify(
        &info.public_key,
        &request.algorithm,
        &info.to_der()?,
        signature,
    )
}

/// Checks that `issuer`'s key signed `certificate`, and **nothing else**: no name, date or usage.
pub fn check_signature(certificate: &Certificate, issuer: &Certificate) -> Result<()> {
    let signed = certificate.tbs_certificate();
    if signed.signature() != certificate.signature_algorithm() {
        return Err("the certificate names two signature algorithms".into());
    }
    let key = issuer.tbs_certificate().subject_public_key_info();
    verify(
        key,
        signed.signature(),
        &signed.to_der()?,
        whole_bytes(certificate.signature())?,
    )
}

/// A key and its signatures have the same identifier, and the context is empty.
pub(crate) fn verify(
    key: &SubjectPublicKeyInfo,
    algorithm: &AlgorithmIdentifier,
    message: &[u8],
    signature: &[u8],
) -> Result<()> {
    if *algorithm != key.algorithm {
        return Err("the signature's algorithm is not the key's".into());
    }
    let key = AnyVerifyingKey::from_der(&key.to_der()?)?;
    Ok(key.verify_with_context(message, b"", signature)?)
}

fn whole_bytes(signature: &BitString) -> Result<&[u8]> {
    Ok(signature
        .as_bytes()
        .ok_or(pqseal::Error::MalformedSignature)?)
}

fn certify<S: OidScheme>(
    issuer_key: &SigningKey<S>,
    profile: impl BuilderProfile,
    public: SubjectPublicKeyInfo,
    lifetime: Duration,
) -> Result<Certificate> {
    let rng = &mut UnwrapErr(SysRng);
    let (serial, validity) = (SerialNumber::generate(rng), Validity::from_now(lifetime)?);
    let builder = CertificateBuilder::new(profile, serial, validity, public)?;
    Ok(builder.build_with_rng(issuer_key, rng)?)
}

/// An issuer's name and its leaf. The profiles of `x509-cert` have no leaf that signs files.
struct Issued<'a>(&'a Name, Leaf<'a>);

impl BuilderProfile for Issued<'_> {
    fn get_issuer(&self, _: &Name) -> Name {
        self.0.clone()
    }

    fn get_subject(&self) -> Name {
        self.1.subject.clone()
    }

    fn build_extensions(
        &self,
        key: SubjectPublicKeyInfoRef<'_>,
        issuer_key: SubjectPublicKeyInfoRef<'_>,
        _: &TbsCertificate,
    ) -> builder::Result<Vec<Extension>> {
        let Leaf {
            subject,
            host,
            purposes,
        } = &self.1;
        let not_a_ca = BasicConstraints {
            ca: false,
            path_len_constraint: None,
        };
        let mut extensions = vec![
            not_a_ca.to_extension(subject, &[])?,
            // RFC 9881, section 5, forbids every usage that enciphers.
            KeyUsage(KeyUsages::DigitalSignature.into()).to_extension(subject, &[])?,
            ExtendedKeyUsage(purposes.to_vec()).to_extension(subject, &[])?,
            SubjectKeyIdentifier::try_from(key)?.to_extension(subject, &[])?,
            AuthorityKeyIdentifier::try_from(issuer_key)?.to_extension(subject, &[])?,
        ];
        if let Some(host) = host {
            let names = SubjectAltName(vec![GeneralName::DnsName(Ia5String::new(host)?)]);
            extensions.push(names.to_extension(subject, &[])?);
        }
        Ok(extensions)
    }
}
