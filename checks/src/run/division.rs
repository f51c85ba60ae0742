//! Searches all code that a row can reach for a division, whose time depends on its operands.
//!
//! The search follows calls, jumps and addresses of functions, also through the global offset
//! table, but not through `dyn` or into shared libraries. The compiler's helpers for 128 bits are
//! in the program, and divide. It cannot tell secret operands from public ones, so none is allowed.
#![allow(unsafe_code)]

use std::collections::BTreeSet;
use std::ptr;

use pqseal_checks::Probe;

use super::listing::{Instruction, LISTING};
use super::outcome::Outcome;

/// Parts of the names of functions that run only once an operation has panicked.
const AFTER_A_PANIC: [&str; 5] = [
    "panic",
    "_fail",
    "fmt",
    "handle_alloc_error",
    "handle_error",
];

pub fn check(probe: &mut dyn Probe) -> Outcome {
    let (mut pending, mut seen) = (vec![probe.entry()], BTreeSet::new());
    let mut divisions = String::new();
    while let Some(address) = pending.pop() {
        let Some((name, code)) = LISTING.function(address) else {
            continue;
        };
        if AFTER_A_PANIC.iter().any(|part| name.contains(part)) || !seen.insert(address) {
            continue;
        }
        for instruction in code {
            if divides(instruction) {
                divisions += &format!("\n        {}", LISTING.describe(instruction.address));
            }
            let place = instruction.reference();
            let targets = [place, place.and_then(pointer_at)].into_iter().flatten();
            pending.extend(targets.filter(|&target| is_in_program(target, 1)));
        }
    }
    assert!(!seen.is_empty(), "the row's code is not in the listing");
    match divisions.as_str() {
        "" => Ok(format!("{} functions", seen.len())),
        _ => Err(divisions),
    }
}

/// Square roots use the divider too.
fn divides(instruction: &Instruction) -> bool {
    let mnemonic = instruction.text.split(' ').next().unwrap_or_default();
    mnemonic.contains("div") || mnemonic.contains("sqrt")
}

fn is_in_program(address: usize, len: usize) -> bool {
    let mut mappings = LISTING.program.iter();
    mappings.any(|range| range.start <= address && address <= range.end - len)
}

fn pointer_at(address: usize) -> Option<usize> {
    // SAFETY: the word lies in a readable mapping, and no other thread runs.
    let read = || unsafe { ptr::with_exposed_provenance::<usize>(address).read_unaligned() };
    is_in_program(address, size_of::<usize>()).then(read)
}
