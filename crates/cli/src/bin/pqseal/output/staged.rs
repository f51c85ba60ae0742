//! A file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

use crate::Secret;
use crate::names::folder;

/// Who may read a new file, before the umask.
#[derive(Clone, Copy)]
pub enum Access {
    Owner = 0o600,
    Everyone = 0o666,
}

/// Contents that are ready, but not yet under their name. Dropping it discards them.
pub struct Staged {
    contents: Temporary,
    target: PathBuf,
}

enum Temporary {
    /// Without a name, so that not even a kill leaves it behind.
    #[cfg(target_os = "linux")]
    Unnamed(File),
    Named(NamedTempFile),
    /// A private key gets no name but its own: a kill may leave that file empty, but no copy.
    InMemory(Secret),
}

impl Staged {
    pub fn new(target: &Path, bytes: &[u8], access: Access) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        if let Some(file) = unnamed::create(folder(target), access) {
            fill(&file, bytes)?;
            let (contents, target) = (Temporary::Unnamed(file), target.to_owned());
            return Ok(Self { contents, target });
        }
        Self::portable(target, bytes, access)
    }

    fn portable(target: &Path, bytes: &[u8], access: Access) -> io::Result<Self> {
        let contents = match access {
            Access::Owner => Temporary::InMemory(Secret::new(bytes.to_vec())),
            Access::Everyone => {
                let file = builder().make_in(folder(target), |path| create_new(path, access))?;
                fill(file.as_file(), bytes)?;
                Temporary::Named(file)
            }
        };
        let target = target.to_owned();
        Ok(Self { contents, target })
    }

    /// Finds out whether a file can be made beside `target`.
    pub fn probe(target: &Path) -> io::Result<()> {
        tempfile::tempfile_in(folder(target))
            .map(drop)
            .map_err(|error| error.kind().into())
    }

    /// Gives the file its name, unless that is taken.
    pub fn create(self) -> io::Result<()> {
        match self.contents {
            #[cfg(target_os = "linux")]
            Temporary::Unnamed(file) => unnamed::link(&file, &self.target),
            Temporary::Named(file) => Ok(file.into_temp_path().persist_noclobber(self.target)?),
            Temporary::InMemory(bytes) => {
                let filled = fill(&create_new(&self.target, Access::Owner)?, &bytes);
                filled.inspect_err(|_| drop(fs::remove_file(&self.target)))
            }
        }
    }

    /// Gives the file its name, in one step with removing any file that has it. On the way it has
    /// a second name, so this is not for a private key.
    pub fn replace(self) -> io::Result<()> {
        let named = match self.contents {
            #[cfg(target_os = "linux")]
            Temporary::Unnamed(file) => builder()
                .make_in(folder(&self.target), |path| unnamed::link(&file, path))?
                .into_temp_path(),
            Temporary::Named(file) => file.into_temp_path(),
            Temporary::InMemory(_) => return self.create(),
        };
        Ok(named.persist(self.target)?)
    }
}

fn create_new(path: &Path, access: Access) -> io::Result<File> {
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, access as u32);
    #[cfg(not(unix))]
    let _ = access;
    options.open(path)
}

fn fill(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    file.sync_all()
}

fn builder() -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(".pqseal-");
    builder
}

/// Makes the names beside `path` survive a power failure, where the system can.
pub fn sync_folder(path: &Path) {
    let _ = File::open(folder(path)).and_then(|folder| folder.sync_all());
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::{Access, File, Path, PathBuf, io};

    /// `None` if the file system cannot do it, or there is no /proc to link it through.
    pub fn create(folder: &Path, access: Access) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = rustix::fs::open(folder, flags, Mode::from_raw_mode(access as _)).ok()?;
        Some(File::from(file)).filter(|file| handle(file).exists())
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        let follow = AtFlags::SYMLINK_FOLLOW;
        Ok(rustix::fs::linkat(CWD, handle(file), CWD, name, follow)?)
    }

    fn handle(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn every_kind_of_temporary_file_keeps_the_promises() {
        for stage in [Staged::new, Staged::portable] {
            let folder = tempfile::tempdir().unwrap();
            let [key, public] = ["key", "public"].map(|name| folder.path().join(name));
            let names = || fs::read_dir(folder.path()).unwrap().count();
            let waiting = stage(&key, b"dropped", Access::Owner).unwrap();
            assert_eq!(names(), 0, "a kill would leave a private key");
            drop(waiting);
            for (target, access) in [(&key, Access::Owner), (&public, Access::Everyone)] {
                let stage = |text: &str| stage(target, text.as_bytes(), access).unwrap();
                drop(stage("dropped"));
                stage("first").create().unwrap();
                let taken = stage("second").create().unwrap_err();
                assert_eq!(taken.kind(), io::ErrorKind::AlreadyExists);
                assert_eq!(fs::read(target).unwrap(), b"first");
            }
            let third = stage(&public, b"third", Access::Everyone).unwrap();
            third.replace().unwrap();
            assert_eq!(fs::read(&public).unwrap(), b"third");
            assert_eq!(key.metadata().unwrap().permissions().mode() & 0o777, 0o600);
            assert_eq!(names(), 2);
        }
    }
}
