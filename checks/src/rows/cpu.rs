//! The wiping that the other crates rely on.

use std::hint::black_box;

use pqseal_cpu::{Backend, Wiped, with_wiped_stack};

use super::schemes::{make_and_drop, seed_and_place};
use crate::{Check, Secret, Table};

/// Its alignment pads any frame that holds it.
#[repr(align(64))]
struct Aligned<const N: usize>([u8; N]);

pub fn add(table: &mut Table) {
    let backend = Backend::best().name();
    let copy_to_stack = |bytes: &mut [u8; 200]| {
        with_wiped_stack::<Aligned<1024>, _>(|| _ = black_box(&mut bytes.clone()));
    };
    table
        .row(
            "cpu/with_wiped_stack",
            backend,
            Secret::bytes,
            copy_to_stack,
        )
        .only(&[Check::Wipe, Check::Miri]);
    table
        .row("cpu/Wiped", backend, seed_and_place, |input| {
            make_and_drop(input, |seed| Wiped::new(Aligned(*seed)));
        })
        .only(&[Check::Drop, Check::Miri]);
}
