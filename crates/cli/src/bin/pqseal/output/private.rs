//! Writes a private key on its own: to a free name, or over the file that it was read from.
//!
//! The new file is whole, under the name KEY.new, before it takes the old one's place in one step.
//! So after a kill KEY still holds the key, and KEY.new is the only copy there can be.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::overwrite::entry;
use super::pair::lock_folder;
use super::staged::{Access, Staged, sync_folder};
use crate::failure::{About, Result, refuse};
use crate::input::read_small;
use crate::names::{descriptor, is_dash, suffixed};
use crate::terminal::{note, shown};

/// A name that no file has.
pub struct NewKeyFile(PathBuf);

impl NewKeyFile {
    pub fn new(path: PathBuf) -> Result<Self> {
        if is_dash(&path) {
            refuse!("a private key does not go to standard output; name a new file");
        }
        if entry(&path).about(&path)?.is_some() {
            refuse!(
                "{}: exists already and may be a key; move it away first",
                shown(&path)
            );
        }
        Staged::probe(&path).about(&path)?;
        Ok(Self(path))
    }

    pub fn write(&self, pem: &[u8]) -> Result<()> {
        let staged = Staged::new(&self.0, pem, Access::Owner);
        staged.and_then(Staged::create).about(&self.0)?;
        sync_folder(&self.0);
        Ok(())
    }
}

/// A key's file, with a link resolved so that it stays one.
pub struct Replacement {
    path: PathBuf,
    next: NewKeyFile,
}

impl Replacement {
    pub fn new(key: &Path) -> Result<Self> {
        if is_dash(key) || descriptor(key).is_some() || !key.metadata().about(key)?.is_file() {
            refuse!(
                "{}: is not a regular file; name a new one with --out",
                shown(key)
            );
        }
        let path = match key.is_symlink() {
            true => key.canonicalize().about(key)?,
            false => key.into(),
        };
        let next = NewKeyFile::new(suffixed(&path, ".new"))?;
        Ok(Self { path, next })
    }

    /// Writes `pem` if the file still holds `old`. Otherwise it may by now hold another key.
    pub fn write(&self, old: &[u8], pem: &[u8]) -> Result<()> {
        let (path, next) = (&*self.path, &*self.next.0);
        let _lock = lock_folder(path);
        self.next.write(pem)?;
        let replaced = read_small(path).and_then(|now| {
            if !pqseal_scheme::text::equal(&now, old) {
                refuse!("changed while the passphrase was being set, and is left as it is");
            }
            let other_names = inherit_owner(path, next)?;
            fs::rename(next, path)?;
            Ok(other_names)
        });
        if replaced.is_err() {
            let _ = fs::remove_file(next);
        }
        sync_folder(path);
        if replaced.about(path)? > 0 {
            note("warning: the file has other hard links, which keep the key as it was");
        }
        Ok(())
    }
}

/// Gives `new` the owner of `old`, and counts the other names of `old`.
#[cfg(unix)]
fn inherit_owner(old: &Path, new: &Path) -> io::Result<u64> {
    use std::os::unix::fs::{MetadataExt, lchown};

    let old = old.metadata()?;
    if old.uid() != new.symlink_metadata()?.uid() {
        lchown(new, Some(old.uid()), Some(old.gid()))?;
    }
    Ok(old.nlink() - 1)
}

#[cfg(not(unix))]
fn inherit_owner(_: &Path, _: &Path) -> io::Result<u64> {
    Ok(0)
}
