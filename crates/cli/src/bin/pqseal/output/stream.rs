//! Outputs that are written to and never replaced: open descriptors, pipes and devices.

use std::fs::{File, Metadata};
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use crate::failure::{About, Failure, Result, refuse};
use crate::names::{self, Identity, is_dash};
use crate::stdout::{print, stdout_failed};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Stdout,
    Stderr,
    /// One that is opened by its name.
    Other,
}

impl Stream {
    /// `None` for a name that is free, or that of a regular file or a folder.
    pub fn named(path: &Path) -> Result<Option<Self>> {
        if is_dash(path) || path == "/dev/stdout" {
            return Ok(Some(Self::Stdout));
        }
        let Ok(found) = path.metadata() else {
            return Ok(None);
        };
        #[cfg(unix)]
        if std::os::unix::fs::FileTypeExt::is_block_device(&found.file_type()) {
            refuse!("is a disk, not a file");
        }
        Ok(Some(match names::descriptor(path) {
            Some((1, _)) => Self::Stdout,
            Some((2, _)) => Self::Stderr,
            // Linux would open the file behind it anew, and for writing.
            Some((_, entry)) if entry.symlink_metadata()?.permissions().readonly() => {
                refuse!("is not open for writing")
            }
            None if found.is_file() || found.is_dir() => return Ok(None),
            _ if (found.is_file() || is_pipe(&found)) && is_behind_stdout(path, &found) => {
                Self::Stdout
            }
            _ => Self::Other,
        }))
    }

    pub fn write(self, path: &Path, bytes: &[u8]) -> Result<()> {
        let file = match self {
            Self::Stdout => names::standard(io::stdout()).map_err(stdout_failed),
            Self::Stderr => names::standard(io::stderr()).map_err(Failure::from),
            Self::Other => File::options().append(true).open(path).about(path),
        };
        match file? {
            file if file.is_terminal() && !bytes.is_ascii() => {
                refuse!("binary output would garble the terminal; redirect it, or name a file")
            }
            _ if self == Self::Stdout => print(bytes),
            mut file => file.write_all(bytes).about(path),
        }
    }
}

/// Whether writing to `path` writes to standard output.
pub fn is_stdout(path: &Path) -> bool {
    matches!(Stream::named(path), Ok(Some(Stream::Stdout)))
}

fn is_behind_stdout(path: &Path, found: &Metadata) -> bool {
    let stdout = names::standard(io::stdout()).and_then(|file| file.metadata());
    stdout.is_ok_and(|stdout| Identity::new("-".as_ref(), &stdout) == Identity::new(path, found))
}

pub fn is_pipe(_found: &Metadata) -> bool {
    #[cfg(unix)]
    return std::os::unix::fs::FileTypeExt::is_fifo(&_found.file_type());
    #[cfg(not(unix))]
    false
}
