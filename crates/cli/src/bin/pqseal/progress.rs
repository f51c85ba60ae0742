//! A progress bar on standard error, if that is a terminal and the work takes a while.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::names::is_dash;

const DELAY: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);

pub struct Progress(Option<Shown>);

struct Shown {
    bar: ProgressBar,
    /// Dropping it stops `ticker`.
    running: Sender<()>,
    ticker: JoinHandle<()>,
}

impl Progress {
    /// Counts the bytes of `files`. Without any it shows only that work goes on.
    pub fn over(files: &[impl AsRef<Path>]) -> Self {
        if !io::stderr().is_terminal() {
            return Self(None);
        }
        let total = total_len(files);
        let template = match total {
            Some(0) => "{spinner} {elapsed}",
            Some(_) => "{wide_bar} {bytes} of {total_bytes}, {bytes_per_sec}, {eta} left",
            None => "{spinner} {bytes}, {bytes_per_sec}",
        };
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden());
        bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
        let ((running, stopped), ticked) = (mpsc::channel(), bar.clone());
        let ticker = thread::Builder::new().spawn(move || {
            let runs_for = |time| stopped.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            if runs_for(DELAY) {
                ticked.set_draw_target(ProgressDrawTarget::stderr());
                while runs_for(TICK) {
                    ticked.tick();
                }
            }
        });
        Self(ticker.ok().map(|ticker| Shown {
            bar,
            running,
            ticker,
        }))
    }

    /// For work that reads no file.
    pub fn spinner() -> Self {
        Self::over(&[] as &[&Path])
    }

    pub fn advance(&self, bytes: usize) {
        if let Some(shown) = &self.0 {
            shown.bar.inc(bytes as u64);
        }
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn suspend<R>(&self, print: impl FnOnce() -> R) -> R {
        match &self.0 {
            Some(shown) => shown.bar.suspend(print),
            None => print(),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(shown) = self.0.take() {
            drop(shown.running);
            let _ = shown.ticker.join();
            shown.bar.finish_and_clear();
        }
    }
}

/// `None` if one of the files is a pipe or a device. A file that cannot be read counts as empty.
fn total_len(files: &[impl AsRef<Path>]) -> Option<u64> {
    files.iter().try_fold(0u64, |total, path| {
        let path = path.as_ref();
        match path.metadata() {
            _ if is_dash(path) => None,
            Ok(metadata) if metadata.is_file() => total.checked_add(metadata.len()),
            Ok(metadata) if !metadata.is_dir() => None,
            _ => Some(total),
        }
    })
}
