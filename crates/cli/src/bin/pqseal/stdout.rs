//! Standard output. The `print` macros would panic on a closed pipe.

use std::io::{self, IsTerminal, Write};

use crate::failure::{Failure, Result, Verdict};
use crate::names;

pub fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    Stdout.write_all(bytes.as_ref()).map_err(stdout_failed)
}

/// Standard output, on which every failure shows. It holds no descriptor between writes, so a
/// mistaken /dev/fd/N cannot lead to it.
pub struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Only the standard library's writer converts text for a console of Windows.
        match cfg!(windows) && io::stdout().is_terminal() {
            true => io::stdout().write(bytes),
            false => names::standard(io::stdout())?.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

/// A reader that stopped early, such as `head`, wants no message.
pub fn stdout_failed(error: io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::silent(Verdict::Error),
        _ => Failure::new(format_args!("standard output: {error}")),
    }
}
