//! The kernels of Dilithium's ring.

use std::array;

use pqseal_cpu::Backend;
use pqseal_ntt::q8380417::{Codec, Kernels, N, NttPoly, Poly, Q};

use crate::{Secret, Table};

pub fn add(table: &mut Table) {
    for backend in Backend::available() {
        kernels(table, backend);
    }
}

fn within(secret: &mut Secret, bound: i32) -> [i32; N] {
    array::from_fn(|_| secret.between(-bound, bound))
}

fn kernels(table: &mut Table, b: Backend) {
    const MASK: &Codec = &Codec::down_from(1 << 19, 20);
    const NIBBLE: &Codec = &Codec::plain(4);
    let backend = b.name();
    table.row(
        "q8380417/forward",
        backend,
        |secret| (NttPoly::ZERO, Poly(within(secret, Q - 1))),
        move |(out, poly)| b.forward(out, poly),
    );
    table.row(
        "q8380417/dot",
        backend,
        |secret| (Poly::ZERO, [(); 2].map(|()| NttPoly(within(secret, Q - 1)))),
        move |(out, [x, y])| b.dot(out, &[(x, y), (y, y)]),
    );
    table.row(
        "q8380417/pack",
        backend,
        |secret| ([0; MASK.packed_len()], Poly(within(secret, (1 << 19) - 1))),
        move |(out, poly)| b.pack(MASK, out, &poly.0),
    );
    table.row(
        "q8380417/unpack",
        backend,
        |secret| (Poly::ZERO, secret.bytes::<{ MASK.packed_len() }>()),
        move |(out, bytes)| b.unpack(MASK, &mut out.0, bytes),
    );
    // Which candidates are refused is public, and sets the time: here none is.
    table.row(
        "q8380417/accept",
        backend,
        |secret| ([0; N], secret.bytes::<{ N / 2 }>().map(|byte| byte & 0x77)),
        move |(out, bytes)| b.accept(NIBBLE, 9, out, 0, bytes),
    );
}
