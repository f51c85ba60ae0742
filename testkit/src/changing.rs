//! Bytes that change behind a shared slice, as those of a mapped file can.
#![allow(unsafe_code)]

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;

/// Calls `read` on bytes that another thread keeps changing, until it gives a value or has had 100
/// tries. One try may fall wholly into a pause of that thread. `read` must not panic.
pub fn until_it_sees_a_change<T>(mut read: impl FnMut(&[u8]) -> Option<T>) -> Option<T> {
    let (counter, done) = (AtomicU64::new(0), AtomicBool::new(false));
    thread::scope(|scope| {
        scope.spawn(|| {
            while !done.load(Relaxed) {
                counter.fetch_add(1, Relaxed);
            }
        });
        // SAFETY: the bytes are there throughout. Their changing breaks Rust's rules on purpose.
        let bytes = unsafe { std::slice::from_raw_parts(counter.as_ptr().cast(), 8) };
        let seen = (0..100).find_map(|_| read(bytes));
        done.store(true, Relaxed);
        seen
    })
}
