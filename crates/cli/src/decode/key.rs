//! Settles which scheme a decoded key belongs to, and validates it.

use super::{Contents, Role, describe_len, fitted, meanings};
use crate::failure::{Result, refuse};
use crate::schemes::{Entry, PrivateKey, PublicKey, Source, TABLE};

/// A valid key: a public one, or both halves.
pub struct Key {
    pub scheme: &'static Entry,
    pub public: Box<dyn PublicKey>,
    pub private: Option<Box<dyn PrivateKey>>,
}

impl Key {
    pub fn from_public(scheme: &'static Entry, raw: &[u8]) -> Result<Self> {
        let public = (scheme.public_key)(raw);
        if let (Err(_), [first @ (0x00 | 0xff), rest @ ..]) = (&public, raw)
            && rest.iter().all(|byte| byte == first)
        {
            refuse!("the key is malformed: it is blank or erased, with {first:#04x} in every byte");
        }
        Ok(Self {
            scheme,
            public: public?,
            private: None,
        })
    }

    pub fn from_private(scheme: &'static Entry, source: Source<'_>) -> Result<Self> {
        let private = (scheme.signer()?.private_key)(source)?;
        Ok(Self {
            scheme,
            public: (scheme.public_key)(private.public_raw())?,
            private: Some(private),
        })
    }
}

/// Validates `contents`, which must agree with the `--scheme` in `chosen`. `role` decides only if
/// one scheme's public and private keys are equally long.
pub fn key(contents: &Contents, chosen: Option<&'static Entry>, role: Role) -> Result<Key> {
    check_scheme(contents, chosen)?;
    match contents {
        Contents::Public(scheme, raw) => Key::from_public(scheme, raw),
        Contents::Private(scheme, raw) => Key::from_private(scheme, Source::Raw(raw)),
        Contents::Pkcs8(scheme, der) => Key::from_private(scheme, Source::Pkcs8(der)),
        Contents::Encrypted(..) => refuse!("is an encrypted private key"),
        Contents::Raw(raw) => raw_key(raw, chosen, role),
        Contents::Accompanied(main, company) => {
            let key = key(main, chosen, role)?;
            company.check(&key)?;
            Ok(key)
        }
    }
}

/// Refuses a `--scheme` other than the one that the file names.
pub fn check_scheme(contents: &Contents, chosen: Option<&Entry>) -> Result<()> {
    match (contents.scheme().zip(chosen)).map(|(found, chosen)| (found.name, chosen.name)) {
        Some((found, chosen)) if found != chosen => {
            refuse!("is a key of {found}, but --scheme says {chosen}")
        }
        _ => Ok(()),
    }
}

fn raw_key(raw: &[u8], chosen: Option<&'static Entry>, role: Role) -> Result<Key> {
    let candidates = |len| {
        let rows = chosen.map_or(TABLE, std::slice::from_ref).iter();
        rows.filter(move |row| row.public_len == len || row.is_private_len(len))
    };
    let raw = fitted(raw, |len| candidates(len).next().is_some());
    let len = raw.len();
    let scheme = match (&candidates(len).collect::<Vec<_>>()[..], chosen) {
        ([only], _) => *only,
        ([], None) => refuse!("is not a key: it {}", describe_len(len)),
        ([], Some(Entry { name, .. })) => {
            refuse!("is not a key of {name}: it {}", describe_len(len))
        }
        _ => refuse!(
            "its length is ambiguous: {len} bytes can be {}; say which with --scheme",
            meanings(len).join(", or ")
        ),
    };
    if scheme.is_private_len(len) && (role == Role::Private || scheme.public_len != len) {
        return Key::from_private(scheme, Source::Raw(raw));
    }
    Key::from_public(scheme, raw)
}
