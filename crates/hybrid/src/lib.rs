//! ML-DSA with Ed25519: the composite signatures of RFC 10073.
//!
//! A signature is valid only if both halves are, so a forger must break both schemes. Most programs
//! use these types through `pqseal::hybrid`.
#![no_std]
#![forbid(unsafe_code)]

mod composite;
mod ed25519;
#[cfg(test)]
mod faults;
mod message;

use pqseal_dilithium::ml_dsa::{MlDsa44, MlDsa65};
use pqseal_scheme::{Scheme, SigningScheme};

use composite::Half;
pub use composite::WithEd25519;

/// ML-DSA-44 with Ed25519: 1344-byte public keys and 2484-byte signatures.
pub type MlDsa44Ed25519 = WithEd25519<MlDsa44>;

/// ML-DSA-65 with Ed25519: 1984-byte public keys and 3373-byte signatures.
pub type MlDsa65Ed25519 = WithEd25519<MlDsa65>;

impl Half for MlDsa44 {
    const HYBRID_NAME: &'static str = "ml-dsa-44-ed25519";
    const HYBRID_OID: &'static str = "1.3.6.1.5.5.7.6.39";
    const LABEL: &'static message::Label = b"COMPSIG-MLDSA44-Ed25519-SHA512";
    type Public = [u8; Self::PUBLIC_KEY_LEN + 32];
    type Secret = [u8; Self::SECRET_KEY_LEN + 64];
    type Signature = [u8; Self::SIGNATURE_LEN + 64];
}

impl Half for MlDsa65 {
    const HYBRID_NAME: &'static str = "ml-dsa-65-ed25519";
    const HYBRID_OID: &'static str = "1.3.6.1.5.5.7.6.48";
    const LABEL: &'static message::Label = b"COMPSIG-MLDSA65-Ed25519-SHA512";
    type Public = [u8; Self::PUBLIC_KEY_LEN + 32];
    type Secret = [u8; Self::SECRET_KEY_LEN + 64];
    type Signature = [u8; Self::SIGNATURE_LEN + 64];
}
