//! Settles which scheme a decoded key belongs to, and validates it.

use pqseal::Error;
use pqseal::any::{AnyError, AnyScheme, AnySigningKey, AnyVerifyingKey};

use super::contents::{Contents, Role};
use super::lengths::{describe_len, fitted, meanings};
use super::secrets;
use crate::Secret;
use crate::failure::{Failure, Result, refuse};
use crate::schemes;

/// A valid key: a public one, or both halves.
pub struct Key {
    pub public: AnyVerifyingKey,
    pub private: Option<AnySigningKey>,
}

impl Key {
    pub fn from_public(scheme: AnyScheme, raw: &[u8]) -> Result<Self> {
        let public = AnyVerifyingKey::from_slice(scheme, raw);
        if let (Err(_), [first @ (0x00 | 0xff), rest @ ..]) = (&public, raw)
            && rest.iter().all(|byte| byte == first)
        {
            refuse!("the key is malformed: it is blank or erased, with {first:#04x} in every byte");
        }
        let (public, private) = (public?, None);
        Ok(Self { public, private })
    }

    pub fn from_private(scheme: AnyScheme, raw: &[u8]) -> Result<Self> {
        schemes::require_signer(scheme)?;
        Ok(AnySigningKey::from_slice(scheme, raw)?.into())
    }

    pub fn scheme(&self) -> AnyScheme {
        self.public.scheme()
    }
}

impl From<AnySigningKey> for Key {
    fn from(key: AnySigningKey) -> Self {
        let (public, private) = (key.verifying_key(), Some(key));
        Self { public, private }
    }
}

/// What a key file holds: PKCS#8 if the scheme has it, and otherwise the expanded key.
pub fn stored(key: &AnySigningKey) -> Result<Secret> {
    Ok(match key.scheme().oid() {
        Some(_) => key.to_der()?,
        None => Secret::new(key.as_bytes().into()),
    })
}

/// The file's reader has parsed the outer structure, so a fault of encoding lies within.
fn of_pkcs8(error: AnyError) -> Failure {
    match error.into() {
        Error::MalformedEncoding | Error::WrongLength { .. } => Failure::new(
            "is PKCS#8, but the form of its private key is not supported: it is not one of RFC \
             9881 or RFC 10073, a bare seed, a bare expanded key or oqs-provider's",
        ),
        _ => error.into(),
    }
}

/// Validates `contents`, which must agree with the `--scheme` in `chosen`. `role` decides only if
/// one scheme's public and private keys are equally long.
pub fn key(contents: &Contents, chosen: Option<AnyScheme>, role: Role) -> Result<Key> {
    check_scheme(contents, chosen)?;
    match contents {
        Contents::Public(scheme, raw) => Key::from_public(*scheme, raw),
        Contents::Private(scheme, raw) => Key::from_private(*scheme, raw),
        Contents::Pkcs8(_, der) => Ok(AnySigningKey::from_der(der).map_err(of_pkcs8)?.into()),
        Contents::Encrypted(..) => refuse!("is an encrypted private key"),
        Contents::Raw(raw) => raw_key(raw, chosen, role),
        Contents::Accompanied(main, company) => {
            let key = key(main, chosen, role)?;
            company.check(&key.public)?;
            Ok(key)
        }
    }
}

/// Refuses a `--scheme` other than the one that the file names.
pub fn check_scheme(contents: &Contents, chosen: Option<AnyScheme>) -> Result<()> {
    match contents.scheme().zip(chosen) {
        Some((found, chosen)) if found != chosen => {
            refuse!("is a key of {found}, but --scheme says {chosen}")
        }
        _ => Ok(()),
    }
}

fn raw_key(raw: &[u8], chosen: Option<AnyScheme>, role: Role) -> Result<Key> {
    let rows = schemes::narrowed(chosen);
    let candidates = |len| (rows.clone()).filter(move |&row| schemes::is_key_len(row, len));
    let raw = fitted(raw, |len| candidates(len).next().is_some());
    let len = raw.len();
    // An expanded key vouches for itself, so another scheme's public key of its length is no rival.
    let expanded = candidates(len).filter(|row| row.secret_key_len() == Some(len));
    if let [only] = expanded.collect::<Vec<_>>()[..]
        && candidates(len).count() > 1
        && let Ok(key) = Key::from_private(only, raw)
    {
        return Ok(key);
    }
    let scheme = match (&candidates(len).collect::<Vec<_>>()[..], chosen) {
        ([only], _) => *only,
        ([], None) => refuse!("is not a key: it {}", describe_len(len)),
        ([], Some(name)) => refuse!("is not a key of {name}: it {}", describe_len(len)),
        _ => refuse!(
            "its length is ambiguous: {len} bytes can be {}; say which with --scheme",
            meanings(len).join(", or ")
        ),
    };
    if schemes::is_private_len(scheme, len)
        && (role == Role::Private || scheme.public_key_len() != len)
    {
        return Key::from_private(scheme, raw);
    }
    // Where the length is also that of a private key, nothing has looked yet.
    if schemes::is_any_private_len(len) && secrets::are_in(raw) {
        refuse!("holds bytes of a private key, so it is no public key of {scheme}; keep it secret");
    }
    Key::from_public(scheme, raw)
}
