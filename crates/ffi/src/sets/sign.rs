//! The sets for `pqseal_keygen` and `pqseal_sign`.

use crate::sign::Signer;

/// Makes keys and signatures of ML-DSA-44.
#[cfg(feature = "ml-dsa-44")]
#[unsafe(no_mangle)]
pub static PQSEAL_ML_DSA_44_SIGNER: Signer =
    Signer::with_length::<pqseal::ml_dsa::MlDsa44>(super::PQSEAL_ML_DSA_44_SECRET_KEY_LEN);

/// Makes keys and signatures of ML-DSA-65.
#[cfg(feature = "ml-dsa-65")]
#[unsafe(no_mangle)]
pub static PQSEAL_ML_DSA_65_SIGNER: Signer =
    Signer::with_length::<pqseal::ml_dsa::MlDsa65>(super::PQSEAL_ML_DSA_65_SECRET_KEY_LEN);

/// Makes keys and signatures of ML-DSA-87.
#[cfg(feature = "ml-dsa-87")]
#[unsafe(no_mangle)]
pub static PQSEAL_ML_DSA_87_SIGNER: Signer =
    Signer::with_length::<pqseal::ml_dsa::MlDsa87>(super::PQSEAL_ML_DSA_87_SECRET_KEY_LEN);
