//! Arguments that several commands take.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use pqseal::PreHash;
use pqseal::any::AnyScheme;

use crate::failure::{Failure, Result, refuse};
use crate::operations::Options;
use crate::schemes;

#[derive(clap::Args)]
pub struct KeyArgs {
    /// The key file: PEM, DER, raw bytes, hex or base64
    #[arg(short, long, value_name = "KEY")]
    pub key: PathBuf,
    /// The scheme of a raw key whose length does not settle it
    #[arg(long, value_name = "NAME", value_parser = scheme)]
    pub scheme: Option<AnyScheme>,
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
pub struct InsecureArg {
    /// Allow a scheme that is broken or below its claimed level
    #[arg(long)]
    pub insecure: bool,
}

impl InsecureArg {
    /// Refuses a scheme that needs the option, and prints no warning.
    pub fn check(&self, scheme: AnyScheme) -> Result<()> {
        let status = scheme.status();
        if status.is_insecure() && !self.insecure {
            refuse!("{scheme} is insecure ({status}); give --insecure to use it anyway");
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct ContextArgs {
    /// Text that binds the signature to a purpose; signer and verifier must give the same
    #[arg(short, long, value_name = "TEXT")]
    context: Option<OsString>,
    /// The same for any bytes, as two hex digits each
    #[arg(long, value_name = "HEX", value_parser = hex, conflicts_with = "context")]
    context_hex: Option<Box<[u8]>>,
}

impl ContextArgs {
    /// The context, if `scheme` takes it. While the scheme is unknown, if any does.
    pub fn bytes(&self, scheme: Option<AnyScheme>) -> Result<&[u8]> {
        let text = self.context.as_ref().map(|text| text.as_encoded_bytes());
        let context = text.or(self.context_hex.as_deref()).unwrap_or_default();
        if let Some(scheme) = scheme {
            let checked = scheme.context(context).map_err(Failure::from);
            checked.map_err(|failure| failure.within(scheme.name()))?;
        } else if let Some(widest) = schemes::all().max_by_key(|row| row.max_context_len()) {
            widest.context(context)?;
        }
        Ok(context)
    }
}

fn hex(digits: &str) -> std::result::Result<Box<[u8]>, &'static str> {
    let bytes = base16ct::mixed::decode_vec(digits).map(Into::into);
    bytes.or(Err("write two hex digits for each byte, and nothing else"))
}

#[derive(clap::Args)]
pub struct MessageArgs {
    #[command(flatten)]
    context: ContextArgs,
    /// Use HashML-DSA with this hash function; signer and verifier must give the same
    #[arg(long, value_name = "HASH", value_parser = prehash(), ignore_case = true)]
    prehash: Option<PreHash>,
}

impl MessageArgs {
    /// The options, if `scheme` has them. While the scheme is unknown, if any does.
    pub fn options(&self, scheme: Option<AnyScheme>) -> Result<Options<'_>> {
        let (context, prehash) = (self.context.bytes(scheme)?, self.prehash);
        if let (Some(scheme), Some(_)) = (scheme, prehash) {
            schemes::require_ml_dsa(scheme, "--prehash")?;
        }
        Ok(Options { context, prehash })
    }
}

pub fn scheme(name: &str) -> std::result::Result<AnyScheme, &'static str> {
    schemes::named(name).ok_or("unknown scheme; `pqseal schemes` lists them")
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
        let mut rows = PRE_HASHES.iter();
        let row = rows.find(|row| row.0.eq_ignore_ascii_case(&given));
        row.map(|row| row.1).ok_or("unknown hash function")
    })
}
