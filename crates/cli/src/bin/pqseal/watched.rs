//! A file that must stay as it is while it is worked on.

use std::fs::{File, Metadata};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::time::{Duration, SystemTime};

use crate::input;
use crate::names::{Identity, is_dash};

/// For how long after a change a file's times may not show the next one. They are coarse, one long
/// write sets them at its start, and Linux sets them for a mapped page about twice a minute.
const UNSETTLED: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Bytes that the file never held together must not get a signature.
    Signing,
    /// Such bytes do not verify.
    Verifying,
}

pub struct Watched<'a> {
    path: &'a Path,
    file: File,
    /// `None` for a pipe or a device, which has no state to keep.
    before: Option<Stamp>,
    bytes_read: u64,
    /// Of the bytes read, if they are to be compared with a second reading.
    checksum: Option<Checksum>,
}

impl<'a> Watched<'a> {
    pub fn open(path: &'a Path, purpose: Purpose) -> io::Result<Self> {
        let (file, metadata) = input::open(path)?;
        let before = metadata.is_file().then(|| Stamp::new(path, &metadata));
        let is_unsettled =
            purpose == Purpose::Signing && before.as_ref().is_some_and(Stamp::is_recent);
        Ok(Self {
            path,
            file,
            before,
            bytes_read: 0,
            checksum: is_unsettled.then(Checksum::default),
        })
    }

    /// The length of a regular file.
    pub fn len(&self) -> Option<u64> {
        self.before.as_ref().map(|stamp| stamp.len)
    }

    pub fn has_changed(mut self) -> io::Result<bool> {
        if let Some(first) = self.checksum {
            self.file
                .seek(SeekFrom::Current(-(self.bytes_read as i64)))?;
            let mut second = Checksum::default();
            let again = (&self.file).take(self.bytes_read);
            io::copy(
                &mut io::BufReader::with_capacity(64 << 10, again),
                &mut second,
            )?;
            if second != first {
                return Ok(true);
            }
        }
        Ok(self.stamp_differs())
    }

    /// Goes by the name, so that a file which was replaced or removed differs too.
    fn stamp_differs(&self) -> bool {
        let now = || match is_dash(self.path) {
            true => self.file.metadata(),
            false => self.path.metadata(),
        };
        let differs = |before| !now().is_ok_and(|now| Stamp::new(self.path, &now).eq(before));
        self.before.as_ref().is_some_and(differs)
    }
}

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A file that grows faster than it is hashed would never end.
        if self.len().is_some_and(|len| self.bytes_read > len) && self.stamp_differs() {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let count = self.file.read(buffer)?;
        self.bytes_read += count as u64;
        if let Some(checksum) = &mut self.checksum {
            checksum.add(&buffer[..count]);
        }
        Ok(count)
    }
}

#[derive(PartialEq, Eq)]
struct Stamp {
    identity: Identity,
    len: u64,
    modified: Option<SystemTime>,
    /// On Unix the time of the last change of any kind, which no writer can set back.
    changed: Option<SystemTime>,
}

impl Stamp {
    fn new(path: &Path, metadata: &Metadata) -> Self {
        #[cfg(unix)]
        let changed = {
            use std::os::unix::fs::MetadataExt;
            let since = Duration::new(metadata.ctime() as u64, metadata.ctime_nsec() as u32);
            SystemTime::UNIX_EPOCH.checked_add(since)
        };
        #[cfg(not(unix))]
        let changed = metadata.modified().ok();
        Self {
            identity: Identity::new(path, metadata),
            len: metadata.len(),
            modified: metadata.modified().ok(),
            changed,
        }
    }

    fn is_recent(&self) -> bool {
        let age = self.changed.and_then(|time| time.elapsed().ok());
        age.is_none_or(|age| age < UNSETTLED)
    }
}

/// Fletcher's sums over 64-bit words, which cost little beside the scheme's own hash. They need not
/// resist forgery: whoever can write to the file could as well do so before it is opened.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Checksum {
    sums: [u128; 2],
    /// The start of a word, as reads need not end with one.
    partial: u64,
    partial_len: usize,
}

impl Checksum {
    fn add(&mut self, bytes: &[u8]) {
        let (head, rest) = bytes.split_at(bytes.len().min((8 - self.partial_len) % 8));
        let (words, tail) = rest.as_chunks();
        head.iter().for_each(|&byte| self.add_byte(byte));
        for &word in words {
            self.add_word(u64::from_be_bytes(word));
        }
        tail.iter().for_each(|&byte| self.add_byte(byte));
    }

    fn add_byte(&mut self, byte: u8) {
        self.partial = self.partial << 8 | u64::from(byte);
        self.partial_len = (self.partial_len + 1) % 8;
        if self.partial_len == 0 {
            let word = std::mem::take(&mut self.partial);
            self.add_word(word);
        }
    }

    fn add_word(&mut self, word: u64) {
        self.sums[0] = self.sums[0].wrapping_add(word.into());
        self.sums[1] = self.sums[1].wrapping_add(self.sums[0]);
    }
}

impl io::Write for Checksum {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_change_that_the_times_do_not_show_is_found_by_reading_again() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        let text = b"twenty-nine bytes of a file.\n";
        for at in (0..text.len()).map(Some).chain([None]) {
            fs::write(&path, text).unwrap();
            let mut watched = Watched::open(&path, Purpose::Signing).unwrap();
            while watched.read(&mut [0; 11]).unwrap() > 0 {}
            let mut later = *text;
            at.inspect(|&at| later[at] ^= 0x80);
            fs::write(&path, later).unwrap();
            watched.before = Some(Stamp::new(&path, &path.metadata().unwrap()));
            assert_eq!(watched.has_changed().unwrap(), at.is_some());
        }
    }
}
