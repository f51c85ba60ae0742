//! The file that is signed or verified. It is bytes, and is never normalised.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use crate::failure::{About, Result, refuse};
use crate::progress::Progress;
use crate::terminal::shown;
use crate::watched::{Purpose, Watched};

const CHUNK_LEN: usize = 64 << 10;

/// The most that a signer which reads its message twice will hold.
const MEMORY_LIMIT_MIB: u64 = 256;

/// Memory that a message must leave free: the signer's stack has yet to grow, and cannot fail softly.
const HEADROOM: usize = 4 << 20;

pub struct Message<'a> {
    reader: Box<dyn Read + 'a>,
    /// The length of a regular file.
    len: Option<u64>,
    progress: Option<&'a Progress>,
}

impl<'a> Message<'a> {
    /// Gives the file to `work`, whose result counts only if the file is still the same afterwards.
    pub fn read<T>(
        path: &Path,
        purpose: Purpose,
        progress: &Progress,
        work: impl FnOnce(Message<'_>) -> Result<T>,
    ) -> Result<T> {
        let mut file = Watched::open(path, purpose).about(path)?;
        let result = work(Message {
            len: file.len(),
            reader: Box::new(&mut file),
            progress: Some(progress),
        });
        if file.has_changed().about(path)? {
            refuse!("{}: changed while it was being read", shown(path));
        }
        result
    }

    pub fn stream(self, take: &mut dyn FnMut(&[u8])) -> Result<()> {
        self.try_stream(&mut |chunk| {
            take(chunk);
            Ok(())
        })
    }

    fn try_stream(self, take: &mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let mut reader = BufReader::with_capacity(CHUNK_LEN, self.reader);
        loop {
            let chunk = match reader.fill_buf() {
                Ok([]) => return Ok(()),
                Ok(chunk) => chunk,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error.into()),
            };
            take(chunk)?;
            let len = chunk.len();
            reader.consume(len);
            if let Some(progress) = self.progress {
                progress.advance(len);
            }
        }
    }

    /// One copy of the whole message, which cannot change between two passes as a file could.
    pub fn into_memory(self, scheme: &str) -> Result<Vec<u8>> {
        let (mut bytes, expected) = (Vec::new(), self.len.unwrap_or(0));
        self.try_stream(&mut |chunk| {
            let len = expected.max((bytes.len() + chunk.len()) as u64);
            if len > MEMORY_LIMIT_MIB << 20 {
                refuse!(
                    "is larger than {MEMORY_LIMIT_MIB} MiB, the limit for {scheme}, which needs \
                     the message in memory; sign a list of checksums instead"
                );
            }
            // A pipe's buffer grows in small steps, so that what fits is not refused.
            let step = len.next_power_of_two().div_ceil(32);
            let room = len.next_multiple_of(step) as usize + HEADROOM;
            if bytes.try_reserve_exact(room - bytes.len()).is_err() {
                refuse!(
                    "does not fit in the memory that is left, and {scheme} needs the whole message \
                     there; sign a list of checksums instead"
                );
            }
            bytes.extend_from_slice(chunk);
            Ok(())
        })?;
        bytes.shrink_to_fit();
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_message_is_refused_at_the_limit() {
        let endless = Message {
            reader: Box::new(io::repeat(0)),
            len: None,
            progress: None,
        };
        let failure = endless.into_memory("scheme").map(drop).unwrap_err();
        assert!(failure.cause.contains("256 MiB"));
    }
}
