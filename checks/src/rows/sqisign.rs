//! The stack of SQIsign's verifiers. They are slow to optimise, so only the unoptimised build,
//! which needs the most stack, has them.

use pqseal::sqisign_1d::{OneDim, P248ParallelCompressed, P248Uncompressed, Round1Lvl5};
use pqseal_sqisign_verify::one_dim::testing::key_last;

use crate::{Check, Table};

pub fn add(table: &mut Table) {
    table.verifier::<P248Uncompressed>(sample::<P248Uncompressed>);
    table.verifier::<P248ParallelCompressed>(sample::<P248ParallelCompressed>);
    table
        .verifier::<Round1Lvl5>(sample::<Round1Lvl5>)
        .slow(Check::Stack);
}

fn sample<S: OneDim>() -> [Vec<u8>; 3] {
    let (mut key, mut signature) = (vec![0; S::PUBLIC_KEY_LEN], vec![0; S::SIGNATURE_LEN]);
    key_last(S::FORMAT, b"", b"message", &mut key, &mut signature).unwrap();
    [key, b"message".into(), signature]
}
