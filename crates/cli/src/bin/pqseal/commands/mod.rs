//! The commands, one to a file.

mod completions;
mod convert;
mod digest;
mod inspect;
mod keygen;
mod passphrase;
mod pubkey;
mod schemes;
mod sign;
mod speed;
mod verify;

use std::path::PathBuf;

use clap::{CommandFactory, Parser};

use crate::failure::Result;

const EXAMPLES: &str = "\
Examples:
  pqseal keygen --out release.key
  pqseal sign --key release.key app.tar.gz
  pqseal verify --key release.key.pub app.tar.gz

Exit status: 0 on success, 1 if a signature does not verify, 2 for anything else.";

/// Sign and verify files with post-quantum signatures
#[derive(Parser)]
#[command(name = "pqseal", version, after_help = EXAMPLES)]
pub enum Command {
    Keygen(keygen::Args),
    Sign(sign::Args),
    Verify(verify::Args),
    Inspect(inspect::Args),
    Pubkey(pubkey::Args),
    Passphrase(passphrase::Args),
    Digest(digest::Args),
    Convert(convert::Args),
    /// List the schemes with their sizes and status
    Schemes,
    Speed(speed::Args),
    Completions(completions::Args),
}

impl Command {
    /// The files of a command that takes many.
    pub fn files(&mut self) -> Option<&mut Vec<PathBuf>> {
        match self {
            Self::Sign(sign::Args { files, .. }) | Self::Verify(verify::Args { files, .. }) => {
                Some(files)
            }
            _ => None,
        }
    }

    pub fn run(self) -> Result<()> {
        match self {
            Self::Keygen(args) => keygen::run(&args),
            Self::Sign(args) => sign::run(&args),
            Self::Verify(args) => verify::run(&args),
            Self::Inspect(args) => inspect::run(args),
            Self::Pubkey(args) => pubkey::run(&args),
            Self::Passphrase(args) => passphrase::run(&args),
            Self::Digest(args) => digest::run(&args),
            Self::Convert(args) => convert::run(&args),
            Self::Schemes => schemes::run(),
            Self::Speed(args) => speed::run(&args),
            Self::Completions(args) => completions::run(&args, Self::command()),
        }
    }
}
