//! A paper as a list of results, of which the user names one or none.

use clap::{Args, Command, Subcommand};

use crate::run::{Result, Run};

/// The results of one paper: a variant for each, whose doc comment is its heading and whose
/// fields are its options.
pub trait Paper: Subcommand {
    /// Computes and prints this result. An answer that is wrong is an error.
    fn reproduce(self, run: &Run) -> Result;
}

#[derive(Args)]
#[command(subcommand_value_name = "RESULT", disable_help_subcommand = true)]
#[command(subcommand_help_heading = "Results (all of them, if none is named)")]
pub struct Choice<P: Paper> {
    #[command(subcommand)]
    result: Option<P>,
}

impl<P: Paper> Choice<P> {
    /// Runs the result that was named, or else each one that needs no argument.
    pub fn reproduce(self, run: &Run) -> Result {
        if let Some(result) = self.result {
            return result.reproduce(run);
        }
        let paper = P::augment_subcommands(Command::new("paper"));
        for result in paper.get_subcommands() {
            let (name, about) = (result.get_name(), result.get_about());
            if let Ok(matches) = paper.clone().try_get_matches_from(["paper", name]) {
                run.say(format_args!("## {name}: {}", about.unwrap_or_default()))?;
                P::from_arg_matches(&matches)?.reproduce(run)?;
            }
        }
        Ok(())
    }
}
