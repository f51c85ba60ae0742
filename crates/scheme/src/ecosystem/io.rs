//! `io::copy` can feed whatever takes a message in pieces.

use std::io;

use crate::{
    ExternalMuScheme, MuHasher, PreHasher, Scheme, Signing, StreamingScheme, Verification,
};

macro_rules! write_by_update {
    () => {
        fn write(&mut self, chunk: &[u8]) -> io::Result<usize> {
            self.update(chunk);
            Ok(chunk.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    };
}

impl<S: StreamingScheme> io::Write for Signing<'_, S> {
    write_by_update!();
}

impl<S: Scheme> io::Write for Verification<'_, S> {
    write_by_update!();
}

impl<S: ExternalMuScheme> io::Write for MuHasher<S> {
    write_by_update!();
}

impl io::Write for PreHasher {
    write_by_update!();
}
