//! Opens the files that a command reads.

use std::collections::HashMap;
use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::Path;

use crate::Secret;
use crate::failure::{Result, refuse};
use crate::names::{self, Identity, is_dash};
use crate::terminal::shown;

pub const SMALL_FILE_LIMIT: usize = 1 << 20;

/// Refuses two names of one stream: the second reader would find it empty, or wait for ever.
pub fn each_stream_once<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Result<()> {
    let mut seen = HashMap::new();
    for path in paths.into_iter().filter(|path| is_stream(path)) {
        let Some(first) = identity(path).and_then(|stream| seen.insert(stream, path)) else {
            continue;
        };
        let stream = match is_dash(first) || is_dash(path) {
            true => "standard input",
            false => "one stream",
        };
        let (first, second) = (shown(first), shown(path));
        refuse!("{first} and {second} are both {stream}, which can be read only once");
    }
    Ok(())
}

/// Whether reading uses the input up. Names of a descriptor may share its position in a file.
fn is_stream(path: &Path) -> bool {
    let is_special = |found: Metadata| !found.is_file() && !found.is_dir();
    match path.symlink_metadata() {
        _ if is_dash(path) || path.starts_with("/dev/fd") => true,
        Ok(found) if found.is_symlink() => {
            path.metadata().is_ok_and(is_special) || names::descriptor(path).is_some()
        }
        found => found.is_ok_and(is_special),
    }
}

pub fn identity(path: &Path) -> Option<Identity> {
    Some(Identity::new(path, &metadata(path).ok()?))
}

fn metadata(path: &Path) -> io::Result<Metadata> {
    match is_dash(path) {
        true => open(path).map(|(_, metadata)| metadata),
        false => path.metadata(),
    }
}

/// Finds what would stop [`open`], but leaves a pipe alone: its writer would notice.
pub fn check(path: &Path) -> Result<()> {
    let found = metadata(path)?;
    if found.is_file() || found.is_dir() {
        open(path)?;
    }
    Ok(())
}

pub fn open(path: &Path) -> io::Result<(File, Metadata)> {
    let file = match is_dash(path) {
        true => names::standard(io::stdin())?,
        false => File::open(path)?,
    };
    let metadata = file.metadata()?;
    if metadata.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    Ok((file, metadata))
}

/// Reads a key, a signature or a passphrase.
pub fn read_small(path: &Path) -> Result<Secret> {
    let (mut file, metadata) = open(path)?;
    let len = metadata.is_file().then_some(metadata.len());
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
