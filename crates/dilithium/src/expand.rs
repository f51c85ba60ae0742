//! A, s1 and s2 from their seeds: FIPS 204, Algorithms 30, 32 and 33.

use pqseal_cpu::Backend;
use pqseal_ntt::q8380417::{Codec, Kernels, N, NttPoly, Poly, Q};
use pqseal_xof::{MAX_LANES, SideHash};

use crate::encode::write_s;
use crate::params::SEED_LEN;
use crate::sampler::{Buffer, Sampler, chunk_len};
use crate::set::{MatrixStreams, Profile, Set};
use crate::vector::{Blank, Vector};

/// Â, by rows.
pub type Matrix<S> = <S as Set>::K<<S as Set>::L<NttPoly>>;

/// The bytes of a stream that nearly always give an entry.
const fn entry_len<S: Set>() -> usize {
    chunk_len::<MatrixStreams<S>>(3 * (N + 8), 3)
}

/// RejNTTPoly, on the next stream.
#[inline]
fn rej_ntt_poly<S: Set, const LANES: usize>(
    cpu: Backend,
    sampler: &mut Sampler<'_, MatrixStreams<S>, LANES>,
    entry: &mut NttPoly,
) {
    const CANDIDATE: &Codec = &Codec::plain(24).without_top_bit();
    sampler.reject(const { entry_len::<S>() }, |filled, bytes| {
        cpu.accept(CANDIDATE, Q, &mut entry.0, filled, bytes)
    });
}

/// ExpandA.
#[inline(never)]
pub fn expand_a<S: Set>(cpu: Backend, rho: &[u8], a_hat: &mut Matrix<S>) {
    let mut buffer = Buffer::BLANK;
    let mut sampler = Sampler::new(cpu, rho, S::P.k, S::P.l, &mut buffer);
    for entry in a_hat.iter_mut().flat_map(Vector::iter_mut) {
        rej_ntt_poly::<S, MAX_LANES>(cpu, &mut sampler, entry);
    }
}

/// ExpandA a row at a time, while a hash advances beside it.
pub struct Rows<'a, S: Set> {
    sampler: Sampler<'a, MatrixStreams<S>, MAX_LANES>,
    row: &'a mut S::L<NttPoly>,
}

impl<'a, S: Set> Rows<'a, S> {
    #[inline(always)]
    pub fn new(
        cpu: Backend,
        rho: &[u8],
        buffer: &'a mut Buffer<MAX_LANES>,
        row: &'a mut S::L<NttPoly>,
    ) -> Self {
        Self {
            sampler: Sampler::new(cpu, rho, S::P.k, S::P.l, buffer),
            row,
        }
    }

    /// The next row. `known` is a prefix of the input of `hash`.
    #[inline(never)]
    pub fn next(
        &mut self,
        cpu: Backend,
        mut hash: Option<&mut SideHash>,
        known: &[u8],
    ) -> &S::L<NttPoly> {
        for entry in self.row.iter_mut() {
            if let Some(hash) = &mut hash {
                self.sampler
                    .offer_lane(const { entry_len::<S>() }, hash.passenger(known));
            }
            rej_ntt_poly::<S, MAX_LANES>(cpu, &mut self.sampler, entry);
        }
        self.row
    }
}

/// Â, which is expanded as it is read unless it is kept.
pub struct MatrixA<'a, S: Set> {
    pub rho: &'a [u8; SEED_LEN],
    pub kept: Option<&'a Matrix<S>>,
}

/// ExpandS, into a secret key.
#[inline(never)]
pub fn expand_s<S: Set, const LANES: usize>(cpu: Backend, seed: &[u8], secret: &mut S::Secret) {
    let count = S::P.l + S::P.k;
    let mut buffer = Buffer::BLANK;
    let mut s = Poly::ZERO;
    let mut sampler = Sampler::new(cpu, seed, 1, count, &mut buffer);
    for i in 0..count {
        S::Profile::rej_bounded_poly::<S, LANES>(cpu, &mut sampler, &mut s);
        write_s::<S>(cpu, secret, i, &s);
    }
}
