//! The lines of JSON that the examples `reduce` and `solve` read and write; see `docs/lattice.md`.
#![allow(
    clippy::missing_errors_doc,
    reason = "each error is a message for the program's user"
)]

mod field;
mod notation;

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::ExitCode;

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde_json::Value;

pub use field::Field;
pub use notation::{Notation, list};

/// A value, or why a line has no answer.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The most bytes in a line.
const LONGEST_LINE: usize = 1 << 20;

/// A program that gives each line of its input one line in reply.
pub trait Program {
    /// For a message about its input or output.
    const NAME: &str;

    /// How integers are written.
    fn notation(&self) -> Notation;

    /// The answer to a line, as JSON.
    fn answer(&self, line: &Field) -> Result<String>;

    /// The reply to a line. The arguments are JSON: its `id`, and the answer or a message.
    fn reply(id: Option<&str>, outcome: std::result::Result<&str, &str>) -> String;

    /// Replies to each line that is not blank, at once. Returns whether all had an answer.
    fn serve(&self, input: impl Read, mut output: impl Write) -> io::Result<bool> {
        let text = DecodeReaderBytesBuilder::new().build(input);
        let (mut input, mut all_answered) = (BufReader::new(text), true);
        loop {
            let mut bytes = Vec::new();
            let mut start = input.by_ref().take(LONGEST_LINE as u64 + 1);
            if start.read_until(b'\n', &mut bytes)? == 0 {
                return Ok(all_answered);
            }
            let too_long = bytes.len() > LONGEST_LINE && !bytes.ends_with(b"\n");
            let line = match bytes.trim_ascii() {
                _ if too_long => Err(format!("a line may have {LONGEST_LINE} bytes").into()),
                [] => continue,
                bytes => Field::parse(bytes, self.notation()),
            };
            let id = (line.as_ref().ok()).and_then(|line| line.get("id").ok()?.json());
            let outcome = line.and_then(|line| self.answer(&line));
            let outcome = outcome.map_err(|error| Value::from(error.to_string()).to_string());
            all_answered &= outcome.is_ok();
            let reply = Self::reply(id, outcome.as_deref().map_err(String::as_str));
            writeln!(output, "{reply}")?;
            if too_long {
                input.skip_until(b'\n')?;
            }
        }
    }

    /// Serves standard input. The status is 1 if a line had no answer, and 2 if a stream failed.
    fn main(&self) -> ExitCode {
        match self.serve(io::stdin().lock(), io::stdout().lock()) {
            Ok(all_answered) => u8::from(!all_answered).into(),
            Err(error) => {
                eprintln!("{}: {error}", Self::NAME);
                2.into()
            }
        }
    }
}
