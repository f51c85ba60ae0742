//! Works through many files on all cores, and prints one line for each, in order.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use base16ct::HexDisplay;
use rayon::iter::{ParallelBridge, ParallelIterator};

use crate::STACK_LEN;
use crate::decode::Key;
use crate::failure::{Failure, Result, Verdict};
use crate::progress::Progress;
use crate::terminal::{note, shown, stdout_failed};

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

/// Runs `work` on each of `files`, and fails with the worst verdict.
pub fn run(
    files: &[PathBuf],
    signature_of: &(dyn Fn(&Path) -> PathBuf + Sync),
    (key, format): (&Key, Format),
    work: &(dyn Fn(&Job<'_>, &Progress) -> Result<()> + Sync),
) -> Result<()> {
    // A slow signer reads its file in no time, so a count of bytes would sit at its end.
    let progress = match key.scheme.variable_time && key.private.is_some() {
        true => Progress::spinner(),
        false => Progress::over(files),
    };
    let lines = Lines::new(key, format);
    let printer = Mutex::new(Printer::new());
    let process = |(index, files): (usize, &[PathBuf])| {
        let outcomes = files.iter().map(|file| {
            let signature = signature_of(file);
            let job = Job { file, signature };
            lines.outcome(&job, work(&job, &progress))
        });
        let outcomes = outcomes.collect();
        let mut printer = printer.lock().unwrap_or_else(PoisonError::into_inner);
        printer.put(index, outcomes, &progress);
    };
    let start_pool = || {
        rayon::ThreadPoolBuilder::new()
            .stack_size(STACK_LEN)
            .build()
    };
    // Of very many files a thread takes several at a time, so that it seldom meets another at a lock.
    let jobs = files.chunks((files.len() / 512).clamp(1, 32)).enumerate();
    match (files.len() > 1).then(start_pool) {
        Some(Ok(pool)) => pool.install(|| jobs.par_bridge().for_each(process)),
        _ => jobs.for_each(process),
    }
    drop(progress);
    let printer = printer.into_inner();
    printer.unwrap_or_else(PoisonError::into_inner).finish()
}

struct Outcome {
    verdict: Verdict,
    line: String,
    complaint: Option<String>,
}

struct Lines {
    format: Format,
    scheme: &'static str,
    fingerprint: String,
}

impl Lines {
    fn new(key: &Key, format: Format) -> Self {
        Self {
            format,
            scheme: key.scheme.name,
            fingerprint: key.fingerprint(),
        }
    }

    /// The verdict comes first on a line, where no file name can reach.
    fn outcome(&self, job: &Job<'_>, result: Result<()>) -> Outcome {
        let (failure, file) = (result.err(), shown(job.file));
        let verdict = failure.as_ref().map_or(Verdict::Ok, |f| f.verdict);
        let line = match (self.format, verdict) {
            (Format::Nothing, _) => String::new(),
            (Format::Json, _) => self.json(job, verdict, failure.as_ref()),
            (Format::Signed, Verdict::Ok) => format!("OK {file} -> {}\n", shown(&job.signature)),
            (Format::Verified, Verdict::Ok) => {
                format!("OK {file} ({}, {})\n", self.scheme, self.fingerprint)
            }
            (_, Verdict::Failed) => format!("FAILED {file}\n"),
            (_, Verdict::Error) => format!("ERROR {file}\n"),
        };
        let cause = failure.map(|failure| failure.cause);
        Outcome {
            verdict,
            line,
            complaint: cause.filter(|cause| !cause.is_empty()),
        }
    }

    fn json(&self, job: &Job<'_>, verdict: Verdict, failure: Option<&Failure>) -> String {
        let status = match verdict {
            Verdict::Ok => "ok",
            Verdict::Failed => "failed",
            Verdict::Error => "error",
        };
        let mut line = format!("{{\"status\":\"{status}\"");
        let mut add = |name: &str, value: &str| {
            let _ = write!(line, ",\"{name}\":");
            push_json_string(&mut line, value);
        };
        add("file", &job.file.to_string_lossy());
        if job.file.to_str().is_none() {
            let bytes = job.file.as_os_str().as_encoded_bytes();
            add("file_hex", &format!("{:x}", HexDisplay(bytes)));
        }
        add("signature", &job.signature.to_string_lossy());
        add("scheme", self.scheme);
        match failure {
            None => add("fingerprint", &self.fingerprint),
            Some(failure) => add("cause", &failure.cause),
        }
        line + "}\n"
    }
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

struct Printer {
    stdout: BufWriter<Stdout>,
    is_terminal: bool,
    /// The first failure to write. The work goes on, so that no file is left unsigned.
    written: io::Result<()>,
    next: usize,
    /// Groups of outcomes that came before the group `next`.
    early: BTreeMap<usize, Vec<Outcome>>,
    worst: Verdict,
}

impl Printer {
    fn new() -> Self {
        Self {
            stdout: BufWriter::with_capacity(32 << 10, io::stdout()),
            is_terminal: io::stdout().is_terminal(),
            written: Ok(()),
            next: 0,
            early: BTreeMap::new(),
            worst: Verdict::Ok,
        }
    }

    fn put(&mut self, index: usize, outcomes: Vec<Outcome>, progress: &Progress) {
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

    fn finish(mut self) -> Result<()> {
        self.write(Write::flush);
        self.written.map_err(stdout_failed)?;
        match self.worst {
            Verdict::Ok => Ok(()),
            worst => Err(Failure::silent(worst)),
        }
    }
}
