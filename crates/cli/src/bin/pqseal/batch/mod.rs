//! Works through many files on all cores, and prints one line for each, in order.

mod report;

use std::hint::black_box;
use std::num::NonZero;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::{env, iter, thread};

use pqseal::any::{AnyScheme, AnyVerifyingKey};

use crate::failure::Result;
use crate::key_file::Locked;
use crate::names::suffixed;
use crate::progress::Progress;
use crate::terminal::note;
use report::Printer;
pub use report::{Format, Job};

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
        let beside = || suffixed(file, ".sig");
        let signature = self.signature.map_or_else(beside, Into::into);
        Job { file, signature }
    }

    /// Runs `check` on each file before the key is opened. If none passes, that is the result.
    /// Otherwise someone who is about to type a passphrase is told which files will fail.
    pub fn rehearse(&self, key: &Locked, check: &dyn Fn(&Job<'_>) -> Result<()>) -> Result<()> {
        let failure = |job| {
            Some(
                self.format
                    .outcome(&job, key.scheme, Err(check(&job).err()?)),
            )
        };
        let jobs = self.files.iter().map(|file| self.job(file));
        let failed: Vec<_> = jobs.filter_map(failure).collect();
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
        let printer = Mutex::new(Printer::new());
        let process = |(index, files): (usize, &[&Path])| {
            let jobs = files.iter().map(|file| self.job(file));
            let outcomes = jobs.map(|job| format.outcome(&job, scheme, work(&job, &progress)));
            let outcomes = outcomes.collect();
            let mut printer = printer.lock().unwrap_or_else(PoisonError::into_inner);
            printer.put(index, outcomes, &progress);
        };
        // Of very many files a thread takes several at a time, so that it seldom meets another at
        // a lock.
        let groups = Mutex::new(files.chunks((files.len() / 512).clamp(1, 32)).enumerate());
        let next = || groups.lock().unwrap_or_else(PoisonError::into_inner).next();
        let take_part = || iter::from_fn(next).for_each(process);
        thread::scope(|scope| {
            for _ in 1..thread_count(files.len()) {
                // The others do the work of a thread that cannot start.
                let builder = thread::Builder::new().stack_size(STACK_LEN);
                let _ = builder.spawn_scoped(scope, take_part);
            }
            take_part();
        });
        drop(progress);
        let printer = printer.into_inner();
        printer.unwrap_or_else(PoisonError::into_inner).finish()
    }
}

/// As many threads as are of use and fit under a memory cap. A thread that starts without enough
/// memory aborts the program.
fn thread_count(files: usize) -> usize {
    if files < 2 {
        return 1;
    }
    let chosen = env::var("RAYON_NUM_THREADS").unwrap_or_default().parse();
    let wanted = chosen.or_else(|_| thread::available_parallelism());
    let wanted = wanted.map_or(1, NonZero::get).min(files);
    let reserve = |_| {
        let mut room = Vec::<u8>::new();
        room.try_reserve_exact(THREAD_ROOM).ok().map(|()| room)
    };
    black_box((0..wanted).map_while(reserve).collect::<Vec<_>>()).len()
}
