//! The line for each file, and their order on standard output.

use std::collections::HashMap;
use std::fmt::Write as _;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use base16ct::HexDisplay;
use pqseal::any::{AnyScheme, AnyVerifyingKey};

use crate::failure::{Failure, Result, Verdict};
use crate::progress::Progress;
use crate::stdout::{Stdout, stdout_failed};
use crate::terminal::{note, shown};
use crate::withheld;

/// A file, and the file of its signature.
pub struct Job<'a> {
    pub file: &'a Path,
    pub signature: PathBuf,
}

#[derive(Clone, Copy)]
pub enum Format {
    /// The line for a success ends with the name of the signature.
    Signed,
    /// It ends with the scheme and the fingerprint.
    Verified,
    Json,
    /// Standard output carries the signature itself.
    Nothing,
}

pub struct Outcome {
    verdict: Verdict,
    line: String,
    pub complaint: Option<String>,
}

impl Format {
    /// The verdict comes first on a line, where no file name can reach. A failure's `scheme` is
    /// unknown while the key is still encrypted, and among keys of several schemes.
    pub fn outcome(
        self,
        job: &Job<'_>,
        scheme: Option<AnyScheme>,
        result: Result<&AnyVerifyingKey>,
    ) -> Outcome {
        let file = shown(job.file);
        let verdict = result.as_ref().map_or_else(|f| f.verdict, |_| Verdict::Ok);
        let line = match (self, &result) {
            (Format::Nothing, _) => String::new(),
            (Format::Json, _) => json(job, scheme, &result),
            (Format::Signed, Ok(_)) => format!("OK {file} -> {}\n", shown(&job.signature)),
            (Format::Verified, Ok(key)) => {
                format!("OK {file} ({}, {})\n", key.scheme(), key.fingerprint())
            }
            _ if verdict == Verdict::Failed => format!("FAILED {file}\n"),
            _ => format!("ERROR {file}\n"),
        };
        let cause = result.err().map(|failure| failure.cause);
        Outcome {
            verdict,
            line,
            complaint: cause.filter(|cause| !cause.is_empty()),
        }
    }
}

fn json(job: &Job<'_>, scheme: Option<AnyScheme>, result: &Result<&AnyVerifyingKey>) -> String {
    let (status, scheme) = match result {
        Ok(key) => ("ok", Some(key.scheme())),
        Err(failure) if failure.verdict == Verdict::Failed => ("failed", scheme),
        Err(_) => ("error", scheme),
    };
    let mut line = format!("{{\"status\":\"{status}\"");
    let mut add = |name: &str, value: &str| {
        let _ = write!(line, ",\"{name}\":");
        push_json_string(&mut line, value);
    };
    let name = |path| match withheld::contains(path) {
        true => withheld::LABEL.into(),
        false => Path::to_string_lossy(path),
    };
    add("file", &name(job.file));
    if job.file.to_str().is_none() && !withheld::contains(job.file) {
        let bytes = job.file.as_os_str().as_encoded_bytes();
        add("file_hex", &format!("{:x}", HexDisplay(bytes)));
    }
    add("signature", &name(&job.signature));
    add("scheme", scheme.map_or("unknown", AnyScheme::name));
    match result {
        Ok(key) => add("fingerprint", &key.fingerprint().to_string()),
        Err(failure) => add("cause", &failure.cause),
    }
    line + "}\n"
}

/// Escapes all but printable ASCII. JSON itself would let through characters that terminals obey
/// and that some languages split lines at.
fn push_json_string(out: &mut String, text: &str) {
    out.push('"');
    for unit in text.encode_utf16() {
        match u8::try_from(unit).map(char::from) {
            Ok(c @ ('"' | '\\')) => out.extend(['\\', c]),
            Ok(c @ ' '..='~') => out.push(c),
            _ => drop(write!(out, "\\u{unit:04x}")),
        }
    }
    out.push('"');
}

pub struct Printer {
    stdout: BufWriter<Stdout>,
    is_terminal: bool,
    /// The first failure to write. The work goes on, so that no file is left unsigned.
    written: io::Result<()>,
    next: usize,
    /// Groups of outcomes that came before the group `next`.
    early: HashMap<usize, Vec<Outcome>>,
    worst: Verdict,
}

impl Printer {
    pub fn new() -> Self {
        Self {
            stdout: BufWriter::with_capacity(32 << 10, Stdout),
            is_terminal: io::stdout().is_terminal(),
            written: Ok(()),
            next: 0,
            early: HashMap::new(),
            worst: Verdict::Ok,
        }
    }

    pub fn put(&mut self, index: usize, outcomes: Vec<Outcome>, progress: &Progress) {
        self.early.insert(index, outcomes);
        while let Some(outcomes) = self.early.remove(&self.next) {
            self.next += 1;
            for outcome in outcomes {
                self.print(outcome, progress);
            }
        }
    }

    fn print(&mut self, outcome: Outcome, progress: &Progress) {
        self.worst = self.worst.max(outcome.verdict);
        self.write(|out| out.write_all(outcome.line.as_bytes()));
        if self.is_terminal || outcome.complaint.is_some() {
            progress.suspend(|| {
                self.write(Write::flush);
                outcome.complaint.map(note)
            });
        }
    }

    fn write(&mut self, write: impl FnOnce(&mut BufWriter<Stdout>) -> io::Result<()>) {
        if self.written.is_ok() {
            self.written = write(&mut self.stdout);
        }
    }

    pub fn finish(mut self) -> Result<()> {
        self.write(Write::flush);
        self.written.map_err(stdout_failed)?;
        match self.worst {
            Verdict::Ok => Ok(()),
            worst => Err(Failure::silent(worst)),
        }
    }
}
