//! The formulas of FIPS 204 as it states them, with branches and divisions.

use std::vec::Vec;

use pqseal_cpu::Backend;
use pqseal_ntt::q8380417::{Codec, Kernels, N, NttPoly, Poly, Q};

use crate::challenge::Challenge;
use crate::expand::Matrix;
use crate::set::Set;
use crate::vector::{Blank, Vector, dot};

/// `r` mod± `modulus`.
pub fn centred(r: i32, modulus: i32) -> i32 {
    let r = r.rem_euclid(modulus);
    if r > modulus / 2 { r - modulus } else { r }
}

pub fn power2round<S: Set>(r: i32) -> (i32, i32) {
    let r0 = centred(r, 1 << S::P.d);
    ((r - r0) / (1 << S::P.d), r0)
}

pub fn decompose<S: Set>(r: i32) -> (i32, i32) {
    let r = r.rem_euclid(Q);
    let r0 = centred(r, 2 * S::P.gamma2);
    if r - r0 == Q - 1 {
        (0, r0 - 1)
    } else {
        ((r - r0) / (2 * S::P.gamma2), r0)
    }
}

pub fn use_hint<S: Set>(hint: bool, r: i32) -> i32 {
    let (r1, r0) = decompose::<S>(r);
    let step = if r0 > 0 { 1 } else { -1 };
    (r1 + step * i32::from(hint)).rem_euclid((Q - 1) / (2 * S::P.gamma2))
}

/// c·s by the schoolbook method.
pub fn times(c: &Challenge, s: &Poly) -> Poly {
    let mut product = Poly::ZERO;
    for (position, negative) in c.terms() {
        for (power, &coefficient) in (usize::from(position)..).zip(&s.0) {
            product.0[power % N] += if negative == (power >= N) {
                coefficient
            } else {
                -coefficient
            };
        }
    }
    product
}

pub fn matrix_times<S: Set>(matrix: &Matrix<S>, vector: &[Poly]) -> Vec<Poly> {
    let mut column = S::L::<NttPoly>::BLANK;
    column
        .iter_mut()
        .zip(vector)
        .for_each(|(out, poly)| Backend::Portable.forward(out, poly));
    let product = |row| {
        let mut out = Poly::ZERO;
        dot(Backend::Portable, &mut out, row, &column, None);
        out
    };
    matrix.iter().map(product).collect()
}

pub fn unpack_all(codec: &Codec, bytes: &[u8]) -> Vec<Poly> {
    let unpack = |bytes| {
        let mut poly = Poly::ZERO;
        Backend::Portable.unpack(codec, &mut poly.0, bytes);
        poly
    };
    bytes.chunks(codec.packed_len()).map(unpack).collect()
}

pub fn pack_all(codec: &Codec, out: &mut [u8], polys: &[Poly]) {
    for (out, poly) in out.chunks_mut(codec.packed_len()).zip(polys) {
        Backend::Portable.pack(codec, out, &poly.0);
    }
}

/// HintBitPack, with no check on the rows. Rows that are not given are empty.
pub fn pack_hints<S: Set>(rows: &[Vec<u8>]) -> Vec<u8> {
    let mut bytes = rows.concat();
    bytes.resize(S::P.omega, 0);
    bytes.extend((1..=S::P.k).map(|end| rows.iter().take(end).map(Vec::len).sum::<usize>() as u8));
    bytes
}
