//! The names of ML-DSA's parameter sets in TLS and in certificates.

use pqseal::OidScheme;
use pqseal::ml_dsa::{MlDsa44, MlDsa65, MlDsa87};
use rustls::SignatureScheme;
use rustls::pki_types::{AlgorithmIdentifier, alg_id};

pub(crate) trait Set: OidScheme {
    const IN_TLS: SignatureScheme;
    const IN_CERTIFICATES: AlgorithmIdentifier;
}

impl Set for MlDsa44 {
    const IN_TLS: SignatureScheme = SignatureScheme::ML_DSA_44;
    const IN_CERTIFICATES: AlgorithmIdentifier = alg_id::ML_DSA_44;
}

impl Set for MlDsa65 {
    const IN_TLS: SignatureScheme = SignatureScheme::ML_DSA_65;
    const IN_CERTIFICATES: AlgorithmIdentifier = alg_id::ML_DSA_65;
}

impl Set for MlDsa87 {
    const IN_TLS: SignatureScheme = SignatureScheme::ML_DSA_87;
    const IN_CERTIFICATES: AlgorithmIdentifier = alg_id::ML_DSA_87;
}
