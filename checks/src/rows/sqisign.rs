//! The stack of SQIsign's verifiers. They are slow to optimise, so only the unoptimised build,
//! which needs the most stack, has them.

use pqseal::Scheme;
use pqseal::sqisign::{SqiSign1, SqiSign5};
use pqseal::sqisign_1d::{OneDim, P248ParallelCompressed, P248Uncompressed, Round1Lvl5};
use pqseal_sqisign_verify::one_dim::testing::key_last;
use pqseal_testkit::vectors::sqisign_known_answers;

use crate::{Check, Table};

pub fn add(table: &mut Table) {
    table.verifier::<P248Uncompressed>(sample::<P248Uncompressed>);
    table.verifier::<P248ParallelCompressed>(sample::<P248ParallelCompressed>);
    table
        .verifier::<Round1Lvl5>(sample::<Round1Lvl5>)
        .slow(Check::Stack);
    round3::<SqiSign1>(table);
    round3::<SqiSign5>(table);
}

/// There is no signer, so the sample is an outside vector.
fn round3<S: Scheme>(table: &mut Table) {
    if !sqisign_known_answers(S::NAME).is_empty() {
        table.verifier::<S>(|| sqisign_known_answers(S::NAME).swap_remove(0));
    }
}

fn sample<S: OneDim>() -> [Vec<u8>; 3] {
    let (mut key, mut signature) = (vec![0; S::PUBLIC_KEY_LEN], vec![0; S::SIGNATURE_LEN]);
    key_last(S::FORMAT, b"", b"message", &mut key, &mut signature).unwrap();
    [key, b"message".into(), signature]
}
