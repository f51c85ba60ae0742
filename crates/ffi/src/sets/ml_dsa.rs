//! ML-DSA, FIPS 204. Each set has the Cargo feature of its name.

#[cfg(feature = "sign")]
use crate::sign::Signer;
use crate::verifier::Verifier;

/// The `uint64_t` words in the state of a streaming verification of ML-DSA.
pub const PQSEAL_ML_DSA_STATE_WORDS: usize = 40;

/// The bytes in a public key of ML-DSA-44.
pub const PQSEAL_ML_DSA_44_PUBLIC_KEY_LEN: usize = 1312;
/// The bytes in a secret key of ML-DSA-44.
pub const PQSEAL_ML_DSA_44_SECRET_KEY_LEN: usize = 2560;
/// The bytes in a signature of ML-DSA-44.
pub const PQSEAL_ML_DSA_44_SIGNATURE_LEN: usize = 2420;

/// Verifies ML-DSA-44.
#[cfg(feature = "ml-dsa-44")]
#[unsafe(no_mangle)]
pub static PQSEAL_ML_DSA_44: Verifier = Verifier::with_lengths::<pqseal::ml_dsa::MlDsa44>(
    PQSEAL_ML_DSA_STATE_WORDS,
    PQSEAL_ML_DSA_44_PUBLIC_KEY_LEN,
    PQSEAL_ML_DSA_44_SIGNATURE_LEN,
);

/// Makes keys and signatures of ML-DSA-44. Feature `sign`.
#[cfg(all(feature = "ml-dsa-44", feature = "sign"))]
#[unsafe(no_mangle)]
pub static PQSEAL_ML_DSA_44_SIGNER: Signer =
    Signer::with_length::<pqseal::ml_dsa::MlDsa44>(PQSEAL_ML_DSA_44_SECRET_KEY_LEN);

/// The bytes in a public key of ML-DSA-65.
pub const PQSEAL_ML_DSA_65_PUBLIC_KEY_LEN: usize = 1952;
/// The bytes in a secret key of ML-DSA-65.
pub const PQSEAL_ML_DSA_65_SECRET_KEY_LEN: usize = 4032;
/// The bytes in a signature of ML-DSA-65.
pub const PQSEAL_ML_DSA_65_SIGNATURE_LEN: usize = 3309;

/// Verifies ML-DSA-65.
#[cfg(feature = "ml-dsa-65")]
#[unsafe(no_mangle)]
pub static PQSEAL_ML_DSA_65: Verifier = Verifier::with_lengths::<pqseal::ml_dsa::MlDsa65>(
    PQSEAL_ML_DSA_STATE_WORDS,
    PQSEAL_ML_DSA_65_PUBLIC_KEY_LEN,
    PQSEAL_ML_DSA_65_SIGNATURE_LEN,
);

/// Makes keys and signatures of ML-DSA-65. Feature `sign`.
#[cfg(all(feature = "ml-dsa-65", feature = "sign"))]
#[unsafe(no_mangle)]
pub static PQSEAL_ML_DSA_65_SIGNER: Signer =
    Signer::with_length::<pqseal::ml_dsa::MlDsa65>(PQSEAL_ML_DSA_65_SECRET_KEY_LEN);

/// The bytes in a public key of ML-DSA-87.
pub const PQSEAL_ML_DSA_87_PUBLIC_KEY_LEN: usize = 2592;
/// The bytes in a secret key of ML-DSA-87.
pub const PQSEAL_ML_DSA_87_SECRET_KEY_LEN: usize = 4896;
/// The bytes in a signature of ML-DSA-87.
pub const PQSEAL_ML_DSA_87_SIGNATURE_LEN: usize = 4627;

/// Verifies ML-DSA-87.
#[cfg(feature = "ml-dsa-87")]
#[unsafe(no_mangle)]
pub static PQSEAL_ML_DSA_87: Verifier = Verifier::with_lengths::<pqseal::ml_dsa::MlDsa87>(
    PQSEAL_ML_DSA_STATE_WORDS,
    PQSEAL_ML_DSA_87_PUBLIC_KEY_LEN,
    PQSEAL_ML_DSA_87_SIGNATURE_LEN,
);

/// Makes keys and signatures of ML-DSA-87. Feature `sign`.
#[cfg(all(feature = "ml-dsa-87", feature = "sign"))]
#[unsafe(no_mangle)]
pub static PQSEAL_ML_DSA_87_SIGNER: Signer =
    Signer::with_length::<pqseal::ml_dsa::MlDsa87>(PQSEAL_ML_DSA_87_SECRET_KEY_LEN);
