//! The output of SHAKE256 as a random generator.

use core::convert::Infallible;

use pqseal_cpu::Backend;
use pqseal_xof::{RATE_256, Reader, Shake256};
use rand_core::{TryCryptoRng, TryRng, utils};

/// A hash that has taken `parts`.
pub fn hash_of(backend: Backend, parts: &[&[u8]]) -> Shake256 {
    let mut hash = Shake256::new(backend);
    parts.iter().for_each(|part| hash.absorb(part));
    hash
}

pub struct Stream(pub Reader<RATE_256>);

impl TryRng for Stream {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.read(bytes);
        Ok(())
    }
}

impl TryCryptoRng for Stream {}
