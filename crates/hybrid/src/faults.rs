//! Flipped bits in the Ed25519 half, which takes no random bytes.

extern crate std;

use std::vec::Vec;

use pqseal_scheme::ops::{Bytes, Context, Key, Machine, SignOps, Zero};
use pqseal_scheme::{Error, Part, SigningKey, verify};
use pqseal_testkit::faults::{Finding, Signer, campaign, flip};

use crate::MlDsa44Ed25519 as Hybrid;

const MESSAGE: &[u8] = b"one bit at a time";

struct Subject(SigningKey<Hybrid>);

impl Signer for Subject {
    fn sign(&self, random: &[u8; 32]) -> (Result<(), Error>, Vec<u8>) {
        let mut secret = self.0.as_bytes().to_vec();
        flip("the public key", secret.last_chunk_mut::<32>().unwrap(), 8);
        let key = Key::plain(Bytes::exactly(&secret, Part::SecretKey).unwrap());
        let (machine, mut out) = (Machine::best(), Zero::ZERO);
        let outcome = Hybrid::sign(machine, key, MESSAGE, Context::EMPTY, random, &mut out);
        (outcome, out.to_vec())
    }

    fn verifies(&self, signature: &[u8]) -> bool {
        verify::<Hybrid>(self.0.as_ref().as_bytes(), MESSAGE, signature).is_ok()
    }
}

#[test]
fn faults_leak_only_where_the_manual_says() {
    campaign(
        "ed25519",
        (&[&Subject(SigningKey::from_seed(&[7; 32]))], 32),
        &[
            ("the message", Finding::Stopped),
            ("r", Finding::Stopped),
            ("R", Finding::LeaksHedged),
            ("the public key", Finding::LeaksHedged),
        ],
        &[
            ("the message", Finding::LeaksHedged),
            ("r", Finding::LeaksAlways),
        ],
    );
}
