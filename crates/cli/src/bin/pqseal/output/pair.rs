//! Writes KEY and KEY.pub, and keeps the pair that was there.
//!
//! An old file is renamed, never copied or overwritten, and no step takes a name that is in use.
//! So neither a kill nor another run can lose a key or leave a copy of one.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempPath;

use pqseal::any::AnyScheme;

use super::kind::Kind;
use super::overwrite::{Name, Overwrite, Place};
use super::staged::{Access, Staged, sync_folder};
use crate::failure::{About, Result, refuse};
use crate::names::{folder, is_dash, suffixed};
use crate::terminal::{note, shown};

pub struct PairFiles<'a> {
    private: &'a Path,
    pub public: PathBuf,
    scheme: AnyScheme,
    overwrite: &'a Overwrite,
}

/// The place for one half.
struct Slot {
    /// With a link resolved, so that the old key stays in the folder where it is kept.
    path: PathBuf,
    is_taken: bool,
}

impl<'a> PairFiles<'a> {
    /// Checks that a pair can be written.
    pub fn new(key: &'a Path, scheme: AnyScheme, overwrite: &'a Overwrite) -> Result<Self> {
        if is_dash(key) {
            refuse!("a key pair is two files, so it cannot go to standard output");
        }
        let files = Self {
            private: key,
            public: suffixed(key, ".pub"),
            scheme,
            overwrite,
        };
        let _lock = lock_folder(key);
        for (slot, name) in files.slots()?.iter().zip([key, &files.public]) {
            Staged::probe(&slot.path).about(name)?;
        }
        Ok(files)
    }

    fn slots(&self) -> Result<[Slot; 2]> {
        let slot = |name: Name<'_>, kind| {
            let (path, is_taken) = match self.overwrite.place(name, kind)? {
                Place::New => (name.path().into(), false),
                Place::Existing(real) => (real, true),
                Place::Stream(_) => refuse!("is not a regular file"),
            };
            Ok(Slot { path, is_taken })
        };
        let public = Kind::PublicKey(Some(self.scheme));
        Ok([
            slot(Name::Given(self.private), Kind::PrivateKey).about(self.private)?,
            slot(Name::Derived(&self.public), public).about(&self.public)?,
        ])
    }

    pub fn write(&self, private_pem: &[u8], public_pem: &[u8]) -> Result<()> {
        let _lock = lock_folder(self.private);
        let [private, public] = self.slots()?;
        // What can run out of space comes before the first change to a name.
        let new_private = Staged::new(&private.path, private_pem, Access::Owner);
        let new_private = new_private.about(self.private)?;
        let new_public = Staged::new(&public.path, public_pem, Access::Everyone);
        let new_public = new_public.about(&self.public)?;

        // In this order a kill may leave a key without its .pub, but never beside that of another.
        let [old_private, old_public] = free_names(&private.path)?;
        let mut moves = vec![(&public, old_public), (&private, old_private.clone())];
        moves.retain(|(slot, _)| slot.is_taken);
        let mut done = Vec::new();
        let moved = moves.iter().try_for_each(|(slot, name)| {
            rename_unless_taken(&slot.path, name).about(name)?;
            done.push((name, &slot.path));
            Ok(())
        });
        let created = moved.and_then(|()| new_private.create().about(self.private));
        if created.is_err() {
            while done
                .pop_if(|(old, path)| rename_unless_taken(old, path).is_ok())
                .is_some()
            {}
        } else if private.is_taken {
            restrict_to_owner(&old_private);
        }
        let created = created.and_then(|()| new_public.create().about(&self.public));
        sync_folder(&private.path);
        sync_folder(&public.path);
        for (name, _) in done.iter().rev() {
            note(format_args!("the old file is kept as {}", shown(name)));
        }
        created
    }
}

/// Makes runs take turns, so that each .pub ends beside its own key. Keys are safe without it, so
/// a folder that cannot be locked, or that another program keeps locked, does not stop the run.
pub(super) fn lock_folder(path: &Path) -> Option<File> {
    let folder = File::open(folder(path)).ok()?;
    for _ in 0..1000 {
        match folder.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(5)),
            result => return result.ok().map(|()| folder),
        }
    }
    None
}

/// The first free pair of KEY.old and KEY.old.pub, KEY.old2 and KEY.old2.pub, and so on.
fn free_names(key: &Path) -> Result<[PathBuf; 2]> {
    let pair = |number: u32| {
        let private = match number {
            1 => suffixed(key, ".old"),
            _ => suffixed(key, &format!(".old{number}")),
        };
        let public = suffixed(&private, ".pub");
        [private, public]
    };
    let is_free = |names: &[PathBuf; 2]| names.iter().all(|name| name.symlink_metadata().is_err());
    match (1..u32::MAX).map(pair).find(is_free) {
        Some(names) => Ok(names),
        None => refuse!("no name is free for the old key"),
    }
}

fn rename_unless_taken(from: &Path, to: &Path) -> io::Result<()> {
    let mut from = TempPath::try_from_path(from)?;
    from.disable_cleanup(true);
    Ok(from.persist_noclobber(to)?)
}

/// If another user owns the file, it stays as they left it.
fn restrict_to_owner(_key: &Path) {
    #[cfg(unix)]
    let _ = std::fs::set_permissions(
        _key,
        std::os::unix::fs::PermissionsExt::from_mode(Access::Owner as u32),
    );
}
