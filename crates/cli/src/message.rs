//! The file that is signed or verified. It is bytes, is read once, and is never normalised.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use crate::failure::{Result, refuse};
use crate::input;
use crate::progress::Progress;

const CHUNK_LEN: usize = 64 << 10;

/// The most that a signer which reads its message twice will hold.
const MEMORY_LIMIT_MIB: u64 = 256;

pub struct Message<'a> {
    reader: Box<dyn Read + 'a>,
    progress: Option<&'a Progress>,
}

impl<'a> Message<'a> {
    pub fn open(path: &Path, progress: &'a Progress) -> Result<Self> {
        Ok(Self {
            reader: Box::new(input::open(path)?.0),
            progress: Some(progress),
        })
    }

    pub fn of_bytes(bytes: &'a [u8]) -> Self {
        Self {
            reader: Box::new(bytes),
            progress: None,
        }
    }

    pub fn stream(self, take: &mut dyn FnMut(&[u8])) -> Result<()> {
        let mut reader = BufReader::with_capacity(CHUNK_LEN, self.reader);
        loop {
            let chunk = match reader.fill_buf() {
                Ok([]) => return Ok(()),
                Ok(chunk) => chunk,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error.into()),
            };
            take(chunk);
            let len = chunk.len();
            reader.consume(len);
            if let Some(progress) = self.progress {
                progress.advance(len);
            }
        }
    }

    /// One copy of the whole message, which cannot change between two passes as a file could.
    pub fn into_memory(mut self, scheme: &str) -> Result<Vec<u8>> {
        let limit = MEMORY_LIMIT_MIB << 20;
        self.reader = Box::new(self.reader.take(limit + 1));
        let mut bytes = Vec::new();
        self.stream(&mut |chunk| bytes.extend_from_slice(chunk))?;
        if bytes.len() as u64 > limit {
            refuse!(
                "is larger than {MEMORY_LIMIT_MIB} MiB, the limit for {scheme}, which needs the \
                 message in memory; sign a list of checksums instead"
            );
        }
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
            progress: None,
        };
        let failure = endless.into_memory("scheme").map(drop).unwrap_err();
        assert!(failure.cause.contains("256 MiB"));
    }
}
