//! The table. A scheme joins with one line, and a crate of kernels with a module.

mod bigint;
mod cpu;
mod isogeny;
mod lattice;
mod planted;
mod q12289;
mod q8380417;
mod quaternion;
mod schemes;
#[cfg(feature = "sqisign-sign")]
mod sqisign;
mod xof;

use pqseal::broken::eaglesign;
use pqseal::{dilithium_r2 as r2, ml_dsa};

use crate::Table;
use schemes::Traced::{Always, InLongRuns};

/// Every row that this CPU can run.
pub fn table() -> Table {
    let mut table = Table::default();

    cpu::add(&mut table);
    isogeny::add(&mut table);
    xof::add(&mut table);
    q8380417::add(&mut table);
    q12289::add(&mut table);
    bigint::add(&mut table);
    lattice::add(&mut table);
    quaternion::add(&mut table);

    table.signer::<ml_dsa::MlDsa44>(Always);
    table.signer::<ml_dsa::MlDsa65>(InLongRuns);
    table.signer::<ml_dsa::MlDsa87>(InLongRuns);
    table.key_files::<ml_dsa::MlDsa44>();
    table.key_files::<ml_dsa::MlDsa65>();
    table.key_files::<ml_dsa::MlDsa87>();
    table.other_forms::<ml_dsa::MlDsa44>();
    table.other_forms::<ml_dsa::MlDsa65>();
    table.other_forms::<ml_dsa::MlDsa87>();
    // A thread of musl has 128 KiB.
    table.limit_stack("ml-dsa", 112);
    table.signer::<r2::Dilithium1>(InLongRuns);
    table.signer::<r2::Dilithium2>(InLongRuns);
    table.signer::<r2::Dilithium3>(InLongRuns);
    table.signer::<r2::Dilithium4>(InLongRuns);
    table.signer::<r2::Dilithium1Aes>(InLongRuns);
    table.signer::<r2::Dilithium2Aes>(InLongRuns);
    table.signer::<r2::Dilithium3Aes>(InLongRuns);
    table.signer::<r2::Dilithium4Aes>(InLongRuns);
    table.signer::<eaglesign::EagleSign2>(InLongRuns);
    table.signer::<eaglesign::EagleSign3>(InLongRuns);
    table.signer::<eaglesign::EagleSign3Plus>(InLongRuns);
    table.signer::<eaglesign::EagleSign5>(InLongRuns);
    table.limit_stack("eaglesign", 72);
    #[cfg(feature = "sqisign-sign")]
    sqisign::add(&mut table);

    // Last, so that Valgrind's log starts with the real findings.
    planted::add(&mut table);
    table
}
