//! `pqseal digest`.

use std::ffi::OsString;
use std::path::PathBuf;

use base16ct::HexDisplay;

use crate::args::{KeyArgs, context_bytes};
use crate::decode::Role;
use crate::failure::{About, Result};
use crate::input::at_most_one_stdin;
use crate::load;
use crate::message::Message;
use crate::progress::Progress;
use crate::terminal::print;

/// Print ML-DSA's mu for a file, which `sign --mu` signs on another machine
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  pqseal digest --key release.key.pub image.iso          where the file is
  pqseal sign --key release.key --mu HEX --out image.iso.sig   where the key is")]
pub struct Args {
    #[command(flatten)]
    key: KeyArgs,
    /// Text that binds the signature to a purpose; the verifier must give the same
    #[arg(short, long, value_name = "TEXT")]
    context: Option<OsString>,
    /// The file to be signed; `-` is standard input
    file: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let (file, context) = (&*args.file, context_bytes(&args.context));
    at_most_one_stdin(args.key.paths().chain([file]))?;
    let key = load::key(&args.key, Role::Public)?;
    key.scheme.require_standard("mu")?;
    key.scheme.check_context(context)?;
    let progress = Progress::over(&[file]);
    let mu = Message::open(file, &progress).and_then(|message| key.public.mu(message, context));
    drop(progress);
    print(format!("{:x}\n", HexDisplay(&mu.about(file)?)))
}
