//! Checks on a finished signature, against faults that would make one mask serve twice.
//! `docs/faults.md` says which faults they miss.

use core::hint::black_box;

use pqseal_cpu::{Backend, wipe};
use pqseal_scheme::Error;
use pqseal_scheme::ops::require_unchanged;

use crate::encode::z_place;
use crate::params::Hash;
use crate::set::Set;
use crate::sign::mask_seed;

/// Wipes the signature, unless `seed` is still that of `mu` and the masks differ from each other.
#[inline(never)]
pub fn confirm<S: Set>(
    cpu: Backend,
    (secret, rnd, mu): (&S::Secret, &[u8; 32], &Hash),
    seed: &Hash,
    signature: &mut S::Signature,
) -> Result<(), Error> {
    #[cfg(test)]
    if pqseal_testkit::faults::guards_removed() {
        return Ok(());
    }
    // Deriving it again takes one permutation, where a copy of mu would take stack.
    let again = &mask_seed::<S>(cpu, secret, rnd, black_box(mu));
    if require_unchanged(seed, again).is_err() || repeats_a_mask::<S>(signature) {
        wipe(signature.as_mut());
        return Err(Error::FaultDetected);
    }
    Ok(())
}

/// Whether two polynomials of z, which is public, come from one nonce. They then differ by at most
/// 2·beta throughout. Sound ones do so in 32 given places with a chance below 2^-250.
fn repeats_a_mask<S: Set>(signature: &S::Signature) -> bool {
    let bits = S::Z.bits();
    // Every fourth field starts a byte.
    let field = |j, number: usize| {
        let bytes = signature[z_place::<S>(j)].get(number * (bits / 2)..);
        let word = bytes.and_then(<[u8]>::first_chunk).unwrap_or(&[0; 4]);
        i32::from_le_bytes(*word) & ((1 << bits) - 1)
    };
    // Hidden, since the loop nearly always ends at once, and unrolled it takes 2 KiB of flash.
    let places = black_box(32);
    let close = |i, j| (0..places).all(|n| (field(i, n) - field(j, n)).abs() <= 2 * S::P.beta);
    (1..S::P.l).any(|i| (0..i).any(|j| close(i, j)))
}
