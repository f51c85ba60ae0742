//! The checks that compare runs on different secrets with the same public values.
#![allow(unsafe_code)]

use std::hint::black_box;
use std::sync::Once;

use pqseal_checks::{Probe, Secret};

use super::observer::{Observer, install_handler, on_step};
use super::outcome::Outcome;
use super::own_stack::{OwnStack, TRAP_FLAG};
use super::{markers, operands};

/// Outside long runs, a row with more instructions than this is traced on only two secrets.
const LONG_TRACE: usize = 2000;

/// Pseudorandom secrets differ nearly everywhere. The extremes take the rare paths.
fn secrets() -> [Secret; 4] {
    let [first, second, third, fourth] = [0, 1, 2, 3].map(Secret::random);
    [first, second.least(), third.greatest(), fourth]
}

fn is_enough(runs: usize, observer: &Observer) -> bool {
    runs == 2 && observer.events() > LONG_TRACE && std::env::var_os("PQSEAL_LONG").is_none()
}

/// The first run detects the CPU's features and binds library functions.
fn warm_up(probe: &mut dyn Probe) {
    probe.prepare(0, &mut Secret::random(0));
    probe.run(0);
}

fn observer() -> Observer {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        install_handler(on_step);
        markers::redirect();
    });
    Observer::new()
}

pub fn check_trace(probe: &mut dyn Probe) -> Outcome {
    warm_up(probe);
    let (mut observer, mut stack) = (observer(), OwnStack::new());
    for (runs, mut secret) in (1..).zip(secrets()) {
        probe.prepare(0, &mut secret);
        observer.watch(|| stack.run(probe, TRAP_FLAG))?;
        if is_enough(runs, &observer) {
            break;
        }
    }
    Ok(format!("{} instructions", observer.events()))
}

/// It takes over the handler, so it comes after any trace.
pub fn check_operands(probe: &mut dyn Probe) -> Outcome {
    static INSTALL: Once = Once::new();
    let (mut observer, mut stack) = (observer(), OwnStack::new());
    INSTALL.call_once(operands::set_breakpoints);
    warm_up(probe);
    for mut secret in secrets() {
        probe.prepare(0, &mut secret);
        observer.watch(|| stack.run(probe, 0))?;
    }
    Ok(format!("{} divisions and public values", observer.events()))
}

pub fn check_dead_stack(probe: &mut dyn Probe) -> Outcome {
    compare_residue(probe, |_, dead_stack| dead_stack.to_vec())
}

pub fn check_storage(probe: &mut dyn Probe) -> Outcome {
    compare_residue(probe, |probe, _| {
        // SAFETY: the memory is a live allocation. `black_box` stands for a write to all of it, so
        // the compiler takes no byte to be uninitialised.
        unsafe { &*black_box(probe.storage()) }.to_vec()
    })
}

fn compare_residue(probe: &mut dyn Probe, residue: fn(&dyn Probe, &[u8]) -> Vec<u8>) -> Outcome {
    warm_up(probe);
    let (mut observer, mut stack) = (observer(), OwnStack::new());
    let mut first = None;
    for mut secret in secrets() {
        probe.prepare(0, &mut secret);
        let dead_stack = observer.watch(|| stack.run(probe, 0))?;
        let left = residue(probe, dead_stack);
        let pairs = left
            .iter()
            .rev()
            .zip(first.get_or_insert(left.clone()).iter().rev());
        let depths = Vec::from_iter(
            (1..)
                .zip(pairs)
                .filter(|(_, (a, b))| a != b)
                .map(|(i, _)| i),
        );
        if let (Some(least), Some(most)) = (depths.first(), depths.last()) {
            let (count, len) = (depths.len(), left.len());
            return Err(format!(
                "{count} bytes depend on the secret, {least} to {most} below the top of {len}"
            ));
        }
    }
    Ok(format!("{} bytes", first.unwrap_or_default().len()))
}
