//! EagleSign's ring as contracts.

use pqseal_cpu::Backend;
use pqseal_ntt::q12289 as real;
pub use real::{Candidates, Format, HALF_Q, NttPoly, Poly, Sparse, Swap, Terms};

use super::handle::{Fault, Word, is_planted, range_of, turn};
use crate::range::Range;
use crate::stated::short::*;

pub trait Kernels: Sized {
    fn forward<const N: usize>(self, out: &mut NttPoly<N>, poly: &Poly<N>) {
        out.0 = poly.0;
        turn(&mut out.0, PASSED, PASSED, "into the NTT");
    }

    fn inverse<const N: usize>(self, out: &mut Poly<N>, slots: &NttPoly<N>) {
        out.0 = slots.0;
        turn(&mut out.0, PASSED, CENTRED, "into the inverse NTT");
    }

    fn dot<const N: usize>(self, out: &mut NttPoly<N>, plus: Terms<'_, N>, minus: Terms<'_, N>) {
        assert!(plus.0.len() == plus.1.len() && minus.0.len() == minus.1.len());
        assert!(plus.0.len() + minus.0.len() <= real::MAX_TERMS);
        for factor in [plus.0, plus.1, minus.0, minus.1].into_iter().flatten() {
            range_of(&factor.0).must_fit(PASSED, "into a sum of products");
        }
        out.0.fill(i16::any_in(PASSED));
    }

    fn invert<const N: usize>(self, out: &mut NttPoly<N>, poly: &NttPoly<N>) -> bool {
        out.0 = poly.0;
        turn(&mut out.0, PASSED, PASSED, "into the inversion");
        true
    }

    fn add<const N: usize>(self, sum: &mut [i16; N], term: &[i16; N]) {
        range_of(term).must_fit(PASSED, "into a sum");
        turn(sum, PASSED, CENTRED, "into a sum");
    }

    fn centre<const N: usize>(self, values: &mut [i16; N]) {
        if !is_planted(Fault::CentringLeftOut) {
            turn(values, BEFORE_CENTRING, CENTRED, "into centring");
        }
    }

    /// Writes zeros, so that a verifier hashes what the signer did.
    fn pack<const N: usize>(self, format: &Format, out: &mut [u8], poly: &Poly<N>) {
        let (range, fields) = (range_of(&poly.0), coded(format));
        // z and w are short by the weight of u, which no range shows.
        let is_response = range == CENTRED && fields.size() < CENTRED.size();
        if !is_response {
            range.must_fit(fields, "into packing");
        }
        out.fill(0);
    }

    /// Gives any fields, even those beyond the format's bound.
    fn unpack<const N: usize>(self, format: &Format, out: &mut Poly<N>, _: &[u8]) -> bool {
        out.0.fill(i16::any_in(coded(format)));
        true
    }

    fn accept(self, candidates: &Candidates, out: &mut [i16], _: usize, _: &[u8]) -> usize {
        out.fill(i16::any_in(accepted(candidates)));
        out.len()
    }

    fn shuffle(self, _: &mut Sparse, _: &[Swap]) {}

    fn scatter<const N: usize>(self, out: &mut Poly<N>, _: &Sparse) {
        out.0.fill(i16::any_in(Range::up_to(1)));
    }
}

impl Kernels for Backend {}

/// What the least and the greatest field stand for.
#[inline(never)]
fn coded(format: &Format) -> Range {
    Range::around([0, 255].map(|byte| {
        let (mut poly, bytes) = (Poly::<512>::ZERO, vec![byte; format.packed_len(512)]);
        let _in_bound = real::Kernels::unpack(Backend::Portable, format, &mut poly, &bytes);
        poly.0[0]
    }))
}

/// What sampling keeps of all 16-bit words.
#[inline(never)]
fn accepted(candidates: &Candidates) -> Range {
    let bytes: Vec<u8> = (0..=u16::MAX).flat_map(u16::to_le_bytes).collect();
    let mut kept = vec![0; 4 * bytes.len()];
    let count = real::Kernels::accept(Backend::Portable, candidates, &mut kept, 0, &bytes);
    Range::around(kept[..count].iter().copied())
}
