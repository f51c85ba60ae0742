//! `pqseal digest`.

use std::path::PathBuf;

use base16ct::HexDisplay;

use pqseal::any::AnyScheme;

use crate::args::{ContextArgs, KeyArgs};
use crate::decode::Role;
use crate::failure::{About, Result};
use crate::input;
use crate::key_file::KeyFile;
use crate::message::Message;
use crate::progress::Progress;
use crate::schemes;
use crate::stdout::print;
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
    let (key, context) = key.open_checked(|scheme: Option<AnyScheme>| {
        scheme.map_or(Ok(()), |scheme| schemes::require_ml_dsa(scheme, "mu"))?;
        input::check(file).about(file)?;
        args.context.bytes(scheme)
    })?;
    let progress = Progress::over(&[file]);
    let mu = Message::read(file, Purpose::Signing, &progress, |message| {
        let mut hasher = key.public.start_mu(context)?;
        let streamed = message.stream(&mut |chunk| hasher.update(chunk));
        streamed.about(file).map(|()| hasher.finish())
    });
    drop(progress);
    print(format!("{:x}\n", HexDisplay(&mu?)))
}
