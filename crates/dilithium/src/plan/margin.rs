//! The stack that the small and the tiny plan need beside what they keep: single polynomials, hash
//! states and spilled registers.

use pqseal_cpu::{Backend, HAS_ARMV7EM};
use pqseal_ntt::{FOR_SIZE, UNOPTIMISED};
use pqseal_xof::Streams;

use crate::set::MaskStreams;

/// `least` is for a Cortex-M4 at opt-level s with no watchdog, whose use CI measures to the word.
/// Unoptimised code copies large values and shares no slots.
const fn margin(least: usize) -> usize {
    match (UNOPTIMISED, size_of::<Backend>() > 0) {
        (true, true) => 192 << 10,
        (true, false) => 32 << 10,
        (false, true) => 9 << 10,
        (false, false) if cfg!(target_pointer_width = "64") => 7 << 10,
        (false, false) if HAS_ARMV7EM && FOR_SIZE && !cfg!(pqseal_watchdog) => least,
        (false, false) => least + 768,
    }
}

pub type Margin = [u8; margin(3968)];
type SignerMargin = [u8; margin(2400)];

/// A set's streams are all of one kind.
pub type KeyStack<S, Kept> = (Kept, <MaskStreams<S> as Streams>::Stack, Margin);
pub type SignStack<S, Kept> = (Kept, <MaskStreams<S> as Streams>::Stack, SignerMargin);
