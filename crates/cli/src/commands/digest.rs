//! `pqseal digest`.

use std::path::PathBuf;

use base16ct::HexDisplay;

use crate::args::{ContextArgs, KeyArgs};
use crate::decode::Role;
use crate::failure::{About, Result};
use crate::input;
use crate::key_file::KeyFile;
use crate::message::Message;
use crate::progress::Progress;
use crate::schemes::Entry;
use crate::terminal::print;
use crate::watched::Purpose;

/// Print ML-DSA's mu for a file, which `sign --mu` signs on another machine
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  pqseal digest --key release.key.pub image.iso          where the file is
  pqseal sign --key release.key --mu HEX --out image.iso.sig   where the key is")]
pub struct Args {
    #[command(flatten)]
    key: KeyArgs,
    #[command(flatten)]
    context: ContextArgs,
    /// The file to be signed; `-` is standard input
    file: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let file = &*args.file;
    input::each_stream_once(args.key.paths().chain([file]))?;
    let key = KeyFile::read(&args.key, Role::Public)?;
    let (key, context) = key.open_checked(|scheme: Option<&Entry>| {
        scheme.map_or(Ok(()), |scheme| scheme.require_standard("mu"))?;
        input::check(file).about(file)?;
        args.context.bytes(scheme)
    })?;
    let progress = Progress::over(&[file]);
    let mu = Message::read(file, Purpose::Signing, &progress, |message| {
        key.public.mu(message, context).about(file)
    });
    drop(progress);
    print(format!("{:x}\n", HexDisplay(&mu?)))
}
