//! The hash of mu and w1, from which the challenge comes.

use core::marker::PhantomData;

use pqseal_cpu::Backend;
use pqseal_ntt::q8380417::{Kernels, N, Poly};
use pqseal_xof::Shake256;

use crate::params::{MAX_HASH_LEN, Profile, Set};

/// Room for an encoded row of w1.
pub type PackedRow = [u8; 6 * N / 8];

/// Takes w1 a row at a time.
pub struct Commitment<S>(Shake256, PhantomData<S>);

impl<S: Set> Commitment<S> {
    #[inline]
    pub fn new(backend: Backend, mu: &[u8; MAX_HASH_LEN]) -> Self {
        let mut commitment = Self(Shake256::new(backend), PhantomData);
        commitment.0.absorb(&mu[..S::P.hash_len]);
        commitment
    }

    pub fn push_row(&mut self, b: impl Kernels, w1: &Poly) {
        self.push_and_keep_row(b, w1, &mut [0; _]);
    }

    /// Also leaves the row's encoding at the start of `packed`.
    #[inline(always)]
    pub fn push_and_keep_row(&mut self, b: impl Kernels, w1: &Poly, packed: &mut PackedRow) {
        let packed = &mut packed[..S::W1.packed_len()];
        b.pack(S::W1, packed, w1);
        self.0.absorb(packed);
    }

    #[inline(never)]
    pub fn write_challenge(&self, out: &mut [u8]) {
        S::Profile::encode_challenge(&S::P, &mut self.0.clone().finish(), out);
    }
}
