//! Runs OpenSSL in a folder of its own.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use pqseal_testkit::vectors;
use tempfile::TempDir;

pub struct OpenSsl {
    program: PathBuf,
    folder: TempDir,
}

impl OpenSsl {
    pub fn find() -> Option<Self> {
        let (program, folder) = (vectors::openssl()?, TempDir::new().unwrap());
        Some(Self { program, folder })
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.folder.path().join(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.folder.path().join(name)).unwrap()
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(&self.program);
        command
            .args(line.split_whitespace())
            .current_dir(&self.folder);
        command
    }

    /// All that it printed, as an error if it failed.
    pub fn run(&self, line: &str) -> pqseal_recipes::Result<String> {
        let output = self.command(line).output()?;
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        match output.status.success() {
            true => Ok(text),
            false => Err(text.into()),
        }
    }
}
