//! Arguments that several commands take.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use pqseal::PreHash;

use crate::failure::Result;
use crate::schemes::{Entry, Options};

#[derive(clap::Args)]
pub struct KeyArgs {
    /// The key file: PEM, DER, raw bytes, hex or base64
    #[arg(short, long, value_name = "KEY")]
    pub key: PathBuf,
    /// The scheme of a raw key whose length does not settle it
    #[arg(long, value_name = "NAME", value_parser = scheme)]
    pub scheme: Option<&'static Entry>,
    /// Read an encrypted key's passphrase from the first line of this file, not from the terminal
    #[arg(long, value_name = "FILE")]
    pub passphrase_file: Option<PathBuf>,
}

impl KeyArgs {
    /// The files that these arguments read.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        std::iter::once(&*self.key).chain(self.passphrase_file.as_deref())
    }
}

#[derive(clap::Args)]
pub struct MessageArgs {
    /// Text that binds the signature to a purpose; signer and verifier must give the same
    #[arg(short, long, value_name = "TEXT")]
    context: Option<OsString>,
    /// Use HashML-DSA with this hash function; signer and verifier must give the same
    #[arg(long, value_name = "HASH", value_parser = prehash(), ignore_case = true)]
    prehash: Option<PreHash>,
}

impl MessageArgs {
    /// The options, if `scheme` has them.
    pub fn options(&self, scheme: &Entry) -> Result<Options<'_>> {
        let (context, prehash) = (context_bytes(&self.context), self.prehash);
        scheme.check_context(context)?;
        if prehash.is_some() {
            scheme.require_standard("--prehash")?;
        }
        Ok(Options { context, prehash })
    }
}

pub fn context_bytes(context: &Option<OsString>) -> &[u8] {
    context.as_ref().map_or(&[], |text| text.as_encoded_bytes())
}

pub fn scheme(name: &str) -> std::result::Result<&'static Entry, &'static str> {
    Entry::named(name).ok_or("unknown scheme; `pqseal schemes` lists them")
}

const PRE_HASHES: [(&str, PreHash); 12] = [
    ("sha224", PreHash::Sha224),
    ("sha256", PreHash::Sha256),
    ("sha384", PreHash::Sha384),
    ("sha512", PreHash::Sha512),
    ("sha512-224", PreHash::Sha512_224),
    ("sha512-256", PreHash::Sha512_256),
    ("sha3-224", PreHash::Sha3_224),
    ("sha3-256", PreHash::Sha3_256),
    ("sha3-384", PreHash::Sha3_384),
    ("sha3-512", PreHash::Sha3_512),
    ("shake128", PreHash::Shake128),
    ("shake256", PreHash::Shake256),
];

fn prehash() -> impl TypedValueParser<Value = PreHash> {
    PossibleValuesParser::new(PRE_HASHES.map(|(name, _)| name)).try_map(|given| {
        let row = PRE_HASHES
            .iter()
            .find(|row| row.0.eq_ignore_ascii_case(&given));
        row.map(|row| row.1).ok_or("unknown hash function")
    })
}
