//! The sets for `pqseal_verify_start`.

use crate::stream_table::StreamVerifier;

/// Verifies ML-DSA-44 in pieces.
#[cfg(feature = "ml-dsa-44")]
#[unsafe(no_mangle)]
pub static PQSEAL_ML_DSA_44_STREAM: StreamVerifier =
    StreamVerifier::new::<pqseal::ml_dsa::MlDsa44>(super::PQSEAL_ML_DSA_STATE_WORDS);

/// Verifies ML-DSA-65 in pieces.
#[cfg(feature = "ml-dsa-65")]
#[unsafe(no_mangle)]
pub static PQSEAL_ML_DSA_65_STREAM: StreamVerifier =
    StreamVerifier::new::<pqseal::ml_dsa::MlDsa65>(super::PQSEAL_ML_DSA_STATE_WORDS);

/// Verifies ML-DSA-87 in pieces.
#[cfg(feature = "ml-dsa-87")]
#[unsafe(no_mangle)]
pub static PQSEAL_ML_DSA_87_STREAM: StreamVerifier =
    StreamVerifier::new::<pqseal::ml_dsa::MlDsa87>(super::PQSEAL_ML_DSA_STATE_WORDS);

/// Verifies sqisign-1 in pieces.
#[cfg(feature = "sqisign-1")]
#[unsafe(no_mangle)]
pub static PQSEAL_SQISIGN_1_STREAM: StreamVerifier =
    StreamVerifier::new::<pqseal::sqisign::SqiSign1>(super::PQSEAL_SQISIGN_STATE_WORDS);

/// Verifies sqisign-3 in pieces.
#[cfg(feature = "sqisign-3")]
#[unsafe(no_mangle)]
pub static PQSEAL_SQISIGN_3_STREAM: StreamVerifier =
    StreamVerifier::new::<pqseal::sqisign::SqiSign3>(super::PQSEAL_SQISIGN_STATE_WORDS);

/// Verifies sqisign-5 in pieces.
#[cfg(feature = "sqisign-5")]
#[unsafe(no_mangle)]
pub static PQSEAL_SQISIGN_5_STREAM: StreamVerifier =
    StreamVerifier::new::<pqseal::sqisign::SqiSign5>(super::PQSEAL_SQISIGN_STATE_WORDS);

/// One-dimensional SQIsign, which is for research only.
#[cfg(feature = "sqisign-1d")]
pub mod sqisign_1d {
    use pqseal::sqisign_1d as formats;

    use super::StreamVerifier;
    use crate::sets::PQSEAL_SQISIGN_1D_STATE_WORDS as WORDS;

    /// Verifies round1-lvl1, which is below its claimed level, in pieces.
    #[unsafe(no_mangle)]
    pub static PQSEAL_SQISIGN_ROUND1_LVL1_STREAM: StreamVerifier =
        StreamVerifier::new::<formats::Round1Lvl1>(WORDS);

    /// Verifies round1-lvl3, which is below its claimed level, in pieces.
    #[unsafe(no_mangle)]
    pub static PQSEAL_SQISIGN_ROUND1_LVL3_STREAM: StreamVerifier =
        StreamVerifier::new::<formats::Round1Lvl3>(WORDS);

    /// Verifies round1-lvl5, which is below its claimed level, in pieces.
    #[unsafe(no_mangle)]
    pub static PQSEAL_SQISIGN_ROUND1_LVL5_STREAM: StreamVerifier =
        StreamVerifier::new::<formats::Round1Lvl5>(WORDS);

    /// Verifies p1973-seeded, which is below its claimed level, in pieces.
    #[unsafe(no_mangle)]
    pub static PQSEAL_SQISIGN_P1973_SEEDED_STREAM: StreamVerifier =
        StreamVerifier::new::<formats::P1973Seeded>(WORDS);

    /// Verifies p1973-uncompressed, which is below its claimed level, in pieces.
    #[unsafe(no_mangle)]
    pub static PQSEAL_SQISIGN_P1973_UNCOMPRESSED_STREAM: StreamVerifier =
        StreamVerifier::new::<formats::P1973Uncompressed>(WORDS);

    /// Verifies p7-unseeded, which is below its claimed level, in pieces.
    #[unsafe(no_mangle)]
    pub static PQSEAL_SQISIGN_P7_UNSEEDED_STREAM: StreamVerifier =
        StreamVerifier::new::<formats::P7Unseeded>(WORDS);

    /// Verifies p7-seeded, which is below its claimed level, in pieces.
    #[unsafe(no_mangle)]
    pub static PQSEAL_SQISIGN_P7_SEEDED_STREAM: StreamVerifier =
        StreamVerifier::new::<formats::P7Seeded>(WORDS);

    /// Verifies p7-uncompressed, which is below its claimed level, in pieces.
    #[unsafe(no_mangle)]
    pub static PQSEAL_SQISIGN_P7_UNCOMPRESSED_STREAM: StreamVerifier =
        StreamVerifier::new::<formats::P7Uncompressed>(WORDS);

    /// Verifies p4-unseeded, which is below its claimed level, in pieces.
    #[unsafe(no_mangle)]
    pub static PQSEAL_SQISIGN_P4_UNSEEDED_STREAM: StreamVerifier =
        StreamVerifier::new::<formats::P4Unseeded>(WORDS);

    /// Verifies p4-seeded, which is below its claimed level, in pieces.
    #[unsafe(no_mangle)]
    pub static PQSEAL_SQISIGN_P4_SEEDED_STREAM: StreamVerifier =
        StreamVerifier::new::<formats::P4Seeded>(WORDS);

    /// Verifies p4-uncompressed, which is below its claimed level, in pieces.
    #[unsafe(no_mangle)]
    pub static PQSEAL_SQISIGN_P4_UNCOMPRESSED_STREAM: StreamVerifier =
        StreamVerifier::new::<formats::P4Uncompressed>(WORDS);

    /// Verifies p248-smart, which is below its claimed level, in pieces.
    #[unsafe(no_mangle)]
    pub static PQSEAL_SQISIGN_P248_SMART_STREAM: StreamVerifier =
        StreamVerifier::new::<formats::P248Smart>(WORDS);

    /// Verifies p248-uncompressed, which is below its claimed level, in pieces.
    #[unsafe(no_mangle)]
    pub static PQSEAL_SQISIGN_P248_UNCOMPRESSED_STREAM: StreamVerifier =
        StreamVerifier::new::<formats::P248Uncompressed>(WORDS);

    /// Verifies p248-parallel, which is below its claimed level, in pieces.
    #[unsafe(no_mangle)]
    pub static PQSEAL_SQISIGN_P248_PARALLEL_STREAM: StreamVerifier =
        StreamVerifier::new::<formats::P248Parallel>(WORDS);

    /// Verifies p248-parallel-compressed, which is below its claimed level, in pieces.
    #[unsafe(no_mangle)]
    pub static PQSEAL_SQISIGN_P248_PARALLEL_COMPRESSED_STREAM: StreamVerifier =
        StreamVerifier::new::<formats::P248ParallelCompressed>(WORDS);
}
