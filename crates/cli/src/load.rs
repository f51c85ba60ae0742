//! Reads the key and signature files that a command names.

use std::path::{Path, PathBuf};

use crate::args::KeyArgs;
use crate::decode::{self, Contents, Key, Role};
use crate::encryption::Sealed;
use crate::failure::{About, Result};
use crate::input::read_small;
use crate::passphrase;
use crate::progress::Progress;
use crate::schemes::Entry;

/// Reads a key, and asks for the passphrase of an encrypted one.
pub fn key(args: &KeyArgs, role: Role) -> Result<Key> {
    let load = || {
        let (contents, _) = decode::contents(&read_small(&args.key)?, role)?;
        match contents {
            Contents::Encrypted(label, der) => {
                let sealed = Sealed::new(&der)?;
                let passphrase = passphrase::existing(args.passphrase_file.as_deref(), &args.key)?;
                sealed.open(&passphrase, label, args.scheme)
            }
            _ => {
                // Checking a one-dimensional SQIsign key can take seconds.
                let _spinner = Progress::spinner();
                decode::key(&contents, args.scheme, role)
            }
        }
    };
    load().about(&args.key)
}

pub fn signature(path: &Path, scheme: &Entry) -> Result<Vec<u8>> {
    let decoded = read_small(path).and_then(|file| decode::signature(&file, scheme));
    decoded.about(path)
}

/// `path` with more at the end of its name.
pub fn suffixed(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
