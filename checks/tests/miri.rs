//! Runs the kernels, which hold the `unsafe` code, under Miri.
#![cfg(miri)]

use pqseal_checks::{Check, Secret, table};

#[test]
fn kernels_have_no_undefined_behaviour() {
    let filter = option_env!("ROWS").unwrap_or_default();
    let rows = table().rows.into_iter();
    for mut row in rows.filter(|row| row.is_selected(Check::Miri, filter)) {
        println!("{row}");
        row.probe.prepare(0, &mut Secret::random(0));
        row.probe.run(0);
    }
}

#[test]
#[ignore = "a planted fault, which Miri must stop"]
#[allow(unsafe_code)]
fn planted_load_past_the_end() {
    let words = [0i32; 7];
    // SAFETY: none; the load is one word too long.
    let _ = unsafe { std::arch::x86_64::_mm256_loadu_si256(words.as_ptr().cast()) };
}
