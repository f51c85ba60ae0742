//! Text for people: notes on standard error, and the names in them.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use crate::withheld;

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
