//! `pqseal sign`.

use std::path::{Path, PathBuf};

use pqseal::any::AnyScheme;

use crate::args::{InsecureArg, KeyArgs, MessageArgs};
use crate::batch::{Batch, Format, Job};
use crate::decode::{self, Role};
use crate::failure::{About, Result, refuse};
use crate::key_file::KeyFile;
use crate::message::Message;
use crate::operations::{self, Options};
use crate::output::{Destination, Kind, Name, Overwrite, is_stdout};
use crate::progress::Progress;
use crate::schemes;
use crate::terminal::shown;
use crate::watched::Purpose;
use crate::{input, sig_files};

/// Sign files; the signature of FILE goes to FILE.sig
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pqseal sign --key release.key dist/*
  tar c src | pqseal sign --key release.key --out src.sig -
  pqseal sign --key release.key --mu 5f1c...9e --out image.sig")]
pub struct Args {
    #[command(flatten)]
    key: KeyArgs,
    #[command(flatten)]
    message: MessageArgs,
    /// Write the signature of a single FILE here; `-` is standard output
    #[arg(short, long, value_name = "SIG")]
    out: Option<PathBuf>,
    /// Sign what `pqseal digest` printed, in place of a file
    #[arg(long, value_name = "HEX", value_parser = mu, requires = "out")]
    #[arg(conflicts_with_all = ["files", "context", "context_hex", "prehash"])]
    mu: Option<[u8; 64]>,
    /// Use no fresh randomness: the same key and file give the same signature
    #[arg(long)]
    deterministic: bool,
    /// Overwrite an existing signature
    #[arg(short, long)]
    force: bool,
    #[command(flatten)]
    allowed: InsecureArg,
    /// Print a JSON object on a line for each file
    #[arg(long)]
    json: bool,
    /// The files to sign; `-` is standard input
    #[arg(value_name = "FILE", required_unless_present = "mu")]
    pub files: Vec<PathBuf>,
}

fn mu(hex: &str) -> std::result::Result<[u8; 64], String> {
    let bytes = decode::from_hex(hex.as_bytes()).and_then(Result::ok);
    let mu = bytes.and_then(|bytes| bytes[..].try_into().ok());
    mu.ok_or_else(|| "mu is 64 bytes: the 128 hex digits that `pqseal digest` prints".into())
}

impl Args {
    fn options(&self, scheme: Option<AnyScheme>) -> Result<Options<'_>> {
        if let Some(scheme) = scheme {
            self.allowed.check(scheme)?;
            if self.mu.is_some() {
                schemes::require_ml_dsa(scheme, "--mu")?;
            }
        }
        self.message.options(scheme)
    }

    fn format(&self) -> Result<Format> {
        match (self.out.as_deref().is_some_and(is_stdout), self.json) {
            (true, true) => refuse!("--json and the signature cannot both go to standard output"),
            (true, false) => Ok(Format::Nothing),
            (false, true) => Ok(Format::Json),
            (false, false) => Ok(Format::Signed),
        }
    }
}

/// What is known about the files before the key is.
struct Plan<'a> {
    args: &'a Args,
    overwrite: Overwrite,
    /// Whether some of the files are not named as signatures are.
    has_other_files: bool,
}

impl Plan<'_> {
    /// Checks the file, and the place for its signature.
    fn destination<'a>(&'a self, job: &'a Job<'_>) -> Result<Destination<'a>> {
        if self.args.mu.is_none() {
            input::check(job.file).about(job.file)?;
        }
        if self.has_other_files {
            sig_files::refuse_orphan(job.file)?;
        }
        let name = match self.args.out {
            Some(_) => Name::Given(&job.signature),
            None => Name::Derived(&job.signature),
        };
        self.overwrite.destination(name, Kind::Signature)
    }
}

pub fn run(args: &Args) -> Result<()> {
    sig_files::require_places(&args.files, "--out", args.out.is_some())?;
    let mut files = sig_files::to_sign(&args.files);
    let inputs = || args.key.paths().chain(files.iter().copied());
    input::each_stream_once(inputs())?;
    let plan = Plan {
        args,
        overwrite: Overwrite::new(args.force, inputs()),
        has_other_files: files.iter().any(|file| !sig_files::has_suffix(file)),
    };
    files.extend(args.mu.map(|_| Path::new("mu")));
    let batch = Batch {
        files,
        signature: args.out.as_deref(),
        format: args.format()?,
    };
    let key = KeyFile::read(&args.key, Role::Private)?;
    if let Some(locked) = key.locked() {
        args.options(locked.scheme)?;
        batch.rehearse(&locked, &|job| plan.destination(job)?.probe())?;
    }

    let key = key.open()?;
    let Some(private) = &key.private else {
        refuse!(
            "{}: is a public key, but signing needs the private key",
            shown(&args.key.key)
        );
    };
    args.allowed.check(key.scheme())?;
    schemes::warn_of_signer(key.scheme());
    let (options, hedged) = (args.options(Some(key.scheme()))?, !args.deterministic);
    // A slow signer reads its file in no time, so a count of bytes would sit at its end.
    let progress = match key.scheme().signs_in_variable_time() {
        true => Progress::spinner(),
        false => Progress::over(&batch.files),
    };
    batch.run(Some(key.scheme()), progress, &|job, progress| {
        let destination = plan.destination(job)?;
        destination.write(&match &args.mu {
            Some(mu) if hedged => private.sign_mu_with_rng(&mut pqseal::SysRng, mu)?,
            Some(mu) => private.sign_mu(mu)?,
            None => Message::read(job.file, Purpose::Signing, progress, |message| {
                operations::sign(private, message, options, hedged).about(job.file)
            })?,
        })?;
        Ok(&key.public)
    })
}
