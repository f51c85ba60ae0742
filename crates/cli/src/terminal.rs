//! Standard output and standard error. The `print` macros would panic on a closed pipe.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use crate::failure::{Failure, Result, Verdict};
use crate::{names, withheld};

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

/// Writes a line to standard error. If that fails there is nowhere left to say so.
pub fn note(message: impl Display) {
    let _ = io::stderr().write_all(format!("pqseal: {message}\n").as_bytes());
}

/// A file's name, quoted and escaped if it could break a line, steer the terminal or hide text.
pub fn shown(path: &Path) -> Cow<'_, str> {
    let is_plain = |c: char| matches!(c, '\\' | '\'') || c.escape_debug().len() == 1;
    match path.to_str() {
        _ if withheld::contains(path) => withheld::LABEL.into(),
        Some(name) if name.chars().all(is_plain) => name.into(),
        _ => format!("{path:?}").into(),
    }
}

/// Lines of `name: value`, with the values aligned.
pub fn fields(fields: &[(&str, String)]) -> String {
    let line = |(name, value): &(&str, String)| format!("{:13}{value}\n", format!("{name}:"));
    fields.iter().map(line).collect()
}
