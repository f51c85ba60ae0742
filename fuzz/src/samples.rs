//! Valid inputs of any scheme.

use pqseal::{Keypair, Signer, SigningKey, SigningScheme};

/// Makes a valid public key, message and signature.
pub type Sample = fn() -> [Vec<u8>; 3];

pub fn key<S: SigningScheme>() -> SigningKey<S> {
    SigningKey::from_seed(&[1; 32])
}

pub fn sample<S: SigningScheme>() -> [Vec<u8>; 3] {
    let (key, message) = (key::<S>(), [7; 300]);
    let (public, signature) = (key.verifying_key(), key.sign(&message));
    [public.as_bytes(), &message, signature.as_bytes()].map(Vec::from)
}
