//! Lets any `rustls` provider sign and verify with ML-DSA-44, 65 and 87, in TLS 1.3.
//!
//! **Nothing here has been audited.**
//!
//! ```
//! use std::sync::Arc;
//!
//! use rustls::crypto::CryptoProvider;
//! use rustls::pki_types::{CertificateDer, PrivateKeyDer};
//! use rustls::{ServerConfig, version::TLS13};
//!
//! fn server(
//!     base: CryptoProvider, // such as `rustls_graviola::default_provider()`
//!     chain: Vec<CertificateDer<'static>>,
//!     key: PrivateKeyDer<'static>,
//! ) -> Result<ServerConfig, rustls::Error> {
//!     ServerConfig::builder_with_provider(Arc::new(pqseal_rustls::with_ml_dsa(base)))
//!         .with_protocol_versions(&[&TLS13])?
//!         .with_no_client_auth()
//!         .with_single_cert(chain, key)
//! }
//! ```
#![forbid(unsafe_code)]

mod set;
mod sign;
mod verify;

use std::ptr;
use std::sync::{Mutex, PoisonError};

use rustls::crypto::{CryptoProvider, KeyProvider, WebPkiSupportedAlgorithms};

/// Adds ML-DSA to the signatures that `base` verifies and to the private keys that it loads.
///
/// Everything else stays with `base`: other signatures, key exchange and ciphers. ML-DSA is offered
/// first, and replaces any that `base` has. Keys are prepared as they are loaded, and signatures are
/// hedged with the operating system's generator.
pub fn with_ml_dsa(base: CryptoProvider) -> CryptoProvider {
    // rustls wants these for ever, so they are made once for each base, however often this is called.
    static MADE: Mutex<Vec<(Signatures, Signatures)>> = Mutex::new(Vec::new());

    let theirs = Signatures {
        algorithms: base.signature_verification_algorithms,
        keys: base.key_provider,
    };
    let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
    let known = made.iter().position(|(from, _)| from.is(theirs));
    let index = known.unwrap_or_else(|| {
        made.push((theirs, theirs.extended()));
        made.len() - 1
    });
    let (_, ours) = made[index];
    CryptoProvider {
        signature_verification_algorithms: ours.algorithms,
        key_provider: ours.keys,
        ..base
    }
}

/// The parts of a provider that change.
#[derive(Clone, Copy)]
struct Signatures {
    algorithms: WebPkiSupportedAlgorithms,
    keys: &'static dyn KeyProvider,
}

impl Signatures {
    fn is(self, other: Self) -> bool {
        ptr::eq(self.algorithms.all, other.algorithms.all)
            && ptr::eq(self.algorithms.mapping, other.algorithms.mapping)
            && ptr::eq(self.keys, other.keys)
    }

    fn extended(self) -> Self {
        Self {
            algorithms: verify::ahead_of(self.algorithms),
            keys: Box::leak(Box::new(sign::Loader { base: self.keys })),
        }
    }
}
