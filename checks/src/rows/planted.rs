//! Faults that the checks must find. A row is planted if its name starts with `planted/`.

use std::hint::black_box;

use pqseal_cpu::{Backend, Token, declassify, dispatch, with_wiped_stack};

use super::schemes::{make_and_drop, seed_and_place};
use crate::Check::{Division, Drop, Operands, Stack, Taint, Timing, Trace, Wipe};
use crate::{Secret, Table};

type Bytes = [u8; 64];

pub fn add(table: &mut Table) {
    for backend in Backend::available() {
        let on_machine = move |fault: fn(&Bytes) -> u8| {
            move |bytes: &mut Bytes| dispatch!(backend, |token| token.run(|| fault(bytes)))
        };
        table
            .row(
                "planted/branch",
                backend.name(),
                Secret::bytes,
                on_machine(branch),
            )
            .only(&[Taint, Trace, Timing]);
        table
            .row(
                "planted/index",
                backend.name(),
                Secret::bytes,
                on_machine(index),
            )
            .only(&[Taint, Trace]);
    }
    macro_rules! plant {
        ($name:literal, $prepare:expr, $run:expr, $($check:ident),+) => {
            table.row(concat!("planted/", $name), "portable", $prepare, $run).only(&[$($check),+])
        };
    }
    plant!(
        "branch-after-declassify",
        Secret::bytes,
        branch_after_declassify,
        Taint,
        Trace
    );
    plant!("copy-length", Secret::bytes, copy_length, Trace);
    plant!(
        "divide",
        Secret::word,
        |word| divide(*word),
        Division,
        Operands
    );
    plant!(
        "secret-divisor",
        Secret::word,
        |word| black_box(1) / (*word | 2),
        Operands
    );
    plant!("divide-wide", Secret::word, divide_wide, Division, Operands);
    plant!(
        "divide-float",
        Secret::word,
        |word| *word as f64 / black_box(3.0),
        Division,
        Operands
    );
    plant!("no-wipe", Secret::bytes, no_wipe, Wipe);
    plant!("shallow-wipe", Secret::bytes, shallow_wipe, Wipe);
    plant!(
        "no-drop",
        seed_and_place,
        |input| make_and_drop(input, |seed| !seed[5]),
        Drop
    );
    plant!(
        "deep-frame",
        Secret::word,
        |_| black_box(&[black_box(1u8); 512 << 10])[0],
        Stack
    );
}

fn branch(bytes: &Bytes) -> u8 {
    let add_if_odd = |sum: u8, &byte: &u8| match byte & 1 {
        1 => black_box(sum ^ byte),
        _ => sum,
    };
    bytes.iter().fold(0, add_if_odd)
}

fn index(bytes: &Bytes) -> u8 {
    black_box(&[7; 256])[usize::from(bytes[0])]
}

/// Making one value public must not hide a leak of another.
fn branch_after_declassify(bytes: &mut Bytes) -> u8 {
    black_box(declassify(bytes[0]));
    branch(bytes)
}

/// The leak is inside the C library.
fn copy_length(bytes: &mut Bytes) {
    let len = usize::from(bytes[0] & 31);
    bytes.copy_within(32..32 + len, 0);
}

/// Not inlined, so that the scan has a call to follow.
#[inline(never)]
fn divide(word: u64) -> u64 {
    word / (black_box(523_776) | 1)
}

fn divide_wide(word: &mut u64) -> u128 {
    (u128::from(*word) << 60) % (black_box(1 << 70) | 1)
}

fn no_wipe(bytes: &mut Bytes) {
    black_box(&mut { *bytes });
}

/// Leaves a transformed copy of one byte below the part of the stack that it wipes.
fn shallow_wipe(bytes: &mut Bytes) {
    with_wiped_stack::<[u8; 1024], _>(|| {
        let mut frame = [0; 4096];
        frame[0] = bytes[0].wrapping_mul(3);
        black_box(&mut frame);
    });
}
