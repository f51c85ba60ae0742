//! `pqseal inspect`.

use std::path::PathBuf;

use pqseal::any::AnyScheme;

use crate::args::{self, KeyArgs};
use crate::decode::{self, Contents, Key, Role};
use crate::encryption::Sealed;
use crate::failure::{About, Failure, Result};
use crate::input::{each_stream_once, read_small};
use crate::key_file::KeyFile;
use crate::schemes;
use crate::stdout::print;
use crate::terminal::fields;

/// Tell what a key or signature file is; no secret is printed
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pqseal inspect release.key.pub
  pqseal inspect app.tar.gz.sig")]
pub struct Args {
    /// The scheme of raw bytes whose length does not settle it
    #[arg(long, value_name = "NAME", value_parser = args::scheme)]
    scheme: Option<AnyScheme>,
    /// Open an encrypted key with the passphrase in the first line of this file
    #[arg(long, value_name = "FILE")]
    passphrase_file: Option<PathBuf>,
    /// The key or signature; `-` is standard input
    file: PathBuf,
}

type Facts = Vec<(&'static str, String)>;

pub fn run(args: Args) -> Result<()> {
    let args = KeyArgs {
        key: args.file,
        scheme: args.scheme,
        passphrase_file: args.passphrase_file,
    };
    each_stream_once(args.paths())?;
    print(fields(&facts(&args).about(&args.key)?))
}

fn facts(args: &KeyArgs) -> Result<Facts> {
    let (contents, encoding) = decode::contents(&read_small(&args.key)?, Role::Private)?;
    let file = KeyFile::new(args, Role::Public, contents);
    let key = || file.validate().map(|key| of_key(&key));
    let (mut facts, structure) = match file.contents.parts().0 {
        _ if encoding == "JWK" => (key()?, "raw"),
        Contents::Raw(raw) => (of_raw(raw, args.scheme).unwrap_or_else(key)?, "raw"),
        Contents::Encrypted(label, der) => {
            let encryption = ("encryption", Sealed::new(der)?.describe());
            let mut facts = match args.passphrase_file {
                Some(_) => key()?,
                None => of_closed(*label),
            };
            facts.push(encryption);
            (facts, "encrypted PKCS#8")
        }
        Contents::Public(scheme, _) if scheme.oid().is_some() => (key()?, "SubjectPublicKeyInfo"),
        Contents::Pkcs8(..) => (key()?, "PKCS#8"),
        _ => (key()?, "raw"),
    };
    let encoding = match (structure, encoding) {
        ("raw", "binary") => "bytes",
        (_, "binary") => "DER",
        (_, text) => text,
    };
    facts.push(("format", format!("{structure}, {encoding}")));
    Ok(facts)
}

fn of_scheme(kind: &str, scheme: AnyScheme) -> Facts {
    vec![
        ("kind", kind.into()),
        ("scheme", scheme.name().into()),
        ("status", scheme.status().to_string()),
    ]
}

fn of_key(key: &Key) -> Facts {
    let kind = match key.private {
        Some(_) => "private key",
        None => "public key",
    };
    let mut facts = of_scheme(kind, key.scheme());
    facts.push(("fingerprint", key.public.fingerprint().to_string()));
    facts
}

/// An encrypted key without its passphrase.
fn of_closed(label: Option<AnyScheme>) -> Facts {
    let kind = "encrypted private key";
    let mut facts = match label {
        Some(scheme) => of_scheme(kind, scheme),
        None => vec![("kind", kind.into())],
    };
    let hidden = "hidden; give --passphrase-file, or inspect the .pub";
    facts.push(("fingerprint", hidden.into()));
    facts
}

/// Describes a signature, or bytes with several meanings. `None` leaves them to be read as a key.
fn of_raw(raw: &[u8], chosen: Option<AnyScheme>) -> Option<Result<Facts>> {
    let (rows, len) = (schemes::narrowed(chosen), raw.len());
    let has_signature = |row: AnyScheme| row.signature_len() == len;
    let signs: Vec<_> = rows.clone().filter(|&row| has_signature(row)).collect();
    let keys = rows.filter(|&row| schemes::is_key_len(row, len)).count();
    let mut facts = match (&signs[..], keys) {
        ([], 0 | 1) => return None,
        (&[only], 0) => match only.check_signature(raw) {
            Ok(()) => of_scheme("signature", only),
            Err(error) => return Some(Err(Failure::new(format_args!("as {only}, {error}")))),
        },
        (_, 0) => vec![
            ("kind", "signature".into()),
            ("scheme", schemes::names_where(has_signature)?),
        ],
        _ => vec![
            ("kind", decode::meanings(len).join(", or ")),
            ("scheme", "ambiguous; say which with --scheme".into()),
        ],
    };
    facts.push(("length", format!("{len} bytes")));
    Some(Ok(facts))
}
