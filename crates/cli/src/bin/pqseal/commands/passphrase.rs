//! `pqseal passphrase`.

use std::path::PathBuf;

use pqseal::any::pem_block;

use crate::args::KeyArgs;
use crate::decode::{self, Role, pem};
use crate::encryption::{self, Sealed};
use crate::failure::{About, Result, refuse};
use crate::key_file::KeyFile;
use crate::output::{NewKeyFile, Replacement};
use crate::progress::Progress;
use crate::stdout::print;
use crate::terminal::{fields, shown};
use crate::{Secret, input, passphrase};

/// Set, change or remove the passphrase of a private key
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pqseal passphrase --key release.key
  pqseal passphrase --key release.key --remove --out plain.key")]
pub struct Args {
    #[command(flatten)]
    key: KeyArgs,
    /// Read the new passphrase from the first line of this file, not from the terminal
    #[arg(long, value_name = "FILE")]
    new_passphrase_file: Option<PathBuf>,
    /// Store the key without a passphrase
    #[arg(long, conflicts_with = "new_passphrase_file")]
    remove: bool,
    /// Write to this new file, and leave KEY as it is
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
}

enum Target {
    New(NewKeyFile),
    InPlace(Replacement),
}

pub fn run(args: &Args) -> Result<()> {
    let (path, new_file) = (&*args.key.key, args.new_passphrase_file.as_deref());
    input::each_stream_once(args.key.paths().chain(new_file))?;
    let target = match &args.out {
        Some(out) => Target::New(NewKeyFile::new(out.clone())?),
        None => Target::InPlace(Replacement::new(path)?),
    };
    let old = input::read_small(path).about(path)?;
    let key = KeyFile::decode(&args.key, Role::Private, &old)?;
    if !key.is_public() && args.out.is_none() && !pem::is_one_block(&old) {
        refuse!(
            "{}: is not one PEM block alone, so rewriting it would lose its form or the rest; name \
             a new file with --out",
            shown(path)
        );
    }
    let key = key.open()?;
    let Some(private) = &key.private else {
        refuse!("{}: is a public key, which has no passphrase", shown(path));
    };
    let scheme = key.scheme();
    // The expanded key would not give back a short one that the file held.
    let plain = match private.short_key().filter(|_| scheme.oid().is_none()) {
        Some(short) => Secret::new(short.into()),
        None => decode::stored(private).about(path)?,
    };

    let text = if args.remove {
        pem_block(scheme, pem::PRIVATE, &plain)
    } else {
        let passphrase = passphrase::new(new_file, "--new-passphrase-file")?;
        let _spinner = Progress::spinner();
        let sealed = encryption::encrypt(&plain, &passphrase)?;
        // It is about to be the only copy.
        let back = Sealed::new(&sealed)?.decrypt(&passphrase);
        if back.is_none_or(|back| back != plain) {
            refuse!(
                "the newly encrypted key does not open, so nothing was written: suspect the hardware"
            );
        }
        pem_block(scheme, pem::ENCRYPTED, &sealed)
    };
    match target {
        Target::New(file) => file.write(text.as_bytes())?,
        Target::InPlace(file) => file.write(&old, text.as_bytes())?,
    }
    let written = args.out.as_deref().unwrap_or(path);
    let state = if args.remove { "none" } else { "set" };
    print(fields(&[
        ("private key", shown(written).into()),
        ("passphrase", state.into()),
        ("fingerprint", key.public.fingerprint().to_string()),
    ]))
}
