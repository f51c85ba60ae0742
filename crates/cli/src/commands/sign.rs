//! `pqseal sign`.

use std::path::{Path, PathBuf};

use crate::args::{KeyArgs, MessageArgs};
use crate::batch::{self, Format};
use crate::decode::{self, Role};
use crate::failure::{About, Result, refuse};
use crate::input::{at_most_one_stdin, each_has_a_signature_path};
use crate::load;
use crate::message::Message;
use crate::output::{Kind, Overwrite, is_stdout};
use crate::terminal::shown;

/// Sign files; the signature of FILE goes to FILE.sig
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pqseal sign --key release.key dist/*.tar.gz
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
    #[arg(conflicts_with_all = ["files", "context", "prehash"])]
    mu: Option<[u8; 64]>,
    /// Use no fresh randomness: the same key and file give the same signature
    #[arg(long)]
    deterministic: bool,
    /// Overwrite an existing signature
    #[arg(short, long)]
    force: bool,
    /// Allow a scheme that is broken or below its claimed level
    #[arg(long)]
    insecure: bool,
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

pub fn run(args: &Args) -> Result<()> {
    let inputs = || args.key.paths().chain(args.files.iter().map(|f| &**f));
    at_most_one_stdin(inputs())?;
    each_has_a_signature_path(&args.files, "--out", args.out.is_some())?;
    let format = match (args.out.as_deref().is_some_and(is_stdout), args.json) {
        (true, true) => refuse!("--json and the signature cannot both go to standard output"),
        (true, false) => Format::Nothing,
        (false, true) => Format::Json,
        (false, false) => Format::Signed,
    };

    let key = load::key(&args.key, Role::Private)?;
    let Some(private) = &key.private else {
        refuse!(
            "{}: is a public key, but signing needs the private key",
            shown(&args.key.key)
        );
    };
    key.scheme.require_secure(args.insecure)?;
    let options = args.message.options(key.scheme)?;
    let (overwrite, hedged) = (Overwrite::new(args.force, inputs()), !args.deterministic);
    let signature_of = |file: &Path| {
        args.out
            .clone()
            .unwrap_or_else(|| load::suffixed(file, ".sig"))
    };

    if let Some(mu) = &args.mu {
        key.scheme.require_standard("--mu")?;
        return batch::run(&["mu".into()], &signature_of, (&key, format), &|job, _| {
            let destination = overwrite.destination(&job.signature, Kind::Signature)?;
            destination.write(&private.sign_mu(mu, hedged)?)
        });
    }
    batch::run(
        &args.files,
        &signature_of,
        (&key, format),
        &|job, progress| {
            let message = Message::open(job.file, progress).about(job.file)?;
            let destination = overwrite.destination(&job.signature, Kind::Signature)?;
            destination.write(&private.sign(message, options, hedged).about(job.file)?)
        },
    )
}
