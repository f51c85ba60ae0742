//! Rows, and which checks apply to each.

use std::hint::black_box;
use std::{fmt, ptr};

use crate::Secret;

/// A technique.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    /// Valgrind sees no branch or address that depends on the input.
    Taint,
    /// Different secrets run the same instructions on the same addresses.
    Trace,
    /// No division is reachable.
    Division,
    /// Different secrets give each division the same operands. Every row with `Taint` gets it.
    Operands,
    /// Different secrets leave the same bytes on the dead stack.
    Wipe,
    /// Different secrets leave the same bytes in the input's own storage.
    Drop,
    /// The operation runs on a small thread.
    Stack,
    /// A fixed secret takes as long as random ones.
    Timing,
    /// Miri finds no undefined behaviour.
    Miri,
}

/// An operation and numbered slots for its inputs.
pub trait Probe: Send {
    /// Makes the input of `slot`, which is in use or the first unused one.
    fn prepare(&mut self, slot: usize, secret: &mut Secret);
    /// Marks the input of `slot` as secret, and runs the operation on it.
    fn run(&mut self, slot: usize);
    /// The address of the code of [`run`](Self::run).
    fn entry(&self) -> usize;
    /// The memory of slot 0.
    fn storage(&self) -> *const [u8];
}

struct Closures<I, P, R> {
    inputs: Vec<I>,
    prepare: P,
    run: R,
}

impl<I: Send, O, P, R> Probe for Closures<I, P, R>
where
    P: Fn(&mut Secret) -> I + Send,
    R: Fn(&mut I) -> O + Send,
{
    fn prepare(&mut self, slot: usize, secret: &mut Secret) {
        let input = (self.prepare)(secret);
        match self.inputs.get_mut(slot) {
            Some(old) => *old = input,
            None => self.inputs.push(input),
        }
    }

    #[inline(never)]
    fn run(&mut self, slot: usize) {
        let input = black_box(&mut self.inputs[slot]);
        pqseal_cpu::classify(input);
        black_box(&(self.run)(input));
    }

    fn entry(&self) -> usize {
        (Self::run as *const ()).addr()
    }

    fn storage(&self) -> *const [u8] {
        ptr::slice_from_raw_parts(self.inputs.as_ptr().cast(), size_of::<I>())
    }
}

/// The stack that any row may take: a thread of 512 KiB, less some for the runtime and a caller.
pub const MOST_STACK: usize = 480 << 10;

/// One operation on one backend.
pub struct Row {
    /// What runs, such as `ml-dsa-65/sign`.
    pub name: String,
    /// Where it runs, such as `avx2`.
    pub backend: &'static str,
    /// Whether this is a fault that its checks must find.
    pub planted: bool,
    /// The operation.
    pub probe: Box<dyn Probe>,
    /// The most bytes of stack that it may take.
    pub stack: usize,
    checks: Vec<Check>,
    slow: Vec<Check>,
}

impl Row {
    /// Replaces the row's checks.
    pub fn only(&mut self, checks: &[Check]) -> &mut Self {
        self.checks = checks.into();
        self
    }

    /// Adds a check.
    pub fn with(&mut self, check: Check) -> &mut Self {
        self.checks.push(check);
        self
    }

    /// Removes a check. Say why in a comment, and in `SECURITY.md`.
    pub fn without(&mut self, check: Check) -> &mut Self {
        self.checks.retain(|&other| other != check);
        self
    }

    /// Leaves a check to the runs that set `PQSEAL_LONG`.
    pub fn slow(&mut self, check: Check) -> &mut Self {
        self.slow.push(check);
        self
    }

    /// Whether this run applies `check` to the row. A planted fault passes every `filter`.
    pub fn is_selected(&self, check: Check, filter: &str) -> bool {
        let check = match check {
            Check::Operands if !self.planted => Check::Taint,
            _ => check,
        };
        self.checks.contains(&check)
            && (!self.slow.contains(&check) || std::env::var_os("PQSEAL_LONG").is_some())
            && (self.planted || self.to_string().contains(filter))
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}/{}", self.name, self.backend))
    }
}

/// All rows.
#[derive(Default)]
pub struct Table {
    /// The rows, in the order of their addition.
    pub rows: Vec<Row>,
}

impl Table {
    /// Adds an operation that must take constant time: it gets the taint, trace, division,
    /// timing and Miri checks.
    ///
    /// All of what `prepare` returns is secret, so it holds no pointer or length. Public
    /// arguments are captured by `run`.
    pub fn row<I: Send + 'static, O>(
        &mut self,
        name: impl Into<String>,
        backend: &'static str,
        prepare: impl Fn(&mut Secret) -> I + Send + 'static,
        run: impl Fn(&mut I) -> O + Send + 'static,
    ) -> &mut Row {
        let probe = Closures {
            inputs: Vec::new(),
            prepare,
            run,
        };
        self.push(name.into(), backend, Box::new(probe))
    }

    /// Holds the rows whose names start with `prefix` to `kib` KiB of stack in an optimised build.
    pub fn limit_stack(&mut self, prefix: &str, kib: usize) {
        let is_named = |row: &&mut Row| row.name.starts_with(prefix);
        let mut rows = self.rows.iter_mut().filter(is_named).peekable();
        assert!(rows.peek().is_some(), "no row starts with {prefix}");
        if !pqseal_ntt::UNOPTIMISED {
            rows.for_each(|row| row.stack = kib << 10);
        }
    }

    fn push(&mut self, name: String, backend: &'static str, probe: Box<dyn Probe>) -> &mut Row {
        let planted = name.starts_with("planted/");
        self.rows.push_mut(Row {
            planted,
            name,
            backend,
            probe,
            stack: MOST_STACK,
            checks: vec![
                Check::Taint,
                Check::Trace,
                Check::Division,
                Check::Timing,
                Check::Miri,
            ],
            // Valgrind runs these backends much faster, and plain Rust has no `unsafe`.
            slow: match backend {
                _ if planted => Vec::new(),
                "portable" => vec![Check::Trace, Check::Miri],
                "avx2" => vec![Check::Trace],
                _ => Vec::new(),
            },
        })
    }
}
