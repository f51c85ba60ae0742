//! Keys as the program writes them.

use base16ct::HexDisplay;
use base64ct::{Base64, Encoding};
use sha2::{Digest, Sha256};

use crate::Secret;
use crate::decode::{Key, pem};
use crate::schemes::Entry;

/// A block of `kind`. For a scheme without an OID, the label starts with the scheme's name.
///
/// The encoder of `pem-rfc7468` refuses the hyphens in those names, which the RFC allows.
pub fn pem_block(scheme: &Entry, kind: &str, body: &[u8]) -> Secret {
    let label = match scheme.oid {
        Some(_) => kind.to_owned(),
        None => format!("{} {kind}", scheme.name.to_uppercase()),
    };
    let mut text = Secret::new(Vec::with_capacity(2 * (body.len() + label.len()) + 64));
    text.extend(format!("-----BEGIN {label}-----\n").bytes());
    let mut line = Secret::new(vec![0; 64]);
    for bytes in body.chunks(48) {
        let digits = Base64::encode(bytes, &mut line).expect("48 bytes give 64 digits");
        text.extend(digits.bytes().chain(*b"\n"));
    }
    text.extend(format!("-----END {label}-----\n").bytes());
    text
}

impl Key {
    /// What a `.pub` file holds.
    pub fn public_pem(&self) -> Vec<u8> {
        let der = self.public.der();
        let body = der.as_deref().unwrap_or(self.public.raw());
        pem_block(self.scheme, pem::PUBLIC, body).to_vec()
    }

    /// SHA-256 of the SubjectPublicKeyInfo, or else of the name, a zero byte and the raw key.
    pub fn fingerprint(&self) -> String {
        let named = || [self.scheme.name.as_bytes(), &[0], self.public.raw()].concat();
        let digest = Sha256::digest(self.public.der().unwrap_or_else(named));
        format!("SHA256:{:x}", HexDisplay(&digest))
    }
}
