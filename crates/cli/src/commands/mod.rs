//! The commands, one to a file.

mod completions;
mod convert;
mod digest;
mod inspect;
mod keygen;
mod pubkey;
mod schemes;
mod sign;
mod speed;
mod verify;

use std::ffi::OsString;

use clap::Parser;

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
    Digest(digest::Args),
    Convert(convert::Args),
    /// List the schemes with their sizes and status
    Schemes,
    Speed(speed::Args),
    Completions(completions::Args),
}

impl Command {
    /// Parses the program's arguments, or exits.
    ///
    /// clap takes half a microsecond for each, on one core. An option has at most one value, so
    /// in a last run of plain words all but the first few can only be files, and bypass it.
    pub fn from_arguments() -> Self {
        let mut words: Vec<_> = std::env::args_os().collect();
        let is_plain =
            |word: &&OsString| matches!(word.as_encoded_bytes(), [first, ..] if *first != b'-');
        let more = match words.get(1).and_then(|name| name.to_str()) {
            Some("sign" | "verify") => words.iter().rev().take_while(is_plain).count(),
            _ => 0,
        };
        let more = words.split_off(words.len() - more.saturating_sub(8));
        let mut command = Self::parse_from(words);
        if let Self::Sign(sign::Args { files, .. }) | Self::Verify(verify::Args { files, .. }) =
            &mut command
        {
            files.extend(more.into_iter().map(Into::into));
        }
        command
    }

    pub fn run(self) -> Result<()> {
        match self {
            Self::Keygen(args) => keygen::run(&args),
            Self::Sign(args) => sign::run(&args),
            Self::Verify(args) => verify::run(&args),
            Self::Inspect(args) => inspect::run(&args),
            Self::Pubkey(args) => pubkey::run(&args),
            Self::Digest(args) => digest::run(&args),
            Self::Convert(args) => convert::run(&args),
            Self::Schemes => schemes::run(),
            Self::Speed(args) => speed::run(&args),
            Self::Completions(args) => completions::run(&args),
        }
    }
}
