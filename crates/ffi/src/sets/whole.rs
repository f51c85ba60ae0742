//! The sets for `pqseal_verify`.

use crate::whole::Verifier;

/// Verifies ML-DSA-44.
#[cfg(feature = "ml-dsa-44")]
#[unsafe(no_mangle)]
pub static PQSEAL_ML_DSA_44: Verifier = Verifier::with_lengths::<pqseal::ml_dsa::MlDsa44>(
    super::PQSEAL_ML_DSA_44_PUBLIC_KEY_LEN,
    super::PQSEAL_ML_DSA_44_SIGNATURE_LEN,
);

/// Verifies ML-DSA-65.
#[cfg(feature = "ml-dsa-65")]
#[unsafe(no_mangle)]
pub static PQSEAL_ML_DSA_65: Verifier = Verifier::with_lengths::<pqseal::ml_dsa::MlDsa65>(
    super::PQSEAL_ML_DSA_65_PUBLIC_KEY_LEN,
    super::PQSEAL_ML_DSA_65_SIGNATURE_LEN,
);

/// Verifies ML-DSA-87.
#[cfg(feature = "ml-dsa-87")]
#[unsafe(no_mangle)]
pub static PQSEAL_ML_DSA_87: Verifier = Verifier::with_lengths::<pqseal::ml_dsa::MlDsa87>(
    super::PQSEAL_ML_DSA_87_PUBLIC_KEY_LEN,
    super::PQSEAL_ML_DSA_87_SIGNATURE_LEN,
);

/// Verifies sqisign-1.
#[cfg(feature = "sqisign-1")]
#[unsafe(no_mangle)]
pub static PQSEAL_SQISIGN_1: Verifier = Verifier::with_lengths::<pqseal::sqisign::SqiSign1>(
    super::PQSEAL_SQISIGN_1_PUBLIC_KEY_LEN,
    super::PQSEAL_SQISIGN_1_SIGNATURE_LEN,
);

/// Verifies sqisign-3.
#[cfg(feature = "sqisign-3")]
#[unsafe(no_mangle)]
pub static PQSEAL_SQISIGN_3: Verifier = Verifier::with_lengths::<pqseal::sqisign::SqiSign3>(
    super::PQSEAL_SQISIGN_3_PUBLIC_KEY_LEN,
    super::PQSEAL_SQISIGN_3_SIGNATURE_LEN,
);

/// Verifies sqisign-5.
#[cfg(feature = "sqisign-5")]
#[unsafe(no_mangle)]
pub static PQSEAL_SQISIGN_5: Verifier = Verifier::with_lengths::<pqseal::sqisign::SqiSign5>(
    super::PQSEAL_SQISIGN_5_PUBLIC_KEY_LEN,
    super::PQSEAL_SQISIGN_5_SIGNATURE_LEN,
);

/// One-dimensional SQIsign, which is for research only.
#[cfg(feature = "sqisign-1d")]
pub mod sqisign_1d {
    use pqseal::sqisign_1d as formats;

    use super::Verifier;

    /// Verifies round1-lvl1, which is below its claimed level.
    #[unsafe(no_mangle)]
    pub static PQSEAL_SQISIGN_ROUND1_LVL1: Verifier = Verifier::new::<formats::Round1Lvl1>();

    /// Verifies round1-lvl3, which is below its claimed level.
    #[unsafe(no_mangle)]
    pub static PQSEAL_SQISIGN_ROUND1_LVL3: Verifier = Verifier::new::<formats::Round1Lvl3>();

    /// Verifies round1-lvl5, which is below its claimed level.
    #[unsafe(no_mangle)]
    pub static PQSEAL_SQISIGN_ROUND1_LVL5: Verifier = Verifier::new::<formats::Round1Lvl5>();

    /// Verifies p1973-seeded, which is below its claimed level.
    #[unsafe(no_mangle)]
    pub static PQSEAL_SQISIGN_P1973_SEEDED: Verifier = Verifier::new::<formats::P1973Seeded>();

    /// Verifies p1973-uncompressed, which is below its claimed level.
    #[unsafe(no_mangle)]
    pub static PQSEAL_SQISIGN_P1973_UNCOMPRESSED: Verifier =
        Verifier::new::<formats::P1973Uncompressed>();

    /// Verifies p7-unseeded, which is below its claimed level.
    #[unsafe(no_mangle)]
    pub static PQSEAL_SQISIGN_P7_UNSEEDED: Verifier = Verifier::new::<formats::P7Unseeded>();

    /// Verifies p7-seeded, which is below its claimed level.
    #[unsafe(no_mangle)]
    pub static PQSEAL_SQISIGN_P7_SEEDED: Verifier = Verifier::new::<formats::P7Seeded>();

    /// Verifies p7-uncompressed, which is below its claimed level.
    #[unsafe(no_mangle)]
    pub static PQSEAL_SQISIGN_P7_UNCOMPRESSED: Verifier =
        Verifier::new::<formats::P7Uncompressed>();

    /// Verifies p4-unseeded, which is below its claimed level.
    #[unsafe(no_mangle)]
    pub static PQSEAL_SQISIGN_P4_UNSEEDED: Verifier = Verifier::new::<formats::P4Unseeded>();

    /// Verifies p4-seeded, which is below its claimed level.
    #[unsafe(no_mangle)]
    pub static PQSEAL_SQISIGN_P4_SEEDED: Verifier = Verifier::new::<formats::P4Seeded>();

    /// Verifies p4-uncompressed, which is below its claimed level.
    #[unsafe(no_mangle)]
    pub static PQSEAL_SQISIGN_P4_UNCOMPRESSED: Verifier =
        Verifier::new::<formats::P4Uncompressed>();

    /// Verifies p248-smart, which is below its claimed level.
    #[unsafe(no_mangle)]
    pub static PQSEAL_SQISIGN_P248_SMART: Verifier = Verifier::new::<formats::P248Smart>();

    /// Verifies p248-uncompressed, which is below its claimed level.
    #[unsafe(no_mangle)]
    pub static PQSEAL_SQISIGN_P248_UNCOMPRESSED: Verifier =
        Verifier::new::<formats::P248Uncompressed>();

    /// Verifies p248-parallel, which is below its claimed level.
    #[unsafe(no_mangle)]
    pub static PQSEAL_SQISIGN_P248_PARALLEL: Verifier = Verifier::new::<formats::P248Parallel>();

    /// Verifies p248-parallel-compressed, which is below its claimed level.
    #[unsafe(no_mangle)]
    pub static PQSEAL_SQISIGN_P248_PARALLEL_COMPRESSED: Verifier =
        Verifier::new::<formats::P248ParallelCompressed>();
}
