//! Works through many files on all cores, and prints one line for each, in order.

mod report;

use std::hint::black_box;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use pqseal::any::{AnyScheme, AnyVerifyingKey};
use rayon::iter::{ParallelBridge, ParallelIterator};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::failure::Result;
use crate::key_file::Locked;
use crate::load;
use crate::progress::Progress;
use crate::terminal::note;
pub use report::{Format, Job};
use report::{Lines, Printer};

/// As much as a main thread has on Linux. Only what is used takes memory.
pub const STACK_LEN: usize = 8 << 20;

/// The address space for a thread: its stack, and what glibc maps to give it a heap.
const THREAD_ROOM: usize = STACK_LEN + (128 << 20);

pub struct Batch<'a> {
    pub files: Vec<&'a Path>,
    /// The signature of a single file, if the user named it.
    pub signature: Option<&'a Path>,
    pub format: Format,
}

impl Batch<'_> {
    fn job<'a>(&self, file: &'a Path) -> Job<'a> {
        let beside = || load::suffixed(file, ".sig");
        let signature = self.signature.map_or_else(beside, Into::into);
        Job { file, signature }
    }

    /// Runs `check` on each file before the key is opened. If none passes, that is the result.
    /// Otherwise someone who is about to type a passphrase is told which files will fail.
    pub fn rehearse(&self, key: &Locked, check: &dyn Fn(&Job<'_>) -> Result<()>) -> Result<()> {
        let lines = Lines {
            format: self.format,
            scheme: key.scheme,
        };
        let jobs = self.files.iter().map(|file| self.job(file));
        let failed = jobs.filter_map(|job| Some(lines.outcome(&job, Err(check(&job).err()?))));
        let failed: Vec<_> = failed.collect();
        if failed.len() == self.files.len() {
            let mut printer = Printer::new();
            printer.put(0, failed, &Progress::spinner());
            return printer.finish();
        }
        if key.will_ask {
            failed.into_iter().flat_map(|o| o.complaint).for_each(note);
        }
        Ok(())
    }

    /// Runs `work` on each file, and fails with the worst verdict. `work` names the key that signed,
    /// and `scheme` is that of every key, if they share one.
    pub fn run<'k>(
        &self,
        scheme: Option<AnyScheme>,
        progress: Progress,
        work: &(dyn Fn(&Job<'_>, &Progress) -> Result<&'k AnyVerifyingKey> + Sync),
    ) -> Result<()> {
        let (files, format) = (&self.files[..], self.format);
        let lines = Lines { format, scheme };
        let printer = Mutex::new(Printer::new());
        let process = |(index, files): (usize, &[&Path])| {
            let jobs = files.iter().map(|file| self.job(file));
            let outcomes = jobs.map(|job| lines.outcome(&job, work(&job, &progress)));
            let outcomes = outcomes.collect();
            let mut printer = printer.lock().unwrap_or_else(PoisonError::into_inner);
            printer.put(index, outcomes, &progress);
        };
        // Of very many files a thread takes several at a time, so that it seldom meets another at
        // a lock.
        let jobs = files.chunks((files.len() / 512).clamp(1, 32)).enumerate();
        match pool(files.len()) {
            Some(pool) => pool.install(|| jobs.par_bridge().for_each(process)),
            None => jobs.for_each(process),
        }
        drop(progress);
        let printer = printer.into_inner();
        printer.unwrap_or_else(PoisonError::into_inner).finish()
    }
}

/// As many threads as are of use and fit under a memory cap, if those are several. A thread that
/// starts without enough memory aborts the program.
fn pool(files: usize) -> Option<ThreadPool> {
    if files < 2 {
        return None;
    }
    let unstarted = ThreadPoolBuilder::new().spawn_handler(|_| Ok(())).build();
    let wanted = unstarted.ok()?.current_num_threads().min(files);
    let reserve = |_| {
        let mut room = Vec::<u8>::new();
        room.try_reserve_exact(THREAD_ROOM).ok().map(|()| room)
    };
    let threads = black_box((0..wanted).map_while(reserve).collect::<Vec<_>>()).len();
    let builder = ThreadPoolBuilder::new().stack_size(STACK_LEN);
    (threads > 1).then(|| builder.num_threads(threads).build().ok())?
}
