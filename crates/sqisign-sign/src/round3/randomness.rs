//! All that key generation and signing draw, derived from their inputs.
//!
//! Two responses to one commitment reveal the key. So a commitment depends on everything that its
//! response does: the level, the signer's version, the pace, the key, the random bytes, the message
//! and the number of the attempt.

use pqseal_cpu::Backend;
use pqseal_quaternion::Pace;
use pqseal_scheme::Error;
use pqseal_xof::Shake256;
use rand_core::CryptoRng;

use super::sign::Request;
use crate::stream::Stream;

/// Raise this with any change to what the signer outputs. A test pins it.
const SIGNER_VERSION: u8 = 1;

/// An attempt fails about once in 2^64.
const ATTEMPTS: u8 = 4;

/// A hash that has taken all inputs of an operation but the number of the attempt.
pub struct Source(Shake256);

impl Source {
    /// Only the last part may vary in length.
    fn new(backend: Backend, name: &str, parts: &[&[u8]]) -> Self {
        let mut hash = Shake256::new(backend);
        [b"pqseal ", name.as_bytes()]
            .iter()
            .chain(parts)
            .for_each(|part| hash.absorb(part));
        Self(hash)
    }

    pub fn for_key(backend: Backend, name: &str, seed: &[u8; 32]) -> Self {
        Self::new(backend, name, &[b" key", seed])
    }

    pub fn for_signature(backend: Backend, name: &str, pace: Pace, request: &Request<'_>) -> Self {
        let Request {
            secret,
            message,
            random,
        } = *request;
        let mode = [SIGNER_VERSION, u8::from(pace == Pace::Fixed)];
        Self::new(
            backend,
            name,
            &[b" signature", &mode, secret, random, message],
        )
    }

    /// Runs `attempt` on one stream after another, until it succeeds.
    pub fn retry(
        &self,
        attempt: &mut dyn FnMut(&mut dyn CryptoRng) -> Option<()>,
    ) -> Result<(), Error> {
        let mut streams = (0..ATTEMPTS).map(|number| {
            let mut hash = self.0.clone();
            hash.absorb(&[number]);
            Stream(hash.finish())
        });
        streams
            .find_map(|mut stream| attempt(&mut stream))
            .ok_or(Error::RetriesExhausted)
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::collections::HashSet;

    use super::*;

    #[test]
    fn each_attempt_has_its_own_stream_and_the_last_failure_is_an_error() {
        let source = Source::for_key(Backend::best(), "test", &[0; 32]);
        for (needed, expected) in [(1, Ok(())), (4, Ok(())), (5, Err(Error::RetriesExhausted))] {
            let (mut seen, mut calls) = (HashSet::new(), 0);
            let result = source.retry(&mut |rng| {
                assert!(seen.insert(rng.next_u64()));
                calls += 1;
                (calls == needed).then_some(())
            });
            assert_eq!((result, calls), (expected, needed.min(4)));
        }
    }
}
