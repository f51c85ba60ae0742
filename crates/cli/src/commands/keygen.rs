//! `pqseal keygen`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::decode::{Key, pem};
use crate::encode::pem_block;
use crate::failure::{About, Result, refuse};
use crate::input::{is_stream, read_small};
use crate::load::suffixed;
use crate::output::{Access, EXISTS, Staged, exists, sync_folder};
use crate::progress::Progress;
use crate::schemes::{Entry, Source};
use crate::terminal::{fields, note, print, shown};
use crate::{Secret, args, encryption, passphrase};

/// Make a private key KEY and its public key KEY.pub
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pqseal keygen --out release.key
  pqseal keygen --scheme ml-dsa-87 --encrypt --out root.key")]
pub struct Args {
    /// One of the names that `pqseal schemes` lists
    #[arg(long, value_name = "NAME", default_value = "ml-dsa-65", value_parser = args::scheme)]
    scheme: &'static Entry,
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
    /// Allow a scheme that is broken or below its claimed level
    #[arg(long)]
    insecure: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let Args { scheme, out, .. } = args;
    scheme.signer()?;
    scheme.require_secure(args.insecure)?;
    let public_out = suffixed(out, ".pub");
    let private_slot = Slot::new(out, args.force).about(out)?;
    let public_slot = Slot::new(&public_out, args.force).about(&public_out)?;
    if private_slot.real == public_slot.real {
        refuse!("{} and its .pub are one file", shown(out));
    }
    let ask = || passphrase::new(args.passphrase_file.as_deref());
    let passphrase = args.encrypt.then(ask).transpose()?;

    let spinner = Progress::spinner();
    let private = (scheme.signer()?.private_key)(Source::Random)?;
    let key = Key::from_public(scheme, private.public_raw())?;
    let private_pem = match passphrase {
        Some(passphrase) => {
            let sealed = encryption::encrypt(&private.stored()?, &passphrase)?;
            pem_block(scheme, pem::ENCRYPTED, &sealed)
        }
        None => pem_block(scheme, pem::PRIVATE, &private.stored()?),
    };
    drop(spinner);

    // All that can run out of space comes before the first change to a name.
    let new_private = Staged::new(&private_slot.real, &private_pem, Access::Owner).about(out)?;
    let new_public = Staged::new(&public_slot.real, &key.public_pem(), Access::Everyone);
    let new_public = new_public.about(&public_out)?;
    keep_old(out, [&private_slot, &public_slot])?;
    // A kill may leave a key without its .pub, but never beside the .pub of another.
    if public_slot.old.is_some() {
        fs::remove_file(&public_slot.real).about(&public_out)?;
    }
    match private_slot.old {
        Some(_) => new_private.replace().about(out)?,
        None => new_private.create().about(out)?,
    }
    new_public.create().about(&public_out)?;
    sync_folder(&private_slot.real);

    print(fields(&[
        ("scheme", scheme.name.into()),
        ("private key", shown(out).into()),
        ("public key", shown(&public_out).into()),
        ("fingerprint", key.fingerprint()),
    ]))
}

/// The place for one half of the key.
struct Slot {
    /// With symbolic links resolved.
    real: PathBuf,
    /// What it holds now.
    old: Option<Secret>,
}

impl Slot {
    fn new(path: &Path, force: bool) -> Result<Self> {
        if is_stream(path) {
            refuse!("a key pair is two files, so it cannot go to standard output");
        }
        if !exists(path)? {
            let real = path.to_owned();
            return Ok(Self { real, old: None });
        }
        match path.metadata()? {
            found if found.is_dir() => Err(io::Error::from(io::ErrorKind::IsADirectory).into()),
            found if !found.is_file() => refuse!("is not a regular file"),
            _ if !force => refuse!("{EXISTS}"),
            _ => Ok(Self {
                real: path.canonicalize()?,
                old: Some(read_small(path)?),
            }),
        }
    }
}

/// Copies the old pair to the first free names of KEY.old, KEY.old2 and so on.
fn keep_old(key: &Path, slots: [&Slot; 2]) -> Result<()> {
    let pair = |number: u32| {
        let private = match number {
            1 => suffixed(key, ".old"),
            _ => suffixed(key, &format!(".old{number}")),
        };
        let public = suffixed(&private, ".pub");
        [private, public]
    };
    let is_free = |names: &[PathBuf; 2]| names.iter().all(|name| name.symlink_metadata().is_err());
    let Some(names) = (1..u32::MAX).map(pair).find(is_free) else {
        refuse!("no name is free for the old key");
    };
    for (slot, name) in slots.into_iter().zip(names) {
        if let Some(old) = &slot.old {
            let staged = Staged::new(&name, old, Access::Owner);
            staged.and_then(Staged::create).about(&name)?;
            sync_folder(&name);
            note(format_args!("the old file is kept as {}", shown(&name)));
        }
    }
    Ok(())
}
