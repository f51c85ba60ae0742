//! Secret bytes from the caller's generator.

use pqseal_cpu::wipe;
use rand_core::TryCryptoRng;

use crate::Error;

/// Calls `work` with 32 fresh bytes and wipes them. A generator that fails is an error, never a
/// reason to go on without it.
pub(crate) fn with_random<T, E: From<Error>>(
    rng: &mut (impl TryCryptoRng + ?Sized),
    work: impl FnOnce(&[u8; 32]) -> Result<T, E>,
) -> Result<T, E> {
    let mut random = Wiped([0; 32]);
    rng.try_fill_bytes(&mut random.0)
        .or(Err(Error::RandomSource))?;
    work(&random.0)
}

struct Wiped([u8; 32]);

impl Drop for Wiped {
    fn drop(&mut self) {
        wipe(&mut self.0);
    }
}
