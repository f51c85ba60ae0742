//! `pqseal verify`.

use std::path::{Path, PathBuf};

use crate::args::{KeyArgs, MessageArgs};
use crate::batch::{self, Format};
use crate::decode::Role;
use crate::failure::{About, Result};
use crate::input::{at_most_one_stdin, each_has_a_signature_path};
use crate::load;
use crate::message::Message;

/// Verify files; the signature of FILE comes from FILE.sig
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pqseal verify --key release.key.pub dist/*.tar.gz
  tar c src | pqseal verify --key release.key.pub --sig src.sig -

Exit status: 0 if all files verify, 1 if a signature does not, 2 for anything else.")]
pub struct Args {
    #[command(flatten)]
    key: KeyArgs,
    #[command(flatten)]
    message: MessageArgs,
    /// Read the signature of a single FILE from here: raw bytes, hex or base64
    #[arg(short, long, value_name = "SIG")]
    sig: Option<PathBuf>,
    /// Print a JSON object on a line for each file
    #[arg(long)]
    json: bool,
    /// The files to verify; `-` is standard input
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let files = args.files.iter().chain(&args.sig).map(|file| &**file);
    at_most_one_stdin(args.key.paths().chain(files))?;
    each_has_a_signature_path(&args.files, "--sig", args.sig.is_some())?;
    let mut key = load::key(&args.key, Role::Public)?;
    key.private = None;
    key.scheme.warn_if_insecure();
    let options = args.message.options(key.scheme)?;
    let signature_of = |file: &Path| {
        args.sig
            .clone()
            .unwrap_or_else(|| load::suffixed(file, ".sig"))
    };
    let format = if args.json {
        Format::Json
    } else {
        Format::Verified
    };
    batch::run(
        &args.files,
        &signature_of,
        (&key, format),
        &|job, progress| {
            let message = Message::open(job.file, progress).about(job.file)?;
            let signature = load::signature(&job.signature, key.scheme)?;
            key.public
                .verify(message, options, &signature)
                .about(job.file)
        },
    )
}
