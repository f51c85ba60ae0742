//! Lets long work feed a watchdog.

/// With `--cfg pqseal_watchdog`, calls the program's `pqseal_feed_watchdog`. Otherwise does nothing.
///
/// The innermost steps of every scheme call this, at times that depend on no secret.
#[inline(always)]
#[allow(unsafe_code)]
pub fn feed_watchdog() {
    unsafe extern "C" {
        safe fn pqseal_feed_watchdog();
    }
    if const { cfg!(pqseal_watchdog) } {
        pqseal_feed_watchdog();
    }
}
