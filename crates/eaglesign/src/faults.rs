//! Flipped bits in the signer. Its signatures reveal the key without any.

use pqseal_testkit::faults::{Finding, SchemeSigner, campaign};

use crate::EagleSign3;

#[test]
fn faults_leak_only_where_the_manual_says() {
    campaign(
        "eaglesign-3",
        (&[&SchemeSigner::<EagleSign3>::new(|_| {})], 32),
        &[
            ("mu", Finding::Stopped),
            ("r", Finding::Leaks),
            ("c", Finding::Leaks),
            ("y2", Finding::LeaksVerified),
        ],
        &[("mu", Finding::Leaks)],
    );
}
