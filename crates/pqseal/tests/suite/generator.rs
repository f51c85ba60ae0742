//! One type of generator, so that the calls which take one are compiled once for each scheme.

use core::fmt;

use pqseal::rand_core::{TryCryptoRng, TryRng, utils};
use pqseal_testkit::SeededRng;

/// Serves a number of calls, and then fails.
pub struct Generator(SeededRng, usize);

impl Generator {
    pub fn new(label: &str) -> Self {
        Self(SeededRng::new(label), usize::MAX)
    }

    pub fn failing_after(calls: usize) -> Self {
        Self(SeededRng::new("failing"), calls)
    }
}

impl TryRng for Generator {
    type Error = fmt::Error;

    fn try_next_u32(&mut self) -> Result<u32, fmt::Error> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, fmt::Error> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), fmt::Error> {
        self.0.read(bytes);
        self.1 = self.1.checked_sub(1).ok_or(fmt::Error)?;
        Ok(())
    }
}

impl TryCryptoRng for Generator {}
