//! All that key generation and signing draw, derived from their inputs.
//!
//! Two responses to one commitment reveal the key. So a commitment depends on everything that its
//! response does: the level, the signer's version, the pace, the key, the random bytes, the message
//! and the number of the attempt.

use pqseal_cpu::Backend;
use pqseal_quaternion::Pace;
use pqseal_xof::Shake256;
use rand_core::CryptoRng;

use super::parameters::Method;
use crate::message::hash_of;

/// Raise this with any change to what the signer outputs. A test pins it.
const SIGNER_VERSION: u8 = 2;

/// An attempt at a signature fails about once in 2^64, and one at a key about once in 2^26.
const ATTEMPTS: u8 = 4;

pub fn for_key(backend: Backend, name: &str, seed: &[u8; 32]) -> Shake256 {
    hash_of(backend, &[b"pqseal ", name.as_bytes(), b" key", seed])
}

/// The message comes next, as the only part that varies in length.
pub fn for_signature(
    Method { backend, pace }: Method,
    name: &str,
    secret: &[u8],
    random: &[u8; 32],
) -> Shake256 {
    let mode = [SIGNER_VERSION, u8::from(pace == Pace::Fixed)];
    hash_of(
        backend,
        &[
            b"pqseal ",
            name.as_bytes(),
            b" signature",
            &mode,
            secret,
            random,
        ],
    )
}

/// Runs `attempt` on one stream after another, until it succeeds. `source` has taken all inputs of
/// the operation.
pub fn retry(
    source: &Shake256,
    attempt: &mut dyn FnMut(&mut dyn CryptoRng) -> Option<()>,
) -> Option<()> {
    (0..ATTEMPTS).find_map(|number| {
        let mut hash = source.clone();
        hash.absorb(&[number]);
        attempt(&mut hash.finish())
    })
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::collections::HashSet;

    use super::*;

    #[test]
    fn each_attempt_has_its_own_stream_and_the_fourth_is_the_last() {
        let source = for_key(Backend::best(), "test", &[0; 32]);
        for (needed, expected) in [(1, Some(())), (4, Some(())), (5, None)] {
            let (mut seen, mut calls) = (HashSet::new(), 0);
            let result = retry(&source, &mut |rng| {
                assert!(seen.insert(rng.next_u64()));
                calls += 1;
                (calls == needed).then_some(())
            });
            assert_eq!((result, calls), (expected, needed.min(4)));
        }
    }
}
