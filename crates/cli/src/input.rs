//! Opens the files that a command reads.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::Secret;
use crate::failure::{Result, refuse};

pub const SMALL_FILE_LIMIT: usize = 1 << 20;

/// Whether the name stands for standard input or standard output.
pub fn is_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Refuses to read standard input twice: the second reader would find it empty.
pub fn at_most_one_stdin<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Result<()> {
    if paths.into_iter().filter(|path| is_stream(path)).count() > 1 {
        refuse!("only one input can be `-`, which is standard input");
    }
    Ok(())
}

/// Refuses files whose signatures have no place. The `option` names one signature, if it is `given`.
pub fn each_has_a_signature_path(files: &[PathBuf], option: &str, given: bool) -> Result<()> {
    if given && files.len() > 1 {
        refuse!("{option} names one signature, but there are several files");
    }
    if !given && files.iter().any(|file| is_stream(file)) {
        refuse!("standard input has no name to add .sig to; give {option}");
    }
    Ok(())
}

/// Opens a file, and gives its length if it is a regular one.
pub fn open(path: &Path) -> io::Result<(File, Option<u64>)> {
    let file = match is_stream(path) {
        true => unbuffered_stdin()?,
        false => File::open(path)?,
    };
    let metadata = file.metadata()?;
    if metadata.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    Ok((file, metadata.is_file().then_some(metadata.len())))
}

/// The buffer of `io::stdin` would keep a copy of a key.
fn unbuffered_stdin() -> io::Result<File> {
    #[cfg(not(windows))]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    handle.map(File::from)
}

/// Reads a key, a signature or a passphrase.
pub fn read_small(path: &Path) -> Result<Secret> {
    let (mut file, len) = open(path)?;
    // One byte more shows the end. Files under /proc have contents but a length of 0.
    let expected = len.filter(|&len| len > 0).unwrap_or(u64::MAX);
    let room = expected.min(SMALL_FILE_LIMIT as u64) as usize + 1;
    let (mut bytes, mut filled) = (Secret::new(vec![0; room]), 0);
    while filled < room {
        match file.read(&mut bytes[filled..]) {
            // A regular file that gives all its bytes and not the one more has ended too.
            Ok(count)
                if count == 0 || (filled + count) as u64 == expected && filled + count < room =>
            {
                bytes.truncate(filled + count);
                return Ok(bytes);
            }
            Ok(count) => filled += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
    }
    if room > SMALL_FILE_LIMIT {
        refuse!("is larger than 1 MiB, too large for a key, a signature or a passphrase");
    }
    refuse!("grew while it was being read");
}
