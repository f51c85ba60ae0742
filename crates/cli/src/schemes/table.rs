//! Every scheme of the program, one to a row. The constructor says what the scheme can do.

use pqseal::broken::eaglesign;
use pqseal::{dilithium_r2, ml_dsa, sqisign, sqisign_1d};

use super::Entry;

pub static TABLE: &[Entry] = &[
    Entry::standard::<ml_dsa::MlDsa44>(),
    Entry::standard::<ml_dsa::MlDsa65>(),
    Entry::standard::<ml_dsa::MlDsa87>(),
    Entry::streaming::<dilithium_r2::Dilithium1>(),
    Entry::streaming::<dilithium_r2::Dilithium2>(),
    Entry::streaming::<dilithium_r2::Dilithium3>(),
    Entry::streaming::<dilithium_r2::Dilithium4>(),
    Entry::streaming::<dilithium_r2::Dilithium1Aes>(),
    Entry::streaming::<dilithium_r2::Dilithium2Aes>(),
    Entry::streaming::<dilithium_r2::Dilithium3Aes>(),
    Entry::streaming::<dilithium_r2::Dilithium4Aes>(),
    Entry::streaming::<eaglesign::EagleSign2>(),
    Entry::streaming::<eaglesign::EagleSign3>(),
    Entry::streaming::<eaglesign::EagleSign3Plus>(),
    Entry::streaming::<eaglesign::EagleSign5>(),
    Entry::in_memory::<sqisign::SqiSign1>(),
    Entry::in_memory::<sqisign::SqiSign3>(),
    Entry::in_memory::<sqisign::SqiSign5>(),
    Entry::variable_time::<sqisign_1d::Round1Lvl1>(),
    Entry::verify_only::<sqisign_1d::Round1Lvl3>(),
    Entry::verify_only::<sqisign_1d::Round1Lvl5>(),
    Entry::variable_time::<sqisign_1d::P1973Seeded>(),
    Entry::variable_time::<sqisign_1d::P1973Uncompressed>(),
    Entry::variable_time::<sqisign_1d::P7Unseeded>(),
    Entry::variable_time::<sqisign_1d::P7Seeded>(),
    Entry::variable_time::<sqisign_1d::P7Uncompressed>(),
    Entry::variable_time::<sqisign_1d::P4Unseeded>(),
    Entry::variable_time::<sqisign_1d::P4Seeded>(),
    Entry::variable_time::<sqisign_1d::P4Uncompressed>(),
    Entry::variable_time::<sqisign_1d::P248Smart>(),
    Entry::variable_time::<sqisign_1d::P248Uncompressed>(),
    Entry::variable_time::<sqisign_1d::P248Parallel>(),
    Entry::variable_time::<sqisign_1d::P248ParallelCompressed>(),
];
