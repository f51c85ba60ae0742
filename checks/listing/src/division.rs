//! Searches all code that some functions can reach for a division, whose time depends on its operands.
//!
//! The search follows calls, jumps and addresses of functions, also through the global offset
//! table, but not through `dyn` or into shared libraries. The compiler's helpers for 128 bits are
//! in the program, and divide. It cannot tell secret operands from public ones, so none is allowed.

use std::collections::BTreeSet;

use crate::{Instruction, Listing};

/// Parts of the names of functions that run only once an operation has panicked.
const AFTER_A_PANIC: [&str; 5] = [
    "panic",
    "_fail",
    "fmt",
    "handle_alloc_error",
    "handle_error",
];

impl Listing {
    /// How many functions those at the addresses in `pending` reach.
    ///
    /// # Errors
    /// A line for each division in them.
    pub fn reach_without_division(&self, mut pending: Vec<usize>) -> Result<usize, String> {
        let (mut seen, mut divisions) = (BTreeSet::new(), String::new());
        while let Some(address) = pending.pop() {
            let Some((name, code)) = self.function(address) else {
                continue;
            };
            if AFTER_A_PANIC.iter().any(|part| name.contains(part)) || !seen.insert(address) {
                continue;
            }
            for instruction in code {
                if instruction.divides() {
                    divisions += &format!("\n        {}", self.describe(instruction.address));
                }
                let place = instruction.reference();
                pending.extend(place);
                pending.extend(place.and_then(|place| self.pointers.get(&place)));
            }
        }
        assert!(!seen.is_empty(), "the code to scan is not in the listing");
        match divisions.as_str() {
            "" => Ok(seen.len()),
            _ => Err(divisions),
        }
    }
}

impl Instruction {
    /// Square roots use the divider too.
    pub fn divides(&self) -> bool {
        let mnemonic = self.text.split(' ').next().unwrap_or_default();
        mnemonic.contains("div") || mnemonic.contains("sqrt")
    }
}
