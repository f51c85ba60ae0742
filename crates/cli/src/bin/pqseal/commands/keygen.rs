//! `pqseal keygen`.

use std::path::PathBuf;

use pqseal::SysRng;
use pqseal::any::{AnyScheme, AnySigningKey, pem_block};

use crate::args::{self, InsecureArg};
use crate::decode::{self, pem};
use crate::failure::Result;
use crate::output::{Overwrite, PairFiles};
use crate::progress::Progress;
use crate::schemes;
use crate::stdout::print;
use crate::terminal::{fields, shown};
use crate::{encryption, passphrase};

/// Make a private key KEY and its public key KEY.pub
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pqseal keygen --out release.key
  pqseal keygen --scheme ml-dsa-87 --encrypt --out root.key")]
pub struct Args {
    /// One of the names that `pqseal schemes` lists
    #[arg(long, value_name = "NAME", default_value = "ml-dsa-65", value_parser = args::scheme)]
    scheme: AnyScheme,
    /// The file for the private key, which only its owner can read
    #[arg(short, long, value_name = "KEY")]
    out: PathBuf,
    /// Encrypt the private key with a passphrase
    #[arg(long)]
    encrypt: bool,
    /// Read the passphrase from the first line of this file, not from the terminal
    #[arg(long, value_name = "FILE", requires = "encrypt")]
    passphrase_file: Option<PathBuf>,
    /// Replace an existing pair, and keep it as KEY.old and KEY.old.pub
    #[arg(short, long)]
    force: bool,
    #[command(flatten)]
    allowed: InsecureArg,
}

pub fn run(args: &Args) -> Result<()> {
    let (scheme, out) = (args.scheme, &args.out);
    schemes::require_signer(scheme)?;
    args.allowed.check(scheme)?;
    schemes::warn_of_signer(scheme);
    let overwrite = Overwrite::new(args.force, args.passphrase_file.as_deref());
    let files = PairFiles::new(out, scheme, &overwrite)?;
    let ask = || passphrase::new(args.passphrase_file.as_deref(), "--passphrase-file");
    let passphrase = args.encrypt.then(ask).transpose()?;

    let spinner = Progress::spinner();
    let private = AnySigningKey::try_generate(scheme, &mut SysRng)?;
    let public = private.verifying_key();
    let private_pem = match passphrase {
        Some(passphrase) => {
            let sealed = encryption::encrypt(&decode::stored(&private)?, &passphrase)?;
            pem_block(scheme, pem::ENCRYPTED, &sealed)
        }
        None => private.to_pem()?,
    };
    drop(spinner);

    files.write(private_pem.as_bytes(), public.to_pem().as_bytes())?;

    print(fields(&[
        ("scheme", scheme.name().into()),
        ("private key", shown(out).into()),
        ("public key", shown(&files.public).into()),
        ("fingerprint", public.fingerprint().to_string()),
    ]))
}
