//! Secret bytes from the caller's generator.

use pqseal_cpu::Wiped;
use rand_core::TryCryptoRng;

use crate::Error;

/// Calls `work` with 32 fresh bytes and wipes them.
///
/// # Errors
/// [`Error::RandomSource`]: a generator that fails is never a reason to go on without it.
pub fn with_random<T, E: From<Error>>(
    rng: &mut (impl TryCryptoRng + ?Sized),
    work: impl FnOnce(&[u8; 32]) -> Result<T, E>,
) -> Result<T, E> {
    let mut random = Wiped::new([0; 32]);
    let filled = rng.try_fill_bytes(&mut *random);
    filled.or(Err(Error::RandomSource))?;
    work(&random)
}
