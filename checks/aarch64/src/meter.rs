//! Asks the plugin what has run.
#![allow(unsafe_code)]

use std::io::{PipeReader, PipeWriter, Read, pipe};
use std::os::fd::AsRawFd;

/// The plugin's system call.
const ASK: i64 = 0x7071;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Reading {
    pub instructions: u64,
    pub divisions: u64,
    /// A digest of all branches and addresses.
    pub trace: u64,
}

pub struct Meter(PipeReader, PipeWriter);

impl Meter {
    pub fn new() -> Self {
        let (reader, writer) = pipe().expect("a pipe");
        // SAFETY: this sets a flag of an open descriptor. Without the plugin, a read then fails.
        unsafe { libc::fcntl(reader.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) };
        Self(reader, writer)
    }

    #[inline(never)]
    pub fn measure(&mut self, work: &mut dyn FnMut()) -> Reading {
        // SAFETY: the kernel has no such call, and the plugin only writes to the pipe.
        let ask = || unsafe { libc::syscall(ASK, i64::from(self.1.as_raw_fd())) };
        ask();
        work();
        ask();
        let mut answers = [[0; 8]; 6];
        let read = self.0.read_exact(answers.as_flattened_mut());
        read.expect("no answer from QEMU's plugin");
        let [.., instructions, divisions, trace] = answers.map(u64::from_le_bytes);
        Reading {
            instructions,
            divisions,
            trace,
        }
    }
}
