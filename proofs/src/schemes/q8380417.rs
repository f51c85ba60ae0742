//! Dilithium's ring as contracts: each kernel checks the ranges that it takes, and gives the widest
//! that it may.

use pqseal_cpu::{Backend, Portable, Token};
use pqseal_ntt::q8380417 as real;
pub use real::{MAX_TERMS, N, NttPoly, Poly, Q, Term};

use super::handle::{Fault, Word, is_planted, range_of, turn};
pub use crate::copies::long::quarter::Quarter;
use crate::range::Range;
use crate::stated::long::{self, *};

// The trait's own defaults join the kernels below.
crate::copies::shipped!("kernel_trait.rs");

pub struct Codec(pub real::Codec);

impl Codec {
    pub const fn plain(bits: usize) -> Self {
        Self(real::Codec::plain(bits))
    }

    pub const fn down_from(top: i32, bits: usize) -> Self {
        Self(real::Codec::down_from(top, bits))
    }

    pub const fn without_top_bit(self) -> Self {
        Self(self.0.without_top_bit())
    }

    pub const fn packed_len(&self) -> usize {
        self.0.packed_len()
    }

    pub const fn bits(&self) -> usize {
        self.0.bits()
    }

    #[inline(never)]
    pub fn for_each_field(&self, _: &[u8], mut visit: impl FnMut(usize, i32)) {
        (0..N).for_each(|i| visit(i, 0));
    }

    /// Of any field.
    #[inline(never)]
    pub fn decode(&self, _: i32) -> i32 {
        let fields = [0, (1 << self.bits()) - 1];
        i32::any_in(Range::around(fields.map(|field| self.0.decode(field))))
    }
}

#[derive(Clone)]
pub struct Compact([i32; N]);

impl Compact {
    pub const ZERO: Self = Self([0; N]);

    pub fn get(&self, i: usize) -> i32 {
        self.0[i]
    }

    #[inline(never)]
    pub fn set(&mut self, i: usize, value: i32) {
        value.range().must_fit(REDUCED, "into three bytes");
        self.0[i] = value;
    }
}

#[inline(never)]
pub fn shrink(x: i32) -> i32 {
    x.range().must_fit(BEFORE_SHRINK, "into shrink");
    match is_planted(Fault::ShrinkLeftOut) {
        true => x,
        false => i32::any_in(SHRUNK),
    }
}

pub fn for_each_accepted(
    filled: usize,
    candidates: &[[u8; 3]],
    mut visit: impl FnMut(usize, i32),
) -> usize {
    let (end, candidate) = (N.min(filled + candidates.len()), i32::any_in(CANONICAL));
    (filled..end).for_each(|at| visit(at, candidate));
    end
}

mod portable {
    use std::sync::atomic::{AtomicU8, Ordering};

    use super::*;

    fn slots() -> Range {
        SLOT + Range::up_to(is_planted(Fault::SlotsOneTooWide).into())
    }

    #[inline(never)]
    pub fn ntt(out: &mut NttPoly, source: Option<&Poly>) {
        out.0 = source.map_or(out.0, |poly| poly.0);
        turn(&mut out.0, REDUCED, slots(), "into the NTT");
    }

    #[inline(never)]
    pub fn ntt_quarter(quarter: &mut Quarter) {
        turn(&mut quarter.values, REDUCED, slots(), "into a quarter");
    }

    #[inline(never)]
    pub fn inverse(values: &mut [i32; N]) {
        let result = match is_planted(Fault::InverseNotCanonical) {
            true => REDUCED,
            false => CANONICAL,
        };
        turn(values, REDUCED, result, "into the inverse NTT");
    }

    #[inline(never)]
    pub fn sum_products(out: &mut [i32; N], terms: &[Term<'_>]) {
        assert!(terms.len() <= MAX_TERMS);
        for (i, (a, b)) in terms.iter().enumerate() {
            for (factor, stated) in [a, b].into_iter().zip(long::factors(i, terms.len())) {
                range_of(&factor.0).must_fit(stated, "into a sum of products");
            }
        }
        out.fill(i32::any_in(REDUCED));
    }

    #[inline(never)]
    pub fn multiply_add(sum: i32, a: i32, b: i32) -> i32 {
        sum.range().must_fit(REDUCED, "into multiply-add");
        range_of(&[a, b]).must_fit(SLOT, "into multiply-add");
        i32::any_in(REDUCED)
    }

    /// Writes zeros, so that a verifier hashes what the signer did. Only z has wider fields than 16
    /// bits, and the signer requires its polynomials to differ.
    #[inline(never)]
    pub fn pack(codec: &Codec, out: &mut [u8], values: &[i32; N]) {
        let stated = coded(&codec.0);
        (values.iter()).for_each(|x| x.known().once_accepted.must_fit(stated, "into packing"));
        static COUNT: AtomicU8 = AtomicU8::new(0);
        out.fill(match codec.bits() {
            ..=16 => 0,
            _ => COUNT.fetch_add(1, Ordering::Relaxed),
        });
    }

    #[inline(never)]
    pub fn unpack(codec: &Codec, out: &mut [i32; N], _: &[u8]) {
        out.fill(i32::any_in(coded(&codec.0)));
    }

    /// ML-DSA computes on the nibbles of a secret, so each of their values comes as itself.
    #[inline(never)]
    pub fn accept(codec: &Codec, limit: i32, out: &mut [i32; N], _: usize, _: &[u8]) -> usize {
        let kept = Range::around([0, limit - 1].map(|field| codec.0.decode(field)));
        *out = match limit {
            ..=16 => std::array::from_fn(|i| codec.0.decode(i as i32 % limit)),
            _ => [i32::any_in(kept); N],
        };
        N
    }
}
