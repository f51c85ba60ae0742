//! A watchdog that notes its longest wait, in two words of RAM beyond the cases.

use super::hardware::{INPUT, instructions};

const LAST_FED: *mut u32 = (INPUT + (8 << 20)) as _;
const LONGEST_WAIT: *mut u32 = LAST_FED.wrapping_add(1);

pub fn start() {
    // SAFETY: this is RAM that nothing else uses.
    unsafe {
        LAST_FED.write(instructions());
        LONGEST_WAIT.write(0);
    }
}

/// Returns the most instructions between two calls so far.
pub fn feed() -> u32 {
    let now = instructions();
    // SAFETY: as above.
    unsafe {
        *LONGEST_WAIT = now.wrapping_sub(LAST_FED.replace(now)).max(*LONGEST_WAIT);
        *LONGEST_WAIT
    }
}

#[unsafe(no_mangle)]
extern "C" fn pqseal_feed_watchdog() {
    feed();
}
