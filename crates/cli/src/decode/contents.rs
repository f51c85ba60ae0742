//! What a file holds.

use pqseal::any::{AnyScheme, AnyVerifyingKey};
use pqseal_scheme::key_file::Certified;

use crate::Secret;
use crate::failure::{Result, refuse};

pub const DIFFERENT_KEYS: &str =
    "holds the halves of different keys; put each key in a file of its own";

/// What a file holds, before any key is validated.
pub enum Contents {
    Public(AnyScheme, Vec<u8>),
    /// A raw private key under a label.
    Private(AnyScheme, Secret),
    Pkcs8(AnyScheme, Secret),
    /// An EncryptedPrivateKeyInfo: of PKCS#8, or of a raw key of the scheme in the label.
    Encrypted(Option<AnyScheme>, Vec<u8>),
    /// Bytes that only their length can identify.
    Raw(Secret),
    /// One of the above, from a PEM file with more blocks.
    Accompanied(Box<Contents>, Company),
}

impl Contents {
    /// The key itself, and what it must agree with.
    pub fn parts(&self) -> (&Self, Option<&Company>) {
        match self {
            Self::Accompanied(main, company) => (main, Some(company)),
            _ => (self, None),
        }
    }

    /// The scheme that a label or an OID names.
    pub fn scheme(&self) -> Option<AnyScheme> {
        match self {
            Self::Public(scheme, _) | Self::Private(scheme, _) | Self::Pkcs8(scheme, _) => {
                Some(*scheme)
            }
            Self::Encrypted(label, _) => *label,
            Self::Raw(_) => None,
            Self::Accompanied(main, _) => main.scheme(),
        }
    }
}

/// The half of a key that a command needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Public,
    Private,
}

/// What else a PEM file says about its key, all of which must agree.
pub struct Company {
    /// The public half, raw, if it stands beside the private one.
    pub(super) public: Option<(AnyScheme, Vec<u8>)>,
    pub(super) certified: Certified,
}

impl Company {
    pub fn check(&self, key: &AnyVerifyingKey) -> Result<()> {
        if let Some((scheme, raw)) = &self.public
            && (*scheme, &raw[..]) != (key.scheme(), key.as_bytes())
        {
            refuse!("{DIFFERENT_KEYS}");
        }
        if self.certified.excludes(key.as_bytes()) {
            refuse!(
                "holds a key and the certificate of a different key; put each in a file of its own"
            );
        }
        Ok(())
    }
}
