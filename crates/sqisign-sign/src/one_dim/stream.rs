//! All the randomness of one operation: a SHAKE256 stream.

use core::convert::Infallible;

use pqseal_cpu::Backend;
use pqseal_xof::{RATE_256, Reader, Shake256};
use rand_core::{TryCryptoRng, TryRng, utils};

pub struct Stream(Reader<RATE_256>);

impl Stream {
    pub fn new(backend: Backend, parts: &[&[u8]]) -> Self {
        let mut hash = Shake256::new(backend);
        parts.iter().for_each(|part| hash.absorb(part));
        Self(hash.finish())
    }
}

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
