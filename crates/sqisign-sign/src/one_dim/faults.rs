//! Flipped bits in the signer of round 1's format. Its mask is the commitment.

use alloc::vec;
use alloc::vec::Vec;

use pqseal_scheme::Error;
use pqseal_sqisign_verify::one_dim::ROUND1_LVL1;
use pqseal_testkit::faults::{self, Finding, campaign};

use super::{Backend, Signer};

const SIGNER: Signer = Signer::new(&ROUND1_LVL1);
const MESSAGE: &[u8] = b"one bit at a time";

struct Subject {
    secret: [u8; SIGNER.secret_key_len()],
    public: [u8; ROUND1_LVL1.key_len()],
}

impl faults::Signer for Subject {
    fn sign(&self, random: &[u8; 32]) -> (Result<(), Error>, Vec<u8>) {
        let mut out = vec![0; ROUND1_LVL1.signature_len()];
        let outcome = SIGNER.sign_vartime(Backend::best(), &self.secret, MESSAGE, random, &mut out);
        (outcome, out)
    }

    fn verifies(&self, signature: &[u8]) -> bool {
        ROUND1_LVL1.verify(&self.public, MESSAGE, signature).is_ok()
    }
}

#[test]
fn faults_leak_only_where_the_manual_says() {
    let (mut secret, mut public) = ([0; _], [0; _]);
    (SIGNER.generate_vartime(Backend::best(), &[7; 32], &mut secret, &mut public)).unwrap();
    campaign(
        "round1-lvl1",
        (&[&Subject { secret, public }], 1),
        &[
            // The signer's own verification fails, and it starts again from a new commitment.
            ("the response", Finding::Changes),
            ("the place in the random stream", Finding::LeaksVerified),
        ],
        &[],
    );
}
