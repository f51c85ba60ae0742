//! Flipped bits in the Ed25519 half, which takes no random bytes.

use pqseal_testkit::faults::{Finding, SchemeSigner, campaign, flip};

use crate::MlDsa44Ed25519;

#[test]
fn faults_leak_only_where_the_manual_says() {
    let signer = SchemeSigner::<MlDsa44Ed25519>::new(|secret| {
        flip("the public key", secret.last_chunk_mut::<32>().unwrap(), 8);
    });
    campaign(
        "ed25519",
        (&[&signer], 32),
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
