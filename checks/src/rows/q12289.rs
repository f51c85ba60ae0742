//! The kernels of EagleSign's ring.

use std::array;
use std::slice::from_ref;

use pqseal_cpu::Backend;
use pqseal_ntt::q12289::{BOUND, Candidates, Format, Kernels, NttPoly, Poly, Sparse, Swap};

use crate::{Check, Secret, Table};

/// The other degree runs the same code with one more layer, in the rows of the schemes.
const N: usize = 512;

pub fn add(table: &mut Table) {
    for backend in Backend::available() {
        arithmetic(table, backend);
        coefficients(table, backend);
    }
}

fn within(secret: &mut Secret, bound: i16) -> [i16; N] {
    array::from_fn(|_| secret.between((-bound).into(), bound.into()) as i16)
}

fn slots(secret: &mut Secret) -> NttPoly<N> {
    NttPoly(within(secret, BOUND))
}

fn arithmetic(table: &mut Table, b: Backend) {
    let backend = b.name();
    table.row(
        "q12289/forward",
        backend,
        |secret| (NttPoly::ZERO, Poly(within(secret, BOUND))),
        move |(out, poly)| b.forward(out, poly),
    );
    table.row(
        "q12289/inverse",
        backend,
        |secret| (Poly::ZERO, slots(secret)),
        move |(out, slots)| b.inverse(out, slots),
    );
    table.row(
        "q12289/dot",
        backend,
        |secret| [(); 3].map(|()| slots(secret)),
        move |[out, x, y]| b.dot(out, (from_ref(x), from_ref(y)), (from_ref(y), from_ref(y))),
    );
    table.row(
        "q12289/add",
        backend,
        |secret| [(); 2].map(|()| slots(secret)),
        move |[sum, term]| b.add(&mut sum.0, &term.0),
    );
    // Sizes up to 1, so that some of the secrets have an inverse and some have none.
    table.row(
        "q12289/invert",
        backend,
        |secret| (NttPoly::ZERO, NttPoly(within(secret, 1))),
        move |(out, poly)| b.invert(out, poly),
    );
}

fn coefficients(table: &mut Table, b: Backend) {
    static SMALL: Format = Format::new(6);
    static NIBBLE: Candidates = Candidates::small(6);
    let backend = b.name();
    table.row(
        "q12289/pack",
        backend,
        |secret| ([0; N / 2], Poly(within(secret, 6))),
        move |(out, poly)| b.pack(&SMALL, out, poly),
    );
    table.row(
        "q12289/unpack",
        backend,
        |secret| (Poly::<N>::ZERO, secret.bytes::<{ N / 2 }>()),
        move |(out, bytes)| b.unpack(&SMALL, out, bytes),
    );
    // Which candidates are refused is public, and sets the time: here none is.
    table.row(
        "q12289/accept",
        backend,
        |secret| ([0; N], secret.bytes::<{ N / 2 }>().map(|byte| byte & 0x77)),
        move |(out, bytes)| b.accept(&NIBBLE, out, 0, bytes),
    );
    for weight in [38, 90, 140] {
        let swaps = |secret: &mut Secret| {
            let swap = |_| Swap {
                from: secret.between(N as i32 - 38, N as i32) as i16,
                to: secret.between(0, N as i32 - 1) as i16,
                negative: secret.between(-1, 0) as i16,
            };
            (Poly::<N>::ZERO, array::from_fn::<_, 40, _>(swap))
        };
        let shuffle = move |(out, swaps): &mut (_, [Swap; 40])| {
            let mut terms = Sparse::highest(N, weight);
            b.shuffle(&mut terms, swaps);
            b.scatter(out, &terms);
        };
        let row = table.row(format!("q12289/sparse-{weight}"), backend, swaps, shuffle);
        // Too long for Miri. The other rows make the same loads and stores.
        row.without(Check::Miri);
    }
}
