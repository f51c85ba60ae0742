//! `pqseal completions`.

use clap_complete::Shell;

use crate::failure::Result;
use crate::stdout::print;

/// Print a script that completes commands and options in a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pqseal completions bash > ~/.local/share/bash-completion/completions/pqseal
  pqseal completions fish > ~/.config/fish/completions/pqseal.fish")]
pub struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub fn run(args: &Args, mut program: clap::Command) -> Result<()> {
    // The generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "pqseal", &mut script);
    print(script)
}
