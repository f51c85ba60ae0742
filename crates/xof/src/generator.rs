//! The output of SHAKE as a random generator.

use core::convert::Infallible;

use rand_core::{TryCryptoRng, TryRng, utils};

use crate::Reader;

impl<const RATE: usize> TryRng for Reader<RATE> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.read(bytes);
        Ok(())
    }
}

impl<const RATE: usize> TryCryptoRng for Reader<RATE> {}
