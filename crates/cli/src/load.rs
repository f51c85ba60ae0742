//! Reads the key and signature files that a command names.

use std::path::{Path, PathBuf};

use pqseal::any::AnyScheme;

use crate::Secret;
use crate::decode::{self, Contents, Key, Role};
use crate::encryption::Sealed;
use crate::failure::{About, Result};
use crate::input::read_small;
use crate::progress::Progress;

/// Validates a key. It asks for `passphrases` last, and only if the key is encrypted.
pub fn open(
    contents: &Contents,
    chosen: Option<AnyScheme>,
    role: Role,
    passphrases: impl FnOnce() -> Result<Vec<Secret>>,
) -> Result<Key> {
    let (Contents::Encrypted(label, der), company) = contents.parts() else {
        // Checking an SQIsign key can take seconds.
        let _spinner = Progress::spinner();
        return decode::key(contents, chosen, role);
    };
    decode::check_scheme(contents, chosen)?;
    let key = Sealed::new(der)?.open(&passphrases()?, *label, chosen)?;
    company.map_or(Ok(()), |company| company.check(&key.public))?;
    Ok(key)
}

pub fn signature(path: &Path, scheme: AnyScheme) -> Result<Vec<u8>> {
    let decoded = read_small(path).and_then(|file| decode::signature(&file, scheme));
    decoded.about(path)
}

/// `path` with more at the end of its name.
pub fn suffixed(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
