//! What every experiment gets: its size, a progress bar, and a way out for tables and charts.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use comfy_table::{CellAlignment, presets};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use pqseal_figures::Plot;

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The cells of a table's row, from values of any printable types.
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}
pub(crate) use row;

#[derive(Args)]
pub struct Run {
    /// Take the full number of samples, which can take many minutes
    #[arg(long, global = true)]
    full: bool,
    /// The least that still runs the code, for the test. Its figures mean nothing
    #[arg(long, global = true, hide = true, conflicts_with = "full")]
    smoke: bool,
    /// Where the charts go
    #[arg(long, global = true, value_name = "FOLDER")]
    #[arg(default_value = "target/papers")]
    charts: PathBuf,
}

impl Run {
    /// Chooses by the form of this run. The test runs `smoke` without optimisation, and `quick`
    /// takes well under a minute.
    pub fn size<T>(&self, smoke: T, quick: T, full: T) -> T {
        match (self.smoke, self.full) {
            (true, _) => smoke,
            (_, true) => full,
            _ => quick,
        }
    }

    /// A bar on standard error, if that is a terminal. It vanishes when it is dropped.
    pub fn progress(&self, what: impl Into<String>, steps: usize) -> ProgressBar {
        if self.smoke {
            return ProgressBar::hidden();
        }
        let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left");
        ProgressBar::new(steps as u64)
            .with_style(style.expect("the template is valid"))
            .with_message(what.into())
            .with_finish(ProgressFinish::AndClear)
    }

    /// Prints a paragraph.
    pub fn say(&self, text: impl Display) -> Result {
        if self.smoke {
            // Only this way does the test harness keep the output.
            println!("{text}\n");
            return Ok(());
        }
        Ok(writeln!(io::stdout(), "{text}\n")?)
    }

    /// Prints a Markdown table, with all columns but the first aligned to the right.
    pub fn table(&self, head: &[impl Display], rows: Vec<Vec<String>>) -> Result {
        let mut table = comfy_table::Table::new();
        table.load_preset(presets::ASCII_MARKDOWN);
        table.set_header(head).add_rows(rows);
        for column in table.column_iter_mut().skip(1) {
            column.set_cell_alignment(CellAlignment::Right);
        }
        self.say(table)
    }

    /// Draws the panels into `name`.svg, and says where that is.
    pub fn chart(&self, name: &str, plots: &[Plot]) -> Result {
        let path = self.charts.join(format!("{name}.svg"));
        let cannot = |cause: &dyn Display| format!("cannot write {}: {cause}", path.display());
        std::fs::create_dir_all(&self.charts).map_err(|cause| cannot(&cause))?;
        pqseal_figures::draw(&path, plots).map_err(|cause| cannot(&cause))?;
        // Not on standard output, which may be going into a page.
        eprintln!("Drew {}\n", path.display());
        Ok(())
    }
}
