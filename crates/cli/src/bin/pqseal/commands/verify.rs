//! `pqseal verify`.

use std::path::PathBuf;

use pqseal::any::{AnyScheme, AnyVerifyingKey};

use crate::args::{InsecureArg, KeyArgs, MessageArgs};
use crate::batch::{Batch, Format, Job};
use crate::decode::{self, Role};
use crate::failure::{About, Result};
use crate::key_file::KeyFile;
use crate::message::Message;
use crate::operations::Options;
use crate::progress::Progress;
use crate::ring;
use crate::schemes;
use crate::watched::Purpose;
use crate::{input, sig_files};

/// Verify files; the signature of FILE comes from FILE.sig
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pqseal verify --key release.key.pub dist/*
  tar c src | pqseal verify --key release.key.pub --sig src.sig -
  cat old.key.pub new.key.pub > ring.pem; pqseal verify --key ring.pem dist/*

Exit status: 0 if all files verify, 1 if a signature does not, 2 for anything else.")]
pub struct Args {
    #[command(flatten)]
    key: KeyArgs,
    #[command(flatten)]
    message: MessageArgs,
    /// Read the signature of a single FILE from here: raw bytes, hex or base64
    #[arg(short, long, value_name = "SIG")]
    sig: Option<PathBuf>,
    #[command(flatten)]
    allowed: InsecureArg,
    /// Print a JSON object on a line for each file
    #[arg(long)]
    json: bool,
    /// The files to verify; `-` is standard input
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
}

impl Args {
    fn options(&self, scheme: Option<AnyScheme>) -> Result<Options<'_>> {
        scheme.map_or(Ok(()), |scheme| self.allowed.check(scheme))?;
        self.message.options(scheme)
    }

    /// Comes before the file is opened, which may wait for the writer of a pipe.
    fn find_signature(&self, job: &Job<'_>) -> Result<()> {
        let found = match self.sig {
            Some(_) => input::check(&job.signature).about(&job.signature),
            None => sig_files::find_beside(job.file, &job.signature),
        };
        found.or_else(|failure| input::check(job.file).about(job.file).and(Err(failure)))
    }
}

pub fn run(args: &Args) -> Result<()> {
    sig_files::require_places(&args.files, "--sig", args.sig.is_some())?;
    let batch = Batch {
        files: sig_files::to_verify(&args.files),
        signature: args.sig.as_deref(),
        format: match args.json {
            true => Format::Json,
            false => Format::Verified,
        },
    };
    let files = batch.files.iter().copied().chain(batch.signature);
    input::each_stream_once(args.key.paths().chain(files))?;
    let keys = keys(args, &batch)?;
    let is_used = |scheme: &AnyScheme| keys.iter().any(|key| key.scheme() == *scheme);
    let schemes: Vec<_> = schemes::all().filter(is_used).collect();
    for &scheme in &schemes {
        args.allowed.check(scheme)?;
    }
    // A key whose scheme lacks the options has signed nothing with them.
    let has_options = |scheme: &AnyScheme| args.options(Some(*scheme)).is_ok();
    let usable: Vec<_> = schemes.iter().copied().filter(has_options).collect();
    let options = args.options(usable.first().or(schemes.first()).copied())?;
    schemes.iter().copied().for_each(schemes::warn_if_insecure);
    let shared = schemes.first().copied().filter(|_| schemes.len() == 1);
    batch.run(shared, Progress::over(&batch.files), &|job, progress| {
        args.find_signature(job)?;
        Message::read(job.file, Purpose::Verifying, progress, |message| {
            ring::signer(&keys, &usable, job, message, options)
        })
    })
}

/// The public keys of a ring, or that of any other key file.
fn keys(args: &Args, batch: &Batch<'_>) -> Result<Vec<AnyVerifyingKey>> {
    let path = &args.key.key;
    let file = input::read_small(path).about(path)?;
    if let Some(keys) = decode::ring(&file, args.key.scheme).about(path)? {
        return Ok(keys);
    }
    let key = KeyFile::decode(&args.key, Role::Public, &file)?;
    if let Some(locked) = key.locked() {
        args.options(locked.scheme)?;
        batch.rehearse(&locked, &|job| {
            input::check(job.file).about(job.file)?;
            args.find_signature(job)
        })?;
    }
    Ok(vec![key.open()?.public])
}
