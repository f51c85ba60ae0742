//! `pqseal pubkey`.

use std::path::PathBuf;

use pqseal::any::AnyScheme;

use crate::args::KeyArgs;
use crate::decode::{self, Role};
use crate::failure::{About, Result};
use crate::input;
use crate::key_file::KeyFile;
use crate::output::{Kind, Name, Overwrite, PublicForm};
use crate::terminal::note;

/// Print the public key of a key or a certificate, in a form of your choice
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pqseal pubkey --key release.key > release.key.pub
  pqseal pubkey --key certificate.pem --format jwk
  pqseal pubkey --key release.key.pub --format c --out public_key.h")]
pub struct Args {
    #[command(flatten)]
    key: KeyArgs,
    /// The form to write
    #[arg(long, value_enum, default_value = "pem", ignore_case = true)]
    format: PublicForm,
    /// Write to this file; `-` is standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    out: PathBuf,
    /// Overwrite an existing public key
    #[arg(short, long)]
    force: bool,
}

pub fn run(args: &Args) -> Result<()> {
    input::each_stream_once(args.key.paths())?;
    let overwrite = Overwrite::new(args.force, args.key.paths());
    let check = |scheme: Option<AnyScheme>| {
        scheme.map_or(Ok(()), |scheme| args.format.check(scheme))?;
        let out = overwrite.destination(Name::Given(&args.out), Kind::PublicKey(scheme))?;
        out.probe().map(|()| out)
    };
    let path = &args.key.key;
    let file = input::read_small(path).about(path)?;
    let (key, certificates) = match decode::certified_key(&file).transpose().about(path)? {
        Some((contents, count)) => (KeyFile::new(&args.key, Role::Public, contents), count),
        None => (KeyFile::decode(&args.key, Role::Public, &file)?, 0),
    };
    drop(file);
    let (key, out) = key.open_checked(check)?;
    if certificates > 0 {
        let which = match certificates {
            1 => "a certificate or request".into(),
            count => format!("the first of {count} certificates"),
        };
        note(format_args!(
            "this is the key of {which}; nothing else was checked: not its signature, issuer, names, dates or uses"
        ));
    }
    out.write(&args.format.of(&key.public)?)
}
