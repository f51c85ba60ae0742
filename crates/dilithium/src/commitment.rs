//! The hash of mu and w1, from which the challenge comes.

use core::marker::PhantomData;

use pqseal_cpu::Backend;
use pqseal_ntt::q8380417::{Kernels, N};
use pqseal_xof::Shake256;

use crate::params::Hash;
use crate::set::{Profile, Set};

/// Room for an encoded row of w1.
pub type EncodedRow = [u8; 6 * N / 8];

/// w1Encode, FIPS 204, Algorithm 28, for one row.
#[inline(always)]
pub fn w1_encode<'a, S: Set>(cpu: Backend, room: &'a mut EncodedRow, w1: &[i32; N]) -> &'a [u8] {
    let encoded = &mut room[..S::W1.packed_len()];
    cpu.pack(S::W1, encoded, w1);
    encoded
}

/// Takes w1 a row at a time.
pub struct Commitment<S>(Shake256, PhantomData<S>);

impl<S: Set> Commitment<S> {
    /// Apart from `start`, since a hash that has begun is copied when it is returned.
    #[inline(always)]
    pub fn new(cpu: Backend) -> Self {
        Self(Shake256::new(cpu), PhantomData)
    }

    #[inline]
    pub fn start(&mut self, mu: &Hash) {
        self.0.absorb(&mu[..S::P.hash_len]);
    }

    #[inline]
    pub fn absorb(&mut self, encoded_row: &[u8]) {
        #[cfg(test)]
        let encoded_row = &pqseal_testkit::faults::flipped("w1", encoded_row.to_vec());
        self.0.absorb(encoded_row);
    }

    /// The hash is then spent.
    #[inline(never)]
    pub fn write_challenge(&mut self, out: &mut [u8]) {
        S::Profile::encode_challenge(&S::P, self.0.finish_in_place(), out);
    }
}
