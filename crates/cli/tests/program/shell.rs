//! A scratch folder to run the program in.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use base64ct::{Base64, Encoding};
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_pqseal");

pub struct Shell(TempDir);

impl Shell {
    /// A folder with the file `m`.
    pub fn new() -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        shell.write("m", "a message\r\n");
        shell
    }

    /// Also an ML-DSA-65 pair `k` and `k.pub`, and `m.sig`.
    pub fn signed() -> Self {
        let shell = Self::new();
        shell.run("keygen --out k").ok();
        shell.run("sign --key k m").ok();
        shell
    }

    /// Every name in the folder with its contents.
    pub fn snapshot(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let paths = fs::read_dir(&self.0).unwrap().map(|e| e.unwrap().path());
        paths
            .map(|path| (path.clone(), fs::read(path).ok()))
            .collect()
    }

    /// Runs `script` in `sh`, where `$0` is the program.
    pub fn script(&self, script: &str) -> Run {
        Run::of(self.command("sh", "-c").args([script, PROGRAM]))
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: impl AsRef<Path>) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// `program` with the words of `line` as its arguments.
    pub fn command(&self, program: impl AsRef<Path>, line: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.0.path()).stdin(Stdio::null());
        command.args(line.split_whitespace());
        command
    }

    pub fn run(&self, line: &str) -> Run {
        Run::of(&mut self.command(PROGRAM, line))
    }

    pub fn pipe(&self, line: &str, input: &[u8]) -> Run {
        let mut command = self.command(PROGRAM, line);
        command.stdin(Stdio::piped());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        // The program may refuse before it reads.
        let _ = child.stdin.take().unwrap().write_all(input);
        Run::new(&command, child.wait_with_output().unwrap())
    }
}

#[derive(Debug)]
pub struct Run {
    command: String,
    pub status: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self::new(command, output)
    }

    fn new(command: &Command, output: Output) -> Self {
        Self {
            command: format!("{command:?}"),
            status: output.status.code(),
            stdout: output.stdout,
            stderr: String::from_utf8_lossy(&output.stderr).into(),
        }
    }

    /// Expects this exit status, with `words` on standard error.
    #[track_caller]
    pub fn exits(self, status: i32, words: &str) -> Self {
        let Self {
            command, stderr, ..
        } = &self;
        assert_eq!(self.status, Some(status), "{command}: {stderr}");
        assert!(stderr.contains(words), "{command}: {stderr}");
        self
    }

    #[track_caller]
    pub fn ok(self) -> Self {
        self.exits(0, "")
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.stdout).unwrap()
    }

    /// The value on the line `name: value`.
    #[track_caller]
    pub fn field(&self, name: &str) -> &str {
        let mut lines = self.text().lines();
        let value = lines.find_map(|line| line.strip_prefix(name)?.strip_prefix(':'));
        value.expect("the field is printed").trim()
    }
}

pub fn base64(bytes: &[u8]) -> String {
    Base64::encode_string(bytes)
}

pub fn wrapped(text: &str, width: usize) -> String {
    let line = |line| format!("{}\n", str::from_utf8(line).unwrap());
    text.as_bytes().chunks(width).map(line).collect()
}

pub fn pem(label: &str, body: &[u8]) -> String {
    let body = wrapped(&base64(body), 64);
    format!("-----BEGIN {label}-----\n{body}-----END {label}-----\n")
}

/// The bytes in a file that holds one PEM block.
pub fn pem_body(file: &[u8]) -> Vec<u8> {
    let lines = str::from_utf8(file).unwrap().lines();
    let digits: String = lines.filter(|line| !line.starts_with('-')).collect();
    Base64::decode_vec(&digits).unwrap()
}
