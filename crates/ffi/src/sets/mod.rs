//! The parameter sets. They are written out because cbindgen does not expand macros.
//!
//! A set has a constant for each job, so that a program links only the jobs that it names.
#![allow(unsafe_code)]

#[cfg(feature = "sign")]
pub mod sign;
#[cfg(feature = "stream")]
pub mod stream;
#[cfg(feature = "whole")]
pub mod whole;

/// The bytes in a public key of ML-DSA-44.
pub const PQSEAL_ML_DSA_44_PUBLIC_KEY_LEN: usize = 1312;
/// The bytes in a secret key of ML-DSA-44.
pub const PQSEAL_ML_DSA_44_SECRET_KEY_LEN: usize = 2560;
/// The bytes in a signature of ML-DSA-44.
pub const PQSEAL_ML_DSA_44_SIGNATURE_LEN: usize = 2420;

/// The bytes in a public key of ML-DSA-65.
pub const PQSEAL_ML_DSA_65_PUBLIC_KEY_LEN: usize = 1952;
/// The bytes in a secret key of ML-DSA-65.
pub const PQSEAL_ML_DSA_65_SECRET_KEY_LEN: usize = 4032;
/// The bytes in a signature of ML-DSA-65.
pub const PQSEAL_ML_DSA_65_SIGNATURE_LEN: usize = 3309;

/// The bytes in a public key of ML-DSA-87.
pub const PQSEAL_ML_DSA_87_PUBLIC_KEY_LEN: usize = 2592;
/// The bytes in a secret key of ML-DSA-87.
pub const PQSEAL_ML_DSA_87_SECRET_KEY_LEN: usize = 4896;
/// The bytes in a signature of ML-DSA-87.
pub const PQSEAL_ML_DSA_87_SIGNATURE_LEN: usize = 4627;

/// The bytes in a public key of sqisign-1.
pub const PQSEAL_SQISIGN_1_PUBLIC_KEY_LEN: usize = 83;
/// The bytes in a signature of sqisign-1.
pub const PQSEAL_SQISIGN_1_SIGNATURE_LEN: usize = 200;

/// The bytes in a public key of sqisign-3.
pub const PQSEAL_SQISIGN_3_PUBLIC_KEY_LEN: usize = 129;
/// The bytes in a signature of sqisign-3.
pub const PQSEAL_SQISIGN_3_SIGNATURE_LEN: usize = 306;

/// The bytes in a public key of sqisign-5.
pub const PQSEAL_SQISIGN_5_PUBLIC_KEY_LEN: usize = 169;
/// The bytes in a signature of sqisign-5.
pub const PQSEAL_SQISIGN_5_SIGNATURE_LEN: usize = 406;

/// The `uint64_t` words in the state of a stream of ML-DSA.
pub const PQSEAL_ML_DSA_STATE_WORDS: usize = 40;
/// The same for SQIsign.
pub const PQSEAL_SQISIGN_STATE_WORDS: usize = 48;
/// The same for one-dimensional SQIsign.
pub const PQSEAL_SQISIGN_1D_STATE_WORDS: usize = 128;
