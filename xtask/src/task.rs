//! What every check starts with: a shell at the root of the checkout, and the options.

use std::env;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, cmd};

pub const CORTEX_M4: &str = "thumbv7em-none-eabihf";

/// Where `.ci/install` puts it.
const OPENSSL: &str = "/usr/local/lib/pqseal-tools/bin/openssl";

#[derive(clap::Args, Default)]
pub struct Options {
    /// Also the slow rows, builds and sets
    #[arg(long)]
    pub long: bool,
    /// Only the rows or fuzz targets whose name contains this
    #[arg(
        long,
        value_name = "TEXT",
        default_value = "",
        hide_default_value = true
    )]
    pub rows: String,
    /// Only these builds of the leak checks
    #[arg(long, value_delimiter = ',', value_parser = crate::leaks::BUILDS)]
    pub builds: Vec<String>,
    /// The time for each fuzz target (300), or the most for each row of `timing` (10)
    #[arg(long)]
    pub seconds: Option<u32>,
}

pub struct Task {
    shell: Shell,
    pub root: PathBuf,
    pub options: Options,
}

impl Deref for Task {
    type Target = Shell;

    fn deref(&self) -> &Shell {
        &self.shell
    }
}

impl Task {
    pub fn new(mut options: Options) -> Result<Self> {
        let mut root = PathBuf::from(env!("CARGO_MANIFEST_DIR"));
        root.pop();
        let shell = Shell::new()?;
        shell.change_dir(&root);
        options.long |= env::var_os("PQSEAL_LONG").is_some();
        if options.long {
            shell.set_var("PQSEAL_LONG", "1");
        }
        if env::var_os("PQSEAL_OPENSSL").is_none() && Path::new(OPENSSL).exists() {
            shell.set_var("PQSEAL_OPENSSL", OPENSSL);
        }
        Ok(Self {
            shell,
            root,
            options,
        })
    }

    /// The `pqseal` program that `PQSEAL` names, or else a new build, which it names from then on.
    pub fn program(&self) -> Result<PathBuf> {
        if self.var_os("PQSEAL").is_none() {
            let _root = self.push_dir(&self.root);
            cmd!(self, "cargo build -q -p pqseal-cli --target-dir target").run()?;
            self.set_var("PQSEAL", self.root.join("target/debug/pqseal"));
        }
        Ok(self.var("PQSEAL")?.into())
    }

    /// Runs clippy, with every warning an error.
    pub fn clippy(&self, arguments: &str) -> Result<()> {
        let arguments = arguments.split_whitespace();
        Ok(cmd!(
            self,
            "cargo clippy -q --locked {arguments...} -- -D warnings"
        )
        .run()?)
    }

    /// The files in `folder` whose names end in `suffix`, in order. There must be one.
    pub fn files(&self, folder: impl AsRef<Path>, suffix: &str) -> Result<Vec<PathBuf>> {
        let mut files = self.read_dir(&folder)?;
        files.retain(|file| file.to_string_lossy().ends_with(suffix));
        let folder = folder.as_ref().display();
        ensure!(!files.is_empty(), "{folder} has no {suffix} file");
        Ok(files)
    }

    /// The names of the Rust files in `folder`, without their extension.
    pub fn sources(&self, folder: &str) -> Result<Vec<String>> {
        let files = self.files(folder, ".rs")?;
        let stems = files.iter().filter_map(|file| file.file_stem());
        Ok(stems.map(|stem| stem.to_string_lossy().into()).collect())
    }
}

/// Whether the command succeeded, and all that it printed.
pub fn outcome(command: Cmd<'_>) -> Result<(bool, String)> {
    let output = command.ignore_status().output()?;
    let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into();
    Ok((output.status.success(), log))
}

fn tail(log: &str) -> String {
    let lines: Vec<_> = log.lines().collect();
    lines[lines.len().saturating_sub(40)..].join("\n")
}

/// Returns what a talkative command printed, and shows its end only if it fails.
pub fn logged(command: Cmd<'_>) -> Result<String> {
    let shown = command.to_string();
    let (passed, log) = outcome(command)?;
    ensure!(passed, "`{shown}` failed:\n{}", tail(&log));
    Ok(log)
}

/// Runs a command on a planted fault: it must fail, and say `cause`.
pub fn must_fail(command: Cmd<'_>, cause: &str) -> Result<String> {
    let shown = command.to_string();
    let (passed, log) = outcome(command)?;
    ensure!(
        !passed && log.contains(cause),
        "a planted fault was missed: `{shown}` did not fail with `{cause}`:\n{}",
        tail(&log)
    );
    println!("planted fault caught");
    Ok(log)
}

/// Runs `cargo test`, of which some test must pass, and prints how many did.
pub fn count_tests(label: &str, command: Cmd<'_>) -> Result<()> {
    let log = logged(command)?;
    let passed = log.lines().filter(|line| line.ends_with("... ok")).count();
    ensure!(passed > 0, "{label}: no test ran");
    println!("{label}: {passed} tests pass");
    for mark in ["backends: ", "skipped: "] {
        let notes = log.lines().filter_map(|line| line.split_once(mark));
        notes.for_each(|(_, note)| println!("{mark}{note}"));
    }
    Ok(())
}
