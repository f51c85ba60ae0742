//! One-dimensional SQIsign, which is for research only.

use pqseal::sqisign_1d as formats;

use crate::verifier::Verifier;

/// The `uint64_t` words in the state of a streaming verification of one-dimensional SQIsign.
pub const PQSEAL_SQISIGN_1D_STATE_WORDS: usize = 128;

/// Verifies SQIsign's round1-lvl1, which is below its claimed level. Feature `sqisign-1d`.
#[unsafe(no_mangle)]
pub static PQSEAL_SQISIGN_ROUND1_LVL1: Verifier =
    Verifier::new::<formats::Round1Lvl1>(PQSEAL_SQISIGN_1D_STATE_WORDS);

/// Verifies SQIsign's round1-lvl3, which is below its claimed level. Feature `sqisign-1d`.
#[unsafe(no_mangle)]
pub static PQSEAL_SQISIGN_ROUND1_LVL3: Verifier =
    Verifier::new::<formats::Round1Lvl3>(PQSEAL_SQISIGN_1D_STATE_WORDS);

/// Verifies SQIsign's round1-lvl5, which is below its claimed level. Feature `sqisign-1d`.
#[unsafe(no_mangle)]
pub static PQSEAL_SQISIGN_ROUND1_LVL5: Verifier =
    Verifier::new::<formats::Round1Lvl5>(PQSEAL_SQISIGN_1D_STATE_WORDS);

/// Verifies SQIsign's p1973-seeded, which is below its claimed level. Feature `sqisign-1d`.
#[unsafe(no_mangle)]
pub static PQSEAL_SQISIGN_P1973_SEEDED: Verifier =
    Verifier::new::<formats::P1973Seeded>(PQSEAL_SQISIGN_1D_STATE_WORDS);

/// Verifies SQIsign's p1973-uncompressed, which is below its claimed level. Feature `sqisign-1d`.
#[unsafe(no_mangle)]
pub static PQSEAL_SQISIGN_P1973_UNCOMPRESSED: Verifier =
    Verifier::new::<formats::P1973Uncompressed>(PQSEAL_SQISIGN_1D_STATE_WORDS);

/// Verifies SQIsign's p7-unseeded, which is below its claimed level. Feature `sqisign-1d`.
#[unsafe(no_mangle)]
pub static PQSEAL_SQISIGN_P7_UNSEEDED: Verifier =
    Verifier::new::<formats::P7Unseeded>(PQSEAL_SQISIGN_1D_STATE_WORDS);

/// Verifies SQIsign's p7-seeded, which is below its claimed level. Feature `sqisign-1d`.
#[unsafe(no_mangle)]
pub static PQSEAL_SQISIGN_P7_SEEDED: Verifier =
    Verifier::new::<formats::P7Seeded>(PQSEAL_SQISIGN_1D_STATE_WORDS);

/// Verifies SQIsign's p7-uncompressed, which is below its claimed level. Feature `sqisign-1d`.
#[unsafe(no_mangle)]
pub static PQSEAL_SQISIGN_P7_UNCOMPRESSED: Verifier =
    Verifier::new::<formats::P7Uncompressed>(PQSEAL_SQISIGN_1D_STATE_WORDS);

/// Verifies SQIsign's p4-unseeded, which is below its claimed level. Feature `sqisign-1d`.
#[unsafe(no_mangle)]
pub static PQSEAL_SQISIGN_P4_UNSEEDED: Verifier =
    Verifier::new::<formats::P4Unseeded>(PQSEAL_SQISIGN_1D_STATE_WORDS);

/// Verifies SQIsign's p4-seeded, which is below its claimed level. Feature `sqisign-1d`.
#[unsafe(no_mangle)]
pub static PQSEAL_SQISIGN_P4_SEEDED: Verifier =
    Verifier::new::<formats::P4Seeded>(PQSEAL_SQISIGN_1D_STATE_WORDS);

/// Verifies SQIsign's p4-uncompressed, which is below its claimed level. Feature `sqisign-1d`.
#[unsafe(no_mangle)]
pub static PQSEAL_SQISIGN_P4_UNCOMPRESSED: Verifier =
    Verifier::new::<formats::P4Uncompressed>(PQSEAL_SQISIGN_1D_STATE_WORDS);

/// Verifies SQIsign's p248-smart, which is below its claimed level. Feature `sqisign-1d`.
#[unsafe(no_mangle)]
pub static PQSEAL_SQISIGN_P248_SMART: Verifier =
    Verifier::new::<formats::P248Smart>(PQSEAL_SQISIGN_1D_STATE_WORDS);

/// Verifies SQIsign's p248-uncompressed, which is below its claimed level. Feature `sqisign-1d`.
#[unsafe(no_mangle)]
pub static PQSEAL_SQISIGN_P248_UNCOMPRESSED: Verifier =
    Verifier::new::<formats::P248Uncompressed>(PQSEAL_SQISIGN_1D_STATE_WORDS);

/// Verifies SQIsign's p248-parallel, which is below its claimed level. Feature `sqisign-1d`.
#[unsafe(no_mangle)]
pub static PQSEAL_SQISIGN_P248_PARALLEL: Verifier =
    Verifier::new::<formats::P248Parallel>(PQSEAL_SQISIGN_1D_STATE_WORDS);

/// Verifies SQIsign's p248-parallel-compressed, which is below its claimed level. Feature `sqisign-1d`.
#[unsafe(no_mangle)]
pub static PQSEAL_SQISIGN_P248_PARALLEL_COMPRESSED: Verifier =
    Verifier::new::<formats::P248ParallelCompressed>(PQSEAL_SQISIGN_1D_STATE_WORDS);
