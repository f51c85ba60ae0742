//! A file that appears whole or not at all.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

/// Who may read a new file, before the umask.
#[derive(Clone, Copy)]
pub enum Access {
    Owner = 0o600,
    Everyone = 0o666,
}

/// Contents that are on the disk, but not yet under their name. Dropping it discards them.
pub struct Staged {
    file: Temporary,
    target: PathBuf,
}

enum Temporary {
    /// Without a name, so that not even a kill leaves it behind.
    #[cfg(target_os = "linux")]
    Unnamed(File),
    Named(NamedTempFile),
}

impl Staged {
    pub fn new(target: &Path, bytes: &[u8], access: Access) -> io::Result<Self> {
        Self::fill(Temporary::new(folder(target), access)?, target, bytes)
    }

    fn fill(file: Temporary, target: &Path, bytes: &[u8]) -> io::Result<Self> {
        let mut writer = match &file {
            #[cfg(target_os = "linux")]
            Temporary::Unnamed(file) => file,
            Temporary::Named(file) => file.as_file(),
        };
        writer.write_all(bytes)?;
        writer.sync_all()?;
        let target = target.to_owned();
        Ok(Self { file, target })
    }

    /// Gives the file its name, unless that is taken.
    pub fn create(self) -> io::Result<()> {
        match self.file {
            #[cfg(target_os = "linux")]
            Temporary::Unnamed(file) => unnamed::link(&file, &self.target),
            Temporary::Named(file) => Ok(file.into_temp_path().persist_noclobber(self.target)?),
        }
    }

    /// Gives the file its name, in one step with removing any file that has it.
    pub fn replace(self) -> io::Result<()> {
        let named = match self.file {
            #[cfg(target_os = "linux")]
            Temporary::Unnamed(file) => builder()
                .make_in(folder(&self.target), |path| unnamed::link(&file, path))?
                .into_temp_path(),
            Temporary::Named(file) => file.into_temp_path(),
        };
        Ok(named.persist(self.target)?)
    }
}

impl Temporary {
    fn new(folder: &Path, access: Access) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        if let Some(file) = unnamed::create(folder, access) {
            return Ok(Self::Unnamed(file));
        }
        Self::named(folder, access)
    }

    fn named(folder: &Path, access: Access) -> io::Result<Self> {
        let mut options = File::options();
        options.write(true).create_new(true);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, access as u32);
        #[cfg(not(unix))]
        let _ = access;
        let file = builder().make_in(folder, |path| options.open(path))?;
        Ok(Self::Named(file))
    }
}

fn builder() -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(".pqseal-");
    builder
}

pub fn folder(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| *parent != Path::new(""));
    parent.unwrap_or(Path::new("."))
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
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn both_kinds_of_temporary_file_keep_the_promises() {
        for temporary in [Temporary::new, Temporary::named] {
            let folder = tempfile::tempdir().unwrap();
            let target = folder.path().join("key");
            let stage = |text: &str| {
                let file = temporary(folder.path(), Access::Owner).unwrap();
                Staged::fill(file, &target, text.as_bytes()).unwrap()
            };
            drop(stage("dropped"));
            assert!(!target.exists());
            stage("first").create().unwrap();
            let taken = stage("second").create().unwrap_err();
            assert_eq!(taken.kind(), io::ErrorKind::AlreadyExists);
            assert_eq!(fs::read(&target).unwrap(), b"first");
            stage("third").replace().unwrap();
            assert_eq!(fs::read(&target).unwrap(), b"third");
            assert_eq!(
                target.metadata().unwrap().permissions().mode() & 0o777,
                0o600
            );
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        }
    }
}
