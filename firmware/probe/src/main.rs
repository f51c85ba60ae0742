//! Runs the cases that `measure` gives it, and fails if a verdict is not the expected one.
#![cfg_attr(not(target_os = "linux"), no_std, no_main)]

#[cfg_attr(target_os = "none", path = "board/mod.rs")]
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_family = "wasm", path = "wasm.rs")]
mod platform;

#[allow(dead_code, reason = "a build uses only the jobs that it lists")]
mod jobs;

use jobs::*;
#[cfg(target_os = "linux")]
use platform::main;

const JOBS: &[Job] = include!(concat!(env!("OUT_DIR"), "/jobs.rs"));

/// Room for the longest signature or pair of keys.
const OUTPUT_LEN: usize = 8 << 10;

/// Each case is the number of its job, the verdict to expect, a flag that only a trace reads, and
/// three fields. A field is its 32-bit length, then its bytes, so they lie at odd addresses.
fn run_all(mut input: &[u8]) -> Option<()> {
    let mut output = [0; OUTPUT_LEN];
    loop {
        let &[job, verdict, _replay] = input.split_off(..3)?.first_chunk()?;
        let mut field = || {
            let len = u32::from_le_bytes(*input.split_off(..4)?.first_chunk()?);
            input.split_off(..len as usize)
        };
        let case = Case {
            key: field()?,
            message: field()?,
            signature: field()?,
        };
        #[cfg(pqseal_taint)]
        platform::replay::start(_replay == 1);
        let job = core::hint::black_box(*JOBS.get(usize::from(job))?);
        if platform::run(job, &case, &mut output) != (verdict == 1) {
            return None;
        }
        if input.is_empty() {
            return Some(());
        }
    }
}
