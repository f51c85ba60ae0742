//! Verifies the signatures in certificates and handshakes. Both have an empty context.

use pqseal::ml_dsa::{MlDsa44, MlDsa65, MlDsa87};
use rustls::SignatureScheme;
use rustls::crypto::WebPkiSupportedAlgorithms;
use rustls::pki_types::{AlgorithmIdentifier, InvalidSignature, SignatureVerificationAlgorithm};

use crate::set::Set;

const OURS: [(SignatureScheme, &[&dyn SignatureVerificationAlgorithm]); 3] = [
    (MlDsa44::IN_TLS, &[&Verifier(MlDsa44)]),
    (MlDsa65::IN_TLS, &[&Verifier(MlDsa65)]),
    (MlDsa87::IN_TLS, &[&Verifier(MlDsa87)]),
];

/// Our algorithms, then the others of `base`. The lists are never freed.
pub(crate) fn ahead_of(base: WebPkiSupportedAlgorithms) -> WebPkiSupportedAlgorithms {
    let (mut mapping, mut all) = (OURS.to_vec(), OURS.map(|(_, only)| only[0]).to_vec());
    mapping
        .extend((base.mapping.iter()).filter(|theirs| OURS.iter().all(|ours| ours.0 != theirs.0)));
    // rustls takes the first of these that fits.
    all.extend(base.all);
    WebPkiSupportedAlgorithms {
        all: all.leak(),
        mapping: mapping.leak(),
    }
}

#[derive(Debug)]
struct Verifier<S>(S);

impl<S: Set> SignatureVerificationAlgorithm for Verifier<S> {
    fn verify_signature(
        &self,
        key: &[u8],
        message: &[u8],
        signature: &[u8],
    ) -> Result<(), InvalidSignature> {
        pqseal::verify::<S>(key, message, signature).or(Err(InvalidSignature))
    }

    fn public_key_alg_id(&self) -> AlgorithmIdentifier {
        S::IN_CERTIFICATES
    }

    fn signature_alg_id(&self) -> AlgorithmIdentifier {
        S::IN_CERTIFICATES
    }
}
