//! Flipped bits in the signer. Its signatures reveal the key without any.

extern crate std;

use std::vec::Vec;

use pqseal_scheme::ops::{Bytes, Context, Key, Machine, SignOps, Zero};
use pqseal_scheme::{Error, Part, SigningKey, verify};
use pqseal_testkit::faults::{Finding, Signer, campaign};

use crate::EagleSign3;

const MESSAGE: &[u8] = b"one bit at a time";

struct Subject(SigningKey<EagleSign3>);

impl Signer for Subject {
    fn sign(&self, random: &[u8; 32]) -> (Result<(), Error>, Vec<u8>) {
        let key = Key::plain(Bytes::exactly(self.0.as_bytes(), Part::SecretKey).unwrap());
        let (machine, mut out) = (Machine::best(), Zero::ZERO);
        let outcome = EagleSign3::sign(machine, key, MESSAGE, Context::EMPTY, random, &mut out);
        (outcome, out.to_vec())
    }

    fn verifies(&self, signature: &[u8]) -> bool {
        verify::<EagleSign3>(self.0.as_ref().as_bytes(), MESSAGE, signature).is_ok()
    }
}

#[test]
fn faults_leak_only_where_the_manual_says() {
    campaign(
        "eaglesign-3",
        (&[&Subject(SigningKey::from_seed(&[7; 32]))], 32),
        &[
            ("mu", Finding::Stopped),
            ("r", Finding::Leaks),
            ("c", Finding::Leaks),
            ("y2", Finding::LeaksVerified),
        ],
        &[("mu", Finding::Leaks)],
    );
}
