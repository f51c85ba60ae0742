//! A, s1 and s2 from their seeds: FIPS 204, Algorithms 30, 32 and 33.

use pqseal_cpu::Backend;
use pqseal_ntt::q8380417::{Codec, Kernels, N, NttPoly, Poly, Q};
use pqseal_xof::MAX_LANES;

use crate::encode::write_s;
use crate::params::SEED_LEN;
use crate::sampler::{Sampler, chunk_len};
use crate::set::{MatrixStreams, Profile, Set};
use crate::vector::{Blank, Vector};

/// Â, by rows.
pub type Matrix<S> = <S as Set>::K<<S as Set>::L<NttPoly>>;

/// RejNTTPoly, on the next stream.
#[inline]
fn rej_ntt_poly<S: Set, const LANES: usize>(
    cpu: Backend,
    sampler: &mut Sampler<MatrixStreams<S>, LANES>,
    entry: &mut NttPoly,
) {
    const CANDIDATE: &Codec = &Codec::plain(24).without_top_bit();
    let len = const { chunk_len::<MatrixStreams<S>>(3 * (N + 8), 3) };
    sampler.reject(len, |filled, bytes| {
        cpu.accept(CANDIDATE, Q, &mut entry.0, filled, bytes)
    });
}

/// ExpandA.
#[inline(never)]
pub fn expand_a<S: Set>(cpu: Backend, rho: &[u8], a_hat: &mut Matrix<S>) {
    let mut sampler = Sampler::new(cpu, rho, S::P.k, S::P.l);
    for entry in a_hat.iter_mut().flat_map(Vector::iter_mut) {
        rej_ntt_poly::<S, MAX_LANES>(cpu, &mut sampler, entry);
    }
}

/// Â, which is expanded as it is read unless it is kept.
pub struct MatrixA<'a, S: Set> {
    pub rho: &'a [u8; SEED_LEN],
    pub kept: Option<&'a Matrix<S>>,
}

impl<S: Set> MatrixA<'_, S> {
    /// Visits the rows in order.
    #[inline(always)]
    pub fn for_each_row(&self, cpu: Backend, mut visit: impl FnMut(usize, &S::L<NttPoly>)) {
        match self.kept {
            Some(rows) => rows.iter().enumerate().for_each(|(i, row)| visit(i, row)),
            None => self.expand_rows(cpu, visit),
        }
    }

    #[inline(never)]
    fn expand_rows(&self, cpu: Backend, mut visit: impl FnMut(usize, &S::L<NttPoly>)) {
        let mut sampler = Sampler::new(cpu, self.rho, S::P.k, S::P.l);
        let mut row = S::L::<NttPoly>::BLANK;
        for i in 0..S::P.k {
            for entry in row.iter_mut() {
                rej_ntt_poly::<S, MAX_LANES>(cpu, &mut sampler, entry);
            }
            visit(i, &row);
        }
    }
}

/// ExpandS, into a secret key.
#[inline(never)]
pub fn expand_s<S: Set, const LANES: usize>(cpu: Backend, seed: &[u8], secret: &mut S::Secret) {
    let count = S::P.l + S::P.k;
    let (mut sampler, mut s) = (Sampler::new(cpu, seed, 1, count), Poly::ZERO);
    for i in 0..count {
        S::Profile::rej_bounded_poly::<S, LANES>(cpu, &mut sampler, &mut s);
        write_s::<S>(cpu, secret, i, &s);
    }
}
