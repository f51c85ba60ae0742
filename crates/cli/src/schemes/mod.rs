//! The library's schemes, which are types, as values that a name or a file can choose.

mod keys;
mod table;
mod workload;

use pqseal::{
    Error, Scheme, Signature, SigningKey, SigningScheme, Status, StreamingScheme, VerifyingKey,
};

use crate::failure::{Failure, Result, refuse};
use crate::terminal::note;
use keys::{InMemory, Pair, Public, Standard, StandardScheme, Streaming, with_key_copies_wiped};
pub use keys::{Options, PrivateKey, PublicKey};
pub use table::TABLE;
pub use workload::Workload;

/// A row of [`TABLE`].
#[derive(Debug)]
pub struct Entry {
    pub name: &'static str,
    pub status: Status,
    pub public_len: usize,
    pub signature_len: usize,
    pub max_context_len: usize,
    /// Present for a scheme with PKCS#8, pre-hashing and an external mu.
    pub oid: Option<&'static str>,
    pub signer: Option<Signer>,
    /// Whether its signer takes seconds, and a time that depends on the key.
    pub variable_time: bool,
    pub public_key: fn(&[u8]) -> Result<Box<dyn PublicKey>>,
    pub check_signature: fn(&[u8]) -> std::result::Result<(), Error>,
}

/// The part of a row that only a scheme which signs has.
#[derive(Debug)]
pub struct Signer {
    pub secret_len: usize,
    pub short_len: usize,
    pub private_key: fn(Source<'_>) -> Result<Box<dyn PrivateKey>>,
    pub workload: fn() -> Result<Workload>,
}

/// Where a private key comes from.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Random,
    /// The expanded key or the short one; the length tells which.
    Raw(&'a [u8]),
    Pkcs8(&'a [u8]),
}

impl Entry {
    /// A scheme that the program cannot sign with.
    pub const fn verify_only<S: Scheme>() -> Self {
        Self {
            name: S::NAME,
            status: S::STATUS,
            public_len: S::PUBLIC_KEY_LEN,
            signature_len: S::SIGNATURE_LEN,
            max_context_len: S::MAX_CONTEXT_LEN,
            oid: None,
            signer: None,
            variable_time: false,
            public_key: |raw| Ok(Box::new(Public::<S>::new(&VerifyingKey::from_slice(raw)?))),
            check_signature: |raw| Signature::<S>::from_slice(raw).map(drop),
        }
    }

    /// A scheme whose signer needs the whole message in memory.
    pub const fn in_memory<S: SigningScheme>() -> Self {
        Self::signing::<S>(|source| {
            with_key_copies_wiped::<S>(|| Ok(Box::new(InMemory(Pair::<S>::new(&make(source)?)))))
        })
    }

    /// The same for a signer that is slow, and leaks through its time.
    pub const fn variable_time<S: SigningScheme>() -> Self {
        Self {
            variable_time: true,
            ..Self::in_memory::<S>()
        }
    }

    /// A scheme whose signer takes the message in pieces.
    pub const fn streaming<S: StreamingScheme>() -> Self {
        Self::signing::<S>(|source| {
            with_key_copies_wiped::<S>(|| Ok(Box::new(Streaming(Pair::<S>::new(&make(source)?)))))
        })
    }

    /// A parameter set of ML-DSA.
    const fn standard<S: StandardScheme>() -> Self {
        Self {
            oid: Some(S::OID),
            public_key: |raw| {
                let key = Public::<S>::new(&VerifyingKey::from_slice(raw)?);
                Ok(Box::new(Standard(key)))
            },
            ..Self::signing::<S>(|source| {
                with_key_copies_wiped::<S>(|| {
                    let key = match source {
                        Source::Pkcs8(der) => SigningKey::<S>::from_der(der).map_err(of_pkcs8)?,
                        _ => make(source)?,
                    };
                    Ok(Box::new(Standard(Streaming(Pair::new(&key)))))
                })
            })
        }
    }

    const fn signing<S: SigningScheme>(
        private_key: fn(Source<'_>) -> Result<Box<dyn PrivateKey>>,
    ) -> Self {
        Self {
            signer: Some(Signer {
                secret_len: S::SECRET_KEY_LEN,
                short_len: S::SHORT_KEY_LEN,
                private_key,
                workload: Workload::new::<S>,
            }),
            ..Self::verify_only::<S>()
        }
    }

    /// Finds a scheme by its name in either case.
    pub fn named(name: &str) -> Option<&'static Self> {
        TABLE.iter().find(|row| row.name.eq_ignore_ascii_case(name))
    }

    pub fn signer(&self) -> Result<&Signer> {
        match &self.signer {
            Some(signer) => Ok(signer),
            None => refuse!("{} has no signer: this program only verifies it", self.name),
        }
    }

    pub fn is_private_len(&self, len: usize) -> bool {
        let fits = |signer: &Signer| len == signer.secret_len || len == signer.short_len;
        self.signer.as_ref().is_some_and(fits)
    }

    pub fn check_context(&self, context: &[u8]) -> Result<()> {
        let (max, actual) = (self.max_context_len, context.len());
        if actual > max {
            refuse!("{}: {}", self.name, Error::ContextTooLong { max, actual });
        }
        Ok(())
    }

    /// Refuses `feature` for any scheme but ML-DSA.
    pub fn require_standard(&self, feature: &str) -> Result<()> {
        if self.oid.is_none() {
            refuse!(
                "{feature} is defined only for ML-DSA, not for {}",
                self.name
            );
        }
        Ok(())
    }

    /// Refuses to make keys or signatures that protect nothing, unless `--insecure` was given.
    pub fn require_secure(&self, insecure: bool) -> Result<()> {
        if self.status.is_insecure() && !insecure {
            let Self { name, status, .. } = self;
            refuse!("{name} is insecure ({status}); give --insecure to use it anyway");
        }
        self.warn_if_insecure();
        if self.variable_time {
            note(format_args!(
                "warning: this signer takes variable time, which can reveal the private key"
            ));
        }
        Ok(())
    }

    pub fn warn_if_insecure(&self) {
        let Self { name, status, .. } = self;
        if status.is_insecure() {
            note(format_args!(
                "warning: {name} is insecure ({status}); do not rely on its signatures"
            ));
        }
    }
}

fn make<S: SigningScheme>(source: Source<'_>) -> std::result::Result<SigningKey<S>, Error> {
    match source {
        Source::Random => SigningKey::try_generate(&mut pqseal::SysRng),
        Source::Raw(raw) if raw.len() == S::SHORT_KEY_LEN => SigningKey::from_short_key(raw),
        Source::Raw(raw) => SigningKey::from_slice(raw),
        Source::Pkcs8(_) => Err(Error::WrongAlgorithm),
    }
}

/// The file's reader has parsed the outer structure, so a fault of encoding lies within.
fn of_pkcs8(error: Error) -> Failure {
    match error {
        Error::MalformedEncoding | Error::WrongLength { .. } => Failure::new(
            "is PKCS#8, but the form of its private key is not supported: it is not one of RFC \
             9881, a bare seed, a bare expanded key or oqs-provider's",
        ),
        _ => error.into(),
    }
}

/// The names of the schemes that pass `test`, as "a, b or c".
pub fn names_where(test: impl Fn(&Entry) -> bool) -> Option<String> {
    let rows = TABLE.iter().filter(|row| test(row));
    let names: Vec<_> = rows.map(|row| row.name).collect();
    Some(match names.split_last()? {
        (only, []) => only.to_string(),
        (last, others) => format!("{} or {last}", others.join(", ")),
    })
}
